"""How a puzzle looks in the API."""

from datetime import date, datetime
from typing import Literal, TypedDict, cast
from uuid import UUID

from api.shapes import games as shapes
from cardrules.replay import Game
from games.models import Attempt
from players.models import Player
from training.judging import first_mistake, is_provisional, try_of
from training.models import TryStatus

TryStatusName = Literal["open", "solved", "failed"]


class MistakeJson(TypedDict):
    """`ply` is its index in `moves`, and `best` the best score that it leaves in reach."""

    ply: int
    move: str
    best: int


class RatingChangeJson(TypedDict):
    before: int
    after: int | None


class DailyPlaceJson(TypedDict):
    date: date
    place: int


class PuzzleJson(TypedDict):
    """`status` is that of the first try, and `mistake` that of the line now on the table."""

    status: TryStatusName
    length: int
    mistake: MistakeJson | None
    solution: list[str] | None
    rating: int
    my_rating: RatingChangeJson
    daily: DailyPlaceJson | None


class AttemptJson(shapes.AttemptJson):
    """`effects` says what each legal move would do. A new practice deal's par follows shortly."""

    puzzle: PuzzleJson | None


class PuzzleRatingJson(TypedDict):
    game: str
    rating: int
    solved: int
    failed: int
    provisional: bool


class PuzzleTryJson(TypedDict):
    attempt: UUID | None
    ruleset: str
    status: TryStatusName
    my_rating: RatingChangeJson
    started_at: datetime


def attempt_json(attempt: Attempt, game: Game) -> AttemptJson:
    puzzle = None if attempt.target is None else _puzzle_json(attempt)
    return {**shapes.attempt_json(attempt, game), "puzzle": puzzle}


def _puzzle_json(attempt: Attempt) -> PuzzleJson:
    tried = try_of(attempt)
    puzzle, mistake = tried.puzzle, first_mistake(tried.puzzle, attempt.moves)
    day, place = puzzle.daily_on, puzzle.place
    return {
        "status": cast(TryStatusName, tried.status),
        "length": len(puzzle.solution),
        "mistake": cast(MistakeJson, mistake._asdict()) if mistake else None,
        "solution": None if tried.status == TryStatus.OPEN else list(puzzle.solution),
        "rating": puzzle.skill.shown,
        "my_rating": {"before": tried.rating_before, "after": tried.rating_after},
        "daily": {"date": day, "place": place} if day and place else None,
    }


def puzzle_ratings_json(player: Player) -> list[PuzzleRatingJson]:
    return [
        {
            "game": rating.game,
            "rating": rating.skill.shown,
            "solved": rating.solved,
            "failed": rating.failed,
            "provisional": is_provisional(rating),
        }
        for rating in player.puzzle_ratings.order_by("game")
    ]


def puzzle_tries_json(player: Player) -> list[PuzzleTryJson]:
    tries = player.puzzle_tries.select_related("puzzle").defer("puzzle__outcomes").order_by("id")
    return [
        {
            "attempt": each.attempt_id,
            "ruleset": each.puzzle.ruleset,
            "status": cast(TryStatusName, each.status),
            "my_rating": {"before": each.rating_before, "after": each.rating_after},
            "started_at": each.started_at,
        }
        for each in tries
    ]
