from django.conf import settings

from common.jobs.turns import finish_next, first_due, try_next
from games import queues, schedule
from games.models import Deal, Hint
from games.solving import answer_hint, solve_deal


@queues.FILL_SCHEDULE.implement()
def fill_schedule() -> bool:
    return any(schedule.fill_gaps(settings.DAYS_AHEAD))  # stops after one


@queues.SOLVE_DEALS.implement(also_at=lambda: first_due(Deal))
def solve_deals() -> bool:
    return try_next(Deal, solve_deal, defer_to=queues.SOLVE_HARD_POSITIONS)


@queues.ANSWER_HINTS.implement(only_at=lambda: first_due(Hint))
def answer_hints() -> bool:
    return try_next(Hint, answer_hint, defer_to=queues.SOLVE_HARD_POSITIONS)


@queues.SOLVE_HARD_POSITIONS.implement(only_at=lambda: first_due(Hint, Deal, deferred=True))
def solve_hard_positions() -> bool:
    return any([finish_next(Hint, answer_hint), finish_next(Deal, solve_deal)])
