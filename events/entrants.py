"""Joining and leaving an event, and each entrant's clock."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from common.db.prepared import Prepared
from common.problems import Conflict, Forbidden, or_not_found
from events.hosting import require_not_over
from events.hosts import pass_on, pass_on_each
from events.lookup import events_of, require_not_final
from events.models import Audience, Entrant, Event, Kind, Status, read_event
from games.models import Attempt, Challenge
from leaderboards.ranking.events import add_entrant, count_entrants
from leaderboards.ranking.locks import locked_event
from leaderboards.ranking.recounts import request_recount
from players.locks import lock_player
from players.models import Player

MAX_ENTRANTS = 1000
MAX_PUBLIC_ENTRANTS = 100_000
MAX_RACERS = 8


@transaction.atomic
def join_event(player: Player, event: Event) -> None:
    """Joining again is harmless, even after the end."""
    lock_player(player)
    with locked_event(event.pk) as event:
        _require_member(event, player.pk)
        if _entrant(event.pk, player.pk):
            require_not_removed(event.pk, player)
            return
        require_not_over(event)
        if event.is_race and event.has_opened:
            raise Conflict("race_started", "This race has started. Ask for a rematch.")
        if player.pk != event.host_id:
            if event.is_locked:
                raise Conflict("event_locked", "The host has locked entry.")
            if player.is_bot and not event.allows_bots:
                raise Forbidden("bots_not_allowed", "This event is for people only.")
        _require_room(event)
        add_entrant(event, player.pk)


def require_not_removed(event_id: UUID, player: Player | None) -> None:
    if player and player.entrants.filter(event=event_id, is_removed=True).exists():
        raise Forbidden("removed", "You have been removed from this event.")


@Prepared
def _entrant(event_id: UUID, player_id: int) -> QuerySet[Entrant]:
    return Entrant.objects.filter(event=event_id, player=player_id)


@Prepared
def _lock_entrant(event_id: UUID | None, player_id: int) -> QuerySet[Entrant]:
    entrants = Entrant.objects.filter(event=event_id, player=player_id, is_removed=False)
    return entrants.select_for_update(no_key=True)


@transaction.atomic
def leave_event(player: Player, event: Event) -> None:
    """Before the opening they go from the list. After it, their games finish at their best."""
    lock_player(player)
    with locked_event(event.pk) as event:
        entrant = event.entrants.filter(player=player, is_removed=False)
        if event.status == Status.OPEN:
            now = timezone.now()
            entrant.update(has_left=True, deadline=now)
            event.games_under_way.filter(player=player).update(deadline=now)
        elif not event.has_opened and entrant.update(is_removed=True):
            count_entrants(event, {player.pk})
            event.entrants.filter(player=player).delete()
            if event.is_race and event.host_id == player.pk:
                pass_on(event)


def set_removed(event: Event, player_id: int, is_removed: bool) -> None:
    """Their games are kept as they are, so that a removal can be undone until it is final."""
    with locked_event(event.pk) as event:
        require_not_final(event)
        entrant = or_not_found(event.entrants.filter(player=player_id).first(), "entrant")
        if entrant.is_removed == is_removed:
            return
        if not is_removed:
            _require_member(event, player_id)
            _require_room(event)
        entrant.is_removed = is_removed
        entrant.save(update_fields=["is_removed"])
        count_entrants(event, {player_id})
        # A worker does each round's own board, since that lock comes before the event's.
        for challenge in event.rounds.filter(attempts__player=player_id, attempts__ranked=True):
            request_recount(challenge)


def entrants_shown_to(event: Event, viewer: Player | None) -> QuerySet[Entrant]:
    shown = Q(total__isnull=False)
    if viewer and viewer.pk == event.host_id:
        shown |= Q(is_removed=True, player__is_hidden=False, player__is_banned=False)
    return event.entrants.filter(shown)


def hand_over_events(player: Player, limit: int) -> None:
    """Before their account goes."""
    pass_on_each(player.events_hosted.order_by("is_final", "pk")[:limit])


@transaction.atomic
def transfer_events(guest: Player, account: Player) -> None:
    """A guest who signs in goes on hosting, and keeps each place that they have not played in."""
    not_over = Event.objects.filter(pk__in=events_of(guest), is_final=False).order_by("pk")
    for event_id in not_over.values_list("pk", flat=True):
        with locked_event(event_id) as event:
            Event.objects.filter(pk=event_id, host=guest).update(host=account)
            has_played = guest.attempts.filter(challenge__event_id=event_id).exists()
            is_welcome = event.allows_bots or not account.is_bot
            if is_welcome and not (has_played or event.entrants.filter(player=account).exists()):
                event.entrants.filter(player=guest).update(player=account)
                count_entrants(event, {account.pk})


def start_round(attempt: Attempt, challenge: Challenge) -> None:
    """Set the clock of a new game on an open round. The caller holds the player's lock."""
    # Locked, so that time which is being added just now is not missed.
    if not (entrant := _lock_entrant.first(challenge.event_id, attempt.player_id)):
        raise Forbidden("not_entered", "Join the event to play its rounds.")
    if not attempt.ranked:
        return
    event = read_event(entrant.event_id)
    if entrant.deadline and entrant.deadline <= attempt.started_at:
        raise Conflict("time_up", "Your time in this event is up.")
    if entrant.deadline and challenge.attempts.filter(player=attempt.player_id).exists():
        attempt.ranked = False  # they saw these cards in a game that lapsed before time was added
        return
    if event.total_player_minutes and not entrant.deadline:
        entrant.deadline = attempt.started_at + timedelta(minutes=event.total_player_minutes)
        entrant.save(update_fields=["deadline"])
    attempt.deadline = entrant.deadline
    attempt.score = attempt.best_score = challenge.rules.start(challenge.deal.deck).score
    if event.kind == Kind.RACE:
        attempt.started_at = challenge.opens_at


def _require_member(event: Event, player_id: int) -> None:
    if event.group and not event.group.memberships.filter(player=player_id).exists():
        raise Forbidden("not_member", "A group's event is for the group's members only.")


def _require_room(event: Event) -> None:
    most = MAX_PUBLIC_ENTRANTS if event.audience == Audience.PUBLIC else MAX_ENTRANTS
    most = MAX_RACERS if event.is_race else most
    if event.tally.players >= most:
        raise Conflict("event_full", f"This event may have {most:,} entrants at most.")
