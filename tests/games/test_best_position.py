"""Which position of a game counts, and from what moment."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from cardrules.cards import FULL_DECK
from leaderboards.models import Submission
from play.tasks import close_games
from tests.support.events import (
    close_event,
    event_board,
    make_event,
    open_event,
    play_round,
    round_of,
    settle,
    standing,
)
from tests.support.league import make_challenge, moves_scoring

pytestmark = pytest.mark.django_db


def undo(player, attempt, restart=False):
    body = {"version": attempt["version"], "restart": restart}
    return player.post(f"/attempts/{attempt['id']}/undo", body)


def finish(player, attempt, **body):
    return player.post(f"/attempts/{attempt['id']}/finish", {"version": attempt["version"], **body})


@pytest.mark.parametrize(
    ("body", "score"), [({}, 51), ({"best": False}, 51), ({"best": True}, 48)], ids=str
)
def test_finishing_counts_the_present_position_unless_asked_for_the_best(player, body, score):
    challenge = make_challenge()
    attempt = player.start(challenge)
    assert attempt["best_score"] == 52
    attempt = undo(player, player.play(attempt, moves_scoring(challenge, 48)), restart=True)
    attempt = player.play(attempt, moves_scoring(challenge, 51))
    assert (attempt["score"], attempt["best_score"]) == (51, 48)
    result = finish(player, attempt, **body)
    assert finish(player, attempt, best=score != 48) == result
    after = player.get(f"/attempts/{attempt['id']}")
    assert (result["score"], after["score"], after["best_score"]) == (score, score, 48)
    assert (
        tuple(after["moves"]) == Submission.objects.get().moves == moves_scoring(challenge, score)
    )


@pytest.mark.parametrize("ending", ["buzzer", "own clock", "host", "leaving"])
def test_however_a_round_is_ended_for_a_player_their_best_counts(api, player, clock, ending):
    restarted, other = api.guest(), api.guest()
    own = 10 if ending == "own clock" else None
    event = open_event(player, make_event(player, restarted, other, player_minutes=own), clock)
    attempt = play_round(restarted, event, 47, seconds=5, clock=clock, finish=False)
    play_round(other, event, 48)
    undo(restarted, attempt, restart=True)
    match ending:
        case "host":
            close_event(player, event, clock)
        case "leaving":
            restarted.post(f"/events/{event['id']}/leave")
        case _:
            clock.shift(timedelta(minutes=own or 30))
    settle()
    rows = standing(player, event, "scores", "milliseconds")
    assert rows == [(restarted.id, 1, [47], 5000), (other.id, 2, [48], 0)]
    assert restarted.get(f"/events/{event['id']}")["me"]["games"][0]["score"] == 47


@pytest.mark.parametrize("noticed_by", ["worker", "finish", "entering"])
def test_at_the_closing_of_a_day_a_restarted_game_counts_at_its_best(player, clock, noticed_by):
    challenge = make_challenge()
    attempt = player.play(player.start(challenge), moves_scoring(challenge, 48))
    attempt = undo(player, attempt, restart=True)
    clock.move_to(challenge.closes_at)
    assert player.get(f"/attempts/{attempt['id']}")["ranked"]
    match noticed_by:
        case "worker":
            close_games()
        case "finish":
            finish(player, attempt)
        case "entering":
            player.start(challenge)
    assert list(Submission.objects.values_list("ranked", "score")) == [(True, 48)]


def test_the_best_line_may_come_before_a_later_deal(player):
    attempt = player.start(make_challenge("accordion-dealt", deck=FULL_DECK))
    attempt = player.play(undo(player, player.play(attempt, ["deal", "AD-AC"])), ["deal", "AH-AD"])
    finish(player, attempt, best=True)
    assert Submission.objects.get().moves == ("deal", "AD-AC")


def test_a_game_begun_within_another_counts_from_where_it_began(player):
    challenge = make_challenge(days_ahead=-2)
    attempt = player.post("/attempts", {"challenge": challenge.slug, "ply": 3})
    assert attempt["best_score"] == 49
    attempt = undo(player, player.play(attempt, challenge.deal.line[3:5]), restart=True)
    assert (attempt["best_score"], finish(player, attempt)["score"]) == (47, 49)


@pytest.mark.parametrize("ruleset", ["all-in-a-row", "accordion-dealt"])
def test_after_any_steps_time_runs_to_when_the_counted_score_was_first_reached(
    api, player, clock, ruleset
):
    chance, entrants = random.Random(1), [api.guest() for _ in range(6)]
    event = open_event(player, make_event(player, *entrants, rulesets=[ruleset]), clock)
    expected = []
    for number, entrant in enumerate(entrants):
        attempt, began = entrant.start(round_of(event)), timezone.now()
        reached = {52: 0}
        for _ in range(20):
            clock.shift(timedelta(milliseconds=chance.randrange(1, 5000)))
            if attempt["can_undo"] and (chance.random() < 0.4 or not attempt["legal_moves"]):
                attempt = undo(entrant, attempt, restart=chance.random() < 0.2)
            else:
                attempt = entrant.play(attempt, [chance.choice(attempt["legal_moves"])])
            reached.setdefault(attempt["score"], (timezone.now() - began) // timedelta(0, 0, 1000))
            assert attempt["best_score"] == min(reached)
        score = min(reached) if (best := number % 2 == 0) else attempt["score"]
        finish(entrant, attempt, best=best)
        expected.append(([score], reached[score]))
    settle()
    mine = [event_board(entrant, event)["me"] for entrant in entrants]
    assert [(row["scores"], row["milliseconds"]) for row in mine] == expected
