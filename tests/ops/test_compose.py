"""The compose file's own commands and health checks, run as plain processes in its own order."""

import json
import re
import secrets
import shlex
import signal
from contextlib import ExitStack
from graphlib import TopologicalSorter

import httpx
import pytest
import yaml

from common.jobs.queues import declared_tasks
from tests.ops.processes import ROOT, started, with_our_programs
from tests.ops.steps import rank_a_result, run, scrape
from tests.support.api import Api
from tests.support.fixtures import require_servers
from tests.support.servers import Postgres, Redis, free_port, wait_for
from tests.support.service import clean_environment

COMPOSE = (ROOT / "docker-compose.yml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]
OURS = {name: service for name, service in SERVICES.items() if "build" in service}
METRICS_TOKEN = "a token for prometheus"


def test_every_queue_has_a_worker_and_verification_has_its_own():
    commands = " ".join(service["command"] for service in OURS.values())
    workers = re.findall(r"--queues (\S+)", commands)
    assert "verify" in workers
    assert set(",".join(workers).split(",")) == {task.queue for task in declared_tasks()}


def test_no_secret_has_a_default():
    mentions = re.findall(r"\w*(?:PASSWORD|SECRET_KEY): (.*)", COMPOSE)
    assert len(mentions) == 3
    assert all(re.fullmatch(r"\$\{\w+:\?.*}", mention) for mention in mentions)
    assert not re.search(r"(PASSWORD|KEY|TOKEN)=.", (ROOT / ".env.example").read_text())


def test_nothing_runs_as_root_or_unwatched():
    assert re.findall("^USER (.*)", (ROOT / "Dockerfile").read_text(), re.M) == ["patience"]
    assert all(SERVICES[name]["user"] == name for name in SERVICES.keys() - OURS)
    assert [name for name in SERVICES if "healthcheck" not in SERVICES[name]] == ["migrate"]


def test_backups_have_a_volume_that_the_league_may_write():
    assert all("backups:/data/backups" in service["volumes"] for service in OURS.values())
    assert re.search("--owner patience .* /data/backups", (ROOT / "Dockerfile").read_text())


class Containers:
    """Only what a container has to itself is changed: its addresses and its files."""

    def __init__(self, folder, stack):
        self.folder, self.stack, self.port = folder, stack, free_port()
        self.log = folder / "compose.log"
        self.processes = {}
        self._dotenv = {
            "POSTGRES_PASSWORD": secrets.token_hex(32),
            "PATIENCE_SECRET_KEY": secrets.token_hex(32),
            "PATIENCE_METRICS_TOKEN": METRICS_TOKEN,
            "PATIENCE_DAYS_AHEAD": "1",
        }
        self._servers = {
            "DATABASE_URL": stack.enter_context(Postgres()).url,
            "REDIS_URL": stack.enter_context(Redis()).url,
        }

    def up(self):
        needs = {name: OURS[name]["depends_on"].keys() & OURS for name in OURS}
        order = TopologicalSorter(needs)
        order.prepare()
        while order.is_active():
            for name in (ready := order.get_ready()):
                command = shlex.split(self._here(OURS[name]["command"]))
                process = started(command, self._environment(name), self.log, self.folder)
                self.processes[name] = self.stack.enter_context(process)
            for name in ready:
                wait_for(lambda name=name: self._is_done_or_healthy(name), seconds=300)
                order.done(name)

    def _is_done_or_healthy(self, name):
        status = self.processes[name].poll()
        if "healthcheck" not in OURS[name]:
            assert not status, self.log.read_text()
            return status == 0
        assert status is None, self.log.read_text()
        kind, *check = map(self._here, OURS[name]["healthcheck"]["test"])
        check = ["sh", "-c", *check] if kind == "CMD-SHELL" else check
        return run(*check, env=with_our_programs(self._environment(name))).returncode == 0

    def _environment(self, name):
        own = {key: self._here(value) for key, value in OURS[name]["environment"].items()}
        if "PATIENCE_HEARTBEAT_FILE" in own:
            own["PATIENCE_HEARTBEAT_FILE"] = self.folder / f"{name}.heartbeat"
        variables = self._dotenv | own | self._servers
        return clean_environment(PATIENCE_DATA=self.folder / "data", **variables)

    def _here(self, text):
        text = text.replace("0.0.0.0", "127.0.0.1").replace("8000", str(self.port))
        text = text.replace("${PATIENCE_URL:+1}", "")  # it is unset
        variable = r"\$\{(\w+):[?-](.*?)}"
        text = re.sub(variable, lambda found: self._dotenv.get(found[1], found[2]), text)
        return text.replace("$$", "$")


@pytest.mark.e2e
def test_the_commands_run_a_league(tmp_path):
    require_servers()
    with ExitStack() as stack:
        containers = Containers(tmp_path, stack)
        containers.up()
        # A new connection each time, so that both web processes get some.
        url, headers = f"http://127.0.0.1:{containers.port}", {"Connection": "close"}
        http = stack.enter_context(
            httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False)
        )

        player, result = rank_a_result(Api(http), moves=1)
        assert result["rank"] == 1
        review = f"/submissions/{result['id']}/review"
        wait_for(lambda: player.get(review)["status"] == "ready", seconds=180)

        for _ in range(40):
            http.get("/healthz")
        probes = ("patience_request_seconds_count", "GET", "/healthz", "200")
        assert scrape(http, METRICS_TOKEN)[probes] == 40

        lines = [json.loads(line) for line in containers.log.read_text().splitlines()]
        assert sum(line.get("route") == "/healthz" for line in lines) == 40
        for name in ("web", "verify", "beat"):
            containers.processes[name].send_signal(signal.SIGTERM)
            assert containers.processes[name].wait(60) == 0
