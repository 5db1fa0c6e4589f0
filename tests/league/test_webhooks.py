"""Every address here is, or resolves to, an endpoint of the test's own on loopback."""

import re
import socket
import subprocess
import sys
import threading
import time
from datetime import timedelta
from importlib import import_module
from itertools import pairwise

import pytest
import standardwebhooks
from django.apps import apps
from django.utils.http import http_date

from common.problems import Conflict
from events.models import Audience, Event
from leaderboards.results.moderation import void_result
from leaderboards.tasks import close_days
from league.models import FeedType, Reading
from league.settings import change_league
from league.webhooks.models import Delivery, Webhook
from notifications import tasks
from notifications.webhooks import changes, outbox, sending, transport
from players.models import Player
from tests.support.events import close_event, make_event, open_event, play_round, settle
from tests.support.league import add_results, make_challenge, work
from tests.support.servers import wait_for
from tests.support.webhooks import Endpoint, send_webhooks

pytestmark = pytest.mark.django_db

HOUR = timedelta(hours=1)


@pytest.fixture
def endpoint(settings):
    settings.PRIVATE_WEBHOOKS = True
    with Endpoint() as endpoint:
        yield endpoint


@pytest.fixture
def other():
    with Endpoint() as endpoint:
        yield endpoint


def hook(endpoint, **fields):
    return changes.add_webhook(**{"address": endpoint.address, "types": FeedType.values} | fields)


def reply_to_a_test(webhook):
    delivery = changes.send_test(webhook)
    send_webhooks()
    delivery.refresh_from_db()
    return delivery.status, delivery.reply


def statuses():
    return list(Delivery.objects.order_by("id").values_list("status", flat=True))


def test_it_sends_the_feed_from_when_it_was_added_signed_and_in_order(api, endpoint, settings):
    settings.PUBLIC_ORIGIN = "https://league.example"
    challenge = make_challenge()
    add_results(challenge, [4])
    webhook = hook(endpoint)
    void_result(add_results(challenge, [3, 1])[0])
    assert not Delivery.objects.exists()  # ranking did nothing for it
    for _ in range(2):
        send_webhooks()
    verifier = standardwebhooks.Webhook(webhook.secret)
    assert [verifier.verify(each.body, each.headers) for each in endpoint.received] == [
        entry | {"timestamp": entry["at"]} for entry in api.get("/feed")["results"][1:]
    ]
    assert len({each.id for each in endpoint.received}) == 3
    assert statuses() == ["delivered"] * 3


def test_it_sends_only_its_types_and_nothing_from_while_it_was_off(endpoint):
    webhook = hook(endpoint, types=["result.withdrawn"])
    missed, sent = add_results(make_challenge(), [3, 1])
    changes.change_webhook(webhook, is_on=False)
    void_result(missed)
    send_webhooks()
    with pytest.raises(Conflict, match="is off"):
        changes.send_test(webhook)
    changes.change_webhook(webhook, is_on=True)
    void_result(sent)
    send_webhooks()
    assert [each.json["data"]["submission"] for each in endpoint.received] == [sent.pk]


def test_a_private_event_is_not_sent(player, endpoint, clock):
    hook(endpoint)
    close_event(player, open_event(player, make_event(player, player), clock), clock)
    send_webhooks()
    assert endpoint.received == statuses() == []


def test_a_league_for_members_names_them_in_a_chat_if_asked_to(endpoint):
    hook(endpoint, format="slack", names_members=True)
    [result] = add_results(make_challenge(), [3])
    change_league(joining="invitation", reading="members")
    send_webhooks()
    assert f"{result.player.name} scored 3" in endpoint.received[0].json["text"]


@pytest.mark.parametrize("reading", Reading.values)
def test_a_webhook_that_named_members_before_an_upgrade_goes_on(endpoint, reading):
    hook(endpoint)
    change_league(joining="invitation", reading=reading)
    import_module("league.migrations.0002_webhook_names_and_stops").go_on_naming(apps, None)
    assert Webhook.objects.get().names_members == (reading == "members")


def test_a_deleted_players_name_is_neither_stored_nor_sent_again(api, endpoint, other):
    hook(endpoint), hook(other, format="slack")
    endpoint.status, endpoint.body = 200, b"Thanks for Otterly"
    player = api.register("Otterly")
    player.submit(make_challenge(), [])
    work()
    send_webhooks()
    player.delete("/me")
    assert "Otterly" not in str(Delivery.objects.values())
    for delivery in Delivery.objects.all():
        changes.send_again(delivery)
    send_webhooks()
    first, again, _ = endpoint.received
    assert first.id == again.id
    assert (first.json["data"]["player"]["name"], again.json["data"]["player"]) == ("Otterly", None)
    assert ["Otterly" in each.json["text"] for each in other.received] == [True, False]


def test_retries_back_off_for_three_days_and_then_stop(endpoint, clock):
    hook(endpoint)
    endpoint.status, endpoint.body = 500, b"Out of\x00order \xff"
    add_results(make_challenge(), [3])
    send_webhooks()
    while due_at := Delivery.objects.get().due_at:
        clock.move_to(due_at)
        send_webhooks()
    times = [int(each.headers["webhook-timestamp"]) for each in endpoint.received]
    minutes = [round((later - earlier) / 60) for earlier, later in pairwise(times)]
    assert minutes[:8] == [0, 1, 5, 15, 60, 120, 240, 240]
    assert 72 <= (times[-1] - times[0]) / 3600 < 76
    assert statuses() == ["failed"]
    assert Delivery.objects.get().reply == "500 Internal Server Error: Out of order \ufffd"


class Killed(BaseException):
    pass


def test_every_notice_arrives_after_a_day_down_and_a_killed_worker(endpoint, clock, monkeypatch):
    def post_and_die(*arguments):
        transport.post(*arguments)
        raise Killed

    def killed_while_sending():
        with monkeypatch.context() as patch:
            patch.setattr(sending, "post", post_and_die)
            with pytest.raises(Killed):
                send_webhooks()

    hook(endpoint)
    endpoint.status, results, challenge = 503, [], make_challenge()
    for hour in range(24):
        results += add_results(challenge, [3]) if hour < 6 else []
        killed_while_sending() if hour in (0, 3) else send_webhooks()
        clock.shift(HOUR)
    endpoint.status = 204
    for run in (killed_while_sending, send_webhooks):
        clock.shift(4 * HOUR)
        run()
    assert {each.json["data"]["submission"] for each in endpoint.accepted} == {
        result.pk for result in results
    }
    assert len(endpoint.accepted) == 7  # the one that arrived as the worker died came twice
    assert len({(each.id, each.json["id"]) for each in endpoint.received}) == 6
    assert statuses() == ["delivered"] * 6


@pytest.mark.parametrize(
    ("value", "hours"),
    [
        (lambda: "7200", 2),
        (lambda: http_date(time.time() + 7200), 2),
        (lambda: "9" * 500, 24),
        (lambda: "soon", 0),
    ],
)
def test_retry_after_holds_back_all_of_a_webhooks_deliveries(endpoint, clock, value, hours):
    hook(endpoint)
    add_results(make_challenge(), [3, 1])
    endpoint.status, endpoint.headers = 429, {"Retry-After": value()}
    send_webhooks()
    endpoint.status = 204
    if hours:
        clock.shift(hours * HOUR - timedelta(minutes=5))
        send_webhooks()
        assert len(endpoint.received) == 1
    clock.shift(timedelta(minutes=10))
    send_webhooks()
    assert statuses() == ["delivered"] * 2


def test_a_new_address_is_tried_at_once(endpoint, other):
    webhook = hook(endpoint)
    add_results(make_challenge(), [3])
    endpoint.status, endpoint.headers = 503, {"Retry-After": "7200"}
    send_webhooks()
    changes.change_webhook(webhook, address=other.address)
    send_webhooks()
    assert [each.id for each in other.accepted] == [endpoint.received[0].id]


def test_an_endpoint_that_says_it_is_gone_is_switched_off(endpoint):
    hook(endpoint)
    endpoint.status = 410
    add_results(make_challenge(), [3, 1])
    send_webhooks()
    assert (len(endpoint.received), Webhook.objects.get().is_on) == (1, False)


@pytest.mark.parametrize("status", [401, 403, 404])
@pytest.mark.parametrize("format", ["slack", "discord", "json"])
def test_a_deleted_chat_is_switched_off_and_a_site_is_tried_again(endpoint, clock, format, status):
    hook(endpoint, format=format)
    endpoint.status = status
    add_results(make_challenge(), [3, 1])
    for _ in range(2):
        send_webhooks()
        clock.shift(HOUR)
    expected = (4, True) if format == "json" else (1, False)
    assert (len(endpoint.received), Webhook.objects.get().is_on) == expected


@pytest.mark.parametrize(
    ("format", "remaining", "reset", "sent", "pauses"),
    [
        ("slack", "", "", 3, [1, 1, 1]),
        ("discord", "4", "1.5", 3, []),
        ("discord", "0", "1.5", 3, [1.5, 1.5, 1.5]),
        ("discord", "0", "nan", 3, []),
        ("discord", "0", "59.5", 1, []),
    ],
)
def test_a_chat_is_paced(endpoint, clock, format, remaining, reset, sent, pauses):
    hook(endpoint, format=format)
    endpoint.headers = {"X-RateLimit-Remaining": remaining, "X-RateLimit-Reset-After": reset}
    add_results(make_challenge(), [3, 2, 1])
    assert (send_webhooks(), len(endpoint.received)) == (pauses, sent)
    for _ in range(2):
        clock.shift(timedelta(minutes=1))
        send_webhooks()
    assert (statuses(), len(endpoint.received)) == (["delivered"] * 3, 3)


def test_discord_is_asked_to_confirm_by_a_user_agent_of_its_form(endpoint):
    address = f"{endpoint.address}?thread_id=7&wait=false"
    reply_to_a_test(hook(endpoint, address=address, format="discord"))
    [request] = endpoint.received
    assert request.path == "/secret-path?thread_id=7&wait=true"
    assert re.fullmatch(r"DiscordBot \(\S+, \d\S+\)", request.headers["User-Agent"])


@pytest.mark.django_db(transaction=True)
def test_an_endpoint_that_hangs_delays_no_other_and_no_ranking(endpoint, other, monkeypatch):
    monkeypatch.setattr(transport, "REPLY_SECONDS", 600)
    release = threading.Event()
    endpoint.answer = lambda _: release.wait()
    hook(endpoint), hook(other)
    challenge = make_challenge()
    try:
        for count in (1, 2, 3):
            add_results(challenge, [3])
            wait_for(lambda n=count: tasks.send_webhooks() or len(other.received) == n)
        assert len(wait_for(lambda: endpoint.received)) == 1
    finally:
        release.set()
        wait_for(lambda: all(each.name != "webhook sender" for each in threading.enumerate()))


def test_old_deliveries_go_but_not_before_a_try(endpoint, clock):
    webhook = hook(endpoint)
    reply_to_a_test(webhook)
    untried = changes.send_test(webhook)
    clock.shift(outbox.KEPT_FOR - HOUR)
    assert outbox.remove_old(10) == 0
    clock.shift(2 * HOUR)
    tasks.remove_old_deliveries()
    assert list(Delivery.objects.all()) == [untried]


# The connection


@pytest.mark.parametrize(
    ("family", "resolved"), [(socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::ffff:127.0.0.1")]
)
def test_a_name_that_resolves_to_a_private_address_is_refused(
    endpoint, settings, monkeypatch, family, resolved
):
    webhook = hook(endpoint, address=f"http://chat.test:{endpoint.server_port}/")
    answer = [(family, socket.SOCK_STREAM, 6, "", (resolved, endpoint.server_port))]
    settings.PRIVATE_WEBHOOKS = False
    with monkeypatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", lambda *_, **__: answer)
        reply = transport.post(webhook.address, b"{}", {})
    assert "the address is private" in reply.text
    assert "the address is private" in reply_to_a_test(hook(endpoint))[1]
    assert endpoint.received == []


def test_no_redirect_is_followed(endpoint, other):
    endpoint.status, endpoint.headers = 307, {"Location": other.address}
    assert reply_to_a_test(hook(endpoint)) == ("failed", "307 Temporary Redirect")
    assert other.received == []


@pytest.mark.parametrize("start", [b"HTTP/1.1 500 No\r\nSlow: ", b"HTTP/1.1 500 No\r\n\r\n"])
def test_a_reply_that_trickles_in_is_cut_off(endpoint, monkeypatch, start):
    monkeypatch.setattr(transport, "REPLY_SECONDS", 0.5)
    monkeypatch.setattr(transport, "REPLY_BYTES", 1000)
    finished = []

    def trickle(stream):
        stream.write(start)
        for _ in range(600):
            stream.write(b"x")
            time.sleep(0.05)
        finished.append(True)

    endpoint.answer = trickle
    assert (reply_to_a_test(hook(endpoint))[0], finished) == ("failed", [])


@pytest.mark.parametrize("status", [b"500 No", b"302 Found\r\nLocation: /"])
def test_only_the_start_of_a_reply_is_read(endpoint, status):
    finished = []

    def flood(stream):
        stream.write(b"HTTP/1.1 %s\r\n\r\n" % status)
        for _ in range(100):
            stream.write(b"x" * 2**20)
        finished.append(True)

    endpoint.answer = flood
    assert (reply_to_a_test(hook(endpoint))[1].count("x"), finished) == (200, [])


@pytest.mark.parametrize("reply", [b"", b"nonsense\r\n", b"HTTP/1.1 500 No\r\nbad header\r\n\r\n"])
def test_a_broken_reply_puts_the_address_in_no_log(endpoint, caplog, reply):
    endpoint.answer = lambda stream: stream.write(reply)
    status, text = reply_to_a_test(hook(endpoint))
    assert status == "failed"
    assert "secret-path" not in text + caplog.text


def test_the_web_process_and_other_workers_load_neither_library():
    code = (
        "import sys, config.wsgi, config.urls, staff.urls, notifications.tasks;"
        "print({'requests_hardened', 'standardwebhooks'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


# Chat messages

UNRULY = "@everyone <!channel> <@1> *a* _b_ `c` [d](https://e.test) :f: &amp;"


def play_a_day_and_an_event(player, clock, while_it_is_open=lambda: None):
    """All with an unruly name."""
    challenge = make_challenge()
    player.submit(challenge, challenge.deal.line)
    work()
    event = open_event(player, make_event(player, player), clock)
    settle()
    play_round(player, event, 50)
    Player.objects.update(name=UNRULY[:20])
    events, audience = Event.objects.all(), Event.objects.get().audience
    events.update(name=UNRULY[-60:], audience=Audience.PUBLIC)
    while_it_is_open()
    events.update(audience=audience)  # a public event has no host to end it
    close_event(player, event, clock)
    clock.move_to(challenge.closes_at)
    close_days()
    events.update(audience=Audience.PUBLIC)


def test_a_chat_is_not_invited_to_an_event_that_is_over(player, endpoint, clock):
    hook(endpoint, format="slack", types=["event.opened", "event.ended"])
    play_a_day_and_an_event(player, clock)
    send_webhooks()
    (post,) = endpoint.received
    assert "has ended" in post.json["text"]


def test_a_league_for_members_names_nobody(player, endpoint, other, clock):
    hook(endpoint, format="slack"), hook(other)
    play_a_day_and_an_event(player, clock)
    Player.objects.update(name="Otterly")
    change_league(joining="invitation", reading="members")
    send_webhooks()
    assert not any(b"Otterly" in each.body for each in endpoint.received + other.received)
    assert ["A member" in each.json["text"] for each in endpoint.received] == [1, 1, 1]
    result, _, event, day = (each.json["data"] for each in other.received)
    rows = [result, *event["podium"], *day["podium"]]
    assert [(row["rank"], row["player"]) for row in rows] == [(1, None)] * 3


def test_a_chat_is_told_in_plain_words_that_ping_and_format_nothing(
    player, endpoint, other, clock, settings
):
    settings.PUBLIC_ORIGIN = "https://league.example"
    hook(endpoint, format="slack"), hook(other, format="discord")
    play_a_day_and_an_event(player, clock, while_it_is_open=send_webhooks)
    send_webhooks()
    name, title = UNRULY[:20], UNRULY[-60:]
    slack, discord = ([each.json for each in chat.received] for chat in (endpoint, other))
    links = ["", f"\nTake part: https://league.example/events/{Event.objects.get().pk}", ""]
    links.append("\nPlay today’s deals: https://league.example/")
    for *messages, link in zip(slack, discord, links, strict=True):
        for message, field in zip(messages, ("text", "content"), strict=True):
            assert message[field].endswith(link)
            message[field] = message[field].removesuffix(link)
    shown = [re.sub(r"\\(.)|\u200b", r"\1", each["content"]) for each in discord]
    assert re.fullmatch(
        rf"All in a Row on 2099-03-18: {name} scored (\d) \(par \1\)"
        r" and is number 1 among the people\.",
        shown[0],
    )
    assert shown[1:] == [
        f"The event “{title}” is open until 2099-03-18 12:30 UTC.",
        f"The event “{title}” has ended. Entrants: 1.\n1. {name}, 50 over par",
        f"The games of 2099-03-18 have closed. Players: 1.\n1. {name}, 100 points",
    ]
    for message in discord:
        assert message["allowed_mentions"] == {"parse": []}
        assert not re.search(r"[@<>*_`\[\]:/]", re.sub(r"\\.", "", message["content"]))
    for message, words in zip(slack, shown, strict=True):
        escaped = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        assert (message["text"], message["mrkdwn"]) == (escaped.replace("@", "@\u200b"), False)
        block = message["blocks"][0]
        assert block["text"] == {"type": "plain_text", "text": message["text"], "emoji": False}
