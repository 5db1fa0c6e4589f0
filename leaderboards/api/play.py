"""The routes of play that can end in a result."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.schema import shape
from common.api.views import ApiView, validated
from games.api.attempts import Version
from games.api.shapes import AttemptJson, attempt_json
from games.challenges import find_challenge
from games.play import game_of
from leaderboards import submit
from leaderboards.api.submissions import SubmissionJson, submission_json
from players.api.access import caller

MAX_MOVES = 200  # the longest legal game has 102


class MoveText(serializers.CharField):
    """Anything at all, as text: it is for the rules to call a move malformed."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(data) if data is serializers.empty else str(data)


class Move(Version):
    move = MoveText()


class Transcript(serializers.Serializer[Any]):
    moves = serializers.ListField(child=MoveText(), max_length=MAX_MOVES)
    score = serializers.IntegerField(required=False, allow_null=True)


class EnterView(ApiView):
    @extend_schema(request=None, responses={200: shape(AttemptJson), 201: shape(AttemptJson)})
    def post(self, request: Request, id: str) -> Response:
        """Start a game on a challenge, or resume the one under way. Only the first is ranked."""
        attempt, is_new = submit.enter_challenge(caller(request), find_challenge(id))
        return Response(attempt_json(attempt, game_of(attempt)), status=201 if is_new else 200)


class MovesView(ApiView):
    @extend_schema(request=Move, responses=shape(AttemptJson))
    def post(self, request: Request, id: UUID) -> Response:
        """Make a move. A win finishes the game."""
        form = validated(Move, request.data)
        attempt, game = submit.move_and_finish_if_won(caller(request), id, **form)
        return Response(attempt_json(attempt, game))


class FinishView(ApiView):
    @extend_schema(request=Version, responses={202: shape(SubmissionJson)})
    def post(self, request: Request, id: UUID) -> Response:
        """Finish a game as it stands, or get the submission of a finished one."""
        submission = submit.finish_attempt(caller(request), id, **validated(Version, request.data))
        return Response(submission_json(submission), status=202)


class TranscriptView(ApiView):
    @extend_schema(request=Transcript, responses={202: shape(SubmissionJson)})
    def post(self, request: Request, id: str) -> Response:
        """Submit a whole game. After the challenge's day it counts as practice."""
        challenge, form = find_challenge(id), validated(Transcript, request.data)
        submission = submit.submit_transcript(caller(request), challenge, **form)
        return Response(submission_json(submission), status=202)
