"""What a player on a phone waits for, beside an earlier release. Needs Chromium."""

import json
import re
import statistics
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click
import psutil
from playwright.sync_api import Browser, CDPSession, Locator, Page, Request

from benchmarks.league import running_release
from benchmarks.link import Link, link_to
from benchmarks.load import Call, Connection
from cardrules import solver
from cardrules.registry import RULESETS
from cardrules.replay import Game, replay
from tests.support.browser import chromium
from tests.support.servers import wait_for
from tests.support.service import Service

HERE = Path(__file__).resolve().parents[1]
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
}
PARTS = ("tap", "game", "return", "load")
ROUND_TRIP_SECONDS = 0.3
CPU_SLOWED = 4
PRESS_SECONDS = 0.08  # how long a finger stays down
THINKING_MS = 6000  # 50 moves in five minutes
IDLE_SECONDS = 5
SOLVING_QUEUES = frozenset({"review", "deals", "jobs"})  # as either release names them
DEAL_LINK = 'main a[href^="/play/"][href$="-accordion"]'

_ID = re.compile(r"/(players|attempts|submissions)/[0-9a-f-]+")
# A task that is queued from a frame's callback runs once that frame has been painted.
_ONCE_PAINTED = """
window.oncePainted = (isShown) => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => resolve(performance.now());
  const look = () => (isShown() ? port2.postMessage(null) : requestAnimationFrame(look));
  requestAnimationFrame(look);
});
"""
_TIME_NEXT_TAP = """(movable) => {
  const marked = () => [...document.querySelectorAll(".card.movable")].map((it) => it.dataset.card);
  window.waited = new Promise((resolve) => addEventListener("pointerup", async ({ timeStamp }) => {
    resolve((await oncePainted(() => `${marked().sort()}` === `${movable}`)) - timeStamp);
  }, { capture: true, once: true }));
}"""
_MIDDLE = """(card) => {
  const { x, y, width, height } = card.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
_ONE_BUTTON = """<meta name="viewport" content="width=device-width">
<style>.movable { color: red }</style>
<button class="card" data-card="AS" onpointerup="classList.toggle('movable')"
  ontouchstart="event.preventDefault()">AS</button>"""
_TRANSFERRED = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


@dataclass
class Release:
    service: Service
    link: Link
    game: Game  # on today's Accordion


@click.command()
@click.argument(
    "earlier", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--part", "parts", multiple=True, default=PARTS, type=click.Choice(PARTS))
@click.option("--moves", default=50, type=click.IntRange(2, 50), help="In a game.")
@click.option("--games", default=100, type=click.IntRange(1), help="For the server's CPU.")
@click.option("--visits", default=5, type=click.IntRange(1), help="Return visits.")
def main(earlier: Path | None, parts: tuple[str, ...], moves: int, games: int, visits: int) -> None:
    """EARLIER is a checkout of a release to compare with. It runs in this environment."""
    checkouts = [earlier.resolve(), HERE] if earlier else [HERE]
    with ExitStack() as stack:
        releases = [stack.enter_context(running(each, moves)) for each in checkouts]
        for release in releases:
            wait_for(partial(_is_idle, release.service), seconds=300)
        browser = stack.enter_context(chromium())
        rows = dict(measure(browser, releases, parts, games, visits))
    click.echo("| | Earlier | Now | Ratio |\n|---|--:|--:|--:|")
    for row, (*before, now) in rows.items():
        was, ratio = (f"{before[0]:,.0f}", f"{now / before[0]:.2f}") if before else ("", "")
        click.echo(f"| {row} | {was} | {now:,.0f} | {ratio} |")


def measure(
    browser: Browser, releases: list[Release], parts: tuple[str, ...], games: int, visits: int
) -> Iterator[tuple[str, Iterable[float]]]:
    """Each row, with a figure for each release."""
    if "tap" in parts:
        for name, held in (("An instant tap", 0), ("A held tap", PRESS_SECONDS)):
            taps = [tap_times(browser, each, held) for each in releases]
            least = [least_tap_times(browser, each, held) for each in releases]
            yield f"{name}, until the next moves are marked, 95th percentile, ms", map(_p95, taps)
            yield f"{name}, median, ms", map(statistics.median, taps)
            yield f"{name} on a page of one button, 95th percentile, ms", map(_p95, least)
    if "game" in parts:
        calls = [calls_of_a_game(browser, each) for each in releases]
        yield "API requests for a daily, from start to rank", map(len, calls)
        services = [each.service for each in releases]
        yield "Server CPU for that game, without its review, ms", server_cpu(services, calls, games)
    if "return" in parts:
        times = [return_visit(browser, each, visits) for each in releases]
        yield "A return visit, until Today can be used, ms", times
    if "load" in parts:
        loads = [first_load(browser, each) for each in releases]
        yield "First load, until Today can be used, KB", [today / 1000 for today, _ in loads]
        yield "First load, on to a dealt table, KB", [table / 1000 for _, table in loads]


@contextmanager
def running(checkout: Path, moves: int) -> Iterator[Release]:
    with (
        running_release(checkout, PATIENCE_THROTTLE="off") as service,
        link_to(service.port) as link,
    ):
        today = service.http.get("/api/v1/challenges").json()["results"]
        deck = next(tuple(each["deck"]) for each in today if each["ruleset"] == "accordion")
        line = solver.solve(rules := RULESETS["accordion"], deck).line
        yield Release(service, link, replay(rules, deck, line[:moves]))


@contextmanager
def phone(browser: Browser, release: Release, **options: Any) -> Iterator[Page]:
    """A newcomer's, on a link that is still quick."""
    release.link.round_trip_seconds = 0
    options |= {"base_url": release.link.url, "locale": "en-GB", **PHONE}
    with browser.new_context(**options) as context:
        context.add_init_script(_ONCE_PAINTED)
        yield context.new_page()


def _settle_in(page: Page, release: Release) -> None:
    """Become a player, and leave Today open until all is cached. Then the link slows."""
    page.goto("/practice/accordion/1")
    page.locator(".card.movable").first.wait_for()
    if release.service.http.get("/worker.js").is_success:
        page.wait_for_function("() => navigator.serviceWorker.controller")
    page.goto("/", wait_until="networkidle")
    wait_for(partial(_is_idle, release.service))
    release.link.round_trip_seconds = ROUND_TRIP_SECONDS


def _sit_down(page: Page) -> None:
    page.locator(DEAL_LINK).first.click()
    page.locator(".card.movable").first.wait_for()


def _card(page: Page, name: str) -> Locator:
    return page.locator(f'.card[data-card="{name}"]')


def _middle_at_rest(page: Page, name: str) -> list[float]:
    page.wait_for_function("() => !document.getAnimations().length")
    return list(_card(page, name).evaluate(_MIDDLE))


def tap_times(browser: Browser, release: Release, held: float) -> list[float]:
    times = []
    with phone(browser, release) as page:
        _settle_in(page, release)
        _sit_down(page)
        device = _slow_down(page)
        for move, position in zip(release.game.moves, release.game.positions[1:], strict=True):
            card, target = move.split("-")
            page.touchscreen.tap(*_middle_at_rest(page, card))
            movable = {each[:2] for each in position.legal_moves()}
            times.append(_time_tap(page, device, target, movable, held))
    return times


def least_tap_times(browser: Browser, release: Release, held: float) -> list[float]:
    """What the browser and the measuring take by themselves."""
    with phone(browser, release) as page:
        page.goto(f"data:text/html,{_ONE_BUTTON}")
        device = _slow_down(page)
        marks = islice(cycle([{"AS"}, set()]), len(release.game.moves))
        return [_time_tap(page, device, "AS", movable, held) for movable in marks]


def _slow_down(page: Page) -> CDPSession:
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
    return device


def _time_tap(page: Page, device: CDPSession, card: str, movable: set[str], held: float) -> float:
    x, y = _middle_at_rest(page, card)
    page.evaluate(_TIME_NEXT_TAP, sorted(movable))
    if held:
        touch = partial(device.send, "Input.dispatchTouchEvent")
        touch({"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        time.sleep(held)
        touch({"type": "touchEnd", "touchPoints": []})
    else:
        page.touchscreen.tap(x, y)  # a locator's tap would add its own checks to the time
    return float(page.evaluate("waited"))


def _p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def calls_of_a_game(browser: Browser, release: Release) -> list[Call]:
    """What the page asks of the API. Its clock is put forward, in place of thinking."""
    calls = []

    def note(request: Request) -> None:
        path = request.url.removeprefix(release.link.url)
        if path.startswith("/api/"):
            body = None if request.method == "GET" else request.post_data_json or {}
            calls.append(Call(path, body=body))

    with phone(browser, release, reduced_motion="reduce") as page:
        page.clock.install()
        _settle_in(page, release)
        page.on("request", note)
        _sit_down(page)
        release.link.round_trip_seconds = 0  # while thinking, every reply has time to come
        for move, position in zip(release.game.moves, release.game.positions[1:], strict=True):
            page.clock.run_for(THINKING_MS)
            for card in move.split("-"):
                _card(page, card).dispatch_event("click")
            _card(page, position.legal_moves()[0][:2]).and_(page.locator(".movable")).wait_for()
        release.link.round_trip_seconds = ROUND_TRIP_SECONDS
        page.locator(".tool.finish").click()
        page.get_by_role("dialog").get_by_role("button", name="Finish", exact=True).click()
        page.locator(".bar.mine").wait_for()
        page.remove_listener("request", note)
    return calls


def server_cpu(services: list[Service], calls: list[list[Call]], games: int) -> list[float]:
    """Those calls again by new players, on each league in turn, less what it uses when idle."""
    connections = [Connection(service.port) for service in services]
    sign_up = Call("/api/v1/players", body={})
    players = [[each.json(sign_up) for each in connections] for _ in range(games)]
    began, before = time.monotonic(), list(map(_cpu_seconds, services))
    for turn in players:
        for service, connection, own, player in zip(
            services, connections, calls, turn, strict=True
        ):
            _call_again(connection, own, player)
            wait_for(partial(_has_ranked_all, service), pause=0.01)
    lasted, after = time.monotonic() - began, list(map(_cpu_seconds, services))
    return [
        1000 * (end - start - _idle_share(service) * lasted) / games
        for service, start, end in zip(services, before, after, strict=True)
    ]


def _idle_share(service: Service) -> float:
    wait_for(partial(_is_idle, service), seconds=300)
    before = _cpu_seconds(service)
    time.sleep(IDLE_SECONDS)
    return (_cpu_seconds(service) - before) / IDLE_SECONDS


def _call_again(connection: Connection, calls: list[Call], player: dict[str, Any]) -> None:
    ids = {"players": player["id"]}
    for path, _, body in calls:
        if path.endswith("/review"):
            continue
        own = _ID.sub(lambda found: f"/{found[1]}/{ids[found[1]]}", path)
        reply = json.loads(connection.open(Call(own, player["token"], body)).read() or "null")
        if body is not None and path.endswith(("/attempts", "/finish")):
            ids["attempts" if path.endswith("/attempts") else "submissions"] = reply["id"]


def _has_ranked_all(service: Service) -> bool:
    with service.database() as database:
        return not database.execute("SELECT count(due_at) FROM leaderboards_submission").fetchone()[
            0
        ]


def _cpu_seconds(service: Service, leaving_out: frozenset[str] = SOLVING_QUEUES) -> float:
    supervisor = psutil.Process(service.process.pid)
    family = [supervisor, *supervisor.children(recursive=True)]
    counted = (each for each in family if leaving_out.isdisjoint(each.name().split(",")))
    return float(sum(sum(process.cpu_times()[:2]) for process in counted))


def _is_idle(service: Service) -> bool:
    before = _cpu_seconds(service, frozenset())
    time.sleep(1)
    return _cpu_seconds(service, frozenset()) - before < 0.08


def return_visit(browser: Browser, release: Release, visits: int) -> float:
    """The median, each in a new tab, until a deal can be tapped."""
    times = []
    with phone(browser, release) as page:
        _settle_in(page, release)
        context = page.context
        context.add_init_script(
            f"window.usable = oncePainted(() => document.querySelector('{DEAL_LINK}'))"
        )
        for _ in range(visits):
            page.close()
            page = context.new_page()
            page.goto("/", wait_until="commit")
            times.append(page.evaluate("usable"))
    return float(statistics.median(times))


def first_load(browser: Browser, release: Release) -> tuple[int, int]:
    """Bytes from an empty cache to Today, and on to a dealt table."""
    with phone(browser, release, service_workers="block") as page:  # or it would hide some
        page.goto("/")
        page.locator(DEAL_LINK).first.wait_for()
        to_today = page.evaluate(_TRANSFERRED)
        _sit_down(page)
        return to_today, page.evaluate(_TRANSFERRED)


if __name__ == "__main__":
    main()
