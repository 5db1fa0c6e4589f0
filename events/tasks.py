"""What goes by the clock is in `play.tasks.run_events`."""

from common.jobs.leases import BATCH, work_on_next
from events import queues
from events.dealing import deal_next_round
from events.hosting import cancel_forgotten_events
from events.models import Event


@queues.DEAL_ROUNDS.implement
def deal_rounds() -> bool:
    return work_on_next(Event, deal_next_round)


@queues.CANCEL_FORGOTTEN.implement
def cancel_forgotten() -> int:
    return cancel_forgotten_events(BATCH)
