"""The daily post, and Telegram. Each chat is a stand-in of the test's own, on loopback."""

import json
import logging
import re
from datetime import timedelta

import pytest

from games.models import Challenge
from leaderboards.results.moderation import set_challenge_void, void_result
from leaderboards.tasks import close_days
from league.models import FeedType
from league.settings import change_league
from league.webhooks.models import Delivery, Webhook
from notifications.webhooks import changes
from notifications.webhooks.messages import body_of
from play.finishing import finish_overdue_games
from players.models import Player
from staff.models import Action, Receipt
from tests.staff.helpers import signed_in
from tests.support.league import add_results, make_challenge, work
from tests.support.webhooks import Endpoint, send_webhooks

pytestmark = pytest.mark.django_db

SECRET = "AAH-a_made-up_token_for_the_stand-in"
TOKEN = f"123456:{SECRET}"
PLAY = "Play today’s deals: https://example.org/"


@pytest.fixture
def chat(settings):
    settings.PRIVATE_WEBHOOKS, settings.PUBLIC_ORIGIN = True, "https://example.org"
    with Endpoint() as chat:
        chat.status, chat.body = 200, b'{"ok": true, "result": {}}'
        yield chat


def telegram(endpoint, **fields):
    bot = {"format": "telegram", "bot_token": TOKEN, "chat": "-42", "types": ["day.closed"]}
    return changes.add_webhook(address=f"http://127.0.0.1:{endpoint.server_port}/", **bot | fields)


def refuse(chat, status, description, **parameters):
    refusal = {"ok": False, "error_code": status, "description": description}
    refusal |= {"parameters": parameters} if parameters else {}
    chat.status, chat.body = status, json.dumps(refusal).encode()


def posts(chat):
    """Everything that it has been sent, once the workers have caught up."""
    work()
    while close_days():
        pass
    send_webhooks()
    return [each.json["text"].replace("\u200b", "") for each in chat.received]


def named(results, *names):
    for result, name in zip(results, names, strict=True):
        Player.objects.filter(pk=result.player_id).update(name=name)
    return results


def closed_day(names):
    podium = [{"rank": 1, "points": 100, "player": {"id": 1, "name": name}} for name in names]
    data = {"date": "2099-03-18", "players": len(names), "podium": podium, "podium_more": 0}
    return {"type": "day.closed", "data": data}


def test_a_day_of_several_games_is_one_post_once_its_last_game_counts(chat, player, clock):
    telegram(chat)
    row, hole = make_challenge(), make_challenge("black-hole")
    ann, _ = named(add_results(row, [0, 1]), "Ann", "Bob")
    player.play(player.start(hole), hole.deal.line[:1])
    clock.move_to(hole.closes_at + timedelta(hours=5))
    assert posts(chat) == []
    finish_overdue_games(10)
    [post] = posts(chat)
    assert post.splitlines() == [
        "The games of 2099-03-18 have closed. Players: 3.",
        "1. Ann, 100 points",
        "2. Bob, 90 points",
        f"3. {player.player['name']}, 1 point",
        PLAY,
    ]
    void_result(ann)
    clock.shift(timedelta(days=1))
    assert posts(chat) == [post]


@pytest.mark.parametrize(
    "undo",
    [
        lambda result: void_result(result),
        lambda result: set_challenge_void(result.challenge, is_void=True),
    ],
    ids=["result", "deal"],
)
def test_a_day_with_no_result_that_stands_has_no_post(chat, clock, undo):
    telegram(chat)
    undo(add_results(make_challenge(), [0])[0])
    clock.move_to(Challenge.objects.get().closes_at)
    assert posts(chat) == []
    clock.move_to(make_challenge().closes_at)  # which nobody plays
    assert posts(chat) == []
    assert list(Delivery.objects.values_list("status", flat=True)) == ["skipped"] * 2


def test_a_post_is_in_the_leagues_language(chat, clock):
    telegram(chat, types=FeedType.values)
    change_league(language="ru")
    named(add_results(challenge := make_challenge(), [0, 2, 3]), "Аня", "Боря", "Вера")
    clock.move_to(challenge.closes_at)
    first, *_, last = posts(chat)
    assert first == "«Все в один ряд» за 18 марта: Аня, счёт 0 (пар 0), 1-е место среди людей."
    assert last.splitlines() == [
        "Итоги за 18 марта. Игроков: 3.",
        "1. Аня, 100 очков",
        "2. Боря, 81 очко",
        "3. Вера, 73 очка",
        "Сыграть сегодняшние расклады: https://example.org/",
    ]


def test_a_chat_is_told_that_a_day_has_opened_only_on_that_day(chat, clock):
    entry = {"type": "day.opened", "data": {"date": "2099-03-18"}}
    body = body_of(entry, "slack")
    assert body["text"] == f"The games of 2099-03-18 are open.\n{PLAY}"
    assert body["blocks"][1]["text"]["text"] == "<https://example.org/|Play today’s deals>"
    clock.shift(timedelta(days=1))
    assert body_of(entry, "slack") is None


def test_in_telegram_a_name_is_no_mention_link_command_or_markup(chat):
    name = "@durov /start #a $BTC t.me/x tg://user?id=1 <b>*_"
    body = body_of(closed_day([name]), "telegram")
    text = body.pop("text")
    assert body == {"link_preview_options": {"is_disabled": True}}
    assert f"1. {name}, 100 points" in text.replace("\u200b", "")
    assert not re.search(r"[@#$/.]\w", text.removesuffix(PLAY))


@pytest.mark.parametrize(("format", "limit"), [("telegram", 4096), ("discord", 2000)])
def test_a_long_post_loses_whole_lines_and_keeps_its_link(chat, format, limit):
    body = body_of(closed_day(["🂡" * 300] * 10), format)
    text = body.get("text") or body["content"]
    assert limit - 620 < len(text.encode("utf-16-le")) / 2 <= limit
    assert text.endswith(f"🂡, 100 points\n…\n{PLAY}")


def test_telegram_is_sent_a_message_for_its_chat_and_topic_at_a_groups_pace(chat):
    changes.send_test(telegram(chat, chat="-1001/7"))
    assert send_webhooks() == [3]
    [request] = chat.received
    assert request.path == f"/bot{TOKEN}/sendMessage"
    assert request.json == {
        "chat_id": "-1001",
        "message_thread_id": 7,
        "text": "This is a test from Patience League.",
        "link_preview_options": {"is_disabled": True},
    }


def test_telegram_gets_the_wait_that_it_asks_for(chat, clock):
    telegram(chat, types=["result.ranked"])
    add_results(make_challenge(), [3, 1])
    refuse(chat, 429, "Too Many Requests: retry after 600", retry_after=600)
    assert len(posts(chat)) == 1
    chat.status = 200
    clock.shift(timedelta(minutes=9))
    assert len(posts(chat)) == 1
    clock.shift(timedelta(minutes=2))
    assert len(posts(chat)) == 3


def test_a_group_that_becomes_a_supergroup_is_followed(chat):
    def answer(stream):
        words = "Bad Request: group chat was upgraded to a supergroup chat"
        refuse(chat, 400, words, migrate_to_chat_id=-1001234567890)
        stream.write(b"HTTP/1.1 400 Bad Request\r\n\r\n" + chat.body)
        chat.status, chat.answer = 200, None

    chat.answer, webhook = answer, telegram(chat)
    changes.send_test(webhook), changes.send_test(webhook)
    send_webhooks()
    assert [each.json["chat_id"] for each in chat.received] == ["-42", *["-1001234567890"] * 2]
    assert set(Delivery.objects.values_list("status", flat=True)) == {"delivered"}


@pytest.mark.parametrize(
    ("status", "description", "stays_on"),
    [
        (401, "Unauthorized", False),
        (403, "Forbidden: bot was kicked from the group chat", False),
        (400, "Bad Request: chat not found", False),
        (400, "Bad Request: not enough rights to send text messages to the chat", True),
        (502, "Bad Gateway", True),
    ],
)
def test_a_bot_that_cannot_post_again_is_switched_off(chat, status, description, stays_on):
    changes.send_test(telegram(chat))
    refuse(chat, status, description)
    send_webhooks()
    assert Webhook.objects.get().is_on == stays_on
    assert Delivery.objects.get().reply.endswith(f": {description}")


@pytest.mark.parametrize(
    "reply",
    [
        "nonsense /bot{token}",
        "HTTP/1.1 404 No\r\n\r\nCannot POST /bot{token}/sendMessage",
        'HTTP/1.1 404 No\r\n\r\n{{"description": "No /bot{token}"}}',
        'HTTP/1.1 400 No\r\n\r\n{{"description": "{token}", "parameters": {{"retry_after": "x"}}}}',
        'HTTP/1.1 400 No\r\n\r\n["{token}"]',
    ],
)
def test_no_reply_puts_the_token_in_a_log_or_on_a_page(chat, caplog, reply):
    caplog.set_level(logging.DEBUG)
    chat.answer = lambda stream: stream.write(reply.format(token=TOKEN).encode())
    changes.send_test(telegram(chat))
    send_webhooks()
    delivery = Delivery.objects.get()
    assert delivery.status == "failed"
    assert SECRET[:8] not in delivery.reply + Webhook.objects.get().stopped_by + caplog.text


# In the admin


@pytest.mark.parametrize("format", ["", "slack", "discord", "telegram", "json"])
def test_a_new_chat_starts_with_the_daily_post_and_a_site_with_everything(format):
    page = (
        signed_in("Ada", is_staff=True, is_superuser=True)
        .get(f"/admin/webhooks/new/?format={format}")
        .text
    )
    ticked = re.findall(r'name="types" value="([\w.]+)"[^>]* checked', page)
    assert set(ticked) == (set(FeedType.values) if format == "json" else {"day.closed"})


def test_a_bots_token_is_kept_through_changes_and_never_shown(chat):
    admin, server = (
        signed_in("Ada", is_staff=True, is_superuser=True),
        f"http://127.0.0.1:{chat.server_port}",
    )
    fields = {"address": server, "chat": "@our_club", "types": ["day.closed"], "is_on": True}
    new = "webhooks/new/?format=telegram"
    assert "Paste the whole token" in admin.send(new, **fields, bot_token=f"{TOKEN}/getMe?")
    refused = admin.post(f"/admin/{new}", fields | {"bot_token": TOKEN, "chat": "our club"}).text
    assert "Give a name such as" in refused
    admin.open_form(new, "Add")(**fields, bot_token=f" {TOKEN} ")
    path = f"webhooks/{Webhook.objects.get().pk}/"
    changed = admin.open_form(f"{path}edit/", "Save")(**fields | {"chat": "-42"})
    assert "(Telegram): new chat." in changed
    moved = admin.open_form(f"{path}edit/", "Save")(**fields | {"address": f"{server}/mine"})
    assert "paste the token again" in moved
    admin.send(path)
    send_webhooks()
    assert [(each.path, each.json["chat_id"]) for each in chat.received] == [
        (f"/bot{TOKEN}/sendMessage", "-42")
    ]
    pages = [admin.get(f"/admin/{each}").text for each in ("webhooks/", path, f"{path}edit/")]
    assert SECRET not in str([refused, pages, *Action.objects.values(), *Receipt.objects.values()])
