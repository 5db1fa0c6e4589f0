from common.jobs.queues import Task

SEND_WEBHOOKS = Task("league.tasks.send_webhooks", queue="webhooks", sweep_seconds=5)
REMOVE_OLD_DELIVERIES = Task(
    "league.tasks.remove_old_deliveries", queue="webhooks", sweep_seconds=3600
)
