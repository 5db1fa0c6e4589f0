"""Marks as `slow` the test functions that `tests/slow.txt` names, and rewrites that list."""

from collections import Counter
from itertools import accumulate
from pathlib import Path

LIST = Path(__file__).parents[1] / "slow.txt"
FAST_SECONDS = 40  # for all the other tests together, one after another

_slow = set(LIST.read_text().split())
_seconds = Counter()


def _function_of(nodeid):
    return nodeid.partition("[")[0].rpartition("::")[2]


def pytest_addoption(parser):
    parser.addoption("--list-slow", action="store_true", help=f"Rewrite {LIST.name} from this run.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out by scripts/test --fast")


def pytest_itemcollected(item):
    if _function_of(item.nodeid) in _slow:
        item.add_marker("slow")


def pytest_runtest_logreport(report):
    _seconds[_function_of(report.nodeid)] += report.duration


def pytest_terminal_summary(config):
    if config.getoption("list_slow") and not hasattr(config, "workerinput"):
        LIST.write_text("".join(f"{name}\n" for name in sorted(slowest(_seconds))))


def slowest(seconds):
    """Those that are left once the quickest have used up `FAST_SECONDS`."""
    names = sorted(seconds, key=seconds.get)
    totals = accumulate(map(seconds.get, names))
    return [name for name, total in zip(names, totals, strict=True) if total > FAST_SECONDS]
