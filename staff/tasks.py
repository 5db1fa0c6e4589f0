"""Each task does one piece of work, then rings for itself, so that queues take turns."""

from celery import shared_task

from common.doorbell import Bell
from common.jobs import work_on_next
from staff.curation import days, plans, pool, rulesets, search
from staff.models import Plan, Reroll, Search
from staff.moderation import screening


@shared_task
def search_for_deals() -> None:
    """And the rest of curation that has to wait for the solver."""
    pool.place_approved()
    rulesets.clear_paused()
    worked = [
        work_on_next(Plan, plans.apply_when_solved),
        work_on_next(Reroll, days.reroll),
        work_on_next(Search, search.search_a_while),
    ]
    if any(worked):
        Bell.SEARCH.ring()


@shared_task
def raise_flags() -> None:
    if screening.screen_batch() or screening.forget_old_lines():
        Bell.FLAG.ring()
