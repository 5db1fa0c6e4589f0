from datetime import datetime

from common.jobs.failures import run_steps
from common.jobs.leases import work_on_next
from common.jobs.sweeps import earliest
from staff import queues
from staff.curation import days, plans, pool, rulesets, search
from staff.models import Plan, Reroll, Search
from staff.moderation import screening


def _curation_times() -> list[datetime]:
    return [moment for kind in (Plan, Reroll, Search) for moment in earliest(kind.objects.all())]


@queues.SEARCH_FOR_DEALS.implement(also_at=_curation_times)
def search_for_deals() -> bool:
    """All of curation's background work: placing deals, plans, re-rolls and searches."""
    run_steps(pool.place_approved, rulesets.clear_paused)
    worked = [
        work_on_next(Plan, plans.apply_when_solved),
        work_on_next(Reroll, days.reroll),
        work_on_next(Search, search.search_a_while),
    ]
    return any(worked)


@queues.RAISE_FLAGS.implement()
def raise_flags() -> bool:
    return run_steps(screening.screen_batch, screening.forget_old_lines)
