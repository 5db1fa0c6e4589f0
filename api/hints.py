from typing import Literal, TypedDict
from uuid import UUID

from drf_spectacular.utils import extend_schema

from api.attempts import Version
from api.base.idempotency import idempotent
from api.base.requests import Request, validated
from api.base.views import Accepted, PlayView
from api.positions import ReplayJson, replay_json
from cardrules.replay import replay
from games.attempts import find_attempt
from games.hints import ask_for_hint, can_reach_par, find_hint, visible_line
from games.models import Hint
from training.judging import give_up


class HintJson(TypedDict):
    """The solver's view after `ply` moves. `par_reachable` is null unless it is proven.

    While cards are secret, `line` stops before the next deal and `line_cut` is true.
    """

    id: int
    status: Literal["pending", "ready", "failed"]
    ply: int
    move: str | None
    best_low: int | None
    best_high: int | None
    par_reachable: bool | None
    hindsight: bool
    line: ReplayJson
    line_cut: bool


def hint_json(hint: Hint) -> HintJson:
    deal = hint.attempt.deal
    line, is_cut = visible_line(hint)
    return {
        "id": hint.pk,
        "status": "pending" if hint.due_at else "failed" if hint.best_high is None else "ready",
        "ply": len(hint.moves),
        "move": hint.line[0] if hint.line else None,
        "best_low": hint.best_low,
        "best_high": hint.best_high,
        "par_reachable": can_reach_par(hint),
        "hindsight": deal.rules.hidden_cards,
        "line": replay_json(replay(deal.rules, deal.deck, hint.moves + line), len(hint.moves)),
        "line_cut": is_cut,
    }


class AskForHintView(PlayView):
    @extend_schema(request=Version)
    @idempotent
    def post(self, request: Request, id: UUID) -> Accepted[HintJson]:
        """Ask the solver about this position, or about the whole deal once the game is finished.

        Refused while the deal's challenge is open. It fails a puzzle that is still unanswered.
        """
        attempt = find_attempt(request.caller, id)
        hint = ask_for_hint(attempt, **validated(Version, request.data))
        give_up(attempt)
        return Accepted(hint_json(hint))


class HintView(PlayView):
    def get(self, request: Request, id: int) -> HintJson:
        """A hint that I asked for."""
        return hint_json(find_hint(request.caller, id))
