from typing import Any, TypedDict
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from cardrules.numbered import LAST_NUMBER
from cardrules.registry import RULESETS
from common import throttling
from common.api.schema import shape
from common.api.views import PlayView, validated
from games.api.shapes import AttemptJson, AttemptSummaryJson, attempt_json, attempt_summary_json
from games.attempts import find_attempt, game_of, start_practice, undo_move
from games.challenges import find_challenge
from leaderboards.api.submissions import SubmissionJson, submission_json
from play.finishing import finish_attempt, move_and_finish_if_won
from play.starting import enter_challenge
from players.api.access import caller
from players.api.idempotency import idempotent

GAMES_LISTED = 50


class Practice(serializers.Serializer[Any]):
    ruleset = serializers.ChoiceField(list(RULESETS))
    number = serializers.IntegerField(
        min_value=1, max_value=LAST_NUMBER, required=False, allow_null=True
    )


class Version(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=0, help_text="The version last seen.")


class Undo(Version):
    restart = serializers.BooleanField(default=False, help_text="Undo all that can be undone.")


class AttemptListJson(TypedDict):
    results: list[AttemptSummaryJson]


class AttemptsView(PlayView):
    @extend_schema(operation_id="attempts_list", responses=shape(AttemptListJson))
    def get(self, request: Request) -> Response:
        """My games under way: ranked ones first, then the most recently played."""
        under_way = caller(request).attempts.filter(finished=False)
        recent = under_way.select_related("deal", "challenge").order_by("-ranked", "-played_at")
        results = [attempt_summary_json(attempt) for attempt in recent[:GAMES_LISTED]]
        return Response(AttemptListJson(results=results))

    @extend_schema(request=Practice, responses={201: shape(AttemptJson)})
    @idempotent
    def post(self, request: Request) -> Response:
        """Start a practice game on a numbered or a random deal."""
        form = validated(Practice, request.data)
        throttling.PRACTICE_GAMES.spend(caller(request).pk)
        attempt = start_practice(caller(request), RULESETS[form["ruleset"]], form.get("number"))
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
    @extend_schema(request=Version, responses={202: shape(SubmissionJson)})
    def post(self, request: Request, id: UUID) -> Response:
        """Finish a game as it stands, or get the submission of a finished one."""
        submission = finish_attempt(caller(request), id, **validated(Version, request.data))
        return Response(submission_json(submission), status=202)
