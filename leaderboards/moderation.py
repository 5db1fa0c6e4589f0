"""Deeds that take results off the boards or put them back. Each goes through the ledger."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from common.doorbell import Bell
from games.models import Challenge
from leaderboards import ledger
from leaderboards.models import Status, Submission
from leaderboards.reviews import request_reviews
from leaderboards.verify import request_recount
from players.accounts import refusing_taken_name
from players.groups import leave_group
from players.models import Group, Player


def set_status(submission: Submission, status: Status) -> None:
    """Setting a result to pending has it verified again."""
    result = Submission.objects.filter(pk=submission.pk)
    with ledger.changing(result):
        due_at = timezone.now() if status == Status.PENDING else None
        result.update(status=status, due_at=due_at, tries=0)
        if status == Status.VERIFIED:
            result.filter(verified_at=None).update(verified_at=timezone.now())
            request_reviews([submission])
        elif status == Status.PENDING:
            Bell.VERIFY.ring()
    submission.refresh_from_db()


def void_result(submission: Submission) -> None:
    set_status(submission, Status.VOID)


def restore_result(submission: Submission) -> None:
    """One that never passed verification must pass it now."""
    set_status(submission, Status.VERIFIED if submission.verified_at else Status.PENDING)


def change_player(player: Player, **fields: Any) -> None:
    """Rename, hide, ban, restore, or move to the bots' board."""
    with ledger.changing(player.submissions.all()), refusing_taken_name():
        for field, value in fields.items():
            setattr(player, field, value)
        player.save(update_fields=list(fields))


@transaction.atomic
def delete_player(player: Player) -> None:
    change_player(player, is_hidden=True)
    for group in Group.objects.filter(memberships__player=player).order_by("id"):
        leave_group(player, group)
    player.delete()


def set_challenge_void(challenge: Challenge, is_void: bool) -> None:
    """A void challenge gives no ranks and no points, and its day breaks nobody's streak."""
    with ledger.exclusive():
        challenge.is_void = is_void
        challenge.save(update_fields=["is_void"])
        request_recount(challenge)
