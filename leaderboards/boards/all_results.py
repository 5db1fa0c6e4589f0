"""Every ranked daily result in a range of dates, a board at a time."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from games.models import Challenge
from leaderboards.boards.day import day_board
from leaderboards.boards.paging import every_row
from leaderboards.boards.spreadsheets import Sheet, as_text

COLUMNS = ["player_id", "name", "date", "ruleset", "score", "par", "rank", "points", "board"]


def results_between(since: date = date.min, until: date = date.max) -> Iterator[dict[str, Any]]:
    days = Challenge.objects.daily().opened().filter(date__range=(since, until))
    days = days.filter(boards__isnull=False).order_by("date", "ruleset", "-boards__division")
    boards = days.values_list("slug", "date", "ruleset", "deal__par", "boards__division")
    for slug, day, ruleset, par, division in boards:
        for row in every_row(day_board(slug, division, None)[0]):
            yield {
                "player_id": row["player"]["id"],
                "name": row["player"]["name"],
                "date": day,
                "ruleset": ruleset,
                "score": row["score"],
                "par": par,
                "rank": row["rank"],
                "points": row["points"],
                "board": division,
            }


def results_sheet(results: Iterator[dict[str, Any]]) -> Sheet:
    return COLUMNS, ([*{**row, "name": as_text(row["name"])}.values()] for row in results)
