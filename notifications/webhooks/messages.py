"""The body that a feed entry gets in each format."""

import html
import re
from typing import Any

from common.language import speaking
from league.settings import league_language
from league.webhooks.models import Format
from notifications.feed import FeedEntryJson
from notifications.webhooks.posts import Link, link_of, text_of

_SUPPRESS_EMBEDS = 4  # one of Discord's message flags
_BREAK = "\u200b"  # a zero-width space, which ends a mention or a link


def body_of(entry: FeedEntryJson, format: str) -> dict[str, Any] | None:
    """None if there is nothing to tell a chat."""
    if format == Format.JSON:
        return {**entry, "timestamp": entry["at"]}  # as Standard Webhooks names it
    with speaking(league_language()):
        text, link = text_of(entry), link_of(entry)
    if not text:
        return None
    # For all, since other chats take these formats but ignore their options.
    text = text.replace("@", f"@{_BREAK}")
    if format == Format.TELEGRAM:
        return _for_telegram(text, link)
    return _for_slack(text, link) if format == Format.SLACK else _for_discord(text, link)


def without_players(entry: FeedEntryJson) -> FeedEntryJson:
    data = entry["data"].copy()
    if "player" in data:
        data["player"] = None
    if "winner" in data:
        data["winner"] = None
    for rows in data.keys() & {"podium", "results", "sides"}:
        data[rows] = [row | {"player": None} for row in data[rows]]
    return {**entry, "data": data}


def _for_slack(text: str, link: Link | None) -> dict[str, Any]:
    """The blocks are what is shown. `text` is for notifications."""
    text = _within(3000, html.escape(text, quote=False))
    parts: list[dict[str, Any]] = [{"type": "plain_text", "text": text, "emoji": False}]
    if link:
        parts.append({"type": "mrkdwn", "text": f"<{link.url}|{link.label}>"})
        text += f"\n{link.label}: {link.url}"
    blocks = [{"type": "section", "text": part} for part in parts]
    options = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}
    return {"text": text, "blocks": blocks, **options}


def _for_discord(text: str, link: Link | None) -> dict[str, Any]:
    """Discord has no plain text, but shows any punctuation that follows a backslash as it is."""
    content = _within(2000, re.sub(r"[\\*_~`|<>\[\]#@:/-]|\.(?=\S)", r"\\\g<0>", text), link)
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def _for_telegram(text: str, link: Link | None) -> dict[str, Any]:
    """With no `parse_mode` there is no markup, but it still finds tags, commands and links."""
    text = re.sub(r"[#$/.](?=\S)", rf"\g<0>{_BREAK}", text)
    return {"text": _within(4096, text, link), "link_preview_options": {"is_disabled": True}}


def _within(limit: int, text: str, link: Link | None = None) -> str:
    """Whole lines make way, and the link stays. A chat may count an emoji as two characters."""
    lines, ending = text.split("\n"), f"\n{link.label}: {link.url}" if link else ""
    while len(f"{text}{ending}".encode("utf-16-le")) > 2 * limit and lines:
        lines.pop()
        text = "\n".join([*lines, "…"])
    return text + ending
