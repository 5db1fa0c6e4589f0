from django.conf import settings

from common.jobs.leases import work_on_next
from games import queues, schedule
from games.models import Deal, Hint
from games.solving import answer_hint, solve_deal


@queues.FILL_SCHEDULE.implement
def fill_schedule() -> bool:
    return any(schedule.fill_gaps(settings.DAYS_AHEAD))  # stops after one


@queues.SOLVE_DEALS.implement
def solve_deals() -> bool:
    return work_on_next(Deal, solve_deal)


@queues.ANSWER_HINTS.implement
def answer_hints() -> bool:
    return work_on_next(Hint, answer_hint)
