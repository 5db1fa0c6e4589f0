"""Encrypting, signing and sending notifications, and trying again while they are worth it."""

import logging
import threading
from datetime import datetime, timedelta
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import urlsplit

from django.utils import timezone
from py_vapid import Vapid
from pywebpush import WebPusher

from common.jobs.leases import work_on_next
from common.json import to_json
from common.language import speaking
from league.settings import current
from league.webhooks.models import Delivery
from notifications.models import Subscription
from notifications.push.messages import KINDS, Message
from notifications.push.subscriptions import sender
from notifications.webhooks.sending import WAITS, start_threads
from notifications.webhooks.transport import Reply, post

logger = logging.getLogger(__name__)

MAX_SENDERS = 8  # each takes a thread and a database connection
SIGNATURE_LASTS = timedelta(hours=12)  # push services allow a day at most
GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# Apple refuses a contact at a host that cannot be public.
PRIVATE_SUFFIXES = (".local", ".localhost", ".invalid", ".test", ".internal", ".lan", ".example")
NO_CONTACT = "mailto:nobody@example.org"
_THREAD = "push sender"


def start_senders(due: int) -> None:
    running = sum(thread.name == _THREAD for thread in threading.enumerate())
    start_threads(_THREAD, send_due, min(due, MAX_SENDERS - running))


def send_due() -> None:
    while work_on_next(Delivery, _try, webhook=None):
        pass


def _try(delivery: Delivery) -> None:
    now = timezone.now()
    left = (delivery.expires_at or now) - now
    this = Subscription.objects.filter(pk=delivery.subscription_id or 0)
    browser = this.wanting(delivery.kind).select_related("token__player").first()
    message = _message(delivery, browser) if browser else None
    if not (browser and message and left > timedelta()):
        delivery.end(Delivery.Status.SKIPPED)
        return
    reply = _post(browser, _payload(delivery, message, browser.language), left)
    if reply.status in GONE:
        this.filter(endpoint=browser.endpoint).delete()
    elif reply.is_success:
        delivery.end(Delivery.Status.DELIVERED, reply.text)
    elif 0 < reply.status < 500 and reply.status != HTTPStatus.TOO_MANY_REQUESTS:
        logger.warning("A push service answered %s for %s", reply.status, browser)
        delivery.end(Delivery.Status.FAILED, reply.text)
    else:
        due_at = timezone.now() + max(WAITS[delivery.tries], reply.pause)
        Delivery.objects.filter(pk=delivery.pk).update(reply=reply.text, due_at=due_at)


def _message(delivery: Delivery, browser: Subscription) -> Message | None:
    with speaking(browser.language):
        return KINDS[delivery.kind](delivery.about, browser)


def _payload(delivery: Delivery, message: Message, language: str) -> bytes:
    """A browser shows one notification for each `tag`, so a repeat replaces the first."""
    tag = f"{delivery.kind} {message.path}"
    words = {"title": current().name, "body": message.text, "lang": language}
    return to_json({**words, "path": message.path, "tag": tag})


def _post(browser: Subscription, payload: bytes, lasts: timedelta) -> Reply:
    body = WebPusher({"endpoint": browser.endpoint, "keys": browser.keys}).encode(payload)["body"]
    url = urlsplit(browser.endpoint)
    hour = timezone.now().replace(minute=0, second=0, microsecond=0)
    headers = {
        **_signature(sender().private_key, f"{url.scheme}://{url.netloc}", _contact(), hour),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(lasts.total_seconds())),
    }
    return post(browser.endpoint, body, headers, is_push=True)


@lru_cache(maxsize=32)
def _signature(key: str, service: str, contact: str, hour: datetime) -> dict[str, str]:
    """Apple asks for a new one no more than once an hour."""
    vapid = Vapid.from_raw(key.encode())
    vapid.conf["no-strict"] = True  # else it refuses a contact page that has a path
    expiry = int((hour + SIGNATURE_LASTS).timestamp())
    return dict(vapid.sign({"aud": service, "sub": contact, "exp": expiry}))


def _contact() -> str:
    """Whom a push service may ask about our messages."""
    url = urlsplit(current().contact)
    host = (url.hostname or url.path.rpartition("@")[2]).lower()
    is_public = "." in host and not host.endswith(PRIVATE_SUFFIXES) and not host[-1].isdigit()
    return url._replace(query="", fragment="").geturl() if is_public else NO_CONTACT
