"""Hints for practice: a next move, whether par is still in reach, and the solver's line."""

from django.db import transaction

from cardrules.ruleset import Move
from common.problems import NotFound
from games.attempts import require_version
from games.challenges import require_unsealed
from games.models import Attempt, Hint
from games.queues import ANSWER_HINTS
from players.models import Player


@transaction.atomic
def ask_for_hint(attempt: Attempt, version: int) -> Hint:
    """From the current position, or from the deal once the game is finished."""
    require_unsealed(attempt.deal)
    require_version(attempt, version)
    moves = () if attempt.finished else attempt.moves
    hint, is_new = attempt.hints.get_or_create(moves=moves)
    if is_new:
        ANSWER_HINTS.enqueue()
    return hint


def find_hint(player: Player, hint_id: int) -> Hint:
    mine = Hint.objects.select_related("attempt__deal").filter(attempt__player=player)
    if not (hint := mine.filter(pk=hint_id).first()):
        raise NotFound("hint")
    require_unsealed(hint.attempt.deal)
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
