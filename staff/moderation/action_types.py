"""Everything that a moderator can do. The admin and the command both offer this one list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils import timezone
from django_stubs_ext import StrOrPromise

from accounts.changes import change_player
from common.language import translate_lazy as _
from common.names import clean_name
from events.administration import rename_event
from events.hosting import cancel_event
from events.models import Status as EventStatus
from games.models import Challenge
from leaderboards.models import Status
from leaderboards.ranking.recounts import failed_recounts, request_recount, retry_recounts
from leaderboards.results import moderation
from players.models import Player
from staff.models import Category, Flag


@dataclass(frozen=True, kw_only=True)
class ActionType:
    name: str
    category: Category
    label: StrOrPromise
    done: StrOrPromise  # as the log puts it
    consequence: StrOrPromise
    applies_to: Callable[[Any], bool] = lambda target: True
    do: Callable[..., None]
    is_harsh: bool = False
    takes_name: bool = False
    rewrites_history: bool = False  # a player's results leave the boards that they are on


def set_dismissed(flag: Flag, is_dismissed: bool) -> None:
    flag.is_dismissed = is_dismissed
    flag.save(update_fields=["is_dismissed"])


def _rename(player: Player, name: str) -> None:
    change_player(player, name=clean_name(name))


def change_standing(player: Player, **fields: Any) -> None:
    """The log holds `has_left`, since it cannot hold a time."""
    if "has_left" in fields:
        fields["left_at"] = timezone.now() if fields.pop("has_left") else None
    change_player(player, **fields)


def _can_be_restored(challenge: Challenge) -> bool:
    return challenge.is_void and not (challenge.event and challenge.event.is_cancelled)


_on_result = partial(ActionType, category=Category.RESULT)
_on_player = partial(ActionType, category=Category.PLAYER)
_on_challenge = partial(ActionType, category=Category.CHALLENGE)
_on_event = partial(ActionType, category=Category.EVENT)
_ALL = (
    _on_result(
        name="verify-result",
        label=_("Verify again"),
        done=_("Sent back for verification"),
        consequence=_("A worker checks it again. It ranks if it passes, and is held again if not."),
        applies_to=lambda result: result.status == Status.HELD,
        do=partial(moderation.set_status, status=Status.PENDING),
    ),
    _on_result(
        name="accept-result",
        label=_("Accept"),
        done=_("Accepted"),
        consequence=_("It counts with the score that the rules gave it, whatever the solver says."),
        applies_to=lambda result: result.status == Status.HELD,
        do=partial(moderation.set_status, status=Status.VERIFIED),
    ),
    _on_result(
        name="void-result",
        label=_("Void"),
        done=_("Voided"),
        consequence=_("It leaves the board, the standings and the streak. Those below it move up."),
        applies_to=lambda result: result.status != Status.VOID,
        do=moderation.void_result,
        is_harsh=True,
    ),
    _on_result(
        name="restore-result",
        label=_("Restore"),
        done=_("Restored"),
        consequence=_("It takes its place again. If it has not passed, it is verified first."),
        applies_to=lambda result: result.status == Status.VOID,
        do=moderation.restore_result,
    ),
    _on_player(
        name="rename-player",
        label=_("Rename"),
        done=_("Renamed"),
        consequence=_("The new name shows on every board, and is the one that they sign in with."),
        do=_rename,
        takes_name=True,
    ),
    _on_player(
        name="move-to-bots",
        label=_("Move to the bots' board"),
        done=_("Moved to the bots' board"),
        consequence=_("All their results, past and future, rank among the bots."),
        applies_to=lambda player: not player.is_bot,
        do=partial(change_player, is_bot=True),
        rewrites_history=True,
    ),
    _on_player(
        name="move-to-people",
        label=_("Move to the people's board"),
        done=_("Moved to the people's board"),
        consequence=_("All their results, past and future, rank among the people."),
        applies_to=lambda player: player.is_bot,
        do=partial(change_player, is_bot=False),
    ),
    _on_player(
        name="end-membership",
        label=_("End membership"),
        done=_("Ended the membership"),
        consequence=_("They cannot play or sign in. Their results, places and titles all stand."),
        applies_to=lambda player: not player.has_left,
        do=partial(change_standing, has_left=True),
        is_harsh=True,
    ),
    _on_player(
        name="restore-membership",
        label=_("Restore membership"),
        done=_("Restored the membership"),
        consequence=_("They can play again, and their devices, password and card work as before."),
        applies_to=lambda player: player.has_left,
        do=partial(change_standing, has_left=False),
    ),
    _on_player(
        name="hide-player",
        label=_("Hide"),
        done=_("Hid"),
        consequence=_("They can go on playing, but are on no board."),
        applies_to=lambda player: player.is_listed,
        do=partial(change_player, is_hidden=True),
        rewrites_history=True,
        is_harsh=True,
    ),
    _on_player(
        name="ban-player",
        label=_("Ban"),
        done=_("Banned"),
        consequence=_(
            "For cheats. They cannot play or sign in, and all their results leave the boards, of "
            "ended seasons and final events too, until they are restored."
        ),
        applies_to=lambda player: not player.is_banned,
        do=partial(change_player, is_banned=True),
        rewrites_history=True,
        is_harsh=True,
    ),
    _on_player(
        name="restore-player",
        label=_("Restore"),
        done=_("Restored"),
        consequence=_("They can play, and their results return to the boards."),
        applies_to=lambda player: not player.is_listed,
        do=partial(change_player, is_hidden=False, is_banned=False),
    ),
    _on_challenge(
        name="reverify-challenge",
        label=_("Re-verify"),
        done=_("Re-verified"),
        consequence=_(
            "Workers check every result again while the ranks stay up. Any that fails is held, and "
            "waits in the queue."
        ),
        do=partial(request_recount, reverify=True),
    ),
    _on_challenge(
        name="retry-recount",
        label=_("Retry the recount"),
        done=_("Retried the recount"),
        consequence=_("Workers go on from where they gave up."),
        applies_to=lambda challenge: failed_recounts().filter(challenge=challenge).exists(),
        do=retry_recounts,
    ),
    _on_challenge(
        name="void-challenge",
        label=_("Void"),
        done=_("Voided"),
        consequence=_(
            "It gives no ranks and no points. A void daily breaks nobody's streak, and a void "
            "round counts for nobody in its event."
        ),
        applies_to=lambda challenge: not challenge.is_void,
        do=partial(moderation.set_challenge_void, is_void=True),
        is_harsh=True,
    ),
    _on_challenge(
        name="restore-challenge",
        label=_("Restore"),
        done=_("Restored"),
        consequence=_("Its ranks and points return."),
        applies_to=_can_be_restored,
        do=partial(moderation.set_challenge_void, is_void=False),
    ),
    _on_event(
        name="rename-event",
        label=_("Rename"),
        done=_("Renamed"),
        consequence=_("The new name shows wherever the event does. Its host cannot change it."),
        do=rename_event,
        takes_name=True,
    ),
    _on_event(
        name="cancel-event",
        label=_("Cancel the event"),
        done=_("Cancelled"),
        consequence=_("Play stops, and it has no result. This cannot be undone."),
        applies_to=lambda event: event.status not in (EventStatus.CLOSED, EventStatus.CANCELLED),
        do=cancel_event,
        is_harsh=True,
    ),
    ActionType(
        name="dismiss-flag",
        category=Category.FLAG,
        label=_("Dismiss"),
        done=_("Dismissed"),
        consequence=_("The flag leaves the queue, and the result stays as it is."),
        applies_to=lambda flag: not flag.is_dismissed,
        do=partial(set_dismissed, is_dismissed=True),
    ),
)
ACTION_TYPES = {action_type.name: action_type for action_type in _ALL}
