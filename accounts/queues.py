from common.jobs.queues import Task

CLEAN_UP = Task("accounts.tasks.clean_up", queue="deals", sweep_seconds=3600)
CONTINUE_CHANGES = Task("accounts.tasks.continue_changes", queue="verify", sweep_seconds=10)
