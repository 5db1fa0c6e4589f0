from datetime import datetime, timedelta

from django.utils import timezone

from common.jobs.failures import run_steps
from common.jobs.leases import BATCH
from common.jobs.sweeps import earliest
from events.models import Event
from league.webhooks.models import Delivery, Webhook
from notifications import queues
from notifications.push.occasions import EVENT_NOTICE, queue_due
from notifications.push.outbox import count_due
from notifications.webhooks.outbox import follow_feed, mark_due, remove_old


def _webhook_times() -> list[datetime]:
    return earliest(Delivery.objects.filter(webhook__is_on=True)) + earliest(Webhook.objects.all())


@queues.SEND_WEBHOOKS.implement(also_at=_webhook_times)
def send_webhooks() -> bool:
    has_moved = run_steps(follow_feed)
    if due := mark_due():
        from notifications.webhooks.sending import start_senders

        start_senders(due)
    return has_moved


def _push_times() -> list[datetime]:
    """Retries, and the notice of an event. One that is over a minute old has had its sweep."""
    since = timezone.now() + EVENT_NOTICE - timedelta(minutes=1)
    starts = earliest(Event.objects.filter(is_final=False, opens_at__gt=since), "opens_at")
    retries = earliest(Delivery.objects.filter(webhook=None))
    return retries + [start - EVENT_NOTICE for start in starts]


@queues.SEND_PUSHES.implement(also_at=_push_times)
def send_pushes() -> bool:
    has_more = queue_due()
    if due := count_due():
        from notifications.push.sending import start_senders

        start_senders(due)
    return has_more


@queues.REMOVE_OLD_DELIVERIES.implement()
def remove_old_deliveries() -> int:
    return remove_old(BATCH)
