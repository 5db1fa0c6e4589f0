"""Each task does one piece of work, then rings for itself, so that queues take turns."""

from celery import shared_task
from django.conf import settings

from common.doorbell import Bell
from common.jobs import work_on_next
from games import schedule
from games.models import Deal, Hint
from games.solving import answer_hint, solve_deal


@shared_task
def fill_schedule() -> None:
    schedule.follow_the_clock()
    if gaps := schedule.gaps(settings.DAYS_AHEAD):
        schedule.fill_gap(*gaps[0])
        Bell.SCHEDULE.ring()


@shared_task
def solve_deals() -> None:
    if work_on_next(Deal, solve_deal):
        Bell.SOLVE.ring()


@shared_task
def answer_hints() -> None:
    if work_on_next(Hint, answer_hint):
        Bell.HINT.ring()
