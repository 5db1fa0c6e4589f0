import os
import signal
import socket

import psutil
import pytest

from tests.ops.processes import ROOT
from tests.ops.steps import is_running, rank_a_result, run, todays
from tests.support.servers import free_port, wait_for
from tests.support.service import PATIENCE, Service, clean_environment

pytestmark = pytest.mark.e2e

ALL_CARDS = "print(list(Challenge.objects.order_by('id').values_list('slug', 'deal__deck')[:7]))"


@pytest.fixture(scope="module")
def own_service(tmp_path_factory):
    """Started from a shell that is set up for another project."""
    others = {"DJANGO_SETTINGS_MODULE": "shop.settings", "CELERY_BROKER_URL": "memory://"}
    with Service(tmp_path_factory.mktemp("a folder with spaces"), **others) as service:
        yield service


@pytest.fixture
def league(own_service):
    """Running, whatever the last test did to it."""
    if own_service.process.poll() is not None:
        own_service.start()
    return own_service


def one_line_error(done):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def test_it_says_where_it_is_and_how_to_make_staff_and_nothing_else(league):
    rank_a_result(league.api())
    wait_for(lambda: "createsuperuser" in league.log.read_text())
    _, _, link, address, _, staff_command = league.log.read_text().splitlines()
    assert link.strip().startswith(f"{league.url}/admin/setup/#")
    assert f"{league.url}/" in address

    environment = clean_environment(DJANGO_SUPERUSER_PASSWORD="correct horse battery")
    made = run("sh", "-c", f"{staff_command} --noinput --name boss", env=environment)
    assert made.returncode == 0, made.stderr
    assert league.api().post("/tokens", {"name": "boss", "password": "correct horse battery"})


def test_its_data_is_private(league):
    data = league.folder / "data"
    assert not any(path.stat().st_mode & 0o077 for path in [data, *data.iterdir()])


def test_a_restart_with_a_new_secret_key_keeps_the_cards_the_players_and_their_ranks(league):
    player, result = rank_a_result(league.api())
    cards, challenge = league.shell(ALL_CARDS), todays(player)
    league.stop()
    key = league.folder / "data" / "secret-key"
    old_key = key.read_text()
    key.unlink()
    league.start()

    assert key.read_text() != old_key
    assert league.shell(ALL_CARDS) == cards
    assert player.get(f"/challenges/{challenge['id']}") == challenge
    now = player.get(f"/submissions/{result['id']}")
    assert now.pop("share_key") != result.pop("share_key")
    assert now == result


@pytest.mark.parametrize("word", ["web", "uvicorn", "jobs", "verify"])
def test_a_child_that_dies_is_replaced(league, word):
    dead = league.child(word)
    family = [dead, *dead.children()]
    dead.kill()
    wait_for(lambda: not any(map(is_running, family)))

    assert league.child(word).pid != dead.pid
    league.wait_until_ready()
    player, result = rank_a_result(league.api())
    assert result["status"] == "verified"
    wait_for(lambda: player.get(f"/submissions/{result['id']}/review")["status"] == "ready")
    assert "Restarting it." in league.log.read_text()


def test_a_port_that_another_league_serves_is_refused(league, tmp_path):
    command = (PATIENCE, "serve", "--port", str(league.port), "--data", tmp_path)
    error = one_line_error(run(*command, env=league.environment))
    assert f"port {league.port}: Address already in use" in error


def test_a_data_folder_serves_one_league(league):
    done = run(PATIENCE, "serve", "--port", str(free_port()), env=league.environment)
    assert f"A server is using {league.folder / 'data'}" in one_line_error(done)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=repr)
def test_no_process_is_left_behind(league, ending):
    family = psutil.Process(league.process.pid).children(recursive=True)
    assert len(family) == 4

    assert league.stop(ending) == (-ending if ending == signal.SIGKILL else 0)
    assert wait_for(lambda: not any(map(is_running, family)))
    assert "Traceback" not in league.log.read_text()


def test_without_forks_as_on_macos_it_ranks_and_leaves_no_process_behind(league):
    league.stop()
    (league.folder / "sitecustomize.py").write_text(
        "import ops.supervisor\nops.supervisor.FORKS = False\n"
    )
    spawning = Service(league.folder, PYTHONPATH=os.pathsep.join([str(league.folder), str(ROOT)]))
    with spawning:
        assert rank_a_result(spawning.api())[1]["status"] == "verified"
        family = psutil.Process(spawning.process.pid).children(recursive=True)
        assert sum("--multiprocessing-fork" in each.cmdline() for each in family) == 4
        spawning.stop(signal.SIGKILL)
        assert wait_for(lambda: not any(map(is_running, family)))
    assert "Traceback" not in league.log.read_text()


def test_a_league_that_is_still_preparing_holds_its_port_and_can_be_stopped(tmp_path):
    league = Service(tmp_path)
    league.launch()
    try:
        preparation = league.child("prepare")
        preparation.suspend()
        command = (PATIENCE, "serve", "--port", str(league.port), "--data", tmp_path / "other")
        assert "already in use" in one_line_error(run(*command, env=league.environment))
    finally:
        assert league.stop(signal.SIGINT) == 0
    assert not is_running(preparation)


def test_a_port_that_another_program_holds_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        done = run(PATIENCE, "serve", "--port", port, "--data", tmp_path, env=clean_environment())
    assert "already in use" in one_line_error(done)


@pytest.mark.parametrize(
    ("variable", "url"),
    [
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{}/league"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{}/0"),
    ],
)
def test_a_server_that_cannot_be_reached_is_named(tmp_path, variable, url):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        environment = clean_environment(**{variable: url.format(deaf.getsockname()[1])})
        command = (PATIENCE, "serve", "--port", str(free_port()), "--data", tmp_path)
        error = one_line_error(run(*command, env=environment))
    assert variable in error
    assert "hunter2" not in error
