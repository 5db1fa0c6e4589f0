"""Who has played this week. It reads a page of members, however large the league is."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet

from leaderboards.models import Division, Standing, Table
from leaderboards.ranking.periods import OVERALL, monday_of, week_of
from league.settings import local_date
from matches.days import DAY
from matches.models import COMPETING
from players.models import Player

MEMBERS_A_PAGE = 100
MOST_GUESTS = 50


@dataclass(frozen=True)
class Week:
    today: date
    days: list[date]
    people: list[int]  # on each day
    rows: list[tuple[Player, list[int]]]  # with their games on each day
    most_guests: int = MOST_GUESTS


def named_members() -> QuerySet[Player]:
    """Only a chosen name has a spelling. Passers-by would crowd out the absent members."""
    return Player.objects.filter(COMPETING, spelling_key__isnull=False).order_by("spelling_key")


def this_week(members: Sequence[Player], *, with_guests: bool) -> Week:
    today = local_date()
    days = [monday_of(today) + n * DAY for n in range(7)]
    periods = [week_of(today), *(day.isoformat() for day in days)]
    stored = Table.objects.filter(period__in=periods, scope=OVERALL, division=Division.PEOPLE)
    tables = {table.period: table for table in stored}
    week, *daily = (tables.get(period, Table()) for period in periods)
    if with_guests and week.pk:
        leaders = week.standings.order_by("-points", "-player_id").values("player")[:MOST_GUESTS]
        guests = Player.objects.filter(COMPETING, pk__in=leaders).order_by("name_key")
        members = [*members, *(each for each in guests if each.spelling_key is None)]
    standings = Standing.objects.filter(table__in=tables.values(), player__in=members)
    games = {row[:2]: row[2] for row in standings.values_list("player", "table", "games")}
    rows = [(each, [games.get((each.pk, table.pk), 0) for table in daily]) for each in members]
    return Week(today, days, [table.players for table in daily], rows)
