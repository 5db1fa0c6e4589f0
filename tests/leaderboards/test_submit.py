from datetime import UTC, datetime, timedelta

import pytest

from leaderboards.models import Submission
from play.tasks import close_games
from tests.support.league import in_parallel, make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db
MINUTE = timedelta(minutes=1)


def test_a_transcript_is_pending_until_a_worker_ranks_it(player):
    challenge = make_challenge()
    result = player.submit(challenge, moves_scoring(challenge, 4), expect=202)
    assert (result["status"], result["score"], result["rank"]) == ("pending", 4, None)
    assert player.board(challenge)["count"] == 0
    work()
    result = player.get(f"/submissions/{result['id']}")
    assert (result["status"], result["rank"], result["points"]) == ("verified", 1, 66)


def test_no_refusal_uses_up_the_ranked_result(player):
    challenge = make_challenge()
    path, good = f"/challenges/{challenge}/submissions", list(moves_scoring(challenge, 49))
    for body, status, code, ply in [
        ({"moves": [*good, "ZZ"]}, 400, "malformed_move", 3),
        ({"moves": [good[0], 7]}, 400, "malformed_move", 1),
        ({"moves": [*good, good[0]]}, 422, "illegal_move", 3),
        ({"moves": good[:1] * 2 + ["ZZ"]}, 422, "illegal_move", 1),
        ({"moves": good, "score": 0}, 422, "score_mismatch", None),
        ({"moves": good, "score": "few"}, 400, "invalid_request", None),
        ({"moves": " ".join(good)}, 400, "invalid_request", None),
        ({"moves": good * 100}, 400, "invalid_request", None),
        ({}, 400, "invalid_request", None),
    ]:
        refusal = player.post(path, body, expect=status)
        assert (refusal["code"], refusal.get("ply")) == (code, ply)
    assert player.post(path, {"moves": good, "score": 49})["ranked"]


@pytest.mark.parametrize("ruleset", ["accordion-idle-year", "golf", "golf-relaxed"])
def test_secret_cards_need_live_play(player, ruleset):
    challenge = make_challenge(ruleset)
    assert player.submit(challenge, ["deal"], expect=422)["code"] == "live_play_required"
    assert player.start(challenge)["ranked"]


@pytest.mark.django_db(transaction=True)
def test_twenty_at_once_make_one_result_and_a_different_one_is_refused(player):
    challenge = make_challenge()
    moves = moves_scoring(challenge, 5)
    replies = in_parallel(*[lambda: player.submit(challenge, moves, expect=202)] * 20)
    assert {reply["id"] for reply in replies} == {Submission.objects.get().pk}
    assert player.submit(challenge, [move.lower() for move in moves])["id"] == replies[0]["id"]
    assert player.submit(challenge, moves[:-1], expect=409)["code"] == "already_submitted"


@pytest.mark.django_db(transaction=True)
def test_a_finish_that_races_a_transcript_leaves_one_ranked_result(player):
    challenge = make_challenge()
    attempt = player.play(player.start(challenge), moves_scoring(challenge, 50))
    in_parallel(
        lambda: player.finish(attempt),
        lambda: player.submit(challenge, moves_scoring(challenge, 9), expect=(202, 409)),
        lambda: player.start(challenge),
    )
    assert Submission.objects.filter(ranked=True).count() == 1


def test_a_transcript_takes_the_ranked_result_from_a_game_under_way(player):
    challenge = make_challenge()
    attempt = player.play(player.start(challenge), moves_scoring(challenge, 50))
    assert player.submit(challenge, moves_scoring(challenge, 9))["ranked"]
    practice = player.finish(attempt)
    assert (practice["ranked"], practice["score"]) == (False, 50)


def test_a_transcript_of_the_game_under_way_finishes_it(player):
    challenge = make_challenge()
    attempt = player.play(player.start(challenge), moves_scoring(challenge, 50))
    assert player.submit(challenge, attempt["moves"]) == player.finish(attempt)


def test_later_games_on_the_deal_are_practice(player):
    challenge = make_challenge()
    player.finish(player.start(challenge))
    assert player.submit(challenge, challenge.deal.line, expect=409)["code"] == "already_submitted"
    assert not player.play(player.start(challenge), challenge.deal.line)["ranked"]
    work()
    assert player.board(challenge)["histogram"] == {"52": 1}


def test_staff_who_saw_the_deal_do_not_rank(api):
    challenge = make_challenge()
    before, during = api.guest(), api.guest()
    attempt = during.start(challenge)
    challenge.deal.seen_by.add(before.id, during.id)
    assert not before.submit(challenge, [])["ranked"]
    assert not before.start(challenge)["ranked"]
    assert not during.finish(attempt)["ranked"]


@pytest.mark.parametrize(
    ("zone", "just_before_midnight"),
    [
        ("UTC", datetime(2027, 1, 5, 23, 59, tzinfo=UTC)),
        ("Europe/Berlin", datetime(2027, 3, 28, 21, 59, tzinfo=UTC)),
        # Havana's clocks jump at midnight itself, forwards in March and back in November.
        ("America/Havana", datetime(2027, 3, 14, 4, 59, tzinfo=UTC)),
        ("America/Havana", datetime(2027, 11, 7, 3, 59, tzinfo=UTC)),
    ],
)
def test_a_game_counts_for_the_day_it_began(api, settings, clock, zone, just_before_midnight):
    settings.TIME_ZONE = zone
    clock.move_to(just_before_midnight)
    challenge, next_day = make_challenge(), make_challenge(days_ahead=1)
    live, by_transcript, late = api.guest(), api.guest(), api.guest()
    attempt = live.start(challenge)
    by_transcript.start(challenge)

    clock.shift(2 * MINUTE)
    assert [each["id"] for each in api.get("/challenges")["results"]] == [next_day.slug]
    assert live.finish(live.play(attempt, challenge.deal.line[:2]))["ranked"]
    assert by_transcript.submit(challenge, challenge.deal.line)["ranked"]
    assert not late.submit(challenge, challenge.deal.line)["ranked"]
    assert not late.start(challenge)["ranked"]
    work()
    assert (api.board(challenge)["count"], api.board(next_day)["count"]) == (2, 0)


def test_closing_finishes_games_as_they_stand(api, clock):
    challenge = make_challenge()
    left_open, only_looked = api.guest(), api.guest()
    attempt = left_open.play(left_open.start(challenge), moves_scoring(challenge, 48))
    untouched = only_looked.start(challenge)
    clock.move_to(challenge.closes_at - MINUTE)
    close_games()
    assert not Submission.objects.exists()

    clock.shift(2 * MINUTE)
    body = {"version": attempt["version"], "move": attempt["legal_moves"][0]}
    refusal = left_open.post(f"/attempts/{attempt['id']}/moves", body, expect=409)
    assert refusal["code"] == "challenge_closed"
    close_games()
    work()
    assert api.board(challenge)["histogram"] == {"48": 1}
    assert left_open.finish(attempt)["rank"] == 1
    assert Submission.objects.get().submitted_at == challenge.closes_at
    assert only_looked.start(challenge) == untouched | {"ranked": False}


def test_coming_back_after_closing_keeps_the_result_and_starts_practice(player, clock):
    challenge = make_challenge()
    player.play(player.start(challenge), moves_scoring(challenge, 48))
    clock.move_to(challenge.closes_at)
    practice = player.start(challenge)
    assert (practice["ranked"], practice["moves"]) == (False, [])
    assert Submission.objects.get(ranked=True).score == 48


def test_a_late_transcript_is_one_practice_result(player):
    challenge = make_challenge(days_ahead=-2)
    first = player.submit(challenge, challenge.deal.line)
    assert not first["ranked"]
    assert player.submit(challenge, challenge.deal.line) == first
