"""A person at a browser, and the few things that the tests have them do."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.servers import wait_for

PATIENCE_MS = 90_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALLEST = {**PHONE, "viewport": {"width": 320, "height": 568}}
# The client asks again, for as long as the solver is behind with its deals and puzzles.
WAITING_FOR_STOCK = re.compile(r"409 .*/api/v1/(attempts|puzzles/next|puzzles/daily/\d)$")


class Visitor:
    def __init__(self, browser, service, player=None, **options):
        self.service = service
        self.base = urlsplit(service.url).path
        if player:
            stored = [{"name": self.key("player"), "value": json.dumps(player.player)}]
            origins = [{"origin": service.url.removesuffix(self.base), "localStorage": stored}]
            options["storage_state"] = {"cookies": [], "origins": origins}
        defaults = {"locale": "en-GB", "reduced_motion": "reduce", **DESKTOP}
        defaults["service_workers"] = "block"  # it would download the client, and hide requests
        self.context = browser.new_context(base_url=service.url, **defaults | options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.errors, self.excused = [], ["WebSocket connection to"]  # pages then poll
        self.context.on("console", self._note)
        self.context.on("weberror", lambda failure: self.errors.append(str(failure.error)))
        self.page = self.context.new_page()

    def _note(self, message):
        text = f"{message.text} {message.location['url']}"
        if message.type == "error" and not WAITING_FOR_STOCK.search(text):
            self.errors.append(text)

    def excuse(self, *fragments):
        """Chromium logs every refused or failed request, even one that a test brings about."""
        self.excused += fragments

    def leave(self):
        """Close the browser, and give the errors that nothing excuses."""
        found = [text for text in self.errors if not any(part in text for part in self.excused)]
        for each in (*self.context.pages, self.context):
            each.unroute_all(behavior="ignoreErrors")  # or one under way would fail the next test
        self.context.close()
        return found

    def key(self, name):
        """In this league's part of `localStorage`."""
        return f"patience{self.base}:{name}" if self.base else f"patience.{name}"

    @property
    def api(self):
        """The API, as the player that this browser holds."""
        stored = self.page.evaluate("key => localStorage.getItem(key)", self.key("player"))
        return Api(self.service.http, json.loads(stored or "null"))

    def open(self, address):
        self.page.goto(self.base + address if address.startswith("/") else address)
        self.wait_for_page()

    def wait_for_page(self):
        expect(self.page.locator("main:not([aria-busy]) h1")).to_be_visible()

    def wait_for_worker(self):
        """For a visitor who arrived with `service_workers="allow"`."""
        wait_for(lambda: self.page.evaluate("!!navigator.serviceWorker.controller"), seconds=90)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()
        self.wait_for_page()

    def confirm(self, name):
        self.press(name)
        self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def submit(self, action, fields):
        form = self.page.locator("form", has=self.page.get_by_role("button", name=action))
        for label, value in fields.items():
            form.get_by_label(label).fill(value)
        form.get_by_role("button", name=action).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_text(name, exact=True).click()
        return started.value.path().read_text(encoding="utf-8-sig")

    # At the table

    def game(self):
        """The game on this page, as the server has it."""
        expect(self.page).to_have_url(re.compile("/game/(?!00000000-)"))  # not a draft
        return self.api.get(f"/attempts/{urlsplit(self.page.url).path.rpartition('/game/')[2]}")

    def card(self, name):
        return self.page.locator(f'.card[data-card="{name}"]')

    def play(self, move, by="click"):
        """Make a move, once any card that is being dealt has turned."""
        expect(self.page.locator(".play.dealing")).to_have_count(0)
        self.tap(move, by)

    def tap(self, move, by="click"):
        for name in cards_to_tap(move):
            getattr(self.card(name), by)()

    def hide(self):
        """As when the player looks away, which sends the steps that are waiting for a batch."""
        self.page.evaluate("dispatchEvent(new Event('pagehide'))")

    def wait_for_version(self, version):
        expect(self.page.locator(".play")).to_be_visible()
        self.hide()
        expect(self.page.locator(".play")).to_have_attribute("data-version", str(version))

    def sees_score(self, score):
        expect(self.page.locator(".score dd")).to_have_text(str(score))

    def sees_message(self, text):
        message = self.page.locator(".message")
        expect(message).to_contain_text(text)
        expect(message).to_be_visible()


def cards_to_tap(move):
    return ["stock"] if move == "deal" else move.split("-")
