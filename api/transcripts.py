from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.base.access import caller
from api.base.idempotency import idempotent
from api.base.schema import shape
from api.base.views import PlayView, validated
from api.submissions import MoveText, SubmissionJson, submission_json
from cardrules.registry import RULESETS
from games.challenges import find_challenge, open_dailies
from play.transcripts import submit_transcript

MAX_MOVES = max(200, *(ruleset.longest_game for ruleset in RULESETS.values()))


class Transcript(serializers.Serializer[Any]):
    moves = serializers.ListField(child=MoveText(), max_length=MAX_MOVES)
    score = serializers.IntegerField(required=False, allow_null=True)


class TranscriptView(PlayView):
    @extend_schema(request=Transcript, responses={202: shape(SubmissionJson)})
    @idempotent
    def post(self, request: Request, id: str) -> Response:
        """Submit a whole game. After the challenge's day it counts as practice."""
        challenge = open_dailies().get(id) or find_challenge(id, caller(request))
        form = validated(Transcript, request.data)
        submission = submit_transcript(caller(request), challenge, **form)
        return Response(submission_json(submission), status=202)
