"""The Dockerfile, built and run by buildah with no Docker engine and no registry.

Its base is a stand-in: this machine's own Debian release, from its own mirror, with Python.
"""

import ast
import json
import os
import platform
import re
import shutil
import ssl
import subprocess
import sys
from contextlib import ExitStack

import httpx
import psutil
import pytest

from tests.ops.processes import ROOT, require_program, started
from tests.ops.steps import rank_a_result
from tests.support.api import Api
from tests.support.cache import cached
from tests.support.servers import free_port, wait_for
from tests.support.service import clean_environment

pytestmark = pytest.mark.e2e

[BASE] = set(re.findall(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE))
PIP_SETTINGS = ("index-url", "trusted-host", "proxy", "default-timeout")
USER_ID = 10001


def output(*command):
    done = subprocess.run(command, env=clean_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout.strip()


def base_files():
    debootstrap = require_program("debootstrap")
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    listing = ["--no-release-info", "--format", "$(REPO_URI)", f"Release: {release}"]
    mirror = output("apt-get", "indextargets", *listing, "Component: main").split()[0]

    def make(folder):
        contents = ["--variant=minbase", "--include=python3-venv,python-is-python3"]
        output(debootstrap, *contents, release, folder / "root", mirror)
        unwanted = ["--exclude=./var/cache/apt", "--exclude=./var/lib/apt", "--exclude=./dev/*"]
        output("tar", "-cf", folder / "base.tar", *unwanted, "-C", folder / "root", ".")
        shutil.rmtree(folder / "root")

    return cached("image-base", release, make) / "base.tar"


def pip_files(folder):
    """So that pip finds and trusts the index that it does here. It saves time by not compiling."""
    listed = output(sys.executable, "-m", "pip", "config", "list")
    own = {
        name: ast.literal_eval(value)
        for name, value in re.findall(r"^.*?\.([\w-]+)=(.*)", listed, re.MULTILINE)[::-1]
    }  # reversed, since the variables come first and must win
    lines = [f"{name} = {own[name]}" for name in PIP_SETTINGS if name in own]
    folder.mkdir()
    shutil.copy(own.get("cert") or ssl.get_default_verify_paths().cafile, folder / "ca.pem")
    lines += ["cert = /etc/xdg/pip/ca.pem", "compile = false"]
    (folder / "pip.conf").write_text("\n".join(["[global]", *lines]))
    return f"{folder}:/etc/xdg/pip:ro"


@pytest.fixture
def buildah(tmp_path):
    """The command, with a store of its own."""
    if os.geteuid():
        pytest.skip("needs root, for debootstrap and chroot")
    store = tmp_path / "store"
    command = [require_program("buildah"), "--root", store / "root", "--runroot", store / "run"]
    yield command
    output(*command, "rm", "--all")
    shutil.rmtree(store, ignore_errors=True)  # about a gigabyte


def test_the_image_ranks_a_game_as_its_own_user(buildah, tmp_path):
    base = output(*buildah, "from", "scratch")
    output(*buildah, "add", base, base_files(), "/")
    output(*buildah, "config", "--env", "PATH=/usr/sbin:/usr/bin:/sbin:/bin", base)
    output(*buildah, "commit", "--rm", base, BASE)
    options = ["--isolation=chroot", "--pull-never", "--volume", pip_files(tmp_path / "pip")]
    output(*buildah, "build", *options, "--tag", "league", ROOT)

    image = json.loads(output(*buildah, "inspect", "--type", "image", "league"))["OCIv1"]["config"]
    container, port = output(*buildah, "from", "--pull-never", "league"), free_port()
    run = [*buildah, "run", "--isolation=chroot", "--env=PATIENCE_DAYS_AHEAD=1", container, "--"]
    command = [*run, *image["Cmd"], "--host", "127.0.0.1", "--port", str(port)]  # the last counts
    log = tmp_path / "image.log"
    with ExitStack() as stack:
        process = stack.enter_context(started(command, clean_environment(), log, tmp_path))
        stack.callback(stop_inside, process)
        url = f"http://127.0.0.1:{port}"
        http = stack.enter_context(httpx.Client(base_url=url, timeout=60, trust_env=False))

        def is_ready():
            assert process.poll() is None, log.read_text()
            return http.get("/readyz").is_success

        wait_for(is_ready, seconds=600, pause=0.5, ignoring=httpx.TransportError)
        assert rank_a_result(Api(http))[1]["rank"] == 1
        for page in ("/", "/admin/login/", "/static/web/icon.svg"):
            assert http.get(page).status_code == 200
        assert {each.uids().effective for each in league_of(process)} == {USER_ID}


def league_of(process):
    """`patience serve` and its children, without buildah's own processes above them."""
    family = psutil.Process(process.pid).children(recursive=True)
    return [each for each in family if "python" in each.exe()]


def stop_inside(process):
    """buildah gives the league a session of its own, which its own end would leave running."""
    if process.poll() is None and (league := league_of(process)):
        league[0].terminate()
        process.wait(60)
