"""Quick races: whoever is waiting for the same ruleset, nearest rating first."""

import math
from collections import defaultdict
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.utils import timezone

from cardrules.registry import RULESETS
from common.db.locks import Lock, locked
from common.jobs.failures import succeeds
from common.notices import notify
from events.entrants import MAX_RACERS
from events.hosting import count_rounds
from events.models import QueuePlace, Status
from events.races.house import house_players
from events.races.racing import create_race, still_racing
from events.races.ratings import current_ratings
from leaderboards.ranking import ledger
from players.models import Player

GATHER_FOR = timedelta(seconds=2)  # so that a class which asks together races together
WAIT_FOR_PEOPLE = timedelta(seconds=10)
# After so long the league was down, and the player is no longer watching.
FORGET_AFTER = timedelta(minutes=1)


def join_queue(player: Player, address: str, ruleset: str) -> None:
    """It does nothing if they are waiting already, or have a quick race still to play."""
    with locked(Lock.RACE_QUEUE):
        waiting = QueuePlace.objects.filter(player=player, ruleset=ruleset, event=None)
        if not (matched_race(player) or waiting.exists()):
            count_rounds(player, address, 1)
            QueuePlace(player=player, ruleset=ruleset).save()
            notify(f"players/{player.pk}/queue")


def leave_queue(player: Player) -> None:
    """Once they are matched it is too late, and they have to leave the race."""
    with locked(Lock.RACE_QUEUE):
        QueuePlace.objects.filter(player=player, event=None).delete()
        notify(f"players/{player.pk}/queue")


def is_waiting(player: Player) -> bool:
    return QueuePlace.objects.filter(player=player, event=None).exists()


def matched_race(player: Player) -> UUID | None:
    place = QueuePlace.objects.select_related("event").filter(player=player).first()
    race = place and place.event
    if not race or race.status in (Status.CLOSED, Status.CANCELLED):
        return None
    return race.pk if still_racing().filter(event=race, player=player).exists() else None


def match_waiting_players() -> None:
    now = timezone.now()
    waiting = QueuePlace.objects.filter(event=None)
    if not waiting.filter(joined_at__lte=now - GATHER_FOR).exists():
        return
    with ledger.shared(), locked(Lock.RACE_QUEUE):  # so no racer's account changes
        waiting.filter(joined_at__lt=now - FORGET_AFTER).delete()
        # Bots meet only bots, and a hidden player only house players.
        pools = defaultdict(list)
        for place in waiting.select_related("player").order_by("joined_at"):
            apart = None if place.player.is_listed else place.player_id
            pools[place.ruleset, place.player.is_bot, apart].append(place)
        for (ruleset, *_), places in pools.items():
            succeeds(f"the queue for {ruleset}", partial(_match, places, ruleset))


def _match(places: list[QueuePlace], ruleset: str) -> None:
    players, waited = [place.player for place in places], timezone.now() - places[0].joined_at
    if len(players) > 1 and waited >= GATHER_FOR:
        for rivals in _by_rating(players, RULESETS[ruleset].game):
            _start(rivals, ruleset, is_rated=not rivals[0].is_bot)
    elif waited >= WAIT_FOR_PEOPLE:
        _start([*players, *house_players()], ruleset, is_rated=False)


def _by_rating(players: list[Player], game: str) -> list[list[Player]]:
    """Neighbours in rating, in as few races as will hold them, of even size."""
    ratings = current_ratings(players, game)
    ordered = sorted(players, key=lambda player: ratings[player.pk].mu)
    races, count = math.ceil(len(players) / MAX_RACERS), len(players)
    return [ordered[n * count // races : (n + 1) * count // races] for n in range(races)]


def _start(players: list[Player], ruleset: str, *, is_rated: bool) -> None:
    race = create_race(players, ruleset, is_rated=is_rated, is_locked=True, starts_when_ready=True)
    QueuePlace.objects.filter(player__in=players).update(event=race)
    notify(*(f"players/{player.pk}/queue" for player in players))
