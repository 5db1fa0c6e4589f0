from common.jobs.queues import Task

BACK_UP = Task("backup.tasks.back_up", queue="deals", sweep_seconds=60)
