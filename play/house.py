"""House players make their moves as people do: through the rules, at a human pace."""

import random
from datetime import timedelta

from django.utils import timezone

from common.jobs.leases import BATCH, work_on_next
from events.models import Entrant, HouseGame, Status
from events.races.house import STRENGTHS, Strength
from events.races.racing import people_have_finished
from games.models import Attempt
from play.finishing import finish_attempt, take_steps
from play.starting import enter_challenge
from players.models import Player


def make_house_moves() -> None:
    due = HouseGame.objects.filter(due_at__lte=timezone.now())
    for _ in range(min(due.count(), BATCH)):
        work_on_next(HouseGame, _take_turn)


def _take_turn(house: HouseGame) -> None:
    if seconds := _act(house.entrant, STRENGTHS[house.strength]):
        house.run_again(after=timedelta(seconds=seconds))
    else:
        house.delete()


def _act(entrant: Entrant, strength: Strength) -> float | None:
    """Gives the seconds until their next turn, or None once their part is over."""
    event = entrant.event
    if (status := event.status) in (Status.CLOSED, Status.CANCELLED):
        return None
    if status != Status.OPEN or entrant.is_removed:  # the host may yet let them back
        return 1
    player, challenge = Player.objects.get(entrants=entrant), event.rounds.get()
    if not (attempt := challenge.attempts.filter(player=player).first()):
        enter_challenge(player, challenge)
        return 2 * strength.seconds_a_move  # a first look at the cards
    if not attempt.finished:
        # Nobody should sit waiting for a program. Its time is still later than every person's.
        attempt = _play(attempt, strength.skill, to_the_end=people_have_finished(event))
    return None if attempt.finished else strength.seconds_a_move * random.uniform(0.5, 1.5)


def _play(attempt: Attempt, skill: int, *, to_the_end: bool) -> Attempt:
    from cardrules.solver.positions import deal  # here, so that only workers load Numba

    # Seeded by the game, so every turn finds the same line.
    seed = attempt.pk.int % 2**56
    _, line = deal(attempt.deal.rules, attempt.deal.deck).simulate(skill, seed)
    player, to_play = attempt.player, line[len(attempt.moves) :]
    for move in to_play if to_the_end else to_play[:1]:
        if not attempt.finished:
            attempt, _ = take_steps(player, attempt.pk, attempt.version, [move])
    if len(attempt.moves) == len(line):
        finish_attempt(player, attempt.pk, attempt.version)
        attempt.finished = True
    return attempt
