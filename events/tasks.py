"""What goes by the clock is in `play.tasks.run_events`."""

from common.jobs.leases import BATCH
from events import queues
from events.dealing import deal_in_turn
from events.hosting import cancel_forgotten_events
from events.races.ratings import replay_outdated
from leaderboards.queues import REPLAY_RATINGS


@queues.DEAL_ROUNDS.implement
def deal_rounds() -> bool:
    return deal_in_turn()


@queues.CANCEL_FORGOTTEN.implement
def cancel_forgotten() -> int:
    return cancel_forgotten_events(BATCH)


@REPLAY_RATINGS.implement
def replay_ratings() -> bool:
    return replay_outdated()
