from common.jobs.queues import Task

# People are waiting for these, as for a hint, and the deals queue gets only spare time.
DEAL_ROUNDS = Task("events.tasks.deal_rounds", queue="hints", sweep_seconds=10)
CANCEL_FORGOTTEN = Task("events.tasks.cancel_forgotten", queue="deals", sweep_seconds=3600)
