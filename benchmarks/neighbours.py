"""A bystander's moves and quick race, while another player at the same address does their worst.

It is the `neighbours` part of `benchmarks.fairness`. Rate limits are on.
"""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from threading import Event
from typing import Any

import click

from benchmarks.load import Call, Connection
from tests.live.unfinished import is_closed, unfinished_messages
from tests.support.servers import wait_for
from tests.support.service import Service

DAYS = 715  # of seven games: 5,005
PROGRESS = "/api/v1/me/progress"
LONG_EVENT = {"name": "Long", "rulesets": ["accordion"] * 20, "minutes": 30, "difficulty": "expert"}


def neighbours(service: Service, moving: Callable[[], AbstractContextManager[list[float]]]) -> None:
    api = service.api()
    veteran = api.guest()
    service.shell(f"from benchmarks import history\nhistory.add_history({veteran.id}, {DAYS}, 0)")
    if service.postgres:
        with service.database() as database:
            database.execute("ANALYZE")
    # Each goes on until the bystanders' race has opened, or until it is refused.
    nuisances: dict[str, Callable[[Event], str]] = {
        "Nothing else": lambda _: "",
        "200 sockets, each in a 60 MiB message": partial(_open_sockets, service),
        "12 `/me/progress` at once, of 5,005 games": partial(_ask_for_progress, service, veteran),
        "200 wrong codes": partial(_guess_codes, api),
        "120 expert races": partial(_make_races, api),
        "Ten guests make and cancel events": partial(_make_and_cancel, service),
    }
    click.echo("| Meanwhile | Slowest move, ms | Quick race, s | Outcome |\n|---|--:|--:|---|")
    for name, nuisance in nuisances.items():
        racers, done = _roster_members(service), Event()
        with moving() as moves, ThreadPoolExecutor(1) as pool:
            outcome = pool.submit(nuisance, done)
            time.sleep(1)
            try:
                seconds = _wait_for_race(racers)
            finally:
                done.set()
            outcome.result()
        click.echo(f"| {name} | {1000 * max(moves):.0f} | {seconds:.1f} | {outcome.result()} |")


def _roster_members(service: Service) -> list[Any]:
    pair = [service.api().guest() for _ in range(2)]
    with service.database() as database:
        database.execute(f"UPDATE players_player SET is_on_roster = true WHERE id >= {pair[0].id}")
        database.commit()
    return pair


def _wait_for_race(racers: list[Any]) -> float:
    """From asking until the cards are shown, which includes 2 s to gather and a 3 s countdown."""
    began, first = time.perf_counter(), racers[0]
    for racer in racers:
        racer.post("/races/queue", {"ruleset": "all-in-a-row"})
    until = partial(wait_for, seconds=100, pause=0.1)
    race = until(lambda: [each.get("/races/queue")["event"] for each in racers].pop())  # both wait
    until(lambda: first.get(f"/events/{race}")["status"] == "open")
    return time.perf_counter() - began


def _open_sockets(service: Service, _: Event) -> str:
    web = service.child("web")

    def megabytes() -> float:
        return float(sum(each.memory_info().rss for each in [web, *web.children()]) / 1e6)

    before = megabytes()
    with unfinished_messages(service.port, 200) as sockets:
        added = megabytes() - before
        return f"{sum(map(is_closed, sockets))} closed, {added:.0f} MB added"


def _ask_for_progress(service: Service, veteran: Any, done: Event) -> str:
    call = Call(PROGRESS, veteran.player["token"])
    alone = statistics.median(Connection(service.port).seconds(call) for _ in range(3))

    def keep_asking(_: int) -> int:
        web, replies = Connection(service.port), 0
        while not done.is_set():
            web.seconds(call)
            replies += 1
        return replies

    with ThreadPoolExecutor(12) as pool:
        return (
            f"{sum(pool.map(keep_asking, range(12)))} replies; {1000 * alone:.0f} ms for one alone"
        )


def _accepted(player: Any, times: int, path: str, body: dict[str, Any]) -> list[Any]:
    replies = (player.send("POST", path, body) for _ in range(times))
    return [reply.json() for reply in replies if reply.status_code not in (409, 429)]


def _guess_codes(api: Any, _: Event) -> str:
    race = api.guest().post("/races", {"ruleset": "all-in-a-row"})
    guesses = _accepted(api.guest(), 200, "/events/join", {"code": "BBBBBBBB"})
    api.guest().post("/events/join", {"code": race["code"]})
    return f"{len(guesses)} checked, and a new guest's right code works"


def _make_races(api: Any, _: Event) -> str:
    races = _accepted(api.guest(), 120, "/races", {"ruleset": "accordion", "difficulty": "expert"})
    return f"{len(races)} made"


def _make_and_cancel(service: Service, _: Event) -> str:
    """It spends the new players' hour of rounds, so it comes last."""
    made = 0
    for guest in [service.api().guest() for _ in range(10)]:
        for event in _accepted(guest, 6, "/events", LONG_EVENT):
            guest.post(f"/events/{event['id']}/cancel")
            made += 1
    _roster_members(service)[0].post("/events", LONG_EVENT)
    return f"{made} made, and a roster member can still host"
