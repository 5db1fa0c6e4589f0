"""What goes by the clock is in `play.tasks.run_events`."""

from common.jobs.leases import BATCH
from common.jobs.sweeps import earliest, now_if_any
from events import queues
from events.dealing import deal_in_turn
from events.hosting import cancel_forgotten_events
from events.models import Event, RatingChange
from events.races.ratings import replay_outdated
from leaderboards.queues import REPLAY_RATINGS


@queues.DEAL_ROUNDS.implement(also_at=lambda: earliest(Event.objects.all()))
def deal_rounds() -> bool:
    return deal_in_turn()


@queues.CANCEL_FORGOTTEN.implement()
def cancel_forgotten() -> int:
    return cancel_forgotten_events(BATCH)


@REPLAY_RATINGS.implement(only_at=lambda: now_if_any(RatingChange.objects.filter(is_outdated=True)))
def replay_ratings() -> bool:
    return replay_outdated()
