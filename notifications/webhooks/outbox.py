"""Making deliveries from the feed, and removing old ones. Ranking does no work for either."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from common.jobs.failures import for_batch, run_steps
from common.jobs.leases import BATCH
from league.models import FeedEntry
from league.webhooks.models import Delivery, Webhook
from notifications import feed

KEPT_FOR = timedelta(days=14)


def follow_feed() -> bool:
    """A batch for each webhook. False if all were at the end."""
    return run_steps(*(partial(_follow, each) for each in Webhook.objects.filter(is_on=True)))


def _follow(webhook: Webhook) -> int:
    entries = list(FeedEntry.objects.filter(pk__gt=webhook.cursor).order_by("id")[:BATCH])
    if not entries:
        return 0
    public: list[feed.FeedEntryJson] = []
    wanted = [each for each in entries if each.type in webhook.types]
    for_batch("the feed's entries", wanted, lambda some: public.extend(feed.describe(some, None)))
    with transaction.atomic():
        unmoved = Webhook.objects.filter(pk=webhook.pk, cursor=webhook.cursor)
        if unmoved.update(cursor=entries[-1].pk):  # else another worker has done these
            Delivery.objects.bulk_create(
                Delivery(webhook=webhook, entry_id=each["id"]) for each in public
            )
    return len(entries)


def mark_due() -> int:
    """Make due each webhook that has something to send, and say how many are due."""
    now = timezone.now()
    waiting = Delivery.objects.filter(webhook=OuterRef("pk"), due_at__lte=now)
    idle = Webhook.objects.filter(Exists(waiting), is_on=True, due_at=None)
    if idle.exists():  # on SQLite, even an update of no rows waits for the one writer
        idle.update(due_at=now, tries=0)
    return Webhook.objects.filter(due_at__lte=now).count()


def remove_old(limit: int) -> int:
    """A pending one stays until it has had a try, however long the worker was away."""
    old = Delivery.objects.filter(queued_at__lt=timezone.now() - KEPT_FOR)
    old = old.exclude(status=Delivery.Status.PENDING, tries=0, webhook__is_on=True)
    ids = list(old.values_list("pk", flat=True)[:limit])
    return Delivery.objects.filter(pk__in=ids).delete()[0]
