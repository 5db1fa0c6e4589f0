"""How events look in the API."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Annotated, Any, TypedDict
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from api.base.schema import Component
from api.challenges import DifficultyName
from common.db.prepared import Prepared
from common.deleted import PlayerNameJson
from events.lookup import SHOWN
from events.models import Audience, Entrant, Event, Kind, RatingChange, Status, TieBreak
from games.models import Attempt, Challenge
from players.models import Player

EventStatus = Annotated[str, Component("EventStatus", Status)]
EventKind = Annotated[str, Component("EventKind", Kind)]


class RoundJson(TypedDict):
    """`commitment` is null until it is dealt; `challenge` and `par` until the event opens."""

    ruleset: str
    challenge: str | None
    commitment: str | None
    par: int | None
    par_proven: bool


class MyGameJson(TypedDict):
    attempt: UUID
    score: int | None
    finished: bool
    submission: int | None


class RatingChangeJson(TypedDict):
    before: int
    after: int


class ParticipationJson(TypedDict):
    """`closes_at` is when my time is up. `games` has my ranked game in each round, or null.

    `lapsed` numbers the rounds that can only be practised, since my clock ran out before a move.
    """

    closes_at: datetime | None
    left: bool
    removed: bool
    games: list[MyGameJson | None]
    lapsed: list[int]
    rating: RatingChangeJson | None


class EventGroupJson(TypedDict):
    id: UUID
    name: str


class EventPreviewJson(TypedDict):
    name: str
    kind: EventKind
    status: EventStatus
    host: PlayerNameJson | None
    opens_at: datetime | None
    closes_at: datetime | None
    minutes: int
    entrants: int
    locked: bool


class EventJson(EventPreviewJson):
    """`now` is the server's clock. `final` is true once it is over and every game is ranked.

    `minutes` and `player_minutes` include `added_minutes`.
    """

    id: UUID
    code: str
    tie_break: Annotated[str, Component("TieBreak", TieBreak)]
    rounds: list[RoundJson]
    audience: Annotated[str, Component("Audience", Audience)]
    group: EventGroupJson | None
    difficulty: DifficultyName | None
    player_minutes: int | None
    added_minutes: int
    allows_bots: bool
    repeats_weekly: bool
    starts_when_ready: bool
    rated: bool
    final: bool
    rematch: UUID | None
    created_at: datetime
    now: datetime
    me: ParticipationJson | None


def preview_json(event: Event, viewer: Player | None) -> EventPreviewJson:
    host = event.host
    is_named = host and (host == viewer or (host.is_listed and not host.has_left))
    return {
        "name": event.name,
        "kind": event.kind,
        "status": event.status.value,
        "host": {"id": host.pk, "name": host.name} if host and is_named else None,
        "opens_at": event.opens_at,
        "closes_at": event.closes_at,
        "minutes": event.total_minutes,
        "entrants": event.tally.players,
        "locked": event.is_locked,
    }


def event_json(event_id: UUID, viewer: Player | None) -> EventJson:
    """Read afresh, since most callers have just changed it."""
    return events_json(_shown(event_id), viewer)[0]


@Prepared
def _shown(event_id: UUID) -> QuerySet[Event]:
    return Event.objects.select_related(*SHOWN).filter(pk=event_id)


@Prepared
def _rounds(event_ids: list[UUID]) -> QuerySet[Challenge]:
    rounds = Challenge.objects.filter(event__in=event_ids).select_related("deal").order_by("round")
    return rounds.only("event", "slug", "commitment", "deal__par", "deal__floor")


@Prepared
def _first_games(event_ids: list[UUID], player_id: int) -> QuerySet[Attempt, tuple[Any, ...]]:
    """Those that are ranked, or were until the player's own clock ran out."""
    rounds = Challenge.objects.filter(event__in=event_ids)
    first = Attempt.objects.filter(Q(ranked=True) | Q(deadline__isnull=False), player=player_id)
    return first.filter(challenge__in=rounds).values_list(
        "challenge__event_id", "challenge__round", "ranked", "id", "score", "finished", "submission"
    )


@Prepared
def _entrants(event_ids: list[UUID], player_id: int) -> QuerySet[Entrant]:
    entrants = Entrant.objects.filter(player=player_id, event__in=event_ids)
    return entrants.only("event", "deadline", "has_left", "is_removed")


def events_json(events: Sequence[Event], viewer: Player | None) -> list[EventJson]:
    """In four queries at most, however many events."""
    if not events:
        return []
    rounds = defaultdict(list)
    for challenge in _rounds([event.pk for event in events]):
        rounds[challenge.event_id].append(challenge)
    mine = _viewer_as_entrant(events, viewer) if viewer else {}
    return [_event_json(event, viewer, rounds[event.pk], mine.get(event.pk)) for event in events]


def _event_json(
    event: Event, viewer: Player | None, rounds: list[Challenge], me: ParticipationJson | None
) -> EventJson:
    now, preview = timezone.now(), preview_json(event, viewer)
    opened = event.has_opened and preview["status"] != "waiting"
    return {
        "id": event.pk,
        **preview,
        "code": event.code,
        "tie_break": event.tie_break,
        "rounds": [_round_json(*each, opened) for each in zip_longest(event.rulesets, rounds)],
        "audience": event.audience,
        "group": {"id": event.group.pk, "name": event.group.name} if event.group else None,
        "difficulty": event.difficulty or None,
        "player_minutes": event.total_player_minutes,
        "added_minutes": event.added_minutes,
        "allows_bots": event.allows_bots,
        "repeats_weekly": event.repeats_weekly,
        "starts_when_ready": event.starts_when_ready,
        "rated": event.is_rated and event.tally.players > 1 and not event.is_cancelled,
        "final": event.is_final,
        "rematch": event.rematch_id,
        "created_at": event.created_at,
        "now": now,
        "me": me,
    }


def _round_json(ruleset: str, challenge: Challenge | None, opened: bool) -> RoundJson:
    shown = challenge if opened else None
    return {
        "ruleset": ruleset,
        "challenge": shown.slug if shown else None,
        "commitment": challenge.commitment if challenge else None,
        "par": shown.deal.par if shown else None,
        "par_proven": shown.deal.par_proven if shown else False,
    }


def _viewer_as_entrant(events: Sequence[Event], viewer: Player) -> dict[UUID, ParticipationJson]:
    by_id = {event.pk: event for event in events}
    first = _first_games([*by_id], viewer.pk)
    games = {
        (event, number): MyGameJson(attempt=pk, score=score, finished=finished, submission=result)
        for event, number, ranked, pk, score, finished, result in first
        if ranked
    }
    lapsed = sorted((event, number) for event, number, ranked, *_ in first if not ranked)
    rated = [event for event in events if event.is_rated and event.is_final]
    changes = RatingChange.objects.filter(event__in=rated, rating__player=viewer) if rated else []
    ratings = {
        each.event_id: RatingChangeJson(before=each.before, after=each.after)
        for each in changes
        if each.after is not None
    }
    mine: dict[UUID, ParticipationJson] = {}
    for entrant in _entrants([*by_id], viewer.pk):
        event = by_id[entrant.event_id]
        mine[event.pk] = {
            "closes_at": min(filter(None, [event.closes_at, entrant.deadline]), default=None),
            "left": entrant.has_left,
            "removed": entrant.is_removed,
            "games": [games.get((event.pk, index + 1)) for index in range(len(event.rulesets))],
            "lapsed": [number for each, number in lapsed if each == event.pk],
            "rating": ratings.get(event.pk),
        }
    return mine
