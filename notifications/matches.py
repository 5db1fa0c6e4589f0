"""What the feed says of matches, divisions and teams."""

from collections.abc import Sequence
from datetime import date

from leaderboards.ranking.periods import week_of
from league.models import FeedEntry
from matches.describing import describe_matches
from matches.divisions.describing import describe_tables
from matches.divisions.tables import with_draws
from matches.models import Division, Kind, Match
from matches.teams.standings import day_podiums
from notifications.describing import Described
from players.models import Player


def describe_decided(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    ids = {entry.pk: entry.about["match"] for entry in entries}
    visible = Match.objects.visible_to(reader).select_related("division")
    matches = list(visible.filter(pk__in=ids.values()))
    described = {
        match.pk: (_page_of(match), dict(data))
        for match, data in zip(matches, describe_matches(matches, reader), strict=True)
    }
    return {pk: described[match] for pk, match in ids.items() if match in described}


def describe_divisions(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    ids = {entry.pk: entry.about["division"] for entry in entries}
    divisions = with_draws().in_bulk(ids.values())
    tables = describe_tables(list(divisions.values()), reader)
    return {pk: (_table_of(divisions[each]), dict(tables[each])) for pk, each in ids.items()}


def describe_teams(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    days = {entry.pk: date.fromisoformat(entry.about["date"]) for entry in entries}
    podiums = day_podiums(days.values())
    return {
        pk: (f"/teams?period={day}", {"date": day, "teams": podiums[day]})
        for pk, day in days.items()
    }


def _page_of(match: Match) -> str:
    if match.kind == Kind.DUEL:
        return f"/duels/{match.pk}"
    if match.cup_id:
        return f"/cups/{match.cup_id}"
    return _table_of(match.division) if match.division else f"/day/{match.day}"


def _table_of(division: Division) -> str:
    return f"/divisions/{division.number}?week={week_of(division.draw_id)}"
