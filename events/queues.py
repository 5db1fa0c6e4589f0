from common.jobs.queues import Task

# A lobby is waiting for these, so they share their queue with nothing.
DEAL_ROUNDS = Task("events.tasks.deal_rounds", queue="events", sweep_seconds=10)
CANCEL_FORGOTTEN = Task("events.tasks.cancel_forgotten", queue="deals", sweep_seconds=3600)
