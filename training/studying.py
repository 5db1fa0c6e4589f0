"""Playing on from any position of a game that one may study."""

from collections.abc import Sequence

from django.db import transaction

from cardrules.ruleset import Move
from common.problems import Conflict, Problem
from games.attempts import practice_copy, start_at
from games.challenges import find_challenge, require_unsealed
from games.models import Attempt, Deal
from leaderboards.results.lookup import find_submission
from players.models import Player


def start_in_submission(player: Player, submission_id: int, ply: int, *, solver: bool) -> Attempt:
    """In that game, or with `solver` in the solver's line on the same deal."""
    submission = find_submission(submission_id, player)
    return _start(player, submission.deal, None if solver else submission.moves, ply)


def start_in_solution(player: Player, slug: str, ply: int) -> Attempt:
    return _start(player, find_challenge(slug, player).deal, None, ply)


def require_par(deal: Deal) -> int:
    if deal.par is None:
        raise Conflict("par_pending", "The solver is still working on this deal.", retry_after=1)
    return deal.par


@transaction.atomic
def _start(player: Player, deal: Deal, moves: Sequence[Move] | None, ply: int) -> Attempt:
    require_unsealed(deal, player.pk)
    if moves is None:
        require_par(deal)
        moves = deal.line
    if ply > len(moves):
        fault = f"That game has {len(moves)} moves, so ply goes from 0 to {len(moves)}."
        raise Problem("invalid_request", f"ply: {fault}", fields={"ply": fault})
    return start_at(player, practice_copy(deal), moves[:ply])
