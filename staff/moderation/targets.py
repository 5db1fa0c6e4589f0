"""What actions are done to: finding one, naming it, and reading and restoring its state."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from django.db.models import QuerySet
from django_stubs_ext import StrOrPromise

from common.language import translate_lazy as _
from common.problems import Conflict, or_not_found
from events.administration import rename_event
from events.models import Event
from games.models import Challenge
from leaderboards.models import Status, Submission
from leaderboards.results import moderation
from players.models import Player
from staff.events import all_events
from staff.models import Category, Flag
from staff.moderation.action_types import change_standing, set_dismissed
from staff.moderation.lookup import accounts

Target: TypeAlias = Submission | Player | Challenge | Flag | Event


@dataclass(frozen=True)
class Kind:
    rows: Callable[[], QuerySet[Any]]
    fields: tuple[str, ...]  # all that an action may change
    put_back: Callable[..., None]  # takes the target, and some of those fields by name
    number: str = "pk"  # how to look one up by `number_of`


def _put_back_result(result: Submission, status: Status, **evidence: str) -> None:
    if (result.status, status) == (Status.VOID, Status.VERIFIED):
        moderation.restore_result(result)  # it may have failed a re-verification while void
    else:
        Submission.objects.filter(pk=result.pk).update(**evidence)
        moderation.set_status(result, status)


def _put_back_challenge(challenge: Challenge, is_void: bool) -> None:
    if challenge.event and challenge.event.is_cancelled:  # its rounds stay void
        raise Conflict("event_cancelled", _("This event was cancelled."))
    moderation.set_challenge_void(challenge, is_void)


KINDS = {
    Category.RESULT: Kind(Submission.objects.all, ("status", "held_because"), _put_back_result),
    Category.PLAYER: Kind(
        accounts, ("name", "is_hidden", "is_banned", "is_bot", "has_left"), change_standing
    ),
    Category.CHALLENGE: Kind(Challenge.objects.opened, ("is_void",), _put_back_challenge),
    Category.FLAG: Kind(Flag.objects.all, ("is_dismissed",), set_dismissed),
    Category.EVENT: Kind(all_events, ("name",), rename_event, number="tally"),
}


def find_target(category: Category, target_id: int) -> Target:
    kind = KINDS[category]
    target: Target | None = kind.rows().filter(**{kind.number: target_id}).first()
    return or_not_found(target, category.value)


def number_of(target: Target) -> int:
    return target.tally.pk if isinstance(target, Event) else target.pk


def moderated_state(category: Category, target: Target) -> dict[str, Any]:
    return {field: getattr(target, field) for field in KINDS[category].fields}


def owner_of(target: Target) -> Player | None:
    match target:
        case Player():
            return target
        case Submission():
            return target.player
        case Flag():
            return target.submission.player
        case Event():
            return target.host
    return None


def describe_target(target: Target) -> StrOrPromise:
    """Without a player's name, which must not outlive their account in the log."""
    match target:
        case Player():
            return _("player {number}", number=target.pk)
        case Submission():
            return _("result {number}", number=target.pk)
        case Flag():
            kind, result = Flag.Kind(target.kind).label, target.submission_id
            return _("the flag “{kind}” on result {number}", kind=kind, number=result)
        case Event():
            return _("event {number}", number=number_of(target))
    if event := target.event:
        return _("round {number} of event {event}", number=target.round, event=number_of(event))
    return _("challenge {slug}", slug=target.slug)
