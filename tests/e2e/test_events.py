"""An event on the real service, with its own workers and clock."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from tests.ops.steps import is_running
from tests.support.fixtures import running_service
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e

# The shortest event lasts a minute. This stands in for the wait, and runs none of the closing.
TIME_RUNS_OUT = """
from django.utils import timezone
now = timezone.now()
Event.objects.update(closes_at=now)
Challenge.objects.exclude(event=None).update(ends_at=now, closes_at=now)
"""


def once(viewer, event, **expected):
    def arrived():
        found = viewer.get(f"/events/{event['id']}")
        return expected.items() <= found.items() and found

    return wait_for(arrived, seconds=120, pause=0.1)


def hold_event(host, entrants, rulesets):
    event = host.post("/events", {"name": "Club night", "rulesets": rulesets, "minutes": 30})
    for entrant in entrants:
        entrant.post("/events/join", {"code": event["code"]})
    once(host, event, status="waiting")
    host.post(f"/events/{event['id']}/start")
    return once(host, event, status="open")


def play(player, of_round, moves):
    attempt = player.start(of_round["challenge"])
    for _ in range(moves):
        attempt = player.play(attempt, attempt["legal_moves"][:1])
    return attempt


def exported_moves(viewer, event):
    export = viewer.send("GET", f"/events/{event['id']}/export").raise_for_status()
    _, *rows, _ = map(json.loads, export.text.splitlines())
    return {row["player"]["id"]: [game and game["moves"] for game in row["games"]] for row in rows}


def test_an_event_goes_from_making_to_a_final_board(service):
    host, *entrants = (service.api().guest() for _ in range(4))
    absent, cut_short, winner = entrants
    event = hold_event(host, entrants, ["all-in-a-row", "all-in-a-row"])
    finished = [play(winner, each, moves=1) for each in event["rounds"]]
    for attempt in finished:
        winner.finish(attempt)
    unfinished = play(cut_short, event["rounds"][1], moves=1)

    host.post(f"/events/{event['id']}/end")
    once(host, event, final=True)

    par = sum(each["par"] for each in event["rounds"])
    rows = host.get(f"/events/{event['id']}/leaderboard")["results"]
    assert [(row["rank"], row["player"]["id"], row["scores"], row["over_par"]) for row in rows] == [
        (1, winner.id, [51, 51], 102 - par),
        (2, cut_short.id, [52, 51], 103 - par),
        (3, absent.id, [52, 52], 104 - par),
    ]
    assert exported_moves(absent, event) == {
        winner.id: [attempt["moves"] for attempt in finished],
        cut_short.id: [None, unfinished["moves"]],
        absent.id: [None, None],
    }


@pytest.fixture(params=["embedded", "postgres"])
def own_service(request, tmp_path):
    with ExitStack() as stack:
        yield running_service(request.param, tmp_path, stack, PATIENCE_THROTTLE="off")


def kill_everything(service):
    family = psutil.Process(service.process.pid).children(recursive=True)
    service.process.send_signal(signal.SIGSTOP)  # or it would replace them
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    service.stop(signal.SIGKILL)
    wait_for(lambda: not any(map(is_running, family)))


def step(player, attempt, **options):
    """Move, undo, move another card, and so on for ever."""
    path, body = f"/attempts/{attempt['id']}", {"version": attempt["version"]}
    if attempt["moves"]:
        return player.post(f"{path}/undo", body, **options)
    move = attempt["legal_moves"][attempt["version"] % len(attempt["legal_moves"])]
    return player.post(f"{path}/moves", body | {"move": move}, **options)


def test_a_league_killed_in_mid_event_keeps_every_move_and_takes_no_late_one(own_service):
    service = own_service
    host, idle, *busy = (service.api().guest() for _ in range(5))
    event = hold_event(host, [idle, *busy], ["all-in-a-row"])
    [only_round] = event["rounds"]
    left_waiting = play(idle, only_round, moves=1)
    acknowledged = {player: play(player, only_round, moves=1) for player in busy}
    best_lines = {player: attempt["moves"] for player, attempt in acknowledged.items()}

    def play_until_it_dies(player):
        with suppress(httpx.TransportError):
            while True:
                acknowledged[player] = step(player, acknowledged[player])

    with ThreadPoolExecutor(len(busy)) as pool:
        playing = pool.map(play_until_it_dies, busy)
        try:
            wait_for(lambda: all(attempt["version"] > 5 for attempt in acknowledged.values()))
        finally:
            kill_everything(service)
        list(playing)
    service.shell(TIME_RUNS_OUT)
    service.start()

    assert step(idle, left_waiting, expect=409)["code"] in ("challenge_closed", "attempt_finished")
    once(host, event, final=True)
    ranked = exported_moves(host, event)
    assert ranked[idle.id] == [left_waiting["moves"]]
    for player, attempt in acknowledged.items():
        kept = player.get(f"/attempts/{attempt['id']}")
        # A step may have been stored just before its reply was lost.
        assert kept["version"] - attempt["version"] in (0, 1)
        assert (kept["moves"], kept["undos"]) == (best_lines[player], kept["version"] // 2)
        assert ranked[player.id] == [kept["moves"]]
