"""The example, between a league in this process and a stand-in for Telegram on loopback."""

import json

import httpx
import pytest

from examples.chat_bot import ChatBot
from leaderboards.tasks import close_days
from league.feed import record
from players.models import Player
from tests.support.assertions import HOST_SECRET, vouched
from tests.support.league import add_results, make_challenge
from tests.support.webhooks import Endpoint

pytestmark = pytest.mark.django_db


@pytest.fixture
def telegram():
    with Endpoint() as telegram:
        telegram.status = 200
        yield telegram


@pytest.fixture
def bot(api, telegram, settings):
    settings.HOST_SECRET = HOST_SECRET
    with httpx.Client(base_url=telegram.address, trust_env=False) as client:
        yield ChatBot(api.http, client, "@club", HOST_SECRET)


def said(telegram):
    sent = [each.json for each in telegram.received if each.path.endswith("/sendMessage")]
    return [(each["chat_id"], each["text"]) for each in sent]


def test_it_tells_what_happens_after_it_starts_and_tries_again(bot, telegram, clock):
    record([("day.opened", {"date": "2099-03-18"})])
    bot.tell_news()
    winner, _ = add_results(challenge := make_challenge(), [0, 1])
    Player.objects.filter(pk=winner.player_id).update(name="@otter")
    clock.move_to(challenge.closes_at)
    close_days()
    record([("day.opened", {"date": "2099-03-19"})])
    telegram.status = 502
    with pytest.raises(httpx.HTTPError):
        bot.tell_news()
    telegram.status = 200
    for _ in range(2):
        bot.tell_news()
    assert said(telegram)[1:] == [
        ("@club", "@\u200botter won on 2099-03-18.\nhttp://testserver/day/2099-03-18"),
        ("@club", "New deals! Send me /play in private.\nhttp://testserver/day/2099-03-19"),
    ]


def test_it_links_a_user_in_private_and_under_its_own_issuer(api, bot, telegram):
    hosts_user = vouched(api, "7", "Olga")
    ann = {"text": "/play", "from": {"id": 7, "first_name": "Аня"}}
    private, group = {"chat": {"id": 7, "type": "private"}}, {"chat": {"id": -5, "type": "group"}}
    messages = [ann | group, ann | private, ann | private, ann | private | {"text": "Hello"}]
    updates = [{"update_id": id, "message": each} for id, each in enumerate(messages)]
    telegram.body = json.dumps({"result": updates}).encode()
    bot.answer_users()
    in_group, *links = said(telegram)
    assert (in_group, bot.offset) == ((-5, "Send me /play in private."), 4)
    first, second = (
        api.post("/tokens", {"assertion": text.split("http://testserver/signin#assertion=")[1]})
        for _, text in links
    )
    assert (first["name"], first["id"]) == ("Аня", second["id"])
    assert first["id"] != hosts_user.id
