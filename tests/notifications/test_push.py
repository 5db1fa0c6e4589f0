"""Web Push, as a stand-in push service on loopback receives it."""

import gzip
import io
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.changes import change_player
from backup.archive import write_backup
from events.models import Event
from leaderboards.results.moderation import set_challenge_void
from league.settings import change_league
from league.webhooks.models import Delivery
from notifications.models import PushSender, Subscription
from notifications.push.outbox import notify
from notifications.push.subscriptions import MAX_SUBSCRIPTIONS, next_reminder
from notifications.webhooks.outbox import KEPT_FOR, remove_old
from players.models import Player
from tests.support.api import Api
from tests.support.events import make_event
from tests.support.league import make_challenge
from tests.support.push import PushService, send_pushes

pytestmark = pytest.mark.django_db

REMINDER = "You have not played today's deals yet."
HOUR = timedelta(hours=1)


@pytest.fixture
def phone(settings, clock):
    settings.PRIVATE_PUSH = True
    with PushService() as service:
        yield service


@pytest.fixture
def queued(phone, player, clock):
    """A reminder that is yet to be sent."""
    make_challenge()
    phone.subscribe(player)
    notify("reminder", "test", [player.id], until=timezone.now() + HOUR)


def after(clock, **time):
    clock.shift(timedelta(**time))
    send_pushes()


def test_nothing_is_on_until_it_is_asked_for(phone, player, clock):
    make_challenge()
    assert player.get("/me/push")["subscription"] is None
    phone.subscribe(player, kinds=["event"], hour=13)
    after(clock, hours=1)
    assert phone.take() == []


def test_a_reminder_comes_once_at_my_hour_in_my_language(phone, player, clock):
    make_challenge()
    change_league(name="Kings")
    phone.subscribe(player, hour=16, time_zone="Europe/Moscow", language="ru")
    after(clock, minutes=59)
    assert phone.take() == []
    after(clock, minutes=1)
    after(clock, minutes=1)
    [message] = phone.take()
    assert (message["title"], message["path"], message["lang"]) == ("Kings", "/", "ru")
    assert message["body"] == "Вы ещё не сыграли расклады этого дня."
    assert 7100 < message["ttl"] <= 7200


def test_no_reminder_on_a_day_that_i_played_but_one_on_the_next(phone, player, clock):
    phone.subscribe(player, hour=13)
    player.submit(make_challenge(), [])
    after(clock, hours=1)
    assert phone.take() == []
    clock.shift(timedelta(days=1))
    make_challenge()
    send_pushes()
    assert phone.texts() == [REMINDER]


def test_no_reminder_long_after_its_hour_or_with_nothing_to_play(phone, player, clock):
    phone.subscribe(player, hour=13)
    after(clock, hours=1)
    clock.shift(timedelta(days=1))
    make_challenge()
    after(clock, hours=3)
    assert phone.take() == []


@pytest.mark.parametrize(("others", "told"), [([], []), (["golf"], [REMINDER])])
def test_a_void_deal_is_nothing_to_be_reminded_of(phone, player, clock, others, told):
    set_challenge_void(make_challenge(), True)
    for ruleset in others:
        make_challenge(ruleset)
    phone.subscribe(player, hour=13)
    after(clock, hours=1)
    assert phone.texts() == told


def test_the_hour_survives_a_change_of_the_clocks(clock):
    clock.move_to(datetime(2099, 3, 28, 18, 30, tzinfo=UTC))
    assert next_reminder(18, "Europe/London") == datetime(2099, 3, 29, 17, tzinfo=UTC)


def scheduled(api, *entrants):
    host, opens_at = api.guest(), timezone.now().replace(minute=30, second=0, microsecond=0)
    return host, make_event(host, *entrants, opens_at=opens_at.isoformat())


def test_an_entrant_hears_once_of_each_start_that_an_event_is_given(api, phone, player, clock):
    _, event = scheduled(api, player)
    phone.subscribe(player, time_zone="Asia/Tokyo")
    after(clock, minutes=19)
    assert phone.take() == []
    after(clock, minutes=2)
    after(clock, minutes=1)
    [message] = phone.take()
    assert message["body"] == "“Club night” starts at 21:30."
    assert message["path"] == f"/events/{event['id']}"

    Event.objects.update(opens_at=timezone.now())
    send_pushes()
    assert phone.texts() == ["“Club night” has started."]


@pytest.mark.parametrize("change", ["leave", "remove", "cancel", "never joined"])
def test_no_word_of_an_event_that_is_no_longer_mine(api, phone, player, clock, change):
    host, event = scheduled(api, *([] if change == "never joined" else [player]))
    phone.subscribe(player)
    phone.status = 503  # so that it waits in the outbox
    after(clock, minutes=21)
    assert len(phone.take()) == (change != "never joined")
    path = f"/events/{event['id']}"
    if change == "leave":
        player.post(f"{path}/leave")
    elif change == "remove":
        host.delete(f"{path}/entrants/{player.id}")
    elif change == "cancel":
        host.post(f"{path}/cancel")
    after(clock, minutes=1)
    assert phone.take() == []


@pytest.mark.parametrize("status", [404, 410])
def test_a_browser_that_has_gone_is_forgotten(queued, phone, player, status):
    phone.status = status
    send_pushes()
    assert player.get("/me/push")["subscription"] is None
    assert not Delivery.objects.exists()


@pytest.mark.parametrize(("status", "tries"), [(201, 1), (403, 1), (429, 4), (503, 4)])
def test_only_a_passing_fault_is_tried_again(queued, phone, clock, status, tries):
    phone.status = status
    for _ in range(5):
        after(clock, minutes=14 if len(phone.received) < 3 else 16)
    after(clock, hours=1)
    assert phone.texts() == [REMINDER] * tries
    assert Subscription.objects.exists()
    assert not Delivery.objects.filter(status="pending").exists()
    clock.shift(KEPT_FOR)
    assert remove_old(10) == 1


def test_a_push_service_may_ask_for_a_pause(queued, phone, clock):
    phone.status, phone.headers = 429, {"Retry-After": "600"}
    send_pushes()
    after(clock, minutes=9)
    assert len(phone.take()) == 1
    after(clock, minutes=2)
    assert len(phone.take()) == 1


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("DELETE", "/me/push"),
        ("DELETE", "/me/tokens/current"),
        ("DELETE", "/me"),
        ("PUT", "/tokens/remembered?shared=true"),
    ],
)
def test_what_ends_a_subscription_ends_what_it_was_waiting_for(queued, phone, player, method, path):
    player.call(method, path)
    send_pushes()
    assert phone.take() == []
    assert not Subscription.objects.exists()


@pytest.mark.parametrize("field", ["is_banned", "left_at"])
def test_a_banned_or_former_member_hears_nothing_until_let_back(
    queued, phone, player, clock, field
):
    shut_out, back = (True, False) if field == "is_banned" else (timezone.now(), None)
    change_player(Player.objects.get(pk=player.id), **{field: shut_out})
    send_pushes()
    assert phone.take() == []
    change_player(Player.objects.get(pk=player.id), **{field: back})
    after(clock, hours=6)
    assert phone.texts() == [REMINDER]


def test_a_browser_belongs_to_whoever_subscribed_last(queued, api, phone, player):
    phone.subscribe(api.guest())
    send_pushes()
    assert phone.take() == []
    assert player.get("/me/push")["subscription"] is None


def test_a_players_oldest_browser_makes_way(api, phone):
    owner = api.register("owner")
    for number in range(MAX_SUBSCRIPTIONS + 1):
        browser = Api(api.http, owner.post("/me/tokens", {"label": "browser"}))
        phone.subscribe(browser, endpoint=f"{phone.address}/{number}")
    kept = [each["endpoint"].rpartition("/")[2] for each in owner.get("/me/data")["subscriptions"]]
    assert kept == [str(number + 1) for number in range(MAX_SUBSCRIPTIONS)]


def test_trust_in_private_webhooks_does_not_extend_to_players(queued, phone, settings):
    settings.PRIVATE_PUSH, settings.PRIVATE_WEBHOOKS = False, True
    send_pushes()
    assert phone.take() == []
    assert "the address is private" in Delivery.objects.get().reply


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"endpoint": "http://127.0.0.1/a"}, "endpoint"),
        ({"endpoint": "https://user@127.0.0.1/a"}, "endpoint"),
        ({"endpoint": "https://127.0.0.1/a\r\nb"}, "endpoint"),
        ({"endpoint": "https://127.0.0.1/" + "a" * 2000}, "endpoint"),
        ({"keys": {"p256dh": "B" * 87, "auth": "A" * 22}}, "p256dh"),
        ({"keys": {"p256dh": "B" * 87}}, "auth"),
        ({"kinds": ["gossip"]}, "kinds"),
        ({"hour": 24}, "hour"),
        ({"time_zone": "Europe"}, "time_zone"),
        ({"time_zone": "../x"}, "time_zone"),
        ({"language": "xx"}, "language"),
    ],
)
def test_a_bad_subscription_is_refused_and_the_last_is_kept(phone, player, settings, bad, cause):
    kept = phone.subscribe(player)
    settings.PRIVATE_PUSH = False
    refusal = phone.subscribe(player, expect=400, **{"endpoint": "https://127.0.0.1/a"} | bad)
    assert cause in str(refusal)
    assert player.get("/me/push") == kept


@pytest.mark.parametrize(
    ("contact", "given"),
    [
        ("mailto:club@example.com?subject=Hi", "mailto:club@example.com"),
        ("https://example.com/club", "https://example.com/club"),
        ("https://league.local/club", "mailto:nobody@example.org"),
        ("mailto:club@localhost", "mailto:nobody@example.org"),
        ("", "mailto:nobody@example.org"),
    ],
)
def test_the_contact_is_one_that_apple_accepts(queued, phone, contact, given):
    change_league(contact=contact)
    send_pushes()
    assert phone.take()[0]["contact"] == given


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_the_key_and_the_subscriptions(phone, player):
    phone.subscribe(player)
    write_backup(file := io.BytesIO())
    saved = gzip.decompress(file.getvalue()).decode()
    assert PushSender.objects.get().private_key in saved
    assert phone.address in saved


def test_a_league_with_no_notifications_loads_none_of_their_libraries():
    code = (
        "import sys, config.wsgi, config.urls, notifications.tasks;"
        "print({'pywebpush', 'aiohttp'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
