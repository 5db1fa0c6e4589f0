"""When players are notified: at their hour, before their events, and as the feed tells of news."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from common.jobs.failures import for_each, run_steps
from common.jobs.leases import BATCH
from events.models import Event, Kind
from league.models import FeedEntry, FeedType
from matches.duels.models import DuelSide
from matches.models import Kind as MatchKind
from matches.models import Match, Side
from notifications.models import PushSender, Subscription
from notifications.push.messages import players_of, promoted_seats, start_of
from notifications.push.outbox import notify, queue
from notifications.push.subscriptions import next_reminder

REMINDER_LASTS = timedelta(hours=2)
EVENT_NOTICE = timedelta(minutes=10)
EVENT_LATENESS = timedelta(minutes=2)  # a host's Start gives only seconds of warning
NEWS_FOR = timedelta(days=1)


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


def _on_match_decided(entry: FeedEntry) -> None:
    """With the entry's id, so that a match which is decided afresh is announced again."""
    _tell_of_duel(entry)
    if match := Match.objects.exclude(kind=MatchKind.DUEL).filter(pk=entry.about["match"]).first():
        notify("match", f"{match.pk} {entry.pk}", match.player_ids, entry.at + NEWS_FOR)


def _tell_of_duel(entry: FeedEntry) -> None:
    """The one who made the link; or in a rematch, whichever finished first."""
    played = DuelSide.objects.filter(duel__match=entry.about["match"], result__isnull=False)
    sides = list(played.select_related("duel__match").order_by("result__submitted_at"))
    if len(sides) == len(Side):
        duel = sides[0].duel
        waiting = duel.match.first_id if duel.link_id else sides[0].player_id
        notify("duel", str(duel.match_id), [waiting], entry.at + NEWS_FOR)


def _on_division_ended(entry: FeedEntry) -> None:
    players = promoted_seats(entry.about["division"]).values_list("player", flat=True)
    notify("promotion", str(entry.about["division"]), list(players), entry.at + NEWS_FOR)


# For a type of feed entry, a function that calls `notify`. It may see an entry twice.
_ON_ENTRY: dict[str, Callable[[FeedEntry], None]] = {
    FeedType.MATCH_DECIDED: _on_match_decided,
    FeedType.DIVISION_ENDED: _on_division_ended,
}
