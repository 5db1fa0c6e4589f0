"""Which Python `scripts/install` takes. These Pythons report a version, and install nothing."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import metadata

import pytest

from tests.ops.processes import ROOT

PYTHON = """#!/bin/sh
case "$1 $2" in
-c*) exec "{real}" -S -c "import sys; sys.version_info = (3, {minor}); $2" ;;
"-m venv") mkdir -p .venv/bin && cp "$0" .venv/bin/python && echo {minor} ;;
esac
"""
NEWEST = max(
    map(int, re.findall(r"Python :: 3\.(\d+)", str(metadata("numba").get_all("Classifier"))))
)


@pytest.fixture
def install(tmp_path):
    for name in ("scripts", "requirements"):
        shutil.copytree(ROOT / name, tmp_path / name)
    (tmp_path / "pyproject.toml").touch()
    for tool in ("cat", "cksum", "cp", "dirname", "mkdir", "seq"):
        (tmp_path / tool).symlink_to(shutil.which(tool))

    def install(pythons, **variables):
        for name, minor in pythons.items():
            (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(PYTHON.format(real=sys.executable, minor=minor))
            path.chmod(0o700)
        command, environment = [tmp_path / "scripts/install", "runtime"], {"PATH": tmp_path}
        return subprocess.run(command, env=environment | variables, capture_output=True, text=True)

    return install


@pytest.mark.parametrize(
    ("pythons", "chosen"),
    [
        ({"python3": NEWEST, "python3.11": 11}, NEWEST),
        ({"python3": NEWEST + 1, "python3.11": 11, "python3.12": 12}, 12),
        ({"python3": 10, "python3.11": 11}, 11),
        ({".venv/bin/python": NEWEST + 1, "python3": 12}, 12),
    ],
)
def test_it_takes_a_python_that_the_locked_numba_supports(install, pythons, chosen):
    done = install(pythons)
    assert (done.returncode, done.stdout) == (0, f"{chosen}\n")


@pytest.mark.parametrize(("others", "named"), [({}, ""), ({"python3.11": 11}, "python3")])
def test_it_says_which_it_needs(install, others, named):
    done = install({"python3": NEWEST + 1} | others, PYTHON=named)
    assert (done.returncode, f"Python 3.11 to 3.{NEWEST}" in done.stderr) == (1, True)
