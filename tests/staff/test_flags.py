import random
from datetime import timedelta

import pytest

from cardrules.registry import RULESETS
from cardrules.replay import replay
from games.models import Deal
from leaderboards.models import Submission
from play.finishing import finish_attempt, take_steps
from play.starting import enter_challenge
from play.transcripts import submit_transcript
from players.models import Player
from players.registration import create_guest
from staff import tasks
from staff.models import FirstOfLine, Flag, Screening
from staff.moderation import flags, screening
from tests.staff.helpers import screen
from tests.support.league import make_challenge, work

pytestmark = pytest.mark.django_db


@pytest.fixture
def challenge(clock):
    return make_challenge("accordion")


def line_of(challenge, choose=None):
    """Played until no move is left: by default at random, the same way each time."""
    choose, game = choose or random.Random(1).choice, replay(challenge.rules, challenge.deal.deck)
    while moves := game.position.legal_moves():
        game = game.play(choose(moves))
    return game.moves


def send(challenge, moves, player=None):
    return submit_transcript(player or create_guest(), challenge, moves)


def play(clock, challenge, moves, seconds_a_move):
    player = create_guest()
    attempt, _ = enter_challenge(player, challenge)
    began = attempt.started_at
    for version, move in enumerate(moves):
        clock.move_to(began + timedelta(seconds=(version + 1) * seconds_a_move))
        take_steps(player, attempt.pk, version, [move])
    return finish_attempt(player, attempt.pk, len(moves))


def raised():
    return list(Flag.objects.order_by("id").values_list("submission", "kind", "original"))


def test_a_copied_line_is_flagged_and_the_flag_changes_nothing(moderator, clock, challenge):
    original, copy = (send(challenge, line_of(challenge)) for _ in range(2))
    work()
    before = list(Submission.objects.order_by("id").values())
    screen(clock)

    assert raised() == [(copy.pk, "copied", original.pk)]
    assert list(Submission.objects.order_by("id").values()) == before
    assert f"All {len(copy.moves)} moves are an earlier result's" in moderator.read("queue/")
    assert f"See result {original.pk}" in moderator.read(f"results/{copy.pk}/")


@pytest.mark.parametrize("decision", ["dismiss-flag", "void-result"])
def test_a_decision_takes_a_flag_out_of_the_queue(moderator, clock, challenge, decision):
    result = send(challenge, challenge.deal.line)
    work()
    screen(clock)
    assert raised() == [(result.pk, "solver", None)]
    moderator.act(decision, Flag.objects.get() if decision == "dismiss-flag" else result)
    assert "No flag is open" in moderator.read("queue/")


def test_whoever_beats_a_best_known_par_has_not_copied_the_solver(clock, challenge, monkeypatch):
    moves = line_of(challenge)
    Deal.objects.update(par=50, line=moves[:2])
    monkeypatch.setattr(flags, "_solve", lambda *_: (50, moves[:2]))
    send(challenge, moves)
    work()
    screen(clock)
    assert Deal.objects.get().line == moves
    assert raised() == []


def test_bots_are_never_flagged_but_copying_one_is(clock, challenge):
    bots = [Player.objects.create_user(f"bot {number}", is_bot=True) for number in range(3)]
    send(challenge, challenge.deal.line, bots[0])
    original, _ = (send(challenge, line_of(challenge), bot) for bot in bots[1:])
    copy = send(challenge, line_of(challenge))
    screen(clock)
    assert raised() == [(copy.pk, "copied", original.pk)]


def test_short_lines_and_lines_of_habit_may_be_shared(clock, challenge):
    for moves in (line_of(challenge)[:10], line_of(challenge, lambda moves: moves[0])):
        send(challenge, moves)
        send(challenge, moves)
    screen(clock)
    assert raised() == []


def test_a_long_line_with_few_choices_may_be_shared():
    rules = RULESETS["all-in-a-row-line"]
    in_order = tuple(rank + suit for suit in "CDHS" for rank in "A23456789TJQK")
    assert not flags.is_distinctive(rules, in_order, in_order)


@pytest.mark.parametrize(("seconds_a_move", "kinds"), [(0.02, ["fast"]), (0.6, [])])
def test_impossibly_fast_play(clock, challenge, seconds_a_move, kinds):
    play(clock, challenge, line_of(challenge), seconds_a_move)
    screen(clock)
    assert [kind for _, kind, _ in raised()] == kinds


def test_a_transcript_is_timed_from_the_opening(clock, challenge):
    result = send(challenge, line_of(challenge))
    Submission.objects.update(submitted_at=challenge.opens_at + timedelta(seconds=1))
    screen(clock)
    assert (
        Flag.objects.get().evidence == f"{len(result.moves)} moves in 1.0 seconds from the opening."
    )


def test_turning_cards_quickly_is_not_flagged():
    assert not flags.moves_too_fast(
        RULESETS["accordion-dealt"], ("deal",) * 51, timedelta(seconds=1)
    )


def test_a_result_that_is_committed_late_is_still_screened(clock, challenge):
    late, _ = send(challenge, challenge.deal.line), send(challenge, ())
    late_id = late.pk
    late.delete()
    for _ in range(3):
        tasks.raise_flags()
    late.pk = late_id
    late.save()
    screen(clock)
    assert raised() == [(late_id, "solver", None)]


def test_screening_goes_by_batches_and_is_safe_to_repeat(clock, challenge, monkeypatch):
    original, *copies = (send(challenge, line_of(challenge)) for _ in range(5))
    monkeypatch.setattr(screening, "BATCH", 2)
    for _ in range(2):
        Screening.objects.update_or_create(pk=1, defaults={"done_up_to": original.pk - 1})
        screen(clock)
        assert raised() == [(copy.pk, "copied", original.pk) for copy in copies]


def test_lines_are_forgotten_some_time_after_the_challenge_closes(clock, challenge):
    send(challenge, line_of(challenge))
    screen(clock)
    tasks.raise_flags()
    assert FirstOfLine.objects.count() == 1
    clock.move_to(challenge.closes_at + screening.LINES_KEPT_FOR + timedelta(seconds=1))
    tasks.raise_flags()
    assert not FirstOfLine.objects.exists()
