"""Teams in order: for a period, in an event, and in the feed."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from typing import TypedDict

from django.db.models import Count

from events.models import Event
from leaderboards.boards.podiums import MOST_LISTED
from leaderboards.ranking.ranks import with_ranks
from matches.days import DAY, match_days
from matches.teams.members import open_day
from matches.teams.models import Team, TeamMember
from matches.teams.scoring import MILLION, day_scores, event_day, event_scores
from matches.teams.totals import first_unstored_day, totals_on


class TeamJson(TypedDict):
    id: int
    name: str


class TeamPlaceJson(TypedDict):
    rank: int
    team: TeamJson
    points: float


class TeamStandingJson(TeamPlaceJson):
    """`members` is its size on the period's last day, or today."""

    members: int


class TeamEventRowJson(TypedDict):
    rank: int
    team: TeamJson
    over_par: float
    members: int


def all_teams() -> list[TeamJson]:
    return [{"id": team.pk, "name": team.name} for team in Team.objects.all()]


def period_standings(first: date, last: date) -> list[TeamStandingJson]:
    """Decided days are read from two running totals, and those still open from their results."""
    if not (teams := all_teams()):
        return []
    unstored, scores = first_unstored_day(), Counter[int]()
    if first < unstored:
        start, end = max(first, date.min + DAY) - DAY, min(last, unstored - DAY)
        totals = totals_on([start, end])
        scores = totals[end] - totals[start]
    for day, deals in match_days(max(first, unstored), last).items():
        scores += day_scores(day, deals)
    sizes = _sizes_on(min(last, open_day()))
    return [
        {"rank": rank, "team": team, "points": points, "members": sizes[team["id"]]}
        for rank, team, points in _ranked(teams, dict.fromkeys(sizes, 0) | scores)
    ]


def event_standings(event: Event) -> list[TeamEventRowJson]:
    if not (day := event_day(event)) or not (sizes := _sizes_on(day)):
        return []
    return [
        {"rank": rank, "team": team, "over_par": over_par, "members": sizes[team["id"]]}
        for rank, team, over_par in _ranked(all_teams(), event_scores(event, day), least_wins=True)
    ]


def day_podiums(days: Collection[date]) -> dict[date, list[TeamPlaceJson]]:
    """Of days that are stored. A team with no points is on none."""
    teams, totals = all_teams(), totals_on({*days, *(day - DAY for day in days)})
    return {
        day: [
            TeamPlaceJson(rank=rank, team=team, points=points)
            for rank, team, points in _ranked(teams, totals[day] - totals[day - DAY])
            if rank <= 3
        ][:MOST_LISTED]
        for day in days
    }


def _sizes_on(day: date) -> Counter[int]:
    return Counter(dict(TeamMember.objects.on(day).values_list("team").annotate(Count("id"))))


def _ranked(
    teams: Sequence[TeamJson], millionths: Mapping[int, int], *, least_wins: bool = False
) -> Iterator[tuple[int, TeamJson, float]]:
    """Figures are shown to two places, and those that look equal share a rank."""
    shown = {team: round(each / MILLION, 2) for team, each in millionths.items()}
    rows = [(team, shown[team["id"]]) for team in teams if team["id"] in shown]
    rows.sort(key=lambda row: row[1], reverse=not least_wins)
    return ((rank, *row) for rank, row in with_ranks(rows, lambda row: row[1]))
