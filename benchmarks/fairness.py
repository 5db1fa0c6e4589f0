"""What one player's work costs the others. Run: python -m benchmarks.fairness [PARTS]"""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from threading import Event
from typing import Any

import click

from benchmarks.league import is_scheduled
from benchmarks.load import Call, Connection
from benchmarks.neighbours import neighbours
from tests.support.servers import Postgres, Redis, wait_for
from tests.support.service import Service

API = "/api/v1"
MODES = ("embedded", "postgres")
SAMPLES = 200
HINTS_A_MINUTE = 30  # the rate limit
# Deals of Accordion, and moves after which a proof of the best score takes millions of nodes.
HARD_POSITIONS = {
    24800: "4D-KD 9D-AD 5H-KH TC-TD AC-7C 8C-5C 6C-2C TC-QC AC-4C AC-TC 7H-8H 5S-8S TH-AH 9C-6C "
    "4D-4H KS-4S QD-QS KC-KS TH-QH KC-JC 9C-3C 5H-5S JS-JD KC-8C AS-JS 4D-5D",
    7198: "4C-4H 6D-6H KS-QS 5H-3H 8H-5H 2S-8S 2D-2S TC-7C TC-KC 2D-5D QC-QH 4C-JC 2H-8H 2C-8C "
    "3S-9S KH-KS 7H-AH JD-JH 2D-TD QC-TC 7H-KH 9C-6C 6D-9D 6D-3D 2C-9C 8D-AD 3C-3S QC-AC",
    9942: "TH-4H 7S-6S 9D-9C 6C-5C 8H-7H 2C-TC 2C-2S 3S-3C KS-QS 7S-3S 7S-5S JC-7C TH-JH 2C-AC "
    "2C-6C 2C-8C 6H-KH QD-KD 3H-2H QD-AD 9S-JS QH-QD 3H-QH AS-9S 4C-JC 4S-4C",
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(["neighbours", "queues", "history"]))
@click.option("--mode", "modes", type=click.Choice(MODES), multiple=True, default=MODES)
@click.option("--days", type=click.IntRange(3, 3650), default=1095, help="[default: 1095]")
@click.option("--hints", type=click.IntRange(1, HINTS_A_MINUTE), default=HINTS_A_MINUTE)
def main(parts: tuple[str, ...], modes: tuple[str, ...], days: int, hints: int) -> None:
    """Measure a throw-away league: beside bad neighbours (the default), behind hard hints, and
    beside a player with a long history.
    """
    for mode in modes:
        if not parts or "neighbours" in parts:
            with _league(mode) as service:
                click.echo(f"\n{mode}: beside a bad neighbour")
                neighbours(service, partial(moving, service, pause=0.06))  # within the rate limit
        if "queues" in parts:
            with _league(mode) as service:
                click.echo(f"\n{mode}: a bystander's wait")
                queues(service, hints)
        if "history" in parts:
            with _league(mode, PATIENCE_THROTTLE="off") as service:
                click.echo(f"\n{mode}: a player with {days:,} days of results")
                history(service, days)


@contextmanager
def _league(mode: str, **settings: str) -> Iterator[Service]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        servers = [stack.enter_context(kind()) for kind in (Postgres, Redis) if mode == "postgres"]
        service = stack.enter_context(Service(folder, *servers, **settings))
        wait_for(lambda: is_scheduled(service), seconds=300)
        yield service


def _timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def queues(service: Service, hints: int) -> None:
    """Three players each ask, all at once, for a minute's allowance of hard hints and reviews."""
    api, numbers = service.api(), count(1)
    waits = {"Hint": _wait_for_hint, "Review": _wait_for_review, "Event": _wait_for_event}
    alone = {name: wait(api.guest(), next(numbers)) for name, wait in waits.items()}
    games = [
        (player, game)
        for player, number in [(api.guest(), number) for number in HARD_POSITIONS]
        for game in _hard_games(service, player, number, hints)
    ]
    for player, game in games:
        player.post(f"/attempts/{game['id']}/hints", {"version": game["version"]})
        player.finish(game)
    click.echo(f"| | Alone, s | Behind {len(games)} hard hints, worst of 3, s |\n|---|--:|--:|")
    rounds = [
        {name: wait(api.guest(), next(numbers)) for name, wait in waits.items()} for _ in range(3)
    ]
    for name in waits:
        click.echo(f"| {name} | {alone[name]:.2f} | {max(each[name] for each in rounds):.2f} |")
    click.echo(f"Hard hints still waiting then: {_count(service, 'games_hint', 'due_at')}")


def _hard_games(service: Service, player: Any, number: int, games: int) -> list[Any]:
    """The moves are written straight in, since playing them would only make the run longer."""
    form, line = {"ruleset": "accordion", "number": number}, HARD_POSITIONS[number]
    ids = [player.post("/attempts", form)["id"] for _ in range(games)]
    with service.database() as database:
        database.execute(f"UPDATE games_attempt SET moves = '{line}' WHERE player_id = {player.id}")
        database.commit()
    return [player.get(f"/attempts/{each}") for each in ids]


def _until(player: Any, path: str, status: str) -> None:
    wait_for(lambda: player.get(path)["status"] == status, seconds=300, pause=0.06)


def _some_moves(player: Any, number: int) -> Any:
    game = player.post("/attempts", {"ruleset": "accordion", "number": number})
    for _ in range(8):
        game = player.play(game, game["legal_moves"][-1:])
    return game


def _wait_for_hint(player: Any, number: int) -> float:
    game, began = _some_moves(player, number), time.perf_counter()
    hint = player.post(f"/attempts/{game['id']}/hints", {"version": game["version"]})
    _until(player, f"/hints/{hint['id']}", "ready")
    return time.perf_counter() - began


def _wait_for_review(player: Any, number: int) -> float:
    game = _some_moves(player, number)
    return _timed(
        lambda: _until(player, f"/submissions/{player.finish(game)['id']}/review", "ready")
    )


def _wait_for_event(host: Any, _: int) -> float:
    form = {"name": "Club night", "rulesets": ["all-in-a-row"] * 3, "minutes": 30}
    return _timed(lambda: _until(host, f"/events/{host.post('/events', form)['id']}", "waiting"))


def history(service: Service, days: int) -> None:
    api, web = service.api(), Connection(service.port)
    veteran, newcomer = api.register("veteran"), api.guest()
    service.shell(
        "from benchmarks import history\n"
        f"history.add_history({veteran.id}, {days}, events={days // 10})\n"
        "history.add_idle_guests(200)"
    )
    with service.database() as database:
        if service.postgres:
            database.execute("VACUUM ANALYZE")

    profiles = [Call(f"{API}/players/{each.id}") for each in (newcomer, veteran)]
    first = [web.seconds(call) for call in profiles][-1]
    rounds = [[web.seconds(call) for call in profiles] for _ in range(SAMPLES)]
    new, old = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
    click.echo(
        f"Profile: {old:.2f} ms against a new player's {new:.2f} ms: {old / new:.2f}x."
        f" Its very first view took {1000 * first:.0f} ms."
    )

    def download(path: str) -> None:
        Connection(service.port).open(Call(API + path, veteran.player["token"])).read()

    def moderate(action: str) -> None:
        service.manage("moderate", action, "old hand", "--reason", "A benchmark")

    def rebuild() -> None:
        if "No differences" not in (found := service.manage("rebuild_boards")):
            raise RuntimeError(found)

    jobs: dict[str, Callable[[], object]] = {
        "Nothing else": partial(time.sleep, 2),
        "`/me/data`": partial(download, "/me/data"),
        "`results.csv`": partial(download, "/results.csv"),
        "`backup`": partial(service.manage, "backup", str(service.folder / "backup.gz")),
        "Renaming": partial(veteran.patch, "/me", {"name": "old hand"}),
        "Hiding": partial(moderate, "hide-player"),
        "Restoring": partial(moderate, "restore-player"),
        "`rebuild_boards`": rebuild,
        "Clean-up": partial(service.shell, "from accounts.tasks import clean_up; clean_up()"),
        "Deleting the account": partial(veteran.delete, "/me"),
    }
    click.echo("| Meanwhile | Takes, s | Moves | Slowest move, ms |\n|---|--:|--:|--:|")
    for name, job in jobs.items():
        with moving(service) as moves:
            seconds = _timed(job) + _timed(partial(_wait_for_workers, service))
        click.echo(f"| {name} | {seconds:.1f} | {len(moves)} | {1000 * max(moves):.0f} |")


def _count(service: Service, table: str, column: str) -> int:
    with service.database() as database:
        return int(database.execute(f"SELECT count({column}) FROM {table}").fetchall()[0][0])


def _wait_for_workers(service: Service) -> None:
    wait_for(lambda: not _count(service, "accounts_pendingchange", "id"), seconds=300, pause=0.2)


@contextmanager
def moving(service: Service, pause: float = 0.02) -> Iterator[list[float]]:
    """Another player moves and undoes, with a pause between. Gives the time of each."""
    player, times, done = service.api().guest(), list[float](), Event()
    game = player.post("/attempts", {"ruleset": "all-in-a-row", "number": 1})
    path, web = f"{API}/attempts/{game['id']}", Connection(service.port)

    def play() -> None:
        for version in count():
            step, body = (
                ("undo", {}) if version % 2 else ("moves", {"move": game["legal_moves"][0]})
            )
            call = Call(f"{path}/{step}", player.player["token"], {"version": version, **body})
            times.append(web.seconds(call))
            if done.wait(pause):
                return

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        try:
            yield times
        finally:
            done.set()
        playing.result()


if __name__ == "__main__":
    main()
