"""Rating a quick race as it becomes final, and replaying those that a change has outdated."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from common.jobs.failures import run_steps, succeeds
from common.skill import Skill
from events.models import Event, Rating, RatingChange
from games.models import Attempt
from leaderboards.ranking import ledger, rating_counts
from leaderboards.ranking.ratings import State, game_of, rate_again, replay
from players.models import Player

NEW_FOR = timedelta(days=1)
RACES_AT_A_TIME = 20


def current_ratings(players: Sequence[Player], game: str) -> dict[int, Rating]:
    """By player. One who has never raced gets a new rating, unsaved."""
    new = Skill()
    stored = {each.player_id: each for each in Rating.objects.filter(player__in=players, game=game)}
    return {
        player.pk: stored.get(player.pk)
        or Rating(player=player, game=game, mu=new.mu, sigma=new.sigma, rating=new.shown)
        for player in players
    }


def record_race(race: Event) -> None:
    """Once, as it becomes final. It is among the people who were shown its cards."""
    challenge, game = race.rounds.get(), game_of(race)
    shown = Attempt.objects.filter(challenge=challenge, started_at__lt=challenge.closes_at)
    racers = race.entrants.filter(player__in=shown.values("player"), is_bot=False)
    entrants = {each.player: each for each in racers.select_related("player") if each.player}
    if len(entrants) > 1:
        rating_counts.lock(game)
        ratings = current_ratings(list(entrants), game)
        for player, entrant in entrants.items():
            if not (rating := ratings[player.pk]).pk:
                rating.save()
            rating.changes.create(
                event=race,
                entrant=entrant,
                before=rating.rating,
                is_newcomer=challenge.opens_at - player.joined_at < NEW_FOR,
                **State.of(rating)._asdict(),
            )
        rate_again(race)
    else:
        Event.objects.filter(pk=race.pk).update(is_rated=False)


def replay_outdated() -> bool:
    """A batch of each game's races, earliest first. False if none was replayed."""
    outdated = RatingChange.objects.filter(is_outdated=True)
    games = outdated.values_list("rating__game", flat=True).distinct()
    return run_steps(*(partial(_replay_batch, game) for game in games))


@ledger.shared()
def _replay_batch(game: str) -> int:
    rating_counts.lock(game)
    outdated = RatingChange.objects.filter(is_outdated=True, rating__game=game).order_by("id")
    races, replayed = outdated.values_list("event", flat=True), 0
    while replayed < RACES_AT_A_TIME and (race := races.first()):
        if succeeds(f"the ratings of race {race}", partial(replay, race)):
            replayed += 1
        else:
            races = races.exclude(event=race)
    return replayed
