"""Events as staff see them. An event's number, in addresses and the log, is its tally's id."""

import re

from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from common.language import translate as _
from common.names import name_key
from common.problems import or_not_found
from events.models import Audience, Entrant, Event, Kind
from games.models import Challenge
from players.models import Player
from staff.roles import Role, has_role

_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def all_events() -> QuerySet[Event]:
    return Event.objects.select_related("tally")


def events_for(viewer: Player) -> QuerySet[Event]:
    """Only a moderator learns of the events that players hold among themselves."""
    events = all_events()
    return events if has_role(viewer, Role.MODERATOR) else events.filter(audience=Audience.PUBLIC)


def with_people(events: QuerySet[Event]) -> QuerySet[Event]:
    """`people` is the number of entrants, less the house players that a race may have."""
    house = Entrant.objects.filter(event=OuterRef("pk"), player__is_house=True).exclude(total=None)
    count = Subquery(house.values("event").annotate(count=Count("id")).values("count"))
    in_races = Case(When(kind=Kind.RACE, then=Coalesce(count, 0)), default=0)
    return events.annotate(people=F("tally__players") - in_races)


def events_like(events: QuerySet[Event], text: str) -> QuerySet[Event]:
    """By a link, a code, the host's name or a part of the event's name."""
    if event_id := _ID.search(text):
        return events.filter(pk=event_id[0])
    by_code = events.filter(code=_code_in(text))
    if by_code.exists():
        return by_code
    hosts = Player.objects.filter(name_key=name_key(text))
    return events.filter(Q(host__in=hosts) | Q(name__regex=_in_either_case(text)))


def _in_either_case(text: str) -> str:
    """SQLite, and Postgres in the C locale, know the case of Latin letters only."""
    spellings = (sorted({letter, letter.lower(), letter.upper()}) for letter in text)
    return "".join(f"(?:{'|'.join(map(re.escape, each))})" for each in spellings)


def event_with_code(text: str) -> Event:
    return or_not_found(all_events().filter(code=_code_in(text)).first(), "event")


def _code_in(text: str) -> str:
    """Of a code as it is shown, or an invitation's link."""
    return re.sub(r"[\s-]", "", text.rpartition("#")[2]).upper()


def label_of(challenge: Challenge, viewer: Player) -> str:
    game, number = challenge.rules, challenge.round
    if not (event := challenge.event):
        return _("{game}, {day}", game=game, day=challenge.date)
    if event.audience == Audience.PUBLIC or has_role(viewer, Role.MODERATOR):
        return _("{game}, round {number} of “{name}”", game=game, number=number, name=event.name)
    return _("{game}, round {number} of an event", game=game, number=number)
