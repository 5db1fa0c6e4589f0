"""Signing and sending deliveries, and trying again."""

from collections.abc import Callable
from contextlib import closing, suppress
from datetime import timedelta
from http import HTTPStatus
from importlib.metadata import version
from threading import Thread
from time import sleep
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import standardwebhooks
from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from common.jobs.leases import work_on_next
from common.json import to_json
from common.language import speaking
from common.urls import public_url
from league.settings import current, league_language
from league.webhooks.models import TEST_TYPE, Delivery, Format, Webhook
from notifications import feed
from notifications.webhooks import telegram
from notifications.webhooks.messages import body_of, without_players
from notifications.webhooks.transport import Reply, post

# After the first try, the second, and so on. The last is repeated.
WAITS = [timedelta(minutes=minutes) for minutes in (0.1, 1, 5, 15, 60, 120, 240)]
RETRIED_FOR = timedelta(days=3)
# Slack takes a message a second, and a Telegram group 20 a minute.
PAUSES = {Format.SLACK: timedelta(seconds=1), Format.TELEGRAM: timedelta(seconds=3)}
LONGEST_SLEEP = timedelta(seconds=5)  # a longer pause is left to a later sweep
# What a chat answers for a webhook or a bot that is deleted or barred.
CHAT_IS_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


def start_senders(count: int) -> None:
    """A thread for each webhook that is due, so that none waits for another's endpoint."""
    start_threads("webhook sender", send_due, count)


def start_threads(name: str, send: Callable[[], None], count: int) -> None:
    def run() -> None:
        with closing(connection), suppress(OperationalError, InterfaceError):  # the sweep logs them
            send()

    for _ in range(count):
        Thread(target=run, name=name, daemon=True).start()


def send_due() -> None:
    while work_on_next(Webhook, _send_next):
        pass


def _send_next(webhook: Webhook) -> None:
    due = webhook.deliveries.filter(due_at__lte=timezone.now()).order_by("due_at", "id")
    this = Webhook.objects.filter(pk=webhook.pk)
    if not webhook.is_on or not (delivery := due.first()):
        this.update(due_at=None)
        return
    with speaking(league_language()):  # for the faults that the admin shows
        reply = _try(webhook, delivery)
    if _says_to_stop(webhook, reply):
        unchanged = {name: getattr(webhook, name) for name in Webhook.DESTINATION}
        this.filter(**unchanged).update(is_on=False, stopped_by=reply.text)
    pause = reply.pause
    if webhook.format in PAUSES and reply.status:
        pause = max(pause, PAUSES[Format(webhook.format)])
    if pause and pause <= LONGEST_SLEEP:
        sleep(pause.total_seconds())  # under the lease, so no other sender goes early
        pause = timedelta()
    webhook.run_again(after=pause)


def _says_to_stop(webhook: Webhook, reply: Reply) -> bool:
    """A site may answer 404 while it is updated. By Standard Webhooks, only 410 is final."""
    if webhook.format == Format.TELEGRAM and telegram.NO_SUCH_CHAT in reply.text:
        return True
    is_chat = webhook.format != Format.JSON
    return reply.status == HTTPStatus.GONE or (is_chat and reply.status in CHAT_IS_GONE)


def _try(webhook: Webhook, delivery: Delivery) -> Reply:
    now = timezone.now()
    this = Delivery.objects.filter(pk=delivery.pk, status=Delivery.Status.PENDING)
    # Booked first, so that a try which ends the worker is repeated, and blocks no other.
    wait = WAITS[min(delivery.tries, len(WAITS) - 1)]
    this.update(due_at=now + wait, tried_at=now, tries=delivery.tries + 1)
    if not (body := _body(webhook, delivery)):
        this.update(status=Delivery.Status.SKIPPED, due_at=None, reply="")
        return Reply("")
    if webhook.format == Format.TELEGRAM:
        reply = telegram.send_message(webhook, body)
    else:
        reply = _post_signed(webhook, delivery, to_json(body))
    if reply.is_success:
        this.update(reply=reply.text, status=Delivery.Status.DELIVERED, due_at=None)
    elif delivery.type == TEST_TYPE or _is_last_try(delivery):
        this.update(reply=reply.text, status=Delivery.Status.FAILED, due_at=None)
    else:
        this.update(reply=reply.text, due_at=timezone.now() + max(wait, reply.pause))
    return reply


def _is_last_try(delivery: Delivery) -> bool:
    """One that has waited for a worker all that time still gets some retries."""
    return delivery.tries >= len(WAITS) and timezone.now() >= delivery.queued_at + RETRIED_FOR


def _body(webhook: Webhook, delivery: Delivery) -> dict[str, Any] | None:
    """As things stand now, and as a reader with no account sees them."""
    if not delivery.entry:
        at = delivery.queued_at
        test = feed.FeedEntryJson(id=0, type=TEST_TYPE, at=at, url=public_url(), data={})
        return body_of(test, webhook.format)
    if not (entries := feed.describe([delivery.entry], None)):
        return None
    is_unnamed = current().is_members_only and not webhook.names_members
    entry = without_players(entries[0]) if is_unnamed else entries[0]
    return body_of(entry, webhook.format)


def _post_signed(webhook: Webhook, delivery: Delivery, body: bytes) -> Reply:
    now, signer = timezone.now(), standardwebhooks.Webhook(webhook.secret)
    headers = {
        "Content-Type": "application/json",
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(delivery.message_id, now, body.decode()),
    }
    address = webhook.address
    if webhook.format == Format.DISCORD:
        headers["User-Agent"] = f"DiscordBot (patience-league, {version('patience-league')})"
        address = _waiting(address)
    return post(address, body, headers)


def _waiting(address: str) -> str:
    """Without `wait`, Discord reports success even for a message that it has not saved."""
    url = urlsplit(address)
    return url._replace(query=urlencode(dict(parse_qsl(url.query), wait="true"))).geturl()
