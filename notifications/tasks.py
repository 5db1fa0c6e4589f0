from common.jobs.failures import run_steps
from common.jobs.leases import BATCH
from notifications import queues
from notifications.push.occasions import queue_due
from notifications.push.outbox import count_due
from notifications.webhooks.outbox import follow_feed, mark_due, remove_old


@queues.SEND_WEBHOOKS.implement
def send_webhooks() -> bool:
    has_moved = run_steps(follow_feed)
    if due := mark_due():
        from notifications.webhooks.sending import start_senders

        start_senders(due)
    return has_moved


@queues.SEND_PUSHES.implement
def send_pushes() -> bool:
    has_more = queue_due()
    if due := count_due():
        from notifications.push.sending import start_senders

        start_senders(due)
    return has_more


@queues.REMOVE_OLD_DELIVERIES.implement
def remove_old_deliveries() -> int:
    return remove_old(BATCH)
