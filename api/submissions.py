from datetime import date, datetime
from typing import Annotated, Any, Literal, NotRequired, TypedDict
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from api.base.idempotency import idempotent
from api.base.requests import Request, validated
from api.base.schema import Component
from api.base.views import Accepted, PlayView, PublicView
from api.challenges import DealFactsJson, deal_facts_json
from api.positions import ReplayJson, replay_json
from cardrules.registry import RULESETS
from cardrules.replay import replay
from games.challenges import find_challenge, open_dailies
from leaderboards.boards.places import place_of
from leaderboards.models import Division, Status, Submission
from leaderboards.results.lookup import find_submission
from leaderboards.results.reviews import Step, read_review, summarise, turning_point
from leaderboards.results.sharing import share_key
from play.transcripts import submit_transcript
from players.models import Player

BoardName = Annotated[str, Component("BoardName", Division)]
ResultStatus = Annotated[str, Component("ResultStatus", Status)]


class MoveText(serializers.CharField):
    """Anything at all, as text: it is for the rules to call a move malformed."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(data) if data is serializers.empty else str(data)


class ResultJson(DealFactsJson):
    """`board`, `rank`, `players` and `percentile` are null while the result is on no board."""

    id: int
    status: ResultStatus
    ranked: bool
    score: int
    won: bool
    challenge: str | None
    date: date | None
    daily_date: date | None
    event: UUID | None
    round: int | None
    submitted_at: datetime
    board: BoardName | None
    rank: int | None
    players: int | None
    percentile: int | None
    points: int


class SubmissionJson(ResultJson):
    """`share_key` lets anyone see its player and score, at `/shares/{key}`."""

    player_id: int
    attempt: UUID | None
    number: int | None
    moves: list[str]
    share_key: str


class ReviewedMoveJson(TypedDict):
    ply: int
    move: str
    best_low: int
    best_high: int
    lost_ground: bool
    better: NotRequired[str]


class TurningPointJson(TypedDict):
    """Par was still there after `there_after` moves, and gone by move `gone_by`, both proven."""

    there_after: int
    gone_by: int | None
    summary: str


class ReviewJson(TypedDict):
    """Until `sealed_until`, `better` is withheld, and the whole review if it is not `available`."""

    status: Literal["pending", "ready"]
    moves: list[ReviewedMoveJson]
    turning_point: TurningPointJson | None
    hindsight: bool
    available: bool
    sealed_until: datetime | None
    failed: bool


def result_json(submission: Submission) -> ResultJson:
    challenge, place = submission.challenge, place_of(submission)
    return {
        "id": submission.pk,
        "status": submission.status,
        "ranked": submission.ranked,
        "score": submission.score,
        "won": submission.score == submission.deal.rules.winning_score,
        **deal_facts_json(submission.deal),
        "challenge": challenge.slug if challenge else None,
        "date": challenge.date if challenge else None,
        "daily_date": submission.deal.daily_date,
        "event": challenge.event_id if challenge else None,
        "round": challenge.round if challenge else None,
        "submitted_at": submission.submitted_at,
        "board": submission.division or None,
        "rank": place.rank if place else None,
        "players": place.players if place else None,
        "percentile": place.percentile if place else None,
        "points": submission.points,
    }


def submission_json(submission: Submission) -> SubmissionJson:
    return {
        **result_json(submission),
        "player_id": submission.player_id,
        "attempt": submission.attempt_id,
        "number": None if submission.challenge else submission.deal.number,
        "moves": list(submission.moves),
        "share_key": share_key(submission),
    }


def review_json(submission: Submission, reader: Player | None) -> ReviewJson:
    reading, par = read_review(submission, reader), submission.deal.par
    review: ReviewJson = {
        "status": "pending",
        "moves": [],
        "turning_point": None,
        "hindsight": submission.deal.rules.hidden_cards,
        "available": reading.available,
        "sealed_until": reading.sealed_until,
        "failed": reading.failed,
    }
    if reading.steps is not None and par is not None:
        there, gone = turning_point(reading.steps, par)
        summary = summarise(submission, par, there, gone)
        review["status"] = "ready"
        review["moves"] = [_step_json(ply, step) for ply, step in enumerate(reading.steps)]
        review["turning_point"] = {"there_after": there, "gone_by": gone, "summary": summary}
    return review


def _step_json(ply: int, step: Step) -> ReviewedMoveJson:
    reviewed: ReviewedMoveJson = {
        "ply": ply,
        "move": step.move,
        "best_low": step.best_low,
        "best_high": step.best_high,
        "lost_ground": step.lost_ground,
    }
    if step.better:
        reviewed["better"] = step.better
    return reviewed


MAX_MOVES = max(200, *(ruleset.longest_game for ruleset in RULESETS.values()))


class Transcript(serializers.Serializer[Any]):
    moves = serializers.ListField(child=MoveText(), max_length=MAX_MOVES)
    score = serializers.IntegerField(required=False, allow_null=True)


class SubmissionView(PublicView):
    def get(self, request: Request, id: int) -> SubmissionJson:
        """A result of mine, or anyone's on the board of a closed challenge."""
        return submission_json(find_submission(id, request.visitor))


class ReviewView(PublicView):
    def get(self, request: Request, id: int) -> ReviewJson:
        """Bounds on the best score still reachable after each move."""
        reader = request.visitor
        return review_json(find_submission(id, reader), reader)


class ReplayView(PublicView):
    def get(self, request: Request, id: int) -> ReplayJson:
        """The table after each move."""
        submission = find_submission(id, request.visitor)
        deal = submission.deal
        return replay_json(replay(deal.rules, deal.deck, submission.moves))


class TranscriptView(PlayView):
    @extend_schema(request=Transcript)
    @idempotent
    def post(self, request: Request, id: str) -> Accepted[SubmissionJson]:
        """Submit a whole game. After the challenge's day it counts as practice."""
        challenge = open_dailies().get(id) or find_challenge(id, request.caller)
        body = validated(Transcript, request.data)
        submission = submit_transcript(request.caller, challenge, **body)
        return Accepted(submission_json(submission))
