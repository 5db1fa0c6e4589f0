"""An event's opening and its end. It is final once it has closed, and every game is verified."""

from django.db.models import QuerySet
from django.utils import timezone

from common.jobs.failures import for_each
from events.models import Event
from events.races.ratings import record_race
from games.models import Challenge
from leaderboards.models import Status, Submission
from leaderboards.ranking import ledger
from leaderboards.ranking.locks import locked_event
from league import feed
from league.models import FeedType


def under_way() -> QuerySet[Event]:
    """Opened, and not yet final."""
    return Event.objects.filter(is_final=False, is_ready=True, opens_at__lte=timezone.now())


def rounds_of(events: QuerySet[Event]) -> QuerySet[Challenge]:
    return Challenge.objects.filter(event_id__in=events.values("pk"))


def announce_opened_events() -> None:
    for_each(under_way().filter(is_announced=False), ledger.shared()(record_opening))


def finalise_closed_events() -> None:
    for_each(under_way().filter(closes_at__lte=timezone.now(), repeats_weekly=False), _finalise)


def _finalise(closed: Event) -> None:
    results = Submission.objects.filter(challenge__in=closed.rounds, ranked=True)
    # In this order, since finishing a game makes a pending result.
    if closed.games_under_way.exists() or results.filter(status=Status.PENDING).exists():
        return
    with ledger.shared(), locked_event(closed.pk) as event:  # so no racer's account changes
        if Event.objects.filter(pk=event.pk, is_final=False).update(is_final=True):
            if event.is_rated:
                record_race(event)
            record_end(event)


def record_opening(event: Event) -> None:
    """Once. The caller holds the ledger's lock."""
    if Event.objects.filter(pk=event.pk, is_announced=False).update(is_announced=True):
        feed.record([(FeedType.EVENT_OPENED, {"event": str(event.pk)})])


def record_end(event: Event) -> None:
    """The caller holds the ledger's lock."""
    record_opening(event)
    feed.record([(FeedType.EVENT_ENDED, {"event": str(event.pk)})])
