from common.jobs.queues import Task

SEND_WEBHOOKS = Task("notifications.tasks.send_webhooks", queue="webhooks", sweep_seconds=5)
SEND_PUSHES = Task("notifications.tasks.send_pushes", queue="webhooks", sweep_seconds=5)
REMOVE_OLD_DELIVERIES = Task(
    "notifications.tasks.remove_old_deliveries", queue="webhooks", sweep_seconds=3600
)
