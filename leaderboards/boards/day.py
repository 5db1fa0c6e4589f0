"""A challenge's board: by score, then time of submission, then id."""

from bisect import bisect_left
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

import orjson
from django.utils import timezone

from cardrules.cards import FULL_DECK
from cardrules.registry import RULESETS
from common.db.sql import as_utc, page_of, run_sql
from common.problems import NotFound
from games.visibility import may_see
from leaderboards.boards.base import Entry, HistogramBoard, InMemoryBoard, Key
from players.models import Group, Player

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)

# The board and the viewer's result in one statement, so that the one never lacks the other.
_BOARD_AND_MINE = """
    SELECT c.id, c.ruleset, c.is_void, c.event_id, b.revision, b.histogram,
           s.division, s.score, s.submitted_at, s.id, s.points
    FROM games_challenge c
    LEFT JOIN leaderboards_board b ON b.challenge_id = c.id AND b.division = %(division)s
    LEFT JOIN leaderboards_submission s
      ON s.challenge_id = c.id AND s.player_id = %(player)s AND s.ranked
    WHERE c.slug = %(slug)s AND c.opens_at <= %(now)s
"""
_ENTRIES = """
    SELECT s.score, s.submitted_at, s.id, s.points, p.id, p.name
    FROM leaderboards_submission s JOIN players_player p ON p.id = s.player_id
    WHERE s.challenge_id = %(challenge)s AND s.division = %(division)s
"""
# A row comparison is one index seek. The same test written with OR scans the whole tie.
_AFTER = f"""{_ENTRIES}
    AND s.score <= %(worst)s AND (s.score, s.submitted_at, s.id) > (%(score)s, %(time)s, %(id)s)
    ORDER BY s.score, s.submitted_at, s.id
"""
_BEFORE = f"""{_ENTRIES}
    AND (s.score, s.submitted_at, s.id) < (%(score)s, %(time)s, %(id)s)
    ORDER BY s.score DESC, s.submitted_at DESC, s.id DESC
"""
_IN_GROUP = """
    SELECT s.score, s.submitted_at, s.id, s.points, p.id, p.name, s.division
    FROM players_membership m
    JOIN leaderboards_submission s ON s.player_id = m.player_id AND s.ranked
    JOIN players_player p ON p.id = m.player_id
    WHERE m.group_id = %(group)s AND s.challenge_id = %(challenge)s
"""


@dataclass(unsafe_hash=True)
class DayBoard(HistogramBoard):
    challenge_id: int
    division: str
    worst_score: int
    revision: int | None
    histogram: dict[int, int] = field(compare=False)

    def __post_init__(self) -> None:
        self.count = sum(self.histogram.values())

    def entries(self, beyond: Key | None, backwards: bool, limit: int) -> list[Entry]:
        key = beyond or (-1, 0, 0)
        if backwards and key[0] > self.worst_score:  # given two upper bounds, SQLite may scan
            key = (self.worst_score + 1, 0, 0)
        return self._read(page_of(_BEFORE if backwards else _AFTER, limit), key)

    def either_side(self, key: Key, limit: int) -> tuple[list[Entry], list[Entry]]:
        found = sorted(self._read(_both_pages(limit), key))
        middle = bisect_left(found, (key,))
        return found[:middle][::-1], found[middle:]

    def _read(self, sql: str, key: Key) -> list[Entry]:
        score, microseconds, row_id = key
        rows = run_sql(
            sql,
            challenge=self.challenge_id,
            division=self.division,
            worst=self.worst_score,
            score=score,
            time=_EPOCH + microseconds * _MICROSECOND,
            id=row_id,
        )
        return [_entry(*row) for row in rows]

    def within(self, group: Group) -> InMemoryBoard:
        rows = run_sql(_IN_GROUP, group=group.pk, challenge=self.challenge_id)
        return InMemoryBoard(
            _entry(*row)
            for *row, division in rows
            if division == self.division and row[0] <= self.worst_score
        )


def day_board(
    slug: str, division: str, viewer: Player | None, *, wins_only: bool = False
) -> tuple[DayBoard, Entry | None]:
    """The board, and the viewer's entry on it."""
    player_id = viewer.pk if viewer else None
    rows = run_sql(
        _BOARD_AND_MINE, slug=slug, division=division, player=player_id, now=timezone.now()
    )
    if not rows:
        raise NotFound("challenge")
    challenge_id, ruleset, is_void, event_id, revision, histogram, my_division, *mine = rows[0]
    if not may_see(event_id, viewer):
        raise NotFound("challenge")
    worst_score = RULESETS[ruleset].winning_score if wins_only else len(FULL_DECK)
    if is_void:  # empty at once, however far its recount has got
        worst_score = -1
    board = _board(challenge_id, division, worst_score, revision, histogram or "{}")
    if viewer and my_division == division and mine[0] <= worst_score:
        return board, _entry(*mine, viewer.pk, viewer.name)
    return board, None


@lru_cache(maxsize=64)
def _board(
    challenge_id: int, division: str, worst_score: int, revision: int | None, stored: str
) -> DayBoard:
    counts = sorted((int(score), players) for score, players in orjson.loads(stored).items())
    histogram = {score: players for score, players in counts if score <= worst_score}
    return DayBoard(challenge_id, division, worst_score, revision, histogram)


@lru_cache(maxsize=64)
def _both_pages(limit: int) -> str:
    before, after = page_of(_BEFORE, limit), page_of(_AFTER, limit)
    return f"SELECT * FROM ({before}) b UNION ALL SELECT * FROM ({after}) a"


def _entry(*columns: Any) -> Entry:
    score, submitted_at, submission_id, points, player_id, name = columns
    submitted_at = as_utc(submitted_at)
    row = {
        "score": score,
        "player": {"id": player_id, "name": name},
        "submitted_at": submitted_at,
        "submission": submission_id,
        "points": points,
    }
    return Entry((score, (submitted_at - _EPOCH) // _MICROSECOND, submission_id), player_id, row)
