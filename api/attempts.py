from typing import Any, TypedDict
from uuid import UUID

from django.db.models import Exists, OuterRef
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.base.access import caller
from api.base.idempotency import idempotent
from api.base.schema import shape
from api.base.views import PlayView, validated
from api.shapes.games import AttemptSummaryJson, attempt_summary_json
from api.shapes.training import AttemptJson, attempt_json
from api.submissions import SubmissionJson, submission_json
from cardrules.numbered import LAST_NUMBER
from cardrules.registry import RULESETS
from common import throttling
from games.attempts import find_attempt, game_of, undo_move
from games.challenges import find_challenge
from games.models import Difficulty
from play.finishing import finish_attempt, move_and_finish_if_won
from play.starting import enter_challenge, start_unranked
from training.stock import ordering_when_empty

GAMES_LISTED = 50
# What may say which deal to practise on, and the fields that each allows.
_GOES_WITH = {
    "submission": ("ply", "solver"),
    "challenge": ("ply",),
    "number": ("ruleset",),
    "ruleset": ("like_daily", "difficulty"),
}


class Practice(serializers.Serializer[Any]):
    """Send one of `ruleset`, `submission` and `challenge`. The last two need `ply`."""

    ruleset = serializers.ChoiceField(list(RULESETS), required=False)
    number = serializers.IntegerField(
        min_value=1, max_value=LAST_NUMBER, required=False, allow_null=True
    )
    like_daily = serializers.BooleanField(
        required=False, help_text="A deal that can be won, or has a good par where wins are rare."
    )
    difficulty = serializers.ChoiceField(
        Difficulty.values, required=False, allow_null=True, help_text="It implies `like_daily`."
    )
    submission = serializers.IntegerField(
        min_value=1, required=False, help_text="Play on from a position of this game."
    )
    solver = serializers.BooleanField(
        required=False, help_text="With `submission`: of the solver's line on its deal instead."
    )
    challenge = serializers.SlugField(
        required=False, help_text="Play on from a position of this challenge's solution."
    )
    ply = serializers.IntegerField(min_value=0, required=False, help_text="After this many moves.")

    def validate(self, form: dict[str, Any]) -> dict[str, Any]:
        given = {
            name: each for name, each in form.items() if each is not None and each is not False
        }
        source = next((name for name in _GOES_WITH if name in given), None)
        if not source:
            raise serializers.ValidationError({"ruleset": "Send this, or submission and ply."})
        if source in ("submission", "challenge") and "ply" not in given:
            raise serializers.ValidationError({"ply": f"This is required with {source}."})
        if source == "number" and "ruleset" not in given:
            raise serializers.ValidationError({"ruleset": "This is required with number."})
        if stray := sorted(given.keys() - {source, *_GOES_WITH[source]}):
            raise serializers.ValidationError({stray[0]: f"This does not go with {source}."})
        return given


class Version(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=0, help_text="The version last seen.")


class Undo(Version):
    restart = serializers.BooleanField(default=False, help_text="Undo all that can be undone.")


class Finish(Version):
    best = serializers.BooleanField(
        default=False, help_text="Count the best position reached, not the present one."
    )


class AttemptListJson(TypedDict):
    results: list[AttemptSummaryJson]


class AttemptsView(PlayView):
    @extend_schema(operation_id="attempts_list", responses=shape(AttemptListJson))
    def get(self, request: Request) -> Response:
        """My games under way: ranked ones first, then the most recently played. No puzzles."""
        player = caller(request)
        removed = player.entrants.filter(event=OuterRef("challenge__event_id"), is_removed=True)
        under_way = player.attempts.filter(~Exists(removed), finished=False, target=None)
        recent = under_way.select_related("deal", "challenge").order_by("-ranked", "-played_at")
        results = [attempt_summary_json(attempt) for attempt in recent[:GAMES_LISTED]]
        return Response(AttemptListJson(results=results))

    @extend_schema(request=Practice, responses={201: shape(AttemptJson)})
    @ordering_when_empty()
    @idempotent
    def post(self, request: Request) -> Response:
        """Start a practice game: on a numbered, a random or a good deal, or within another game."""
        form = validated(Practice, request.data)
        throttling.PRACTICE_GAMES.spend(caller(request).pk)
        attempt = start_unranked(caller(request), **form)
        return Response(attempt_json(attempt, game_of(attempt)), status=201)


class AttemptView(PlayView):
    @extend_schema(responses=shape(AttemptJson))
    def get(self, request: Request, id: UUID) -> Response:
        """A game of mine."""
        attempt = find_attempt(caller(request), id)
        return Response(attempt_json(attempt, game_of(attempt)))


class UndoView(PlayView):
    @extend_schema(request=Undo, responses=shape(AttemptJson))
    def post(self, request: Request, id: UUID) -> Response:
        """Take back the last move, or all of them."""
        attempt, game = undo_move(caller(request), id, **validated(Undo, request.data))
        return Response(attempt_json(attempt, game))


class MoveText(serializers.CharField):
    """Anything at all, as text: it is for the rules to call a move malformed."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(data) if data is serializers.empty else str(data)


class Move(Version):
    move = MoveText()


class EnterView(PlayView):
    @extend_schema(request=None, responses={200: shape(AttemptJson), 201: shape(AttemptJson)})
    @idempotent
    def post(self, request: Request, id: str) -> Response:
        """Start a game on a challenge, or resume the one under way. Only the first is ranked."""
        attempt, is_new = enter_challenge(caller(request), find_challenge(id, caller(request)))
        return Response(attempt_json(attempt, game_of(attempt)), status=201 if is_new else 200)


class MovesView(PlayView):
    @extend_schema(request=Move, responses=shape(AttemptJson))
    def post(self, request: Request, id: UUID) -> Response:
        """Make a move. A win finishes the game, and in an event so does a proven par."""
        form = validated(Move, request.data)
        attempt, game = move_and_finish_if_won(caller(request), id, **form)
        return Response(attempt_json(attempt, game))


class FinishView(PlayView):
    @extend_schema(request=Finish, responses={202: shape(SubmissionJson)})
    def post(self, request: Request, id: UUID) -> Response:
        """Finish a game, at its present or its best position, or get a finished one's result."""
        submission = finish_attempt(caller(request), id, **validated(Finish, request.data))
        return Response(submission_json(submission), status=202)
