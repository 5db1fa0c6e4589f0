"""What an administrator does with webhooks."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from common.language import translate as _
from common.problems import Conflict
from league.webhooks.models import Delivery, Webhook
from notifications import feed
from notifications.queues import SEND_WEBHOOKS

MAX_WEBHOOKS = 20  # each may take a thread and a database connection


def add_webhook(**fields: Any) -> Webhook:
    """It sends what happens from now on."""
    if Webhook.objects.count() >= MAX_WEBHOOKS:
        detail = _("A league may have {most} webhooks at most.", most=MAX_WEBHOOKS)
        raise Conflict("too_many_webhooks", detail)
    webhook = Webhook(**fields, cursor=feed.last_id(), due_at=None)
    webhook.full_clean()
    webhook.save()
    return webhook


@transaction.atomic
def change_webhook(webhook: Webhook, **fields: Any) -> None:
    """What happened while it was off is never sent. A new address is tried at once."""
    if fields.get("is_on") and not webhook.is_on:
        fields.update(cursor=feed.last_id(), stopped_by="")
    if any(fields[name] != getattr(webhook, name) for name in fields.keys() & Webhook.DESTINATION):
        fields["due_at"] = None
        webhook.deliveries.filter(due_at__gt=timezone.now()).update(due_at=timezone.now())
    for name, value in fields.items():
        setattr(webhook, name, value)
    webhook.full_clean()
    webhook.save(update_fields=fields)


def send_test(webhook: Webhook) -> Delivery:
    _require_on(webhook)
    delivery = webhook.deliveries.create()
    SEND_WEBHOOKS.enqueue()
    return delivery


def send_again(delivery: Delivery) -> None:
    """Under the same id, and with all its retries ahead of it."""
    _require_on(Webhook.objects.get(deliveries=delivery))
    now = timezone.now()
    Delivery.objects.filter(pk=delivery.pk).update(
        status=Delivery.Status.PENDING, queued_at=now, due_at=now, tries=0
    )
    SEND_WEBHOOKS.enqueue()


def _require_on(webhook: Webhook) -> None:
    if not webhook.is_on:
        raise Conflict("webhook_off", _("This webhook is off. Switch it on first."))
