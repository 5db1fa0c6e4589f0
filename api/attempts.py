from datetime import date, datetime
from typing import Annotated, Any, TypedDict, cast
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from api.base.idempotency import idempotent
from api.base.lists import ListJson
from api.base.requests import Request, Valid
from api.base.schema import Component
from api.base.views import Accepted, Created, PlayView
from api.challenges import DealFactsJson, DifficultyField, RulesetField, deal_facts_json
from api.positions import PositionJson, position_json
from api.submissions import MoveText, SubmissionJson, submission_json
from cardrules.numbered import LAST_NUMBER
from cardrules.replay import Game
from cardrules.ruleset import Effect
from common import throttling
from games.attempts import attempts_under_way, find_attempt, game_of
from games.challenges import find_challenge
from games.models import Attempt
from games.steps import LONGEST_BATCH, Back, can_undo
from play.finishing import finish_attempt, take_steps
from play.starting import enter_challenge, start_unranked
from training.judging import MistakeJson, first_mistake, try_of
from training.models import TryStatus
from training.stock import ordering_when_empty

GAMES_LISTED = 50
_STEPS_BACK: dict[str, str] = {step.value: step for step in Back}
# What may say which deal to practise on, and the fields that each allows.
_GOES_WITH = {
    "submission": ("ply", "solver"),
    "challenge": ("ply",),
    "number": ("ruleset",),
    "ruleset": ("like_daily", "difficulty"),
}


class Practice(serializers.Serializer[Any]):
    """Send one of `ruleset`, `submission` and `challenge`. The last two need `ply`."""

    ruleset = RulesetField(required=False)
    number = serializers.IntegerField(
        min_value=1, max_value=LAST_NUMBER, required=False, allow_null=True
    )
    like_daily = serializers.BooleanField(
        required=False, help_text="A deal that can be won, or has a good par where wins are rare."
    )
    difficulty = DifficultyField(help_text="It implies `like_daily`.")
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


class Move(Version):
    move = MoveText()


class Steps(Version):
    steps = serializers.ListField(
        child=MoveText(),
        min_length=1,
        max_length=LONGEST_BATCH,
        help_text="Each a move, `undo` or `restart`. Only the last may turn a secret card.",
    )

    def validate_steps(self, steps: list[str]) -> list[str]:
        return [_STEPS_BACK.get(step.strip().lower(), step) for step in steps]


class Undo(Version):
    restart = serializers.BooleanField(default=False, help_text="Undo all that can be undone.")


class Finish(Version):
    best = serializers.BooleanField(
        default=False, help_text="Count the best position reached, not the present one."
    )


TryStatusName = Annotated[str, Component("PuzzleStatus", TryStatus)]


class PuzzleRatingChangeJson(TypedDict):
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
    my_rating: PuzzleRatingChangeJson
    daily: DailyPlaceJson | None


class AttemptSummaryJson(DealFactsJson):
    """`date`, `event`, `round` and `void` are its challenge's. Ranked, it ends at `closes_at`.

    It began after the first `start_ply` of its `moves`. Only a puzzle has a `target`.
    Practice that began within a daily has no challenge, and that daily's date as `daily_date`.
    A game `in_duel` has no hints, and no `number` by which its deal could be tried out.
    """

    id: UUID
    challenge: str | None
    date: date | None
    daily_date: date | None
    event: UUID | None
    round: int | None
    closes_at: datetime | None
    void: bool
    number: int | None
    ranked: bool
    version: int
    undos: int
    moves: list[str]
    start_ply: int
    target: int | None
    finished: bool
    in_duel: bool


class AttemptJson(AttemptSummaryJson):
    """`effects` says what each legal move would do. A new practice deal's par follows shortly.

    `deck` is in dealing order, and lacks the cards that are still in the stock.
    """

    deck: list[str]
    score: int
    best_score: int
    position: PositionJson
    legal_moves: list[str]
    effects: dict[str, Effect]
    can_undo: bool
    puzzle: PuzzleJson | None


def attempt_summary_json(attempt: Attempt) -> AttemptSummaryJson:
    challenge = attempt.challenge
    return {
        "id": attempt.pk,
        "challenge": challenge.slug if challenge else None,
        "date": challenge.date if challenge else None,
        "daily_date": attempt.deal.daily_date,
        "event": challenge.event_id if challenge else None,
        "round": challenge.round if challenge else None,
        "closes_at": attempt.closes_at,
        "void": challenge.is_void if challenge else False,
        "number": None if challenge or attempt.in_duel else attempt.deal.number,
        **deal_facts_json(attempt.deal),
        "ranked": attempt.ranked and not attempt.has_lapsed,
        "version": attempt.version,
        "undos": attempt.undos,
        "moves": list(attempt.moves),
        "start_ply": attempt.start_ply,
        "target": attempt.target,
        "finished": attempt.finished,
        "in_duel": attempt.in_duel,
    }


def attempt_json(attempt: Attempt, game: Game | None = None) -> AttemptJson:
    """A caller that has just replayed the game passes it, to spare a second replay."""
    game = game or game_of(attempt)
    legal_moves = [] if attempt.finished else game.position.legal_moves()
    position, deck = position_json(game.position), attempt.deal.deck
    undealt = cast(int | None, position.get("stock")) or 0
    return {
        **attempt_summary_json(attempt),
        "deck": list(deck[: len(deck) - undealt]),
        "score": game.score,
        "best_score": game.score if attempt.best_score is None else attempt.best_score,
        "position": position,
        "legal_moves": legal_moves,
        "effects": {move: game.position.effect(move) for move in legal_moves},
        "can_undo": can_undo(game, attempt.start_ply) and not attempt.finished,
        "puzzle": None if attempt.target is None else _puzzle_json(attempt),
    }


def _puzzle_json(attempt: Attempt) -> PuzzleJson:
    tried = try_of(attempt)
    puzzle = tried.puzzle
    day, place = puzzle.daily_on, puzzle.place
    return {
        "status": tried.status,
        "length": len(puzzle.solution),
        "mistake": first_mistake(puzzle, attempt.moves),
        "solution": None if tried.status == TryStatus.OPEN else list(puzzle.solution),
        "rating": puzzle.skill.shown,
        "my_rating": {"before": tried.rating_before, "after": tried.rating_after},
        "daily": {"date": day, "place": place} if day and place else None,
    }


class AttemptsView(PlayView):
    @extend_schema(operation_id="attempts_list")
    def get(self, request: Request) -> ListJson[AttemptSummaryJson]:
        """My games under way: ranked ones first, then the most recently played. No puzzles."""
        recent = attempts_under_way(request.caller, GAMES_LISTED)
        return {"results": [attempt_summary_json(each) for each in recent]}

    @ordering_when_empty()
    @idempotent
    def post(self, request: Request, body: Valid[Practice]) -> Created[AttemptJson]:
        """Start a practice game: on a numbered, a random or a good deal, or within another game."""
        throttling.PRACTICE_GAMES.spend(request.caller.pk)
        return Created(attempt_json(start_unranked(request.caller, **body)))


class AttemptView(PlayView):
    def get(self, request: Request, id: UUID) -> AttemptJson:
        """A game of mine."""
        return attempt_json(find_attempt(request.caller, id))


class UndoView(PlayView):
    def post(self, request: Request, id: UUID, body: Valid[Undo]) -> AttemptJson:
        """Take back the last move, or all of them."""
        step = Back.RESTART if body["restart"] else Back.UNDO
        return attempt_json(*take_steps(request.caller, id, body["version"], [step]))


class EnterView(PlayView):
    @idempotent
    def post(self, request: Request, id: str) -> AttemptJson | Created[AttemptJson]:
        """Start a game on a challenge, or resume the one under way. Only the first is ranked."""
        attempt, is_new = enter_challenge(request.caller, find_challenge(id, request.caller))
        reply = attempt_json(attempt)
        return Created(reply) if is_new else reply


class MovesView(PlayView):
    def post(self, request: Request, id: UUID, body: Valid[Move]) -> AttemptJson:
        """Make a move. A win finishes the game, and in an event so does a proven par."""
        return attempt_json(*take_steps(request.caller, id, body["version"], [body["move"]]))


class StepsView(PlayView):
    def post(self, request: Request, id: UUID, body: Valid[Steps]) -> AttemptJson:
        """Take several steps, all or none. An error gives the bad one's index as `step`."""
        return attempt_json(*take_steps(request.caller, id, **body))


class FinishView(PlayView):
    def post(self, request: Request, id: UUID, body: Valid[Finish]) -> Accepted[SubmissionJson]:
        """Finish a game, at its present or its best position, or get a finished one's result."""
        submission = finish_attempt(request.caller, id, **body)
        return Accepted(submission_json(submission))
