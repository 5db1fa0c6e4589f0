"""Changing an event that has yet to open. Its link, code and entrants stay."""

from datetime import UTC, datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from common.language import translate as _
from common.names import clean_label
from common.problems import Conflict
from events.hosting import count_rounds, require_not_over
from events.models import MAX_NAME_LENGTH, Event
from events.queues import DEAL_ROUNDS
from events.window import COUNTDOWN, set_window
from leaderboards.ranking.locks import locked_event
from players.locks import lock_player
from players.models import Player

_DECIDE_THE_DEALS = {"rulesets", "difficulty"}


def can_be_edited(event: Event) -> bool:
    """Until its countdown begins."""
    is_starting = event.opens_at and event.opens_at <= timezone.now() + COUNTDOWN
    return not (event.is_race or event.is_cancelled or is_starting)


def edit_event(
    event: Event, name: str, rulesets: list[str], opens_at: datetime | None = None, **settings: Any
) -> list[str]:
    """Gives the fields that changed. Other rulesets or another difficulty are dealt afresh."""
    settings |= {
        "name": clean_label(name, MAX_NAME_LENGTH),
        "rulesets": tuple(rulesets),
        "opens_at": opens_at and opens_at.astimezone(UTC),
    }
    with locked_event(event.pk) as event:
        require_not_over(event)
        if not can_be_edited(event):
            detail = _("Only an event that has yet to start can be edited, and a race cannot.")
            raise Conflict("not_editable", detail)
        changed = [field for field, value in settings.items() if getattr(event, field) != value]
        for field in changed:
            setattr(event, field, settings[field])
        if "minutes" in changed:  # the new length is the whole of it
            event.added_minutes = 0
        if "opens_at" in changed:
            event.planned_at = event.opens_at
            if not event.opens_at:  # its month of waiting to be started begins now
                event.created_at = timezone.now()
                event.entrants.update(event_created_at=event.created_at)
        if _DECIDE_THE_DEALS & set(changed):
            event.discard_rounds()
            event.is_ready, event.due_at, event.tries = False, timezone.now(), 0
            DEAL_ROUNDS.enqueue()
        set_window(event, event.opens_at)
        event.save()
    return changed


@transaction.atomic
def edit_hosted_event(host: Player, address: str, event: Event, **settings: Any) -> None:
    """`edit_event`, within a player's limits."""
    lock_player(host)
    if _DECIDE_THE_DEALS & set(edit_event(event, **settings)):
        count_rounds(host, address, len(settings["rulesets"]))
