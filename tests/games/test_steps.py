"""A batch of steps does what its steps would do one by one."""

import random
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.forms.models import model_to_dict
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cardrules.cards import FULL_DECK
from games.models import Attempt
from leaderboards.models import Submission
from staff.models import Flag
from tests.staff.helpers import screen
from tests.support.events import make_event, open_event, round_of
from tests.support.league import make_challenge, moves_scoring
from tests.training.support import add_puzzle, endings

pytestmark = pytest.mark.django_db


def send(player, attempt, steps, **options):
    body = {"version": attempt["version"], "steps": list(steps)}
    return player.post(f"/attempts/{attempt['id']}/steps", body, **options)


def send_alone(player, attempt, step):
    """By the routes for one step."""
    is_move = step not in ("undo", "restart")
    route, body = ("moves", {"move": step}) if is_move else ("undo", {"restart": step != "undo"})
    path = f"/attempts/{attempt['id']}/{route}"
    return player.send("POST", path, {"version": attempt["version"], **body}).json()


def stored():
    attempt = model_to_dict(Attempt.objects.get(), exclude=["last_steps", "batched"])
    return attempt, list(Submission.objects.values("ranked", "moves", "score", "submitted_at"))


def begin(kind, player, clock):
    """A game, and a line that would end it."""
    match kind:
        case "puzzle":
            add_puzzle(ending := endings("accordion", 1)[0])
            attempt = player.post("/puzzles/next", {"ruleset": "accordion"})
            return attempt, (*ending.moves, *ending.solution)
        case "round":  # its par is no win
            event = make_event(player, player, rulesets=["accordion-strict"])
            challenge = round_of(open_event(player, event, clock))
        case "from here":
            challenge = make_challenge(days_ahead=-2)
            body = {"challenge": challenge.slug, "ply": 44}
            return player.post("/attempts", body), challenge.deal.line
        case "lapsed" | "closed":
            challenge = make_challenge()
            attempt = player.play(player.start(challenge), challenge.deal.line[: kind == "closed"])
            clock.move_to(challenge.closes_at, tick=False)
            return attempt, challenge.deal.line
        case _:
            challenge = make_challenge(kind)
    return player.start(challenge), challenge.deal.line


def some_step(chance, attempt, line):
    moves, luck = tuple(attempt["moves"]), chance.random()
    if luck < 0.03:
        return chance.choice(["KS", "KS-KH", "deal", "nonsense", "restart"])
    if luck < 0.1 and attempt["legal_moves"]:
        return chance.choice(attempt["legal_moves"])
    if moves == line[: len(moves)] != line and luck > 0.15:
        return line[len(moves)].lower()
    return "undo" if attempt["can_undo"] else chance.choice(attempt["legal_moves"] or ["undo"])


@pytest.mark.parametrize(
    "kind", ["accordion", "golf", "round", "puzzle", "from here", "lapsed", "closed"]
)
def test_a_batch_does_what_its_steps_do_one_by_one(player, clock, kind):
    attempt, line = begin(kind, player, clock)
    chance = random.Random(kind)
    for _ in range(12 if kind in ("golf", "lapsed", "closed") else 60):
        clock.move_to(timezone.now() + timedelta(seconds=3), tick=False)
        before, steps, reply, size = stored(), [], attempt, chance.randint(1, 9)
        with transaction.atomic():
            while len(steps) < size and "code" not in reply and "deal" not in steps:
                steps.append(some_step(chance, reply, line))
                reply = send_alone(player, reply, steps[-1])
            expected = stored()
            transaction.set_rollback(True)
        if "code" in reply:
            refusal = send(player, attempt, [*steps, "worse"], expect=reply["status"])
            assert (refusal, stored()) == (reply | {"step": len(steps) - 1}, before)
            continue
        for _ in ("the batch", "its repeat"):
            assert (send(player, attempt, steps), stored()) == (reply, expected)
        if (attempt := reply)["finished"]:
            break
    assert attempt["finished"] == (kind not in ("golf", "lapsed", "closed"))
    assert attempt["ranked"] == (kind in ("accordion", "golf", "round", "closed"))


def test_the_best_position_may_be_passed_within_a_batch(player):
    challenge = make_challenge()
    line = moves_scoring(challenge, 48)
    attempt = send(player, player.start(challenge), [*line, "undo", "restart", line[0]])
    assert [attempt[name] for name in ("version", "score", "best_score", "undos")] == [7, 51, 48, 4]
    assert Attempt.objects.get().best_moves == line


def test_only_the_very_last_batch_may_be_repeated(player):
    challenge = make_challenge()
    start, line = player.start(challenge), challenge.deal.line
    middle = send(player, start, line[:2])
    end = send(player, middle, line[2:4])
    assert send(player, middle, line[2:4]) == end
    stale = [(start, line[:2]), (start, line[:4]), (middle, line[2:5]), (middle, ["x", "undo"])]
    for attempt, steps in [*stale, ({**end, "version": 3}, line[3:4])]:
        refusal = send(player, attempt, steps, expect=409)
        assert (refusal["code"], refusal["version"]) == ("stale_version", 4)


def test_no_step_follows_a_win_or_a_deal(player):
    challenge = make_challenge()
    refusal = send(player, player.start(challenge), [*challenge.deal.line, "undo"], expect=409)
    assert (refusal["code"], refusal["step"]) == ("attempt_finished", 52)

    attempt = player.start(make_challenge("accordion-dealt", deck=FULL_DECK))
    assert attempt["deck"] == ["AC"]
    attempt = send(player, attempt, ["deal"])
    refusal = send(player, attempt, ["AD-AC", "Deal", "AH-AD"], expect=422)
    assert (refusal["code"], refusal["step"]) == ("deal_not_last", 1)
    assert send(player, attempt, ["AD-AC", "deal"])["deck"] == ["AC", "AD", "AH"]


def test_a_mistake_fails_a_puzzle_though_the_batch_takes_it_back(player):
    ending = next(each for each in endings("accordion", 12) if each.target > 1)
    wrong = next(line for line, best in ending.outcomes.items() if best > ending.target)
    add_puzzle(ending)
    attempt = player.post("/puzzles/next", {"ruleset": "accordion"})
    attempt = send(player, attempt, [*wrong.split(), "restart", *ending.solution])
    assert (attempt["finished"], attempt["puzzle"]["status"]) == (True, "failed")


def test_a_batch_has_1_to_200_steps_and_costs_the_queries_of_one(player):
    challenge = make_challenge()
    attempt, there_and_back = player.start(challenge), [challenge.deal.line[0], "undo"]
    for steps in ([], there_and_back * 101):
        assert "steps" in send(player, attempt, steps, expect=400)["fields"]
    queries = []
    for steps in (there_and_back * 100, there_and_back[:1]):
        with CaptureQueriesContext(connection) as captured:
            attempt = send(player, attempt, steps)
        queries.append(len(captured))
    assert (attempt["version"], queries[0]) == (201, queries[1])
    body = {"version": 201, "move": "undo"}
    refusal = player.post(f"/attempts/{attempt['id']}/moves", body, expect=400)
    assert refusal["code"] == "malformed_move"


@pytest.mark.parametrize(
    ("kind", "seconds", "batched", "flagged"),
    [
        ("daily", 600, 52, False),  # played offline, and sent whole
        ("daily", 600, 40, False),  # the network came back near the end
        ("daily", 2, 52, True),
        ("daily", 600, 1, True),
        ("round", 600, 52, True),  # nobody saw its cards before their start
    ],
)
def test_a_game_that_may_have_begun_offline_is_timed_from_the_opening(
    player, clock, kind, seconds, batched, flagged
):
    if kind == "round":
        challenge = round_of(open_event(player, make_event(player, player), clock))
    else:
        challenge = make_challenge()
    clock.move_to(challenge.opens_at + timedelta(seconds=seconds), tick=False)
    line = challenge.deal.line
    player.play(send(player, player.start(challenge), line[:batched]), line[batched:])
    screen(clock)
    assert Flag.objects.filter(kind="fast").exists() == flagged
