"""What sets a race apart from other events: how it is made, how it ends, and the rematch."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from common.jobs.failures import for_each
from common.problems import Conflict, Forbidden
from events.entrants import join_event
from events.hosting import count_hosting, create_event, end_event
from events.models import Entrant, Event, HouseGame, Kind, Status, TieBreak
from events.races.house import strength_of
from games.models import Attempt
from leaderboards.ranking import ledger
from leaderboards.ranking.events import add_entrant
from leaderboards.ranking.locks import locked_event
from players.locks import lock_player
from players.models import Player

MINUTES = 5


@transaction.atomic
def create_race(
    players: list[Player], ruleset: str, minutes: int = MINUTES, **settings: Any
) -> Event:
    settings.setdefault("allows_bots", True)
    race = create_event(
        "Race",
        kind=Kind.RACE,
        rulesets=(ruleset,),
        minutes=minutes,
        tie_break=TieBreak.TIME,
        **settings,
    )
    with locked_event(race.pk) as race:
        for player in players:
            entrant = add_entrant(race, player.pk)
            if player.is_house:
                HouseGame.objects.create(entrant=entrant, strength=strength_of(player))
    return race


@transaction.atomic
def host_race(host: Player, address: str, ruleset: str, **settings: Any) -> Event:
    lock_player(host)
    count_hosting(host, address, 1)
    return create_race([host], ruleset, host=host, **settings)


def rematch(player: Player, address: str, race: Event) -> Event:
    """The first to ask makes it, and each other person joins by asking too. It is unrated."""
    with ledger.shared(), locked_event(race.pk) as race:  # so no racer's account changes
        entered = race.entrants.filter(player=player, is_removed=False, player__is_banned=False)
        if not (race.is_race and entered.exists()):
            raise Forbidden("not_entered", "Only those who were in a race can ask for a rematch.")
        if race.status != Status.CLOSED:
            raise Conflict("race_not_over", "A rematch has to wait for the end of the race.")
        if race.rematch is None or race.rematch.is_cancelled:
            count_hosting(player, address, 1)
            house = list(Player.objects.filter(entrants__event=race, is_house=True).order_by("pk"))
            race.rematch = create_race(
                [player, *house],
                race.rulesets[0],
                race.minutes,
                host=player,
                difficulty=race.difficulty,
                allows_bots=race.allows_bots,
                starts_when_ready=bool(house),
            )
            race.save(update_fields=["rematch"])
        again = race.rematch
    join_event(player, again)
    return again


def may_watch(race: Event, viewer: Player | None) -> bool:
    """Whoever has a race's code, and was let in before it opened or would have been."""
    if not (race.is_race and race.has_opened) or race.is_cancelled:
        return False
    entrant = race.entrants.filter(player=viewer).first() if viewer else None
    return not (entrant.is_removed if entrant else race.is_locked)


def people_have_finished(race: Event) -> bool:
    return not still_racing().filter(event=race, player__is_house=False).exists()


def end_finished_races() -> None:
    now = timezone.now()
    races = Event.objects.filter(
        kind=Kind.RACE, is_final=False, opens_at__lte=now, closes_at__gt=now
    )
    for_each(races.exclude(Exists(still_racing().filter(event=OuterRef("pk")))), end_event)


def still_racing() -> QuerySet[Entrant]:
    finished = Attempt.objects.filter(
        player=OuterRef("player"), challenge__event_id=OuterRef("event"), ranked=True, finished=True
    )
    return Entrant.objects.filter(~Exists(finished), has_left=False, is_removed=False)
