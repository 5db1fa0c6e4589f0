"""Queueing notifications, as deliveries in the webhooks' outbox."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef
from django.utils import timezone

from league.webhooks.models import Delivery
from notifications.models import Subscription, SubscriptionQuerySet


def notify(kind: str, about: str, players: Iterable[int], until: datetime) -> None:
    """Tell these players' browsers that want this kind, each once however often it is called.

    `about` is the ids that the kind's function in `KINDS` needs. After `until` it is not worth
    sending.
    """
    queue(kind, about, Subscription.objects.filter(token__player__in=players), until)


def queue(kind: str, about: str, browsers: SubscriptionQuerySet, until: datetime) -> None:
    told = Delivery.objects.filter(subscription=OuterRef("pk"), kind=kind, about=about)
    untold = browsers.wanting(kind).filter(~Exists(told)).values_list("pk", flat=True)
    new = [Delivery(subscription_id=pk, kind=kind, about=about, expires_at=until) for pk in untold]
    Delivery.objects.bulk_create(new, ignore_conflicts=True)


def count_due() -> int:
    return Delivery.objects.filter(webhook=None, due_at__lte=timezone.now()).count()
