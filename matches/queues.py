from common.jobs.queues import Task

SETTLE = Task("matches.tasks.settle_matches", queue="verify", sweep_seconds=10)
