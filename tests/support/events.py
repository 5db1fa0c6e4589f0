"""Holding events in the test database."""

from datetime import datetime
from unittest import mock

from events import dealing, tasks
from events.models import Event
from games.models import Challenge
from play.tasks import run_events
from tests.support.league import make_deal, moves_scoring, work


def deal_rounds():
    """The worker's job, with numbered decks in place of secret ones."""

    def next_deal(ruleset, difficulty):
        return make_deal(ruleset.id)

    with mock.patch.object(dealing, "pick_daily_deal", next_deal):
        while Event.objects.filter(due_at__isnull=False).exists():
            tasks.deal_rounds()


def make_event(host, *entrants, rulesets=("all-in-a-row",), **settings):
    """Dealt and joined, but not started."""
    body = {"name": "Club night", "rulesets": list(rulesets), "minutes": 30, **settings}
    event = host.post("/events", body, expect=201)
    deal_rounds()
    for entrant in entrants:
        join(entrant, event)
    return host.get(f"/events/{event['id']}")


def join(player, event, **options):
    return player.post("/events/join", {"code": event["code"]}, **options)


def open_event(host, event, clock):
    started = host.post(f"/events/{event['id']}/start")
    clock.move_to(datetime.fromisoformat(started["opens_at"]), tick=False)
    return host.get(f"/events/{event['id']}")


def quick_race(clock, *players, ruleset="all-in-a-row"):
    """Matched, dealt and just opened."""
    for player in players:
        assert player.post("/races/queue", {"ruleset": ruleset})["waiting"]
    clock.shift(2 if len(players) > 1 else 10)
    run_events()
    deal_rounds()
    race = players[0].get(f"/events/{players[0].get('/races/queue')['event']}")
    clock.move_to(datetime.fromisoformat(race["opens_at"]), tick=False)
    return race


def close_event(host, event, clock):
    clock.shift(1)
    host.post(f"/events/{event['id']}/end")
    settle()


def settle():
    """Do what the workers would within a second or two."""
    run_events()
    work()
    run_events()


def round_of(event, number=1):
    return Challenge.objects.select_related("deal").get(event_id=event["id"], round=number)


def play_round(player, event, score, number=1, *, seconds=0, clock=None, finish=True):
    """Look at the cards, think for some seconds, and play down to a score."""
    challenge = round_of(event, number)
    attempt = player.start(challenge)
    if seconds:
        clock.shift(seconds)
    attempt = player.play(attempt, moves_scoring(challenge, score))
    return player.finish(attempt) if finish else attempt


def event_board(viewer, event, query="", **options):
    return viewer.get(f"/events/{event['id']}/leaderboard?{query}", **options)


def standing(viewer, event, *fields):
    """Each row as its player's id, its rank and the named fields."""
    rows = event_board(viewer, event)["results"]
    return [(row["player"]["id"], row["rank"], *(row[name] for name in fields)) for row in rows]
