"""An event is final once it has closed, and every game in it is finished and verified."""

from django.db.models import QuerySet
from django.utils import timezone

from common.jobs.failures import for_each
from events.feed import record_end, record_opening
from events.models import Event
from events.races.ratings import record_race
from games.models import Attempt, Challenge
from leaderboards.models import Status, Submission
from leaderboards.ranking import ledger
from leaderboards.ranking.locks import locked_event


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
    # In this order, since finishing a game makes a pending result.
    games = Attempt.objects.filter(challenge__in=closed.rounds, ranked=True, finished=False)
    results = Submission.objects.filter(challenge__in=closed.rounds, ranked=True)
    if games.exists() or results.filter(status=Status.PENDING).exists():
        return
    with ledger.shared(), locked_event(closed.pk) as event:  # so no racer's account changes
        if Event.objects.filter(pk=event.pk, is_final=False).update(is_final=True):
            if event.is_rated:
                record_race(event)
            record_end(event)
