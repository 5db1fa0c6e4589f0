"""When players are notified: at their hour, before their events, and as the feed tells of news."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from common.jobs.failures import for_each, run_steps
from common.jobs.leases import BATCH
from events.models import Event, Kind
from league.models import FeedEntry, FeedType
from notifications.models import PushSender, Subscription
from notifications.push import duels, matches
from notifications.push.messages import players_of, start_of
from notifications.push.outbox import notify, queue
from notifications.push.subscriptions import next_reminder

REMINDER_LASTS = timedelta(hours=2)
EVENT_NOTICE = timedelta(minutes=10)
EVENT_LATENESS = timedelta(minutes=2)  # a host's Start gives only seconds of warning


def _on_match_decided(entry: FeedEntry) -> None:
    duels.on_duel_decided(entry)
    matches.on_match_decided(entry)


# For a type of feed entry, a function that calls `notify`. It may see an entry twice.
_ON_ENTRY: dict[str, Callable[[FeedEntry], None]] = {
    FeedType.MATCH_DECIDED: _on_match_decided,
    FeedType.DIVISION_ENDED: matches.on_division_ended,
}


def queue_due() -> bool:
    """Whether there may be more to do."""
    return Subscription.objects.exists() and run_steps(_remind_all, _announce_events, _follow_feed)


def _remind_all() -> bool:
    due = Subscription.objects.filter(remind_at__lte=timezone.now())
    return for_each(due, _remind, BATCH) == BATCH


@transaction.atomic
def _remind(browser: Subscription) -> None:
    moment = browser.remind_at
    this = Subscription.objects.filter(pk=browser.pk, remind_at=moment)
    queue("reminder", moment.isoformat(), this, until=moment + REMINDER_LASTS)
    this.update(remind_at=next_reminder(browser.hour, browser.time_zone))


def _announce_events() -> None:
    """Not races, whose players are already in the lobby."""
    now = timezone.now()
    soon = (now - EVENT_LATENESS, now + EVENT_NOTICE)
    for_each(Event.objects.filter(kind=Kind.EVENT, is_final=False, opens_at__range=soon), _announce)


def _announce(event: Event) -> None:
    if event.opens_at and event.closes_at:
        until = min(event.opens_at + EVENT_NOTICE, event.closes_at)
        notify("event", start_of(event), players_of(event), until)


def _follow_feed() -> bool:
    cursor = PushSender.objects.get().cursor
    following = FeedEntry.objects.filter(pk__gt=cursor, type__in=_ON_ENTRY).order_by("id")
    if not (ids := list(following.values_list("pk", flat=True)[:BATCH])):
        return False
    for_each(following.filter(pk__in=ids), lambda entry: _ON_ENTRY[entry.type](entry))
    PushSender.objects.filter(cursor=cursor).update(cursor=ids[-1])
    return len(ids) == BATCH
