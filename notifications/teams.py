"""The teams' day, in the feed and in a chat."""

from collections.abc import Sequence
from datetime import date

from league.feed import Data
from league.models import FeedEntry
from matches.teams.standings import day_podiums
from players.models import Player


def describe_teams(entries: Sequence[FeedEntry], reader: Player | None) -> dict[int, Data]:
    days = {entry.pk: date.fromisoformat(entry.about["date"]) for entry in entries}
    podiums = day_podiums(days.values())
    return {pk: {"date": day, "teams": podiums[day]} for pk, day in days.items()}


def teams_text(data: Data) -> str:
    """Empty if the day has since been voided."""
    lines = [
        f"\n{row['rank']}. {row['team']['name']}, {row['points']:g} points" for row in data["teams"]
    ]
    return f"The teams on {data['date']}:{''.join(lines)}" if lines else ""
