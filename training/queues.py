from common.jobs.queues import Task

FILL_STOCKS = Task("training.tasks.fill_stocks", queue="deals", sweep_seconds=10)
