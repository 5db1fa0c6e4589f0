from common.jobs.failures import run_steps
from common.jobs.leases import BATCH, work_on_next
from events.closing import announce_opened_events, finalise_closed_events, rounds_of, under_way
from events.hosting import repeat_weekly_events
from events.races.matching import match_waiting_players
from events.races.racing import end_finished_races
from matches.duels.models import Duel
from play import queues
from play.duels import settle_duel
from play.finishing import finish_overdue_games
from play.house import make_house_moves


@queues.CLOSE_GAMES.implement
def close_games() -> int:
    return finish_overdue_games(BATCH)


@queues.SETTLE_DUELS.implement
def settle_duels() -> bool:
    return work_on_next(Duel, settle_duel)


@queues.RUN_EVENTS.implement
def run_events() -> bool:
    """Move every event and race on with the clock. It runs each second.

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
