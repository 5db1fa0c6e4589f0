"""Playing on from any position of a game that one may study."""

from collections.abc import Sequence

from django.db import transaction

from cardrules.ruleset import Move
from common.problems import Conflict, Problem
from games.attempts import practice_copy, start_at
from games.challenges import require_unsealed
from games.models import Attempt, Deal
from players.models import Player


def require_par(deal: Deal) -> int:
    if deal.par is None:
        raise Conflict("par_pending", "The solver is still working on this deal.", retry_after=1)
    return deal.par


@transaction.atomic
def play_from(player: Player, deal: Deal, moves: Sequence[Move] | None, ply: int) -> Attempt:
    """After `ply` of these moves, or with None, of the solver's line."""
    require_unsealed(deal, player.pk)
    if moves is None:
        require_par(deal)
        moves = deal.line
    if ply > len(moves):
        fault = f"That game has {len(moves)} moves, so ply goes from 0 to {len(moves)}."
        raise Problem("invalid_request", f"ply: {fault}", fields={"ply": fault})
    return start_at(player, practice_copy(deal), moves[:ply])
