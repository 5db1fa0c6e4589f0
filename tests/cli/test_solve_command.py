import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial

import psutil
import pytest
from click.testing import CliRunner

from cardrules.numbered import LAST_NUMBER, numbered_deck
from cardrules.registry import RULESETS
from cardrules.replay import replay
from ops.cli.main import main

COMMAND = [sys.executable, "-m", "ops.cli", "solve", "--rules", "all-in-a-row", "--json"]


def solve(*arguments, rules="all-in-a-row"):
    return CliRunner().invoke(main, ["solve", "--rules", rules, *map(str, arguments)])


def parse(output):
    return [json.loads(line) for line in output.splitlines()]


@contextmanager
def endless_run(on_ctrl_c=signal.SIG_DFL):
    """Two jobs at work on every deck number, in a process group of their own."""
    command = [*COMMAND, "--numbers", f"1-{LAST_NUMBER}", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    inherit = partial(signal.signal, signal.SIGINT, on_ctrl_c)
    with psutil.Popen(
        command, text=True, start_new_session=True, preexec_fn=inherit, **pipes
    ) as process:
        try:
            assert json.loads(process.stdout.readline())["deal"] == "1"
            assert len(process.children(recursive=True)) >= 2
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_json_has_a_line_per_deal_and_the_summary_goes_elsewhere():
    result = solve("--numbers", "1-4", "--json")
    deals = parse(result.stdout)
    assert [(deal["deal"], deal["par"]) for deal in deals] == [
        ("1", 46),
        ("2", 45),
        ("3", 0),
        ("4", 0),
    ]
    for deal in deals:
        assert list(deal) == ["deal", "par", "proven", "moves", "nodes", "seconds"]
        assert deal["proven"] is True
        game = replay(RULESETS["all-in-a-row"], numbered_deck(int(deal["deal"])), deal["moves"])
        assert game.score == deal["par"]
    assert result.stderr.splitlines() == [
        "4 deals: 2 won (50.00%), 0 unproven.",
        "  par  0  2   50.00%",
        "  par 45  1   25.00%",
        "  par 46  1   25.00%",
    ]


def test_a_short_row_needs_partial(tmp_path):
    (deal := tmp_path / "row.txt").write_text("7C 2S 7D 2D")
    assert solve(deal, rules="accordion").exit_code == 1
    result = solve(deal, "--partial", rules="accordion")
    assert result.output == f"{deal}: par 2 (proven) 2D-7D 2D-2S\n"


def test_51_cards_are_an_error_that_names_the_missing_one(tmp_path):
    *cards, missing = numbered_deck(24)
    (deal := tmp_path / "deal.txt").write_text(" ".join(cards))
    result = solve(deal, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == f"Error: {deal}: Found 51 of 52 cards. Missing: {missing}.\n"


def test_a_tiny_budget_gives_a_legal_line_that_is_not_proven():
    (deal,) = parse(solve("--numbers", 24, "--budget", 10, "--json", rules="accordion").stdout)
    assert deal["proven"] is False
    assert replay(RULESETS["accordion"], numbered_deck(24), deal["moves"]).score == deal["par"] < 52
    assert "(best known)" in solve("--numbers", 24, "--budget", 10).stdout


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "--numbers 1-2 deal.txt",
        "--numbers 0-5",
        "--numbers 5-1",
        "--numbers one",
        f"--numbers 1-{LAST_NUMBER + 1}",
        "--numbers 1 --jobs 0",
        "--numbers 1 --budget 0",
    ],
)
def test_wrong_usage_exits_with_2(arguments):
    assert solve(*arguments.split()).exit_code == 2


def test_jobs_change_neither_the_order_nor_the_results():
    alone = solve("--numbers", "1-150", "--json").stdout
    shared = subprocess.check_output([*COMMAND, "--numbers", "1-150", "--jobs", "3"], text=True)
    assert [deal | {"seconds": 0} for deal in parse(shared)] == [
        deal | {"seconds": 0} for deal in parse(alone)
    ]


def test_a_huge_range_streams_and_a_closed_pipe_ends_it_quietly():
    with endless_run() as process:
        process.stdout.close()
        assert process.stderr.read() == ""


def test_ctrl_c_ends_every_job_without_a_traceback():
    with endless_run() as process:
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
        assert errors.strip() == "Aborted!"


def test_ctrl_c_spares_the_jobs_of_a_command_that_was_told_to_ignore_it():
    with endless_run(on_ctrl_c=signal.SIG_IGN) as process:
        os.killpg(process.pid, signal.SIGINT)
        *_, later = (process.stdout.readline() for _ in range(2500))  # beyond what was queued
        assert json.loads(later)["deal"] == "2501"


def test_jobs_do_not_outlive_a_killed_command():
    with endless_run() as process:
        process.kill()
        _, errors = process.communicate(timeout=60)  # the pipes close only when every job has gone
        assert "Traceback" not in errors


def test_a_terminal_gets_a_progress_bar_and_the_json_stays_clean():
    screen, terminal = pty.openpty()
    command, shown = [*COMMAND, "--numbers", "1-10"], b""
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as run:
        os.close(terminal)
        with suppress(OSError):  # Linux's way to say that the other end has closed
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        assert len(parse(run.stdout.read())) == 10
    assert b"10/10" in shown


def test_help_does_not_load_numba():
    command = [sys.executable, "-X", "importtime", "-m", "ops.cli", "solve", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--numbers" in result.stdout
    assert "numba" not in result.stderr
