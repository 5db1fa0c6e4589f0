"""Going over all of a challenge's results again, after it was voided or its par fell."""

from games.models import Challenge
from leaderboards.models import Recount
from leaderboards.queues import RECOUNT


def request_recount(challenge: Challenge, *, reverify: bool = False) -> None:
    """Workers go through the challenge a batch at a time, so its ranks stay up meanwhile."""
    Recount.objects.create(challenge=challenge, reverify=reverify)
    RECOUNT.enqueue()
