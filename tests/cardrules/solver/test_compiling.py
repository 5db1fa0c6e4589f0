"""The cache of compiled code."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cardrules

# One small kernel stands for them all. It inlines `first_visit`, which uses another module.
USE_A_KERNEL = """
from cardrules.solver import visited
visited.Visited().with_room_for(1)
print(sum(visited._copy.stats.cache_hits.values()))
"""

LIST_LATE_COMPILES = """
import gc, random, sys
from cardrules import solver
from cardrules.registry import RULESETS
from cardrules.solver.visited import _copy as kernel

def signatures():
    return {(f, s) for f in gc.get_objects() if type(f) is type(kernel) for s in f.signatures}

solver.warm_up()
assert "cardrules.solver.golf" not in sys.modules  # a league may never choose it
solver.warm_up(RULESETS.values())
before = signatures()
for ruleset in RULESETS.values():
    rng = random.Random(1)
    find = solver.find_deal(ruleset, rng, pars=range(53), levels=solver.LEVELS, tries=9)
    _, moves = solver.positions.deal(ruleset, find.deck).simulate(0, 1)
    solver.review(ruleset, find.deck, moves)
    solver.rescore(ruleset, find.deck, moves)
print(len(before) > 10, signatures() - before)
"""


@pytest.fixture
def package(tmp_path):
    """A copy of the package that may be changed."""
    ignore = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(Path(cardrules.__file__).parent, tmp_path / "cardrules", ignore=ignore)


def python(script, folder, **variables):
    environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).strip()


def test_the_cache_is_used_until_any_module_of_the_solver_changes(package, tmp_path):
    def cache_hits():
        return python(USE_A_KERNEL, tmp_path, NUMBA_CACHE_DIR=tmp_path / "cache")

    assert (cache_hits(), cache_hits()) == ("0", "1")
    helper = package / "solver" / "chance.py"
    helper.write_text(helper.read_text().replace("0x9E37", "0x9E39"))
    assert cache_hits() == "0"
    assert list((tmp_path / "cache").rglob("*.nbi"))
    assert not list(package.rglob("*.nbi"))


def test_the_cache_falls_back_to_the_users_folder(package, tmp_path):
    home, unusable = tmp_path / "home", package / "cards.py" / "cache"
    python(USE_A_KERNEL, tmp_path, NUMBA_CACHE_DIR=unusable, HOME=home, XDG_CACHE_HOME=home)
    assert list(home.rglob("*.nbi"))
    assert not list(package.rglob("*.nbi"))


def test_the_solver_works_with_nowhere_to_cache(package, tmp_path):
    (unusable := package / "solver" / "__pycache__").write_text("a file, so that even root fails")
    variables = dict.fromkeys(("NUMBA_CACHE_DIR", "HOME", "XDG_CACHE_HOME"), unusable)
    assert python(USE_A_KERNEL, tmp_path, **variables) == "0"


def test_nothing_compiles_after_the_warm_up():
    assert python(LIST_LATE_COMPILES, Path(cardrules.__file__).parents[1]) == "True set()"
