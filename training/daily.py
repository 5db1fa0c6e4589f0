"""The day's short set of puzzles, which is the same for everyone."""

from datetime import date

from django.db import transaction

from cardrules.ruleset import Ruleset
from common.problems import NotFound
from games.attempts import find_attempt
from games.models import Attempt
from league.settings import local_date
from players.locks import lock_player
from players.models import Player
from training.models import Puzzle, PuzzleTry, StockKind
from training.puzzles import puzzle_rulesets, start_puzzle
from training.stock import StockEmpty

DAILY_PUZZLES = 3


def rulesets_on(day: date) -> list[Ruleset]:
    """The league's rulesets take turns."""
    rulesets, first = puzzle_rulesets(), day.toordinal() * DAILY_PUZZLES
    return [rulesets[(first + place) % len(rulesets)] for place in range(DAILY_PUZZLES)]


def daily_set(day: date, player: Player | None) -> list[tuple[Puzzle, PuzzleTry | None]]:
    puzzles = list(Puzzle.objects.filter(daily_on=day).defer("outcomes").order_by("place"))
    tries = player.puzzle_tries.filter(puzzle__in=puzzles) if player else ()
    by_puzzle = {each.puzzle_id: each for each in tries}
    return [(puzzle, by_puzzle.get(puzzle.pk)) for puzzle in puzzles]


@transaction.atomic
def enter_daily_puzzle(player: Player, place: int) -> tuple[Attempt, bool]:
    """The player's attempt at one of today's, and whether it is new."""
    if not (1 <= place <= DAILY_PUZZLES and puzzle_rulesets()):
        raise NotFound("puzzle")
    lock_player(player)
    if not (today := daily_set(local_date(), player)):
        raise StockEmpty(StockKind.DAILY_PUZZLES)
    puzzle, tried = today[place - 1]
    if tried and tried.attempt_id:
        return find_attempt(player, tried.attempt_id), False
    return start_puzzle(player, puzzle), True
