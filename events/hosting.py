"""Making an event, and what its host can do with it."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from common import throttling
from common.jobs.failures import for_each
from common.language import translate as _
from common.names import clean_label
from common.problems import Conflict, Problem
from events.closing import record_end
from events.models import MAX_NAME_LENGTH, Event, EventTally, Status
from events.queues import DEAL_ROUNDS
from events.window import COUNTDOWN, lengthen, set_window
from leaderboards.ranking import ledger
from leaderboards.ranking.locks import locked_event
from leaderboards.results.moderation import set_challenge_void
from league.settings import local_time
from players.locks import lock_player
from players.models import Player

MAX_ROUNDS = 20
MAX_MINUTES = 31 * 24 * 60
MAX_RACE_MINUTES = 60
MAX_HOSTED = 20  # that are not over
MAX_NOTICE = timedelta(days=366)
KEPT_WAITING_FOR = timedelta(days=30)

_COPIED = (
    "kind", "host", "audience", "group", "rulesets", "difficulty", "tie_break", "allows_bots",
    "minutes", "player_minutes",
)  # fmt: skip


def faults_in_times(settings: Mapping[str, Any]) -> dict[str, str]:
    """What is wrong with an event's start and clocks, by field."""
    faults, now = {}, timezone.now()
    opens_at = settings.get("opens_at") or now
    if opens_at < now:
        faults["opens_at"] = _("The start is in the past.")
    if opens_at > now + MAX_NOTICE:
        faults["opens_at"] = _("The start may be a year away at most.")
    if (settings.get("player_minutes") or 0) > settings.get("minutes", MAX_MINUTES):
        faults["player_minutes"] = _("A player's clock cannot be longer than the event.")
    return faults


@transaction.atomic
def create_event(name: str, *, opens_at: datetime | None = None, **settings: Any) -> Event:
    """A worker then deals its rounds. Without `opens_at`, it waits to be started."""
    event = Event(name=clean_label(name, MAX_NAME_LENGTH), **settings)
    if opens_at:
        event.opens_at = opens_at.astimezone(UTC)  # sums of local times ignore a change of clocks
        event.planned_at = event.opens_at
        event.closes_at = event.opens_at + timedelta(minutes=event.minutes)
    event.save(force_insert=True)
    EventTally.objects.create(event=event)
    DEAL_ROUNDS.enqueue()
    return event


@transaction.atomic
def host_event(host: Player, address: str, name: str, **settings: Any) -> Event:
    """`create_event`, within a player's limits."""
    lock_player(host)
    count_hosting(host, address, len(settings["rulesets"]))
    return create_event(name, host=host, **settings)


def count_hosting(host: Player, address: str, rounds: int) -> None:
    """For each event or race that a player makes."""
    if host.events_hosted.filter(is_final=False).count() >= MAX_HOSTED:
        detail = _(
            "You may host {most} unfinished events and races. End or cancel one.", most=MAX_HOSTED
        )
        raise Conflict("too_many_events", detail)
    count_rounds(host, address, rounds)


def count_rounds(player: Player, address: str, rounds: int) -> None:
    """Each costs the solver some work. By address too, since a guest costs nothing to make."""
    throttling.ROUNDS.spend(player.pk, cost=rounds)
    throttling.ADDRESS_ROUNDS.spend(address, player, cost=rounds)


def start_event(event: Event) -> None:
    with locked_event(event.pk) as event:
        require_not_over(event)
        if event.status == Status.PREPARING:
            detail = _("Its deals are not ready yet. Try again in a moment.")
            raise Conflict("event_preparing", detail, retry_after=1)
        soon = timezone.now() + COUNTDOWN
        if event.opens_at is None or event.opens_at > soon:
            set_window(event, soon)


def end_event(event: Event) -> None:
    with locked_event(event.pk) as event:
        if event.status == Status.OPEN:
            set_window(event, event.opens_at, timezone.now())
        elif event.status != Status.CLOSED:
            require_not_over(event)
            raise Conflict("event_not_open", _("It has not opened. Cancel it instead."))


def add_time(event: Event, minutes: int) -> None:
    with locked_event(event.pk) as event:
        require_not_over(event)
        if event.is_race:
            most, fault = MAX_RACE_MINUTES, _("A race may last an hour at most.")
        else:
            most, fault = MAX_MINUTES, _("An event may last 31 days at most.")
        if event.total_minutes + minutes > most:
            raise Problem(
                "invalid_request", _("minutes: {fault}", fault=fault), fields={"minutes": fault}
            )
        lengthen(event, minutes)


def set_locked(event: Event, is_locked: bool) -> None:
    with locked_event(event.pk):
        Event.objects.filter(pk=event.pk).update(is_locked=is_locked)


def cancel_event(event: Event) -> None:
    """It has no result. Rounds that have opened close at once, and are voided."""
    with ledger.exclusive(), locked_event(event.pk) as event:
        if event.is_cancelled:
            return
        require_not_over(event)
        if event.has_opened:
            set_window(event, event.opens_at, timezone.now())
            for challenge in event.rounds:
                set_challenge_void(challenge, True)
            record_end(event)
            event.mark_cancelled()
        else:
            cancel_unopened(event)


def cancel_unopened(event: Event) -> None:
    """Inside `locked_event`. It has no results, so the ledger's lock is not needed."""
    set_window(event, None)
    event.discard_rounds()
    event.mark_cancelled()
    for race in Event.objects.filter(rematch=event):  # which would go on inviting its racers
        with locked_event(race.pk):
            Event.objects.filter(pk=race.pk).update(rematch=None)


def cancel_forgotten_events(limit: int) -> int:
    long_ago = timezone.now() - KEPT_WAITING_FOR
    forgotten = Event.objects.filter(is_final=False, opens_at=None, created_at__lte=long_ago)
    return for_each(forgotten, cancel_event, limit)


def repeat_weekly_events() -> None:
    opened = Event.objects.filter(is_final=False, opens_at__lte=timezone.now())
    for_each(opened.filter(repeats_weekly=True), _repeat)


def _repeat(event: Event) -> None:
    """When one opens, the next is made: at the same local time, in the first week still to come."""
    opens_at = local_time(event.planned_at or event.opens_at) + timedelta(weeks=1)
    while opens_at <= timezone.now():
        opens_at += timedelta(weeks=1)
    with transaction.atomic():
        if Event.objects.filter(pk=event.pk, repeats_weekly=True).update(repeats_weekly=False):
            same = {name: getattr(event, name) for name in _COPIED}
            create_event(event.name, opens_at=opens_at, repeats_weekly=True, **same)


def require_not_over(event: Event) -> None:
    if event.is_cancelled:
        raise Conflict("event_cancelled", _("This event was cancelled."))
    if event.status == Status.CLOSED:
        raise Conflict("event_closed", _("This event has closed."))
