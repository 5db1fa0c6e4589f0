from typing import Any, Literal, TypedDict

from rest_framework import serializers

from api.base.requests import Request, Valid
from api.base.views import PublicView
from api.positions import ReplayJson, replay_json
from common.deleted import PlayerNameJson
from leaderboards.models import Submission
from leaderboards.results.lookup import find_submission
from training.comparing import SOLVER, WINNER, Side, compare, friends_on, parted_at, winner_of
from training.studying import require_par


class ComparisonQuery(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:  # since `with` cannot name an attribute
        rivals = f"{SOLVER}, {WINNER} or the id of a submission"
        field = serializers.RegexField(
            f"^({SOLVER}|{WINNER}|[0-9]{{1,18}})$",
            default=SOLVER,
            help_text=f"{rivals}.",
            error_messages={"invalid": f"Use {rivals}."},
        )
        return {"with": field}


class RivalJson(TypedDict):
    submission: int
    player: PlayerNameJson
    score: int


class RivalsJson(TypedDict):
    """Friends are those who share a group with me."""

    winner: RivalJson | None
    friends: list[RivalJson]


class ComparedGameJson(ReplayJson):
    """`best_low` and `best_high` go with `scores`. The solver has no `submission` or `player`."""

    submission: int | None
    player: PlayerNameJson | None
    score: int
    best_low: list[int] | None
    best_high: list[int] | None


class ComparisonJson(TypedDict):
    """`parted_at` counts the moves in common. It is `pending` while a side awaits its review."""

    ruleset: str
    par: int
    status: Literal["pending", "ready"]
    parted_at: int | None
    mine: ComparedGameJson
    theirs: ComparedGameJson


def _player_json(submission: Submission) -> PlayerNameJson:
    return {"id": submission.player_id, "name": submission.player.name}


def _rival_json(submission: Submission) -> RivalJson:
    player = _player_json(submission)
    return {"submission": submission.pk, "player": player, "score": submission.score}


def _side_json(side: Side) -> ComparedGameJson:
    return {
        **replay_json(side.game),
        "submission": side.submission.pk if side.submission else None,
        "player": _player_json(side.submission) if side.submission else None,
        "score": side.game.score,
        "best_low": [low for low, _ in side.bounds] if side.bounds else None,
        "best_high": [high for _, high in side.bounds] if side.bounds else None,
    }


class RivalsView(PublicView):
    def get(self, request: Request, id: int) -> RivalsJson:
        """The games on this one's deal that are worth comparing it with."""
        viewer = request.visitor
        submission = find_submission(id, viewer)
        winner = winner_of(submission, viewer)
        friends = [_rival_json(each) for each in friends_on(submission, viewer)]
        return RivalsJson(winner=_rival_json(winner) if winner else None, friends=friends)


class ComparisonView(PublicView):
    def get(self, request: Request, id: int, query: Valid[ComparisonQuery]) -> ComparisonJson:
        """This game beside another on the same deal, and where they parted."""
        submission = find_submission(id, request.visitor)
        mine, theirs = compare(submission, query["with"], request.visitor)
        return {
            "ruleset": submission.deal.ruleset,
            "par": require_par(submission.deal),
            "status": "pending" if mine.is_pending or theirs.is_pending else "ready",
            "parted_at": parted_at(mine.game, theirs.game),
            "mine": _side_json(mine),
            "theirs": _side_json(theirs),
        }
