"""A challenge's board: by score, then time of submission, then id."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

import orjson
from django.utils import timezone

from cardrules.cards import FULL_DECK
from cardrules.registry import RULESETS
from common.db.keysets import Keyset
from common.db.sql import as_utc, run_sql
from common.problems import NotFound
from games.visibility import may_see
from leaderboards.boards.base import InMemoryBoard, Key, KeysetBoard, Row, in_group
from leaderboards.ranking.ranks import count_around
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
# Of any division, so that the database does not start from the whole board.
_RANKED = """
    SELECT s.score, s.submitted_at, s.id, s.points, p.id, p.name, s.division
    FROM leaderboards_submission s JOIN players_player p ON p.id = s.player_id
    WHERE s.challenge_id = %(challenge)s AND s.ranked
"""


@dataclass(unsafe_hash=True)
class DayBoard(KeysetBoard):
    challenge_id: int
    division: str
    worst_score: int  # that is listed
    revision: int | None
    histogram: dict[int, int] = field(compare=False)

    keyset = Keyset(
        """SELECT s.score, s.submitted_at, s.id, s.points, p.id, p.name
           FROM leaderboards_submission s JOIN players_player p ON p.id = s.player_id""",
        scope=("s.challenge_id", "s.division"),
        order=("s.score", "s.submitted_at", "s.id"),
    )

    def __post_init__(self) -> None:
        self.count = sum(self.histogram.values())

    @property
    def scope(self) -> tuple[int, str]:
        return self.challenge_id, self.division

    def row_from(self, *columns: Any) -> Row:
        score, submitted_at, submission_id, points, player_id, name = columns
        submitted_at = as_utc(submitted_at)
        shown = {
            "score": score,
            "player": {"id": player_id, "name": name},
            "submitted_at": submitted_at,
            "submission": submission_id,
            "points": points,
        }
        return Row(
            (score, (submitted_at - _EPOCH) // _MICROSECOND, submission_id), player_id, shown
        )

    def rows_from(self, found: Iterable[Sequence[Any]]) -> list[Row]:
        return [self.row_from(*columns) for columns in found if columns[0] <= self.worst_score]

    def position_of(self, key: Key) -> tuple[int, datetime, int]:
        score, microseconds, row_id = min(key, (self.worst_score + 1, 0, 0))
        return score, _EPOCH + microseconds * _MICROSECOND, row_id

    def place(self, key: Sequence[int]) -> tuple[int, int]:
        return count_around(self.histogram, key[0])

    def within(self, group: Group) -> InMemoryBoard:
        found = run_sql(f"{_RANKED} AND {in_group()}", group=group.pk, challenge=self.challenge_id)
        return InMemoryBoard(self.rows_from(row[:-1] for row in found if row[-1] == self.division))


def day_board(
    slug: str,
    division: str,
    viewer: Player | None,
    *,
    wins_only: bool = False,
    as_staff: bool = False,
) -> tuple[DayBoard, Row | None]:
    """The board, and the viewer's row on it. `as_staff` opens any event's rounds."""
    player_id = viewer.pk if viewer else None
    rows = run_sql(
        _BOARD_AND_MINE, slug=slug, division=division, player=player_id, now=timezone.now()
    )
    if not rows:
        raise NotFound("challenge")
    challenge_id, ruleset, is_void, event_id, revision, histogram, my_division, *mine = rows[0]
    if not (as_staff or may_see(event_id, viewer)):
        raise NotFound("challenge")
    worst_score = RULESETS[ruleset].winning_score if wins_only else len(FULL_DECK)
    if is_void:  # empty at once, however far its recount has got
        worst_score = -1
    board = _board(challenge_id, division, worst_score, revision, histogram or "{}")
    if viewer and my_division == division and mine[0] <= worst_score:
        return board, board.row_from(*mine, viewer.pk, viewer.name)
    return board, None


@lru_cache(maxsize=64)
def _board(
    challenge_id: int, division: str, worst_score: int, revision: int | None, stored: str
) -> DayBoard:
    counts = sorted((int(score), players) for score, players in orjson.loads(stored).items())
    histogram = {score: players for score, players in counts if score <= worst_score}
    return DayBoard(challenge_id, division, worst_score, revision, histogram)
