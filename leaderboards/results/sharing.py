"""The key with which a player shows anyone a result's score, in a link's preview."""

import re

from django.utils.crypto import constant_time_compare, salted_hmac

from common.problems import NotFound
from leaderboards.models import Status, Submission


def share_key(submission_id: int) -> str:
    signature = salted_hmac("share", str(submission_id), algorithm="sha256").hexdigest()
    return f"{submission_id}-{signature[:20]}"


def find_shared(key: str) -> Submission:
    """Not a round of an event, whose scores are for those who may see it."""
    number = re.match("[0-9]{1,18}", key)
    if number and constant_time_compare(key, share_key(int(number[0]))):
        standing = Submission.objects.filter(pk=number[0], challenge__event=None)
        standing = standing.exclude(status=Status.VOID).exclude(challenge__is_void=True)
        result = standing.select_related("player", "deal", "challenge").first()
        if result and result.player.is_active and result.player.is_listed:
            return result
    raise NotFound("shared result")
