from common.jobs.queues import Task

DEAL_ROUNDS = Task("events.tasks.deal_rounds", queue="deals", sweep_seconds=10)
CANCEL_FORGOTTEN = Task("events.tasks.cancel_forgotten", queue="deals", sweep_seconds=3600)
