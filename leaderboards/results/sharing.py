"""The key with which a player shows anyone a result's score, in a link's preview."""

import re

from django.utils.crypto import constant_time_compare, salted_hmac

from common.problems import NotFound
from leaderboards.models import Status, Submission


def share_key(result: Submission) -> str:
    """It signs the time too, since after a restore the id may go to someone else's result."""
    facts = f"{result.pk} {int(result.submitted_at.timestamp())}"
    return f"{result.pk}-{salted_hmac('share', facts, algorithm='sha256').hexdigest()[:20]}"


def find_shared(key: str) -> Submission:
    """Not a round of an event, whose scores are for those who may see it."""
    if number := re.match("[0-9]{1,18}", key):
        standing = Submission.objects.filter(pk=number[0], challenge__event=None)
        standing = standing.exclude(status=Status.VOID).exclude(challenge__is_void=True)
        result = standing.select_related("player", "deal", "challenge").first()
        is_shown = result and result.player.is_active and result.player.is_listed
        if result and is_shown and constant_time_compare(key, share_key(result)):
            return result
    raise NotFound("shared result")
