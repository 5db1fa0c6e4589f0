from datetime import date, datetime
from typing import Any, Literal, TypedDict, cast
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.attempts import AttemptJson, PuzzleRatingChangeJson, TryStatusName, attempt_json
from api.base.access import caller, visitor
from api.base.idempotency import idempotent
from api.base.schema import shape
from api.base.views import PlayView, PublicView, validated
from api.challenges import RulesetField
from cardrules.registry import RULESETS
from common import throttling
from games.attempts import game_of
from league.settings import local_date
from players.models import Player
from training.daily import daily_set, enter_daily_puzzle
from training.judging import is_provisional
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
            "status": each.status,
            "my_rating": {"before": each.rating_before, "after": each.rating_after},
            "started_at": each.started_at,
        }
        for each in tries
    ]


class NextPuzzleView(PlayView):
    @extend_schema(request=NextPuzzle, responses={201: shape(AttemptJson)})
    @ordering_when_empty()
    @idempotent
    def post(self, request: Request) -> Response:
        """Start a puzzle that suits my rating and is new to me. Reach its `target`."""
        ruleset = validated(NextPuzzle, request.data).get("ruleset")
        throttling.PRACTICE_GAMES.spend(caller(request).pk)
        attempt = start_next_puzzle(caller(request), RULESETS[ruleset] if ruleset else None)
        return Response(attempt_json(attempt, game_of(attempt)), status=201)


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
            for place, (puzzle, tried) in enumerate(daily_set(today, visitor(request)), start=1)
        ]
        return DailyPuzzlesJson(date=today, puzzles=puzzles)


class DailyPuzzleView(PlayView):
    @extend_schema(responses={200: shape(AttemptJson), 201: shape(AttemptJson)})
    @ordering_when_empty()
    @idempotent
    def post(self, request: Request, place: int) -> Response:
        """Start one of today's puzzles, or get the attempt that I have at it."""
        attempt, is_new = enter_daily_puzzle(caller(request), place)
        return Response(attempt_json(attempt, game_of(attempt)), status=201 if is_new else 200)


class MyPuzzlesView(PlayView):
    def get(self, request: Request) -> PuzzleRecordJson:
        """My puzzle rating in each game that I have tried."""
        player = caller(request)
        unanswered = player.puzzle_tries.filter(status=TryStatus.OPEN, attempt__isnull=False)
        latest = unanswered.order_by("-id").values_list("attempt", flat=True).first()
        return PuzzleRecordJson(ratings=puzzle_ratings_json(player), open=latest)
