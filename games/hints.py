"""Hints for practice: a next move, whether par is still in reach, and the solver's line."""

from typing import Any

from django.db import transaction

from cardrules.ruleset import Move
from common import throttling
from common.problems import or_not_found
from games.attempts import require_version
from games.challenges import require_unsealed
from games.models import Attempt, Hint
from games.queues import ANSWER_HINTS
from players.models import Player


@transaction.atomic
def ask_for_hint(attempt: Attempt, version: int) -> Hint:
    """From the current position, or from the deal once the game is finished.

    On a line that is already known the answer is immediate, and costs nothing of the rate limit.
    """
    require_unsealed(attempt.deal, attempt.player_id)
    require_version(attempt, version)
    moves = () if attempt.finished else attempt.moves
    fields = _known_answer(attempt, moves) or {"asked_by": attempt.player_id}
    fields["during_game"] = not attempt.finished
    attempt.hints.filter(moves=moves, due_at=None, best_high=None).delete()  # it was given up on
    hint, _ = attempt.hints.get_or_create(moves=moves, defaults=fields)
    if hint.due_at:
        throttling.HINTS.spend(attempt.player_id)
        ANSWER_HINTS.enqueue()
    return hint


def _known_answer(attempt: Attempt, moves: tuple[Move, ...]) -> dict[str, Any]:
    """A best line stays the best from each of its positions."""
    deal, ply = attempt.deal, len(moves)
    latest = attempt.hints.filter(best_high__isnull=False).order_by("-id")[:1]
    known: list[tuple[Any, ...]] = [((), deal.line, deal.floor, deal.par)]
    known += [(hint.moves, hint.line, hint.best_low, hint.best_high) for hint in latest]
    for start, line, low, high in known:
        if high is not None and len(start) <= ply and (start + line)[:ply] == moves:
            return {
                "best_low": low,
                "best_high": high,
                "line": (start + line)[ply:],
                "due_at": None,
            }
    return {}


def find_hint(player: Player, hint_id: int) -> Hint:
    mine = Hint.objects.select_related("attempt__deal").filter(attempt__player=player)
    hint = or_not_found(mine.filter(pk=hint_id).first(), "hint")
    require_unsealed(hint.attempt.deal, player.pk)
    return hint


def visible_line(hint: Hint) -> tuple[tuple[Move, ...], bool]:
    """The line up to its first undealt card while the game goes on, and whether it was cut."""
    if not hint.attempt.finished:
        for index, move in enumerate(hint.line):
            if hint.attempt.deal.rules.reveals_card(move):
                return hint.line[:index], True
    return hint.line, False


def can_reach_par(hint: Hint) -> bool | None:
    """None unless it is proven either way."""
    par = hint.attempt.deal.par
    if par is None or hint.best_low is None or hint.best_high is None:
        return None
    if hint.best_high <= par:
        return True
    return False if hint.best_low > par else None
