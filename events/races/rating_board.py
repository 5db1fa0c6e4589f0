"""The board of each game's ratings. It keeps counts, so a page costs the same at any size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import F, QuerySet

from common.db.sql import page_of, run_sql, update_rows
from events.models import Rating, RatingCount, RatingTally
from leaderboards.boards.base import BaseBoard, Entry, Key
from leaderboards.models import new_revision
from leaderboards.ranking.rank_counts import RankCounts
from leaderboards.ranking.rebuild import Check
from players.models import Player

PROVISIONAL_RACES = 10

_OFFSET = 1 << 15  # since a rating may be negative, and points may not
_COUNTS = RankCounts(RatingCount, "tally_id", levels=3, points_below=2 * _OFFSET)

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
        rating, _, player = beyond or (-_OFFSET, 0, 0)
        sql = page_of(_BEFORE if backwards else _AFTER, limit)
        return self._read(sql, rating=-rating, player=-player)

    def place(self, value: int) -> tuple[int, int]:
        return _COUNTS.place(self.tally_id, _OFFSET - value)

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


def lock(game: str) -> None:
    """One writer of a game's ratings at a time. Take it after the ledger's lock and an event's."""
    RatingTally.objects.update_or_create(game=game, defaults={"revision": new_revision()})


def count(ratings: Sequence[Rating]) -> None:
    """Bring these onto the board, or off it. They are of one game, whose lock the caller holds."""
    if not (changed := _outdated(Rating.objects.filter(pk__in=[each.pk for each in ratings]))):
        return
    tally = RatingTally.objects.get(game=ratings[0].game)
    by_points: Counter[tuple[int, int]] = Counter()
    for earned, _, counted in changed:
        for sign, rating in ((-1, counted), (+1, earned)):
            if rating is not None:
                by_points[tally.pk, _OFFSET + rating] += sign
    update_rows(Rating, ["counted"], [row[:2] for row in changed])
    _COUNTS.add(by_points)
    RatingTally.objects.filter(pk=tally.pk).update(players=F("players") + by_points.total())


def count_player(player: Player) -> None:
    """After a change to their account, under the ledger's lock alone."""
    for rating in player.ratings.all():
        lock(rating.game)
        count([rating])


def checks() -> Iterator[Check]:
    """For `rebuild_boards`."""
    for game in Rating.objects.order_by("game").values_list("game", flat=True).distinct():
        yield partial(_check, game)


def _check(game: str, repair: bool) -> list[str]:
    ratings = Rating.objects.filter(game=game)
    changed = _outdated(ratings)
    if repair:
        lock(game)
        update_rows(Rating, ["counted"], [row[:2] for row in changed])
    board = ratings_board(game)
    listed: Any = ratings.exclude(counted=None).values_list("counted", flat=True)
    points = [_OFFSET + rating for rating in listed]
    wrong = _COUNTS.differences(board.tally_id, points) + (board.count != len(points))
    if wrong and repair and board.tally_id:
        _COUNTS.replace(board.tally_id, points)
        RatingTally.objects.filter(game=game).update(players=len(points))
    wrong += len(changed)
    return [f"Ratings of {game}: {wrong} figures differed."] if wrong else []


def _outdated(ratings: QuerySet[Rating]) -> list[tuple[int | None, int, int | None]]:
    """What the board should count for each, its id, and what it does count."""
    rows = ratings.values_list(
        *("id", "rating", "counted", "races", "player"),
        *("player__is_hidden", "player__is_banned", "player__is_bot"),
    )
    outdated = []
    for pk, rating, counted, races, player, *unlisted in rows.iterator():
        if (earned := rating if races and player and not any(unlisted) else None) != counted:
            outdated.append((earned, pk, counted))
    return outdated
