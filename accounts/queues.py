from common.jobs.queues import Task

# A released task keeps its name wherever its code lives.
CLEAN_UP = Task("leaderboards.tasks.clean_up", queue="deals", sweep_seconds=3600)
CONTINUE_CHANGES = Task("accounts.tasks.continue_changes", queue="verify", sweep_seconds=10)
