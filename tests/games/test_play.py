import pytest

from cardrules.cards import FULL_DECK
from cardrules.numbered import numbered_deck
from events.models import Audience, Event
from games.models import Attempt, Deal
from leaderboards.models import Submission
from leaderboards.results.moderation import set_challenge_void
from tests.support.events import close_event, make_event, open_event, play_round
from tests.support.league import in_parallel, make_challenge, work

pytestmark = pytest.mark.django_db


def move(player, attempt, text, version=None, **options):
    body = {"version": attempt["version"] if version is None else version, "move": text}
    return player.post(f"/attempts/{attempt['id']}/moves", body, **options)


def undo(player, attempt, **options):
    body = {"version": attempt["version"]}
    return player.post(f"/attempts/{attempt['id']}/undo", body, **options)


@pytest.fixture
def practice(player):
    return player.post("/attempts", {"ruleset": "all-in-a-row", "number": 24}, expect=201)


def test_starting_again_resumes(player):
    challenge = make_challenge()
    path = f"/challenges/{challenge}/attempts"
    played = player.play(player.post(path, expect=201), challenge.deal.line[:3])
    assert player.post(path, expect=200) == played == player.get(f"/attempts/{played['id']}")
    assert [each["id"] for each in player.get("/attempts")["results"]] == [played["id"]]


def test_a_move_changes_the_table_as_its_effect_foretold(player, practice):
    assert practice["effects"]["4S"] == {"card": "4S", "to": "waste", "score": 51}
    after = move(player, practice, "4♠")
    assert (after["version"], after["moves"], after["score"]) == (1, ["4S"], 51)
    assert after["position"]["waste"] == ["4S"]
    assert after["legal_moves"] == list(after["effects"]) == ["5C", "3D"]


def test_undo_restores_the_table_and_raises_the_version(player, practice):
    changes = {"version": 2, "undos": 1, "best_score": 51}
    assert undo(player, move(player, practice, "4S")) == practice | changes


@pytest.mark.parametrize(
    ("text", "status", "code"),
    [
        ("4C", 422, "illegal_move"),
        *((junk, 400, "malformed_move") for junk in ("4X", "", "\x00", "ТD", 7, None, ["4S"])),
    ],
)
def test_a_bad_move_changes_nothing(player, practice, text, status, code):
    assert move(player, practice, text, expect=status)["code"] == code
    assert player.get(f"/attempts/{practice['id']}") == practice


def test_a_request_sent_again_is_applied_once(player, practice):
    moved = move(player, practice, "4S")
    assert move(player, practice, "4s") == moved
    undone = undo(player, moved)
    assert undo(player, moved) == undone


def test_a_stale_tab_is_told_and_catches_up(player, practice):
    moved = move(player, practice, "4S")
    for refusal in (
        move(player, practice, "KS", expect=409),
        move(player, practice, "3D", version=7, expect=409),
        undo(player, practice, expect=409),
        player.finish(practice, expect=409),
    ):
        assert (refusal["code"], refusal["version"]) == ("stale_version", 1)
    assert player.get(f"/attempts/{practice['id']}") == moved


@pytest.mark.django_db(transaction=True)
def test_of_two_tabs_at_once_only_one_moves(player, practice):
    def send(card):
        body = {"version": 0, "move": card}
        return lambda: player.send("POST", f"/attempts/{practice['id']}/moves", body).status_code

    assert sorted(in_parallel(*map(send, practice["legal_moves"][:6]))) == [200, *[409] * 5]
    assert len(Attempt.objects.get().moves) == 1


@pytest.mark.parametrize(("ruleset", "card"), [("accordion-dealt", "AD-AC"), ("golf", "9C")])
def test_undo_stops_at_the_start_and_at_a_deal(player, ruleset, card):
    attempt = player.start(make_challenge(ruleset, deck=FULL_DECK))
    assert undo(player, attempt, expect=422)["detail"] == "There is no move to undo."
    attempt = undo(player, player.play(attempt, ["deal", card]))
    assert not attempt["can_undo"]
    assert undo(player, attempt, expect=422)["detail"] == "A dealt card cannot be put back."


def test_a_restart_is_one_step_and_stops_at_the_latest_deal(player):
    attempt = player.start(make_challenge("accordion-dealt", deck=FULL_DECK))
    attempt = player.play(attempt, ["deal", "deal", "AH-AD", "AH-AC"])
    path, body = f"/attempts/{attempt['id']}/undo", {"version": 4, "restart": True}
    restarted = player.post(path, body)
    assert (restarted["moves"], restarted["version"]) == (["deal", "deal"], 5)
    assert player.post(path, body) == restarted
    assert undo(player, attempt, expect=409)["code"] == "stale_version"


def test_a_win_finishes_by_itself(player):
    challenge = make_challenge()
    last_but_one = player.play(player.start(challenge), challenge.deal.line[:-1])
    won = move(player, last_but_one, challenge.deal.line[-1])
    assert (won["finished"], won["score"]) == (True, 0)
    assert move(player, last_but_one, challenge.deal.line[-1]) == won
    assert player.finish(won)["id"] == Submission.objects.get().pk


def test_a_finished_game_takes_no_more_steps(player, practice):
    attempt = move(player, practice, "4S")
    assert player.finish(attempt, expect=202) == player.finish(attempt, expect=202)
    assert move(player, attempt, "3D", expect=409)["code"] == "attempt_finished"
    assert undo(player, attempt, expect=409)["code"] == "attempt_finished"


def test_a_practice_deal_is_solved_once_by_a_worker(api, player, practice):
    assert (practice["par"], practice["ranked"]) == (None, False)
    work(Deal)
    again = api.guest().post("/attempts", {"ruleset": "all-in-a-row", "number": 24})
    assert (again["par"], again["par_proven"]) == (0, True)
    assert Deal.objects.get().deck == numbered_deck(24)


def test_a_random_practice_deal_has_a_number_to_share(player):
    first = player.post("/attempts", {"ruleset": "accordion"})
    shared = player.post("/attempts", {"ruleset": "accordion", "number": first["number"]})
    other = player.post("/attempts", {"ruleset": "accordion"})
    assert first["position"] == shared["position"] != other["position"]


def test_a_random_line_can_be_won(player):
    attempt = player.post("/attempts", {"ruleset": "all-in-a-row-line"})
    work(Deal)
    assert player.get(f"/attempts/{attempt['id']}")["par"] == 0


def test_a_past_deal_is_practice(player):
    result = player.finish(player.start(make_challenge(days_ahead=-2)))
    work()
    result = player.get(f"/submissions/{result['id']}")
    assert (result["status"], result["ranked"], result["rank"]) == ("verified", False, None)


def test_a_game_left_unmoved_past_closing_goes_on_as_practice(player, clock):
    challenge = make_challenge()
    attempt = player.start(challenge)
    clock.move_to(challenge.closes_at)
    assert not player.get(f"/attempts/{attempt['id']}")["ranked"]
    assert not player.get("/attempts")["results"][0]["ranked"]
    assert not player.finish(player.play(attempt, challenge.deal.line[:1]))["ranked"]


def test_a_game_says_that_its_day_is_void(player):
    challenge = make_challenge()
    attempt = player.start(challenge)
    set_challenge_void(challenge, True)
    assert [attempt["void"], player.get(f"/attempts/{attempt['id']}")["void"]] == [False, True]


def test_one_who_was_removed_practises_a_closed_round_that_they_may_see(api, player, clock):
    entrant = api.guest()
    event = open_event(player, make_event(player, entrant), clock)
    Event.objects.update(audience=Audience.PUBLIC)
    player.delete(f"/events/{event['id']}/entrants/{entrant.id}")
    close_event(player, event, clock)
    result = play_round(entrant, event, 50)
    assert (result["score"], result["ranked"]) == (50, False)
