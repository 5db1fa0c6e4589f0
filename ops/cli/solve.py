"""`patience solve`. The solver is imported inside functions, so that no other command loads it."""

import json
import re
import signal
import sys
import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial as bind
from typing import TypeAlias

import click

from cardrules.cards import Deck
from cardrules.numbered import LAST_NUMBER
from cardrules.ruleset import Move, Ruleset
from ops.cli.options import json_option, load_deal, partial_option, printable, rules_option
from ops.supervisor import exit_with_parent

Deal: TypeAlias = int | tuple[str, Deck]  # a deck's number, or a file's name and its cards

MAX_JOBS = 256
_BATCH = 64  # deals; most take a millisecond, too little to send to another process alone
_BATCHES_AHEAD = 16  # per job, so that one slow deal does not leave the other jobs idle


def number_range(text: str) -> range:
    if match := re.fullmatch(r"([0-9]{1,20})(?:-([0-9]{1,20}))?", text):
        first, last = int(match[1]), int(match[2] or match[1])
        if 1 <= first <= last <= LAST_NUMBER:
            return range(first, last + 1)
    raise click.BadParameter(f"write a rising range such as 1-100, from 1 to {LAST_NUMBER}.")


@dataclass(frozen=True)
class Result:
    deal: str
    par: int
    proven: bool
    moves: tuple[Move, ...]
    nodes: int
    seconds: float

    def as_json(self) -> str:
        return json.dumps(vars(self))

    def as_text(self) -> str:
        certainty = "proven" if self.proven else "best known"
        return " ".join((f"{printable(self.deal)}: par {self.par} ({certainty})", *self.moves))


@click.command()
@rules_option
@click.option("--numbers", type=number_range, metavar="A-B", help="Numbered decks, such as 1-100.")
@click.option(
    "--budget",
    type=click.IntRange(1, 10**18),
    metavar="NODES",
    help="The most positions to search on one deal.",
)
@click.option("--jobs", type=click.IntRange(1, MAX_JOBS), default=1, help="Processes to solve in.")
@partial_option
@json_option
@click.argument("files", nargs=-1, metavar="[FILE]...")
def solve(
    ruleset: Ruleset,
    numbers: range | None,
    budget: int | None,
    jobs: int,
    partial: bool,
    as_json: bool,
    files: tuple[str, ...],
) -> None:
    """Print par and a line for each deal."""
    if bool(numbers) == bool(files):
        raise click.UsageError("Give either --numbers or deal files.")
    deals: Sequence[Deal] = numbers or [(path, load_deal(path, ruleset, partial)) for path in files]

    from cardrules import solver

    solver.warm_up([ruleset])
    batches = _in_order(ruleset, budget or solver.DEFAULT_BUDGET, deals, jobs)
    pars: Counter[int] = Counter()
    unproven = 0
    with _progress(len(deals)) as advance, closing(batches):
        for results in batches:
            lines = map(Result.as_json if as_json else Result.as_text, results)
            print("\n".join(lines), flush=True)
            pars.update(result.par for result in results)
            unproven += sum(not result.proven for result in results)
            advance(len(results))
    if len(deals) > 1:
        click.echo(_summary(ruleset, pars, unproven), err=True)


def _solve_batch(ruleset: Ruleset, budget: int, deals: Sequence[Deal]) -> list[Result]:
    from cardrules import solver

    results = []
    for deal in deals:
        name, deck = (str(deal), ruleset.numbered_deck(deal)) if isinstance(deal, int) else deal
        started = time.process_time()
        best = solver.solve(ruleset, deck, budget=budget)
        seconds = round(time.process_time() - started, 6)
        results.append(Result(name, best.high, best.proven, best.line, best.nodes, seconds))
    return results


def _in_order(
    ruleset: Ruleset, budget: int, deals: Sequence[Deal], jobs: int
) -> Generator[list[Result], None, None]:
    """Results batch by batch, with only a few batches in memory however many deals there are."""
    work, jobs = bind(_solve_batch, ruleset, budget), min(jobs, len(deals))
    size = min(_BATCH, 1 + len(deals) // (jobs * _BATCHES_AHEAD))
    batches = (deals[start : start + size] for start in range(0, len(deals), size))
    if jobs == 1:
        yield from map(work, batches)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_start_job, initargs=(ruleset,))
    pending: deque[Future[list[Result]]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(work, batch))
            if len(pending) == jobs * _BATCHES_AHEAD:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise click.ClickException("A solving process was killed. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_job(ruleset: Ruleset) -> None:
    """A job ends silently on Ctrl-C, and never outlives the command."""
    from cardrules import solver

    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as it is in a script's background job
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    exit_with_parent()
    solver.warm_up([ruleset])


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    if total == 1 or not sys.stderr.isatty():
        yield lambda _done: None
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        auto_refresh=False,  # no thread may be running when the jobs fork
        redirect_stdout=sys.stdout.isatty(),
        transient=True,
    ) as bar:
        task = bar.add_task("Solving", total=total)
        yield lambda done: bar.update(task, advance=done, refresh=True)


def _summary(ruleset: Ruleset, pars: Counter[int], unproven: int) -> str:
    total, won = pars.total(), pars[ruleset.winning_score]
    lines = [f"{total:,} deals: {won:,} won ({won / total:.2%}), {unproven:,} unproven."]
    for par, count in sorted(pars.items()):
        lines.append(f"  par {par:2}  {count:{len(f'{total:,}')},}  {count / total:7.2%}")
    return "\n".join(lines)
