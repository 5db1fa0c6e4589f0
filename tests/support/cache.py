"""What is slow to make and the same every time, kept between runs in the user's cache folder."""

import fcntl
import hashlib
import pickle
import shutil
import sys
import time
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

ROOT = Path(__file__).parents[2]
FOLDER = user_cache_path("patience-league-tests")
KEEP_SECONDS = 3 * 24 * 3600


@cache
def digest(*patterns):
    """Changes with the files that match, with Python and with the locked libraries."""
    total = hashlib.sha256(sys.version.encode())
    for pattern in ("requirements/dev.txt", *patterns):
        paths = sorted(ROOT.glob(pattern))
        assert paths, f"No file matches {pattern}"
        for path in paths:
            total.update(str(path.relative_to(ROOT)).encode() + path.read_bytes())
    return total.hexdigest()[:16]


def cached(kind, name, make):
    """The folder that `make` fills, once for all processes. Copy what you mean to change."""
    group = FOLDER / kind
    group.mkdir(parents=True, exist_ok=True)
    group.touch()
    folder, unfinished = group / name, group / f"{name}.unfinished"
    with (group / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            make(unfinished)
            unfinished.rename(folder)
    return folder


def solver_version():
    return f"solver-{digest('cardrules/**/*.py')}"


def solver_result(name, compute):
    """For a fixture's deal, never for a test of the solver. It lasts until `cardrules` changes."""

    def make(folder):
        (folder / "pickle").write_bytes(pickle.dumps(compute()))

    key = hashlib.sha256(repr(name).encode()).hexdigest()[:16]
    folder = cached(solver_version(), key, make)
    return pickle.loads((folder / "pickle").read_bytes())


def remove_unused():
    for group in FOLDER.glob("*"):
        if group.stat().st_mtime < time.time() - KEEP_SECONDS:
            shutil.rmtree(group, ignore_errors=True)
