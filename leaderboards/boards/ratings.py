"""The board of one game's ratings."""

from dataclasses import dataclass

from common.db.sql import page_of, run_sql
from events.models import RatingTally
from leaderboards.boards.base import BaseBoard, Entry, Key
from leaderboards.ranking.rating_counts import COUNTS, OFFSET
from players.models import Player

PROVISIONAL_RACES = 10
_ENTRIES = """
    SELECT r.counted, r.races, r.newcomer_races, p.id, p.name
    FROM events_rating r JOIN players_player p ON p.id = r.player_id
    WHERE r.game = %(game)s AND r.counted IS NOT NULL
"""
_AFTER = f"""{_ENTRIES}
    AND (r.counted, r.player_id) < (%(rating)s, %(player)s)
    ORDER BY r.counted DESC, r.player_id DESC
"""
_BEFORE = f"""{_ENTRIES}
    AND (r.counted, r.player_id) > (%(rating)s, %(player)s) ORDER BY r.counted, r.player_id
"""
_MINE = f"{_ENTRIES} AND r.player_id = %(player)s"


def is_provisional(races: int, newcomer_races: int) -> bool:
    return races - newcomer_races < PROVISIONAL_RACES


@dataclass(unsafe_hash=True)
class RatingsBoard(BaseBoard):
    """Highest first. Its keys are negated, as in the standings."""

    game: str
    tally_id: int | None
    revision: int
    count: int

    def entries(self, beyond: Key | None, backwards: bool, limit: int) -> list[Entry]:
        rating, _, player = beyond or (-OFFSET, 0, 0)
        sql = page_of(_BEFORE if backwards else _AFTER, limit)
        return self._read(sql, rating=-rating, player=-player)

    def place(self, value: int) -> tuple[int, int]:
        return COUNTS.place(self.tally_id, OFFSET - value)

    def entry_of(self, player: Player | None) -> Entry | None:
        return next(iter(self._read(_MINE, player=player.pk)), None) if player else None

    def _read(self, sql: str, **parameters: int) -> list[Entry]:
        rows = run_sql(sql, game=self.game, **parameters) if self.count else []
        return [_entry(*row) for row in rows]


def _entry(rating: int, races: int, newcomer_races: int, player_id: int, name: str) -> Entry:
    row = {
        "player": {"id": player_id, "name": name},
        "rating": rating,
        "races": races,
        "provisional": is_provisional(races, newcomer_races),
    }
    return Entry((-rating, 0, -player_id), player_id, row)


def ratings_board(game: str) -> RatingsBoard:
    tally = RatingTally.objects.filter(game=game).first() or RatingTally(revision=0)
    return RatingsBoard(game, tally.pk, tally.revision, tally.players)
