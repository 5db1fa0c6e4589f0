from datetime import date, datetime
from typing import Any, Literal, TypedDict, cast
from uuid import UUID

from rest_framework import serializers

from api.attempts import AttemptJson, PuzzleRatingChangeJson, TryStatusName, attempt_json
from api.base.idempotency import idempotent
from api.base.requests import Request, Valid
from api.base.views import Created, PlayView, PublicView
from api.challenges import RulesetField
from cardrules.registry import RULESETS
from common import throttling
from league.settings import local_date
from players.models import Player
from training.daily import daily_set, enter_daily_puzzle
from training.models import TryStatus
from training.puzzles import start_next_puzzle
from training.stock import ordering_when_empty

DailyStatusName = Literal["new", "open", "solved", "failed"]


class NextPuzzle(serializers.Serializer[Any]):
    ruleset = RulesetField(required=False, help_text="One with no secret cards. By default, any.")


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
    my_rating: PuzzleRatingChangeJson
    started_at: datetime


class DailyPuzzleJson(TypedDict):
    place: int
    ruleset: str
    length: int
    status: DailyStatusName
    attempt: UUID | None


class DailyPuzzlesJson(TypedDict):
    """`puzzles` is empty while they are being prepared."""

    date: date
    puzzles: list[DailyPuzzleJson]


class PuzzleRecordJson(TypedDict):
    """`open` is my attempt at the latest puzzle that I have not answered."""

    ratings: list[PuzzleRatingJson]
    open: UUID | None


def puzzle_ratings_json(player: Player) -> list[PuzzleRatingJson]:
    return [
        {
            "game": rating.game,
            "rating": rating.skill.shown,
            "solved": rating.solved,
            "failed": rating.failed,
            "provisional": rating.is_provisional,
        }
        for rating in player.puzzle_ratings.order_by("game")
    ]


def puzzle_tries_json(player: Player) -> list[PuzzleTryJson]:
    tries = player.puzzle_tries.select_related("puzzle").defer("puzzle__outcomes").order_by("id")
    return [
        {
            "attempt": each.attempt_id,
            "ruleset": each.puzzle.ruleset,
            "status": each.status,
            "my_rating": {"before": each.rating_before, "after": each.rating_after},
            "started_at": each.started_at,
        }
        for each in tries
    ]


class NextPuzzleView(PlayView):
    @ordering_when_empty()
    @idempotent
    def post(self, request: Request, body: Valid[NextPuzzle]) -> Created[AttemptJson]:
        """Start a puzzle that suits my rating and is new to me. Reach its `target`."""
        ruleset = body.get("ruleset")
        throttling.PRACTICE_GAMES.spend(request.caller.pk)
        attempt = start_next_puzzle(request.caller, RULESETS[ruleset] if ruleset else None)
        return Created(attempt_json(attempt))


class DailyPuzzlesView(PublicView):
    def get(self, request: Request) -> DailyPuzzlesJson:
        """Today's puzzles, easiest first, and how I did. It shows no card, so it can be shared."""
        today = local_date()
        puzzles = [
            DailyPuzzleJson(
                place=place,
                ruleset=puzzle.ruleset,
                length=len(puzzle.solution),
                status=cast(DailyStatusName, tried.status if tried else "new"),
                attempt=tried.attempt_id if tried else None,
            )
            for place, (puzzle, tried) in enumerate(daily_set(today, request.visitor), start=1)
        ]
        return DailyPuzzlesJson(date=today, puzzles=puzzles)


class DailyPuzzleView(PlayView):
    @ordering_when_empty()
    @idempotent
    def post(self, request: Request, place: int) -> AttemptJson | Created[AttemptJson]:
        """Start one of today's puzzles, or get the attempt that I have at it."""
        attempt, is_new = enter_daily_puzzle(request.caller, place)
        reply = attempt_json(attempt)
        return Created(reply) if is_new else reply


class MyPuzzlesView(PlayView):
    def get(self, request: Request) -> PuzzleRecordJson:
        """My puzzle rating in each game that I have tried."""
        player = request.caller
        unanswered = player.puzzle_tries.filter(status=TryStatus.OPEN, attempt__isnull=False)
        latest = unanswered.order_by("-id").values_list("attempt", flat=True).first()
        return PuzzleRecordJson(ratings=puzzle_ratings_json(player), open=latest)
