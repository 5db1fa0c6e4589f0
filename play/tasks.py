from datetime import datetime

from common.jobs.failures import run_steps
from common.jobs.leases import BATCH, work_on_next
from common.jobs.sweeps import earliest
from events.closing import announce_opened_events, finalise_closed_events, rounds_of, under_way
from events.hosting import repeat_weekly_events
from events.models import Event, HouseGame, QueuePlace
from events.races.matching import match_waiting_players
from events.races.racing import end_finished_races
from games.models import Attempt
from matches.duels.models import Duel
from play import queues
from play.duels import settle_duel
from play.finishing import finish_overdue_games
from play.house import make_house_moves


@queues.CLOSE_GAMES.implement()
def close_games() -> int:
    return finish_overdue_games(BATCH)


@queues.SETTLE_DUELS.implement(only_at=lambda: earliest(Duel.objects.all()))
def settle_duels() -> bool:
    return work_on_next(Duel, settle_duel)


def _event_times() -> list[datetime]:
    events = Event.objects.filter(is_final=False, is_ready=True)
    games = Attempt.objects.filter(challenge__in=rounds_of(events), ranked=True, finished=False)
    return [
        *earliest(QueuePlace.objects.filter(event=None), "joined_at"),
        *earliest(events.filter(is_announced=False), "opens_at"),
        *earliest(HouseGame.objects.filter(entrant__event__in=events)),
        *earliest(games, "deadline"),
        *earliest(events, "closes_at"),
    ]


@queues.RUN_EVENTS.implement(also_at=_event_times)
def run_events() -> bool:
    """Move every event and race on with the clock.

    It is not in `events/`, because house players' moves and the buzzer need this package.
    """
    run_steps(match_waiting_players)
    return under_way().exists() and run_steps(
        announce_opened_events,
        make_house_moves,
        lambda: finish_overdue_games(BATCH, among=rounds_of(under_way())) == BATCH,
        end_finished_races,
        repeat_weekly_events,
        finalise_closed_events,
    )
