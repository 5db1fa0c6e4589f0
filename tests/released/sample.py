"""What happens in the league that `make.py` stores. Later migrations are proved against it."""

import io
from datetime import UTC, date, datetime, timedelta

from django.core.management import call_command
from django.utils import timezone

from events.hosting import create_event
from events.models import Audience
from games.models import Deal, Hint, OfferedRuleset
from games.schedule import running_rulesets
from leaderboards.models import Backfill, Review, Submission
from leaderboards.ranking.seasons import create_season
from notifications.webhooks.changes import add_webhook
from play.tasks import run_events
from tests.staff.tables import add_to_roster
from tests.support.api import Api
from tests.support.events import (
    close_event,
    deal_rounds,
    make_event,
    open_event,
    play_round,
    round_of,
    settle,
)
from tests.support.league import make_challenge, moves_scoring, work
from tests.training.support import add_puzzle, endings, undo

# Long ago, so that a server which opens the league finds every challenge closed.
FIRST_DAY = datetime(2026, 1, 5, 12, tzinfo=UTC)
PASSWORD = "correct horse battery"


def play(api, clock):
    """Returns a player, what a test must know, and the paths whose replies never change."""
    OfferedRuleset.objects.create(ruleset="golf")
    season = create_season("Winter", date(2026, 1, 1), date(2026, 1, 5))
    used, unused = add_to_roster("Heron", "Otter")
    member = Api(api.http, api.post("/tokens", {"code": used.issued.code}))
    player, rival = api.register("Ёжик"), api.guest()
    paths = ["/me", f"/standings?period=season-{season.pk}"]
    paths += play_two_days(api, player, rival, clock)
    paths += practise(player)
    events = {
        "final": hold_an_event(player, rival, member, clock),
        "race": hold_a_rated_race(player, rival, member, clock),
        "cancelled": cancel_an_event(player, rival, clock),
    }
    paths += [f"/events/{events[name]}/leaderboard" for name in ("final", "race")]
    paths += ["/ratings?game=all-in-a-row", f"/players/{player.id}/ratings"]
    work(Backfill, Submission, Deal, Hint, Review)
    under_way, attempts = leave_things_under_way(player, rival, clock)
    # Off, so that no test's server calls it.
    add_webhook(types=["day.closed"], address="https://chat.invalid/hook", is_on=False)
    events |= under_way
    passing = ["/standings?period=all", f"/players/{player.id}/results"]
    passing += [f"/events/{each}" for each in events.values()]
    passing += [f"/attempts/{each}" for each in attempts]
    known = {
        "name": "Ёжик",
        "password": PASSWORD,
        "token": player.player["token"],
        "at": timezone.now().isoformat(),
        "replies_at_that_time": {path: player.get(path) for path in passing},
        "events": events,
        "unfinished": attempts,
        "member": member.player,
        "slip": {"id": unused.player.pk, "code": unused.issued.code},
    }
    return player, known, paths


def play_two_days(api, player, rival, clock):
    bot, cheat = api.register("sample bot", bot=True), api.guest()
    group = player.post("/groups", {"name": "Friends"})
    rival.post("/groups/join", {"invite": group["invite"]})
    paths = [f"/groups/{group['id']}"]
    for rulesets in ([each.id for each in running_rulesets()], ["all-in-a-row"]):
        for challenge in map(make_challenge, rulesets):
            line, results = challenge.deal.line, {}
            for who, short_by in ((player, 2), (rival, 2), (bot, 0), (cheat, 1)):
                attempt = who.play(who.start(challenge), line[: len(line) - short_by])
                results[who] = who.finish(attempt)["id"]
            void = ("moderate", "void-result", results[cheat], "--reason", "A sample")
            call_command(*void, stdout=io.StringIO())
            board = f"/challenges/{challenge}/leaderboard"
            paths += [f"/challenges/{challenge}", board, f"{board}?board=bots"]
        paths += [f"/submissions/{results[player]}/review"]
        clock.shift(timedelta(days=1))
    return [*paths, f"/standings?period=2026-01-06&group={group['id']}"]


def practise(player):
    game = player.play(player.post("/attempts", {"ruleset": "all-in-a-row", "number": 24}), ["4S"])
    hint = player.post(f"/attempts/{game['id']}/hints", {"version": 1})
    [ending] = endings("accordion", 1)
    add_puzzle(ending)
    player.play(player.post("/puzzles/next", {"ruleset": "accordion"}), ending.solution)
    return [f"/hints/{hint['id']}", "/me/puzzles"]


def hold_an_event(player, rival, member, clock):
    """The player reaches their score first, but moves on and comes back after the rival has it."""
    event = open_event(member, make_event(member, player, rival, member, tie_break="time"), clock)
    attempt = play_round(player, event, 48, seconds=10, clock=clock, finish=False)
    play_round(rival, event, 48, seconds=20, clock=clock)
    attempt = player.play(attempt, moves_scoring(round_of(event), 47)[-1:])
    clock.shift(5)
    player.finish(undo(player, attempt))
    # The league finishes this game, which stands a move short of its best.
    attempt = play_round(member, event, 47, seconds=30, clock=clock, finish=False)
    undo(member, attempt)
    close_event(member, event, clock)
    return event["id"]


def hold_a_rated_race(player, rival, member, clock):
    for each in (player, rival, member):
        each.post("/races/queue", {"ruleset": "all-in-a-row"})
    clock.shift(2)
    run_events()
    deal_rounds()
    race = player.get(f"/events/{player.get('/races/queue')['event']}")
    clock.move_to(datetime.fromisoformat(race["opens_at"]), tick=False)
    for each, score in ((rival, 46), (player, 46), (member, 50)):
        play_round(each, race, score, seconds=7, clock=clock)
    settle()
    return race["id"]


def cancel_an_event(player, rival, clock):
    event = open_event(player, make_event(player, player, rival), clock)
    play_round(rival, event, 50, seconds=3, clock=clock)
    player.post(f"/events/{event['id']}/cancel")
    settle()
    return event["id"]


def leave_things_under_way(player, rival, clock):
    """Three events that are not over, and two ranked games that stand at 49 after an undo."""
    weekly = create_event(
        "Friday night",
        rulesets=("all-in-a-row",),
        minutes=60,
        opens_at=timezone.now() + timedelta(days=2),
        audience=Audience.PUBLIC,
        repeats_weekly=True,
    )
    unstarted = make_event(player, player, rival)
    event = open_event(player, make_event(player, player, rival, tie_break="time"), clock)
    play_round(rival, event, 50, seconds=4, clock=clock)
    daily = make_challenge()
    games = [
        play_round(player, event, 48, seconds=9, clock=clock, finish=False),
        player.play(player.start(daily), moves_scoring(daily, 48)),
    ]
    settle()
    events = {"weekly": str(weekly.pk), "unstarted": unstarted["id"], "open": event["id"]}
    return events, [undo(player, game)["id"] for game in games]
