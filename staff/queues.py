from common.jobs.queues import Task

SEARCH_FOR_DEALS = Task("staff.tasks.search_for_deals", queue="deals", sweep_seconds=10)
RAISE_FLAGS = Task("staff.tasks.raise_flags", queue="review", sweep_seconds=60)
