"""The board of one game's ratings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from common.db.keysets import Keyset
from events.models import RatingTally
from leaderboards.boards.base import KeysetBoard, Row
from leaderboards.ranking.rating_counts import COUNTS, OFFSET

PROVISIONAL_RACES = 10


def is_provisional(races: int, newcomer_races: int) -> bool:
    return races - newcomer_races < PROVISIONAL_RACES


@dataclass(unsafe_hash=True)
class RatingsBoard(KeysetBoard):
    game: str
    tally_id: int | None
    revision: int
    count: int

    keyset = Keyset(
        """SELECT r.counted, r.races, r.newcomer_races, p.id, p.name
           FROM events_rating r JOIN players_player p ON p.id = r.player_id""",
        scope=("r.game",),
        order=("r.counted", "r.player_id"),
        descending=True,
    )

    @property
    def scope(self) -> tuple[str]:
        return (self.game,)

    def row_from(self, *columns: Any) -> Row:
        rating, races, newcomer_races, player_id, name = columns
        shown = {
            "player": {"id": player_id, "name": name},
            "rating": rating,
            "races": races,
            "provisional": is_provisional(races, newcomer_races),
        }
        return Row((-rating, 0, -player_id), player_id, shown)

    def place(self, key: Sequence[int]) -> tuple[int, int]:
        return COUNTS.place(self.tally_id, OFFSET - key[0])


def ratings_board(game: str) -> RatingsBoard:
    tally = RatingTally.objects.filter(game=game).first() or RatingTally(revision=0)
    return RatingsBoard(game, tally.pk, tally.revision, tally.players)
