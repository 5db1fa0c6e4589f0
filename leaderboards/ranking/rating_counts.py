"""The writer of each game's ratings board: which ratings it lists, and its rank counts."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, QuerySet

from common.db.sql import update_rows
from events.models import Rating, RatingCount, RatingTally
from leaderboards.models import new_revision
from leaderboards.ranking.rank_counts import RankCounts
from players.models import Player

OFFSET = 1 << 15  # since a rating may be negative, and points may not
COUNTS = RankCounts(RatingCount, "tally_id", levels=3, points_below=2 * OFFSET)


def lock(game: str) -> None:
    """One writer of a game's ratings at a time. Take it after the ledger's lock and an event's."""
    RatingTally.objects.update_or_create(game=game, defaults={"revision": new_revision()})


def count(ratings: Sequence[Rating]) -> None:
    """Bring these onto the board, or off it. They are of one game, whose lock the caller holds."""
    if not (changed := _outdated(Rating.objects.filter(pk__in=[each.pk for each in ratings]))):
        return
    tally = RatingTally.objects.get(game=ratings[0].game)
    update_rows(Rating, ["counted"], [row[:2] for row in changed])
    more = COUNTS.move(tally.pk, [(_points(old), _points(new)) for new, _, old in changed])
    RatingTally.objects.filter(pk=tally.pk).update(players=F("players") + more)


def _points(rating: int | None) -> int | None:
    return None if rating is None else OFFSET + rating


def count_player(player: Player) -> None:
    """After a change to their account, under the ledger's lock alone."""
    for rating in player.ratings.all():
        lock(rating.game)
        count([rating])


def check(game: str, repair: bool) -> list[str]:
    ratings = Rating.objects.filter(game=game)
    changed = _outdated(ratings)
    if repair:
        lock(game)
        update_rows(Rating, ["counted"], [row[:2] for row in changed])
    tally = RatingTally.objects.filter(game=game).first() or RatingTally()
    listed: Any = ratings.exclude(counted=None).values_list("counted", flat=True)
    wrong = len(changed) + COUNTS.check(tally, [OFFSET + rating for rating in listed], repair)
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
