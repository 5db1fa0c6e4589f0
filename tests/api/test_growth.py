"""No request costs more as histories grow. Every documented GET is run at ten times the data.

A new route joins by itself. If its path has a new kind of id, add one to `History.subjects`.
"""

import json
import random
import time
from collections import Counter
from datetime import timedelta
from types import SimpleNamespace
from unittest import mock
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from cardrules.registry import RULESETS
from events import dealing, tasks
from events.models import Event
from events.races.racing import create_race
from games.models import Deal, Origin
from games.schedule import put_on_schedule
from leaderboards.boards.paging import top_page
from leaderboards.models import Review
from league.settings import change_league
from players.models import Player
from tests.matches.league import settle as settle_matches
from tests.support.api import DOCUMENT, PREFIX
from tests.support.events import close_event, join, open_event, round_of, settle
from tests.support.league import work
from tests.training.support import add_puzzle, endings

pytestmark = pytest.mark.django_db

ROW = "all-in-a-row"
SMALL = 3
# A list with a fixed length is shortened, so that the small league fills it.
SHORTENED = {
    "api.races.HISTORY_SHOWN": 2,
    "events.progress.LEADING_GAMES": 2,
    "leaderboards.boards.friends.SHOWN": 2,
    "api.attempts.GAMES_LISTED": 2,
    "api.today.GAMES_LISTED": 2,
    "matches.divisions.ladder.LARGEST": 2,
    "leaderboards.boards.friends.LATEST_DUELS": 2,
    "matches.trophies.MOST_LISTED": 1,
    "players.search.MOST_FOUND": 2,
    "training.progress.MOST_RESULTS": 6,
    "training.progress.RECENT_GAMES": 2,
}
# Besides the plain request, for each route that takes them.
VARIANTS = [
    {"around": "me"},
    {"current": "true"},
    {"kind": "event"},
    {"period": "all"},
    {"since": "2099-03-19", "until": "2099-03-21"},
]


class History:
    """A league in which one player does a little of everything each day, and meets a new rival."""

    def __init__(self, api, clock):
        self.api, self.clock, self.rng = api, clock, random.Random(2)
        self.me, self.rivals = api.register("otter"), []
        self.group = self.me.post("/groups", {"name": "Ours"})
        api.guest().post("/groups/join", {"invite": self.group["invite"]})

    def deal(self, *_):
        """Unsolved, which is quicker. Nobody here plays well enough to notice."""
        deck = RULESETS[ROW].random_deck(self.rng)
        return Deal(ruleset=ROW, deck=deck, origin=Origin.AUTOMATIC, par=0, due_at=None)

    def move(self, player, attempt):
        # So that no two tie, and their order depends on neither the ids nor the machine's speed.
        self.clock.shift(timedelta(seconds=1 + player.id - self.me.id))
        return player.play(attempt, attempt["legal_moves"][:1])

    def play_daily(self, players):
        self.clock.shift(timedelta(days=1))
        (deal := self.deal()).save()
        daily = put_on_schedule(deal, timezone.localdate())
        results = [each.finish(self.move(each, each.start(daily))) for each in players]
        work()
        settle_matches()
        return daily, results[0]

    def dealt(self, event_id):
        with mock.patch.object(dealing, "pick_daily_deal", self.deal):
            while Event.objects.filter(due_at__isnull=False).exists():
                tasks.deal_rounds()
        return self.me.get(f"/events/{event_id}")

    def host(self):
        form = {"name": "Club night", "rulesets": [ROW], "minutes": 30}
        return self.dealt(self.me.post("/events", form)["id"])

    def play_event(self, event, players):
        for player in players:
            join(player, event)
        open_event(self.me, event, self.clock)
        for player in players:
            attempt = self.move(player, player.start(round_of(event)))
            player.finish(attempt)
        settle()
        return event

    def start_cup(self):
        form = {"name": "Cup", "group": self.group["id"], "first_day": str(timezone.localdate())}
        return self.me.post("/cups", form | {"size": 2})

    def grow_to(self, days):
        me = self.me
        while len(self.rivals) < days:
            self.rivals.append(rival := self.api.register(f"otter {len(self.rivals)}"))
            _, result = self.play_daily([me, rival])
            link = me.post("/duels", {"submission": result["id"]})
            self.duel = rival.post("/duels/join", link)["match"]
            if len(self.rivals) <= SMALL:
                self.start_cup()
            racers = list(Player.objects.filter(pk__in=[me.id, rival.id]).order_by("pk"))
            race = create_race(racers, ROW, is_rated=True, host=racers[0])
            self.play_event(self.dealt(race.pk), [me, rival])
            me.post(f"/events/{self.host()['id']}/cancel")
            practice = [me.post("/attempts", {"ruleset": ROW}) for _ in range(2)]
            me.finish(self.move(me, practice[0]))
            add_puzzle(endings("accordion", 10 * SMALL)[len(self.rivals) - 1])
            me.finish(me.post("/puzzles/next", {"ruleset": "accordion"}))
        self.clock.shift(timedelta(weeks=2))

    def subjects(self):
        """An id for each kind of path. Everyone has played in each of these."""
        me, everyone = self.me, [self.me, *self.rivals]
        closed, result = self.play_daily(everyone)
        over = self.play_event(self.host(), everyone)
        close_event(me, over, self.clock)
        # So that as much of the divisions' week has been played each time.
        self.clock.shift(timedelta(days=7 + (2 - timezone.localdate().weekday()) % 7))
        self.play_daily(everyone)
        under_way = self.host()
        for player in everyone:
            join(player, under_way)
        open_event(me, under_way, self.clock)
        for player in everyone:
            self.move(player, player.start(round_of(under_way)))
        attempt = me.post("/attempts", {"ruleset": ROW})
        hint = me.post(f"/attempts/{attempt['id']}/hints", {"version": 0})
        Review.objects.all().delete()
        cup = self.start_cup()
        return {
            "attempts": [attempt["id"]],
            "challenges": [closed.slug],
            "cups": [cup["id"]],
            "divisions": [1],
            "events": [over["id"], under_way["id"]],
            "groups": [self.group["id"]],
            "hints": [hint["id"]],
            "matches": [me.get("/me/division")["today"], self.duel["id"]],
            "players": [me.id],
            "shares": [result["share_key"]],
            "submissions": [result["id"]],
        }


def requests_for(subjects, limit):
    """Each as its name and its address."""
    for route, methods in json.loads(DOCUMENT.read_text())["paths"].items():
        if "get" not in methods:
            continue
        takes = {each["name"] for each in methods["get"].get("parameters", [])}
        usual = {"limit": limit, "name": "otter", "month": "2099-03"}
        if route.endswith("/feed"):  # so that the shortest page has every type of entry
            usual["limit"] = min(200, 20 * limit)
        usual = {name: value for name, value in usual.items() if name in takes}
        ids = subjects[route.removeprefix(PREFIX).split("/")[1]] if "{" in route else [None]
        for number, each in enumerate(ids):
            for variant in [{}, *(one for one in VARIANTS if takes >= one.keys() and not number)]:
                path = route.format(id=each, number=each, key=each)
                address = f"{path}?{urlencode(usual | variant)}"
                yield (route, number, *variant), address


def cost_of(send):
    """Statements, the rows that they return, and on SQLite the steps that it takes to find them."""
    cost, is_sqlite = (
        SimpleNamespace(statements=[], rows=0, steps=Counter()),
        connection.vendor == "sqlite",
    )

    def count_statement(execute, sql, parameters, many, context):
        cost.statements.append(sql)
        result = execute(sql, parameters, many, context)
        cost.rows += 0 if is_sqlite else max(0, context["cursor"].rowcount)
        return result

    def count_row(_, row):
        cost.rows += 1
        return row

    def count_step():
        cost.steps[cost.statements[-1]] += 1

    if is_sqlite:
        connection.connection.row_factory = count_row
        connection.connection.set_progress_handler(count_step, 1)
    try:
        with connection.execute_wrapper(count_statement):
            send()
    finally:
        if is_sqlite:
            connection.connection.row_factory = None
            connection.connection.set_progress_handler(None, 1)
    return cost


def measure(player, subjects, limit):
    client, costs, answered = Client(), {}, set()
    signed_in = {"Authorization": f"Bearer {player.player['token']}"}
    for name, address in requests_for(subjects, limit):

        def send(address=address):
            response = client.get(address, headers=signed_in)
            response.getvalue()
            return response

        # A profile stores its totals over its first two views.
        *_, response = (send() for _ in range(2))
        if response.status_code == 200:
            answered.add(name[0])
        if response.streaming:
            continue
        top_page.cache_clear()
        costs[name] = cost_of(send)
    assert answered == {name[0] for name, _ in requests_for(subjects, limit)}
    return costs


def test_no_request_costs_more_at_ten_times_the_data(api, clock, settings, monkeypatch):
    settings.THROTTLE = False
    monkeypatch.setattr("common.caching.time", SimpleNamespace(monotonic=time.time))
    # SQLite's steps for a sort depend on the order of the ids.
    monkeypatch.setattr("uuid.os", SimpleNamespace(urandom=random.Random(1).randbytes))
    for name, length in SHORTENED.items():
        monkeypatch.setattr(name, length)
    change_league(logo=b"a picture")
    history = History(api, clock)
    history.grow_to(SMALL)
    small = measure(history.me, history.subjects(), limit=2)
    history.grow_to(10 * SMALL)
    subjects = history.subjects()
    large, longer = (measure(history.me, subjects, limit) for limit in (2, 20))

    grown = []
    for name, was in small.items():
        now = large[name]
        if len(now.statements) > len(was.statements) or now.rows > was.rows + SMALL:
            grown.append(f"{name}: from {was.rows} rows to {now.rows}, in {now.statements}")
        if now.steps.total() > 1.1 * was.steps.total() + 50:
            grown.append(f"{name}: more steps in {(now.steps - was.steps).most_common(1)}")
        # A longer page may reach the end of its board, and then reads more from the other side.
        if len(longer[name].statements) > len(now.statements) + 1:
            grown.append(f"{name}: statements for each row, in {longer[name].statements}")
    assert not grown, "\n".join(grown)
