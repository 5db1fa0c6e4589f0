"""A rating for each game, from quick races among people, and the board of them."""

from collections.abc import Sequence

from django.db.models import Count, Q, QuerySet

from cardrules.registry import RULESETS
from events.board import event_board
from events.models import Event, Rating, RatingChange
from events.races.skill import Skill, after_race
from leaderboards.boards.base import Entry, HistogramBoard, Key
from leaderboards.boards.paging import every_row
from players.models import Player

PROVISIONAL_RACES = 10


def current_ratings(players: Sequence[Player], game: str) -> dict[int, Rating]:
    """By player. That of a newcomer is not saved."""
    new = Skill()
    stored = {each.player_id: each for each in Rating.objects.filter(player__in=players, game=game)}
    return {
        player.pk: stored.get(player.pk)
        or Rating(player=player, game=game, mu=new.mu, sigma=new.sigma, rating=new.shown)
        for player in players
    }


def update_ratings(race: Event) -> None:
    """Once, when it becomes final. The caller holds the feed's lock, so races take turns."""
    ranks = {
        row["player"]["id"]: row["rank"] for row in every_row(event_board(race)) if not row["bot"]
    }
    if len(ranks) < 2 or race.rounds.filter(is_void=True).exists():
        return
    players = list(Player.objects.filter(pk__in=ranks))
    ratings = list(current_ratings(players, RULESETS[race.rulesets[0]].game).values())
    skills = after_race(
        [Skill(each.mu, each.sigma) for each in ratings],
        [ranks[each.player_id] for each in ratings],
    )
    for rating, skill in zip(ratings, skills, strict=True):
        before = rating.rating
        rating.mu, rating.sigma, rating.rating = *skill, skill.shown
        rating.races += 1
        rating.save()
        RatingChange.objects.create(rating=rating, event=race, before=before, after=skill.shown)


def is_provisional(rating: Rating) -> bool:
    return rating.races < PROVISIONAL_RACES


class RatingsBoard(HistogramBoard):
    """One game's ratings, highest first. Its keys are negated, as in the standings."""

    def __init__(self, game: str) -> None:
        self._ratings: QuerySet[Rating] = Rating.objects.filter(
            game=game, player__is_hidden=False, player__is_banned=False, player__is_bot=False
        )
        counts = self._ratings.values_list("rating").annotate(Count("id"))
        self.histogram = {-rating: players for rating, players in counts}
        self.count = sum(self.histogram.values())

    def entries(self, beyond: Key | None, backwards: bool, limit: int) -> list[Entry]:
        rows = self._ratings.order_by("-rating", "-player")
        if beyond:
            rating, player, side = -beyond[0], -beyond[2], "gt" if backwards else "lt"
            level = Q(rating=rating, **{f"player_id__{side}": player})
            rows = rows.filter(Q(**{f"rating__{side}": rating}) | level)
        return _entries((rows.reverse() if backwards else rows)[:limit])

    def entry_of(self, player: Player | None) -> Entry | None:
        return next(iter(_entries(self._ratings.filter(player=player))), None) if player else None


def _entries(ratings: QuerySet[Rating]) -> list[Entry]:
    return [
        Entry(
            (-each.rating, 0, -each.player_id),
            each.player_id,
            {
                "player": {"id": each.player_id, "name": each.player.name},
                "rating": each.rating,
                "races": each.races,
                "provisional": is_provisional(each),
            },
        )
        for each in ratings.select_related("player")
    ]
