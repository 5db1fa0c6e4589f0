"""A Telegram bot that tells a chat each day's news, and signs its users in to the league.

TELEGRAM_TOKEN=... PATIENCE_HOST_SECRET=... .venv/bin/python examples/chat_bot.py URL @our_club

Whoever sends it /play in private gets a link that signs them in, with no form. The feed of a
league for members needs a member's token, in LEAGUE_TOKEN.
"""

import os
import re
import secrets
import sys
import time
from typing import Any

import httpx
from joserfc import jwt
from joserfc.jwk import OctKey

ISSUER = "telegram"  # so that its user 7 is not the host site's user 7


class ChatBot:
    def __init__(self, league: httpx.Client, telegram: httpx.Client, chat: str, secret: str):
        self.league, self.telegram, self.chat, self.secret = league, telegram, chat, secret
        # Store these two, and a restart misses nothing.
        self.feed = "api/v1/feed?cursor=latest&type=day.opened,day.closed"
        self.offset = 0

    def tell_news(self) -> None:
        page = self.league.get(self.feed).raise_for_status().json()
        for entry in page["results"]:
            day = entry["data"]
            if entry["type"] == "day.opened":
                self.say(self.chat, f"New deals! Send me /play in private.\n{entry['url']}")
            elif names := [row["player"]["name"] for row in day["podium"] if row["rank"] == 1]:
                winners = as_text(", ".join(name or "a former player" for name in names))
                self.say(self.chat, f"{winners} won on {day['date']}.\n{entry['url']}")
            self.feed = str(httpx.URL(page["next"]).copy_set_param("cursor", entry["id"]))
        self.feed = page["next"]

    def answer_users(self) -> None:
        """Telegram holds the request open until there is a message, for 20 seconds at most."""
        query = {"offset": self.offset, "timeout": 20}
        updates = self.telegram.post("getUpdates", json=query).raise_for_status().json()["result"]
        for update in updates:
            self.offset, message = update["update_id"] + 1, update.get("message", {})
            if not message.get("text", "").startswith(("/play", "/start")):
                continue
            # In a group, the first to open the link would become this player.
            is_private = message["chat"]["type"] == "private"
            text = self.link_for(message["from"]) if is_private else "Send me /play in private."
            self.say(message["chat"]["id"], text)

    def link_for(self, user: dict[str, Any]) -> str:
        claims = {"iss": ISSUER, "sub": str(user["id"]), "name": user["first_name"]}
        once = {"exp": int(time.time()) + 300, "jti": secrets.token_hex(16)}
        assertion = jwt.encode({"alg": "HS256"}, claims | once, OctKey.import_key(self.secret))
        return f"For five minutes: {self.league.base_url.join('signin')}#assertion={assertion}"

    def say(self, chat: int | str, text: str) -> None:
        message = {"chat_id": chat, "text": text, "link_preview_options": {"is_disabled": True}}
        self.telegram.post("sendMessage", json=message).raise_for_status()


def as_text(name: str) -> str:
    """A zero-width space keeps it from becoming a mention, a command or a link."""
    return re.sub(r"[@#$/.]", "\\g<0>\u200b", name)


if __name__ == "__main__":
    if len(sys.argv) != 3 or not {"TELEGRAM_TOKEN", "PATIENCE_HOST_SECRET"} <= set(os.environ):
        sys.exit(__doc__)
    bot_api = f"https://api.telegram.org/bot{os.environ['TELEGRAM_TOKEN']}/"
    token = os.environ.get("LEAGUE_TOKEN")
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    bot = ChatBot(
        httpx.Client(base_url=f"{sys.argv[1].rstrip('/')}/", headers=headers),
        httpx.Client(base_url=bot_api, timeout=30),
        sys.argv[2],
        os.environ["PATIENCE_HOST_SECRET"],
    )
    while True:
        for step in (bot.tell_news, bot.answer_users):
            try:
                step()
            except httpx.HTTPError as error:  # whose own message may quote the token
                print(f"{step.__name__} failed: {type(error).__name__}", file=sys.stderr)
                time.sleep(5)
