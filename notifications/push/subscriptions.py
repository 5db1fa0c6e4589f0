"""Browsers asking for notifications, and the key that they ask with.

Cryptography is imported where it is needed, so that a league with no notifications never loads it.
"""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from common.problems import Problem
from notifications import feed
from notifications.models import PushSender, Subscription
from players.locks import lock_player
from players.models import Token

MAX_SUBSCRIPTIONS = 10  # for one player
AUTH_BYTES = 16
POINT_BYTES = 65
_ENDPOINT = re.compile(r"(https?)://[A-Za-z0-9.-]+(:[0-9]{1,5})?/[!-~]*")


def sender() -> PushSender:
    """Made when it is first needed. Browsers tie their subscriptions to its key."""
    if found := PushSender.objects.first():
        return found
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    fields = {
        "private_key": urlsafe_base64_encode(key.private_numbers().private_value.to_bytes(32)),
        "public_key": urlsafe_base64_encode(public),
        "cursor": feed.last_id(),
    }
    return PushSender.objects.get_or_create(pk=1, defaults=fields)[0]


@transaction.atomic
def subscribe(browser: Subscription) -> None:
    """In place of what this sign-in had, and of whoever used this browser before."""
    _check_endpoint(browser.endpoint)
    _check_keys(browser.keys)
    token = browser.token
    lock_player(token.player)
    sender()
    if not Subscription.objects.exists():  # nobody has followed the feed meanwhile
        PushSender.objects.update(cursor=feed.last_id())
    others = Subscription.objects.exclude(token=token)
    others.filter(endpoint=browser.endpoint).delete()
    oldest = others.filter(token__player=token.player).order_by("-id")[MAX_SUBSCRIPTIONS - 1 :]
    others.filter(pk__in=oldest.values("pk")).delete()
    if earlier := Subscription.objects.filter(token=token).first():
        browser.pk = earlier.pk  # which keeps the record of what it has been told
    browser.remind_at = next_reminder(browser.hour, browser.time_zone)
    browser.save()


def unsubscribe(token: Token) -> None:
    Subscription.objects.filter(token=token).delete()


def next_reminder(hour: int, time_zone: str) -> datetime:
    """By the wall clock, so that it keeps its hour when the clocks change."""
    zone, now = ZoneInfo(time_zone), timezone.now()
    days = (now.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(3))
    moments = (datetime.combine(day, time(hour), zone).astimezone(UTC) for day in days)
    return next(moment for moment in moments if moment > now)


def _check_endpoint(endpoint: str) -> None:
    """Where it leads is checked as each message is sent, since that can change."""
    found = _ENDPOINT.fullmatch(endpoint)
    if not found or (found[1] == "http" and not settings.PRIVATE_PUSH):
        raise Problem("invalid_request", "endpoint must be a push service's https:// address.")


def _check_keys(keys: dict[str, str]) -> None:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, auth = (urlsafe_base64_decode(keys[name]) for name in ("p256dh", "auth"))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if (len(point), len(auth)) != (POINT_BYTES, AUTH_BYTES):
            raise ValueError
    except ValueError:
        detail = "keys must have p256dh, a P-256 public key, and auth, 16 bytes, in base64url."
        raise Problem("invalid_request", detail) from None
