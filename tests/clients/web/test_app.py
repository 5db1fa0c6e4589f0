"""Notifications and installing. The browser's own part in each is a stand-in."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.support import finish_today, host_event, rewrite_replies
from tests.clients.web.visitor import PHONE
from tests.support.push import PushService
from tests.support.servers import wait_for

# A browser that has a push service, and a user who allows notifications when asked.
PUSHABLE = """
Object.defineProperty(Notification, "permission", { get: () => localStorage.asked ?? "default" });
Notification.requestPermission = async () => (localStorage.asked = "granted");
const own = %s;
const unsubscribe = async () => delete localStorage.pushKey;
const subscription = { ...own, toJSON: () => own, unsubscribe };
PushManager.prototype.getSubscription = async () => (localStorage.pushKey ? subscription : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.pushKey = applicationServerKey;
  return subscription;
};
"""
PUSH = """(data) => new Promise((resolve) => {
  registration.showNotification = async (title, options) => resolve({ title, ...options });
  dispatchEvent(new PushEvent("push", { data }));
})"""
WORKER = {"service_workers": "allow", "timezone_id": "Asia/Tokyo"}
OFFER = """() => dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
  prompt: async () => (window.wasPrompted = true) }))"""
OFFER_AT_ONCE = """
const listen = addEventListener;
addEventListener = (type, ...rest) => {
  listen(type, ...rest);
  if (type === "beforeinstallprompt") dispatchEvent(new Event(type));
};
"""
EVENT = "An event of mine is about to start"


@pytest.fixture
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture
def subscriber(arrive, anonymous, push_service, request):
    visitor = arrive(anonymous.register(f"bell {request.node.name[-20:]}"), **PHONE, **WORKER)
    visitor.context.add_init_script(PUSHABLE % json.dumps(push_service.subscription))
    visitor.open("/account")
    assert visitor.page.evaluate("Notification.permission") == "default"
    visitor.page.get_by_label(EVENT).check()
    wait_for(lambda: visitor.page.evaluate("key => localStorage[key]", visitor.key("push")))
    return visitor


def test_a_notification_goes_from_the_switch_to_the_screen(subscriber, push_service):
    page, player = subscriber.page, subscriber.api
    page.get_by_label("Remind me").check()
    page.get_by_label("Time of the reminder").select_option("7")
    page.locator("#open-settings").click()
    page.locator("#language-ru").click()
    wanted = {
        "kinds": ["reminder", "event"],
        "hour": 7,
        "time_zone": "Asia/Tokyo",
        "language": "ru",
    }
    wait_for(lambda: wanted.items() <= player.get("/me/push")["subscription"].items())

    event = host_event(player, player)
    player.post(f"/events/{event['id']}/start")
    push_service.league_key = page.evaluate("localStorage.pushKey")
    wait_for(lambda: push_service.received, seconds=90)
    [message] = push_service.take()
    shown = subscriber.context.service_workers[0].evaluate(PUSH, json.dumps(message))
    assert (shown["title"], shown["data"]) == (
        "Patience League",
        f"{subscriber.base}/events/{event['id']}",
    )
    assert shown["body"].startswith("Турнир «Club night»")


def test_signing_out_ends_them_even_with_no_network(subscriber):
    subscriber.excuse("ERR_INTERNET_DISCONNECTED", "ERR_FAILED")
    subscriber.context.set_offline(True)
    subscriber.press("Sign out")
    wait_for(lambda: subscriber.page.evaluate("!localStorage.pushKey"))


def test_a_shared_computer_has_none(subscriber):
    player = subscriber.api
    subscriber.page.get_by_label("This is a shared computer").check()
    wait_for(lambda: subscriber.page.evaluate("!localStorage.pushKey"))
    wait_for(lambda: player.get("/me/push")["subscription"] is None)
    subscriber.open("/account")
    subscriber.sees("They are off on a shared computer.")


def test_the_browser_may_offer_installing_before_a_page_is_drawn(arrive, anonymous):
    visitor = arrive(anonymous.guest())
    visitor.context.add_init_script(OFFER_AT_ONCE)
    visitor.open("/")
    assert visitor.errors == []


def test_installing_is_offered_after_the_second_day_and_only_once(arrive, anonymous, league):
    player = anonymous.guest()
    finish_today(player, league)
    visitor = arrive(player, **PHONE)
    offer = visitor.page.get_by_role("heading", name="Install the app")

    def is_offered():
        with visitor.page.expect_response("**/api/v1/today"):
            visitor.open("/")
        with visitor.page.expect_response("**/api/v1/today"):
            visitor.page.evaluate(OFFER)
        return offer.is_visible()

    assert not is_offered()
    rewrite_replies(
        visitor,
        "/today",
        lambda today: today["results"].append(today["results"][0] | {"date": league.yesterday}),
    )
    is_offered()
    expect(offer).to_be_visible()
    visitor.press("Install")
    expect(offer).to_be_hidden()
    assert visitor.page.evaluate("window.wasPrompted")
    assert not is_offered()


def on_ios(arrive, player=None, *, installed):
    visitor = arrive(player, **PHONE)
    visitor.context.add_init_script(f"navigator.standalone = {json.dumps(installed)}")
    return visitor


def test_a_guest_who_installs_on_ios_stays_the_same_player(arrive, anonymous):
    guest = anonymous.guest()
    safari = on_ios(arrive, guest, installed=False)
    safari.open("/account")
    safari.press("Install")
    safari.sees("Add to Home Screen")
    expect(safari.page.locator("[rel=manifest]")).to_have_attribute("href", re.compile("=here$"))

    app = on_ios(arrive, installed=True)
    for _ in ("the first start", "a later one"):
        app.page.goto("about:blank")
        app.open(safari.page.url)
        expect(app.page).to_have_url(f"{app.service.url}/")
        assert app.api.id == guest.id

    late = on_ios(arrive, installed=True)
    late.excuse("40")
    late.open(safari.page.url)
    late.sees("Carry on as yourself")
