"""Telegram's `sendMessage`, whose address holds the token and whose refusals are JSON."""

import json
from contextlib import suppress
from typing import Any

from common.json import to_json
from league.webhooks.models import Webhook
from notifications.webhooks.transport import Reply, pause_of, post, summary

NO_SUCH_CHAT = "chat not found"  # which comes with a 400, like any other fault in a request


def send_message(webhook: Webhook, message: dict[str, Any]) -> Reply:
    """A group that becomes a supergroup gets a new id, and the webhook follows it."""
    reply, new_chat = _post(webhook, webhook.chat, message)
    if new_chat:
        Webhook.objects.filter(pk=webhook.pk, chat=webhook.chat).update(chat=new_chat)
        webhook.chat = new_chat
        reply, _ = _post(webhook, new_chat, message)
    return reply


def _post(webhook: Webhook, where: str, message: dict[str, Any]) -> tuple[Reply, str | None]:
    chat, _, topic = where.partition("/")
    body = {**message, "chat_id": chat} | ({"message_thread_id": int(topic)} if topic else {})
    address = f"{webhook.address.rstrip('/')}/bot{webhook.bot_token}/sendMessage"
    reply = post(address, to_json(body), {"Content-Type": "application/json"})
    if not reply.body:
        return reply, None
    with suppress(ValueError, TypeError, LookupError, AttributeError, OverflowError):
        refusal = json.loads(reply.body)
        words = refusal["description"].replace(webhook.bot_token.partition(":")[2], "…")
        advice = refusal.get("parameters", {})
        pause = max(reply.pause, pause_of(advice.get("retry_after", 0)))
        new_chat = int(advice.get("migrate_to_chat_id", 0))
        reply = Reply(summary(reply.status, words), reply.status, pause)
        return reply, str(new_chat) if new_chat else None
    # It is a proxy's own page, which may quote the address.
    return reply._replace(text=summary(reply.status)), None
