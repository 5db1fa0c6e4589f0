from datetime import date, datetime, timedelta
from typing import Any, TypedDict, cast

from api.base.lists import ListJson
from api.base.requests import Request, Valid
from api.base.views import PublicView
from api.boards.forms import BoardQuery, Paged, Period, StandingsQuery, Whose, period_of, table_of
from cardrules.registry import RULESETS
from common.deleted import PlayerNameJson, PlayerOrDeletedJson
from common.urls import requested_url
from games.challenges import open_dailies
from leaderboards.boards import paging
from leaderboards.boards.base import BaseBoard, InMemoryBoard, Row
from leaderboards.boards.day import DayBoard, day_board
from leaderboards.boards.podiums import podium_of
from leaderboards.boards.seasons import find_season, is_waiting, seasons_in_order, unsettled_days
from leaderboards.boards.standings import StandingsBoard, standings
from leaderboards.models import Season, Table
from leaderboards.ranking.deleted import has_closed
from leaderboards.ranking.periods import ALL_TIME, PERIOD_OF, days_of, kind_of
from leaderboards.ranking.seasons import known_periods
from league.settings import local_date
from players.groups import group_of


class RankedPageJson(TypedDict):
    count: int
    next: str | None
    previous: str | None


class BoardRowJson(TypedDict):
    rank: int
    score: int
    player: PlayerNameJson
    submitted_at: datetime
    submission: int
    points: int


class BoardJson(RankedPageJson):
    """`histogram` gives the number of players with each score."""

    results: list[BoardRowJson]
    me: BoardRowJson | None
    histogram: dict[str, int]


class StandingJson(TypedDict):
    rank: int
    points: int
    games: int
    player: PlayerOrDeletedJson


class SeasonCountsJson(TypedDict):
    """An empty list means all. 0 is Monday. Only a player's `best_days` of each week count."""

    rulesets: list[str]
    weekdays: list[int]
    best_days: int | None


class PeriodJson(TypedDict):
    """`earlier` and `later` are the ids of its neighbours. All time has no dates or neighbours.

    Only a season has `name` and `counts`. `complete` is false while past results are still being
    counted, and after the last day until every game that counts is finished and ranked.
    """

    id: str
    name: str | None
    counts: SeasonCountsJson | None
    complete: bool
    first_day: date | None
    last_day: date | None
    earlier: str | None
    later: str | None


class StandingsJson(RankedPageJson):
    results: list[StandingJson]
    me: StandingJson | None
    period: PeriodJson


class SeasonJson(TypedDict):
    """`period` asks `/standings` for it. Once it is `over`, those of rank 1 are its champions.

    `podium` lists ten at most, and `podium_more` counts the others who share its last place.
    """

    period: str
    name: str
    first_day: date
    last_day: date
    counts: SeasonCountsJson
    over: bool
    complete: bool
    players: int
    podium: list[StandingJson]
    podium_more: int


class PlayedRulesetsJson(TypedDict):
    results: list[str]


class SeasonsView(PublicView):
    def get(self, request: Request) -> ListJson[SeasonJson]:
        """Every season with its podium, the latest first."""
        unsettled = unsettled_days()
        return {"results": [_season_json(each, unsettled) for each in reversed(seasons_in_order())]}


def _season_json(season: Season, unsettled: set[date]) -> SeasonJson:
    is_counted = known_periods().days_counted(season.period) is not None
    is_settled = not is_waiting(season.first_day, season.last_day, lambda: unsettled)
    podium, players = podium_of(season.period)
    return {
        "period": season.period,
        "name": season.name,
        "first_day": season.first_day,
        "last_day": season.last_day,
        "counts": _counts_json(season),
        "over": has_closed(season) and is_settled,
        "complete": is_counted and is_settled,
        "players": players,
        "podium": cast(list[StandingJson], podium["podium"]) if is_counted else [],
        "podium_more": podium["podium_more"] if is_counted else 0,
    }


def _counts_json(season: Season) -> SeasonCountsJson:
    return {"rulesets": season.rulesets, "weekdays": season.weekdays, "best_days": season.best_days}


class BoardView(PublicView):
    def get(self, request: Request, id: str, query: Valid[BoardQuery]) -> BoardJson:
        """A challenge's board. Equal scores share a rank."""
        whole, mine = day_board(id, query["board"], request.visitor, wins_only=query["wins"])
        board = group_part(request, query, whole) or whole
        histogram = {str(score): players for score, players in board.histogram.items()}
        return cast(BoardJson, {**page_json(request, query, board, mine), "histogram": histogram})


class StandingsView(PublicView):
    def get(self, request: Request, query: Valid[StandingsQuery]) -> StandingsJson:
        """Points over a day, week, month, year, season or all time, in one ruleset or overall."""
        table = table_of(query)
        whole, mine = standings(table, request.visitor)
        page = page_json(request, query, group_part(request, query, whole) or whole, mine)
        return cast(StandingsJson, {**page, "period": period_json(table.period)})


class PlayedRulesetsView(PublicView):
    def get(self, request: Request, query: Valid[Period]) -> PlayedRulesetsJson:
        """The rulesets that have standings in a period, or a daily that is open now."""
        period = period_of(query)
        tables = Table.objects.filter(period=period, players__gt=0)
        played = set(tables.values_list("scope", flat=True))
        played |= {challenge.ruleset for challenge in open_dailies().values()}
        if (season := known_periods().seasons.get(period)) and season.rulesets:
            played &= set(season.rulesets)
        return {"results": [each for each in RULESETS if each in played]}


def group_part(
    request: Request, query: Valid[Whose], board: DayBoard | StandingsBoard
) -> InMemoryBoard | None:
    return board.within(group_of(request.visitor, query["group"])) if "group" in query else None


def page_json(
    request: Request, query: Valid[Paged], board: BaseBoard, mine: Row | None
) -> dict[str, Any]:
    if "cursor" in query:
        page = paging.page_at(board, query["cursor"], query["limit"])
    elif "around" in query and request.caller and mine:
        page = paging.page_around(board, mine, query["limit"])
    elif isinstance(board, InMemoryBoard):  # made for this request: it would only crowd the cache
        page = paging.page_at(board, None, query["limit"])
    else:
        page = paging.top_page(board, query["limit"])
    link = _link_up_to_cursor(request) if page.next or page.previous else ""
    return {
        "count": board.count,
        "results": page.rows,
        "next": page.next and f"{link}{page.next}",
        "previous": page.previous and f"{link}{page.previous}",
        "me": paging.with_rank(board, mine, page) if mine else None,
    }


def _link_up_to_cursor(request: Request) -> str:
    parts = request.META.get("QUERY_STRING", "").split("&")
    kept = [part for part in parts if part and not part.startswith(("cursor=", "around="))]
    return requested_url(request, "&".join([*kept, "cursor="]))


def period_json(period: str) -> PeriodJson:
    days = known_periods().days_counted(period)
    shown: PeriodJson = {
        "id": period,
        "name": None,
        "counts": None,
        "complete": days is not None and not is_waiting(*days, unsettled_days),
        "first_day": None,
        "last_day": None,
        "earlier": None,
        "later": None,
    }
    if holding := PERIOD_OF.get(kind_of(period)):
        first, last = shown["first_day"], shown["last_day"] = days_of(period)
        shown["earlier"] = holding(first - timedelta(days=1)) if first > date.min else None
        shown["later"] = holding(last + timedelta(days=1)) if last < local_date() else None
    elif period != ALL_TIME:
        season = find_season(period)
        ids = [None, *(each.period for each in seasons_in_order()), None]
        shown["name"], shown["counts"] = season.name, _counts_json(season)
        shown["first_day"], shown["last_day"] = season.first_day, season.last_day
        shown["earlier"], shown["later"] = ids[ids.index(period) - 1], ids[ids.index(period) + 1]
    return shown
