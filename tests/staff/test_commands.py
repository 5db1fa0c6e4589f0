import shlex
from io import BytesIO, StringIO, TextIOWrapper
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from cardrules.numbered import numbered_deck
from games.models import Challenge, Deal
from leaderboards.models import Status
from leaderboards.results.moderation import set_status
from players.models import Player
from staff.models import Action, Flag, Plan
from tests.staff.helpers import ROW, day, on_day
from tests.support.league import add_results, make_challenge

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def run(command):
    output = StringIO()
    call_command(*shlex.split(command), stdout=output, stderr=output)
    return output.getvalue()


def test_finding_and_approving_needs_no_worker(curator):
    make_challenge(days_ahead=1)
    output = run(f"pool find {ROW} 2 --easiest medium --approve --by 'the curator'")
    assert "1 replaced automatic picks" in output
    assert on_day(1).chosen_by == curator.player
    [left] = run("pool show").splitlines()
    assert left.endswith("\tapproved")
    assert run(f"pool discard {left.split()[0]}") == "Discarded 1 deal.\n"


def test_a_file_named_dash_is_standard_input(monkeypatch):
    plan = f"date,ruleset,deck,title\n{day(1)},{ROW},24,Ёлка".encode("utf-16")
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(plan)))
    assert "Ёлка" in run("schedule import -")


def test_entering_a_deal_and_changing_days(tmp_path):
    (file := tmp_path / "deal.txt").write_text(" ".join(numbered_deck(24)))
    assert "par 0" in run(f"pool enter {ROW} --file {file}")
    deal = Deal.objects.get()
    run(f"schedule put {day(1)} {deal.pk}")
    run(f"schedule title {ROW} {day(1)} Equinox")
    run(f"schedule swap {ROW} {day(1)} {day(2):%d.%m.%Y}")
    calendar = run("schedule show --days 3")
    assert f"{day(1)}\t{ROW}\tGAP" in calendar
    assert f"{day(2)}\t{ROW}\tdeal {deal.pk}\tpar 0" in calendar
    assert "Staff\tEquinox" in calendar

    run(f"schedule reroll {ROW} {day(2)}")
    assert on_day(2).deal != deal
    run(f"schedule clear {ROW} {day(2)}")
    assert (Challenge.objects.count(), Deal.objects.get()) == (0, deal)


def test_a_plan_is_only_previewed_without_apply(tmp_path):
    (file := tmp_path / "plan.csv").write_text(f"date,ruleset,deck\n{day(1)},{ROW},24\n")
    assert "Nothing has changed" in run(f"schedule import {file}")
    assert (Deal.objects.count(), Plan.objects.count()) == (0, 0)
    assert "public" in run(f"schedule import {file} --apply")
    assert on_day(1).deal.number == 24


def test_an_import_asks_for_an_encoding_and_names_a_title_that_comes_too_late(tmp_path):
    make_challenge(deck=numbered_deck(24))
    text = f"date,ruleset,deck,title\n{day(0)},{ROW},24,Late\n{day(1)},{ROW},25,£5\n"
    (file := tmp_path / "plan.csv").write_text(text, encoding="cp1252")
    with pytest.raises(CommandError, match=r"Line 3: .* Choose its encoding"):
        run(f"schedule import {file}")
    output = run(f"schedule import {file} --encoding cp1252")
    assert "\t£5\n" in output
    assert "Line 2: Too late to change the title." in output
    assert "Late" not in output


def test_pausing_and_resuming():
    assert "accordion\tpaused" in run("schedule rulesets --pause accordion 'Idle Year'")
    states = dict(map(str.split, run("schedule rulesets --resume accordion golf").splitlines()))
    paused = [ruleset for ruleset, state in states.items() if state == "paused"]
    assert paused == ["accordion-idle-year", "black-hole", "golf-relaxed"]


def test_moderating(moderator):
    challenge = make_challenge()
    result, held = add_results(challenge, [1, 2])
    set_status(held, Status.HELD)
    assert f"held\tresult {held.pk}" in run("moderate queue")

    run(f"moderate void-result {result.pk} --reason Copied --by 'the moderator'")
    entry = Action.objects.latest("id").pk
    run(f"moderate undo {entry} --reason Mistaken")
    run(f"moderate rename-player {result.player.name} Plain --reason Rude")
    run(f"moderate void-day {day(0)} --reason Outage")
    run(f"moderate restore-challenge {challenge.slug} --reason Fine")

    result.refresh_from_db()
    assert (result.status, result.player.name) == (Status.VERIFIED, "Plain")
    assert [line.split("\t")[2:] for line in run("moderate log --last 5").splitlines()] == [
        ["the moderator", f"Voided: result {result.pk}", "'Copied'"],
        ["a script", f"Undid entry {entry}: result {result.pk}", "'Mistaken'"],
        ["a script", f"Renamed: player {result.player_id}", "'Rude'"],
        ["a script", f"Voided: challenge {challenge.slug}", "'Outage'"],
        ["a script", f"Restored: challenge {challenge.slug}", "'Fine'"],
    ]


def test_the_queue_keeps_no_cursor_between_transactions():
    """A pooler such as PgBouncer may give the next transaction another connection."""
    result, held = add_results(make_challenge(), [1, 2])
    set_status(held, Status.HELD)
    flag = Flag.objects.create(submission=result, kind=Flag.Kind.FAST, evidence="Quick")
    with patch.object(connection, "chunked_cursor", side_effect=AssertionError):
        lines = run("moderate queue").splitlines()
    assert lines == [f"held\tresult {held.pk}\t", f"flag {flag.pk}\tresult {result.pk}\tQuick"]


def test_roles():
    Player.objects.create_user("someone")
    run("roles set someone moderator curator")
    assert run("roles show") == "someone\tcurator\tmoderator\n"
    run("roles remove someone")
    assert not Player.objects.get().is_staff


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("schedule import missing.csv", "Cannot read missing.csv"),
        (f"schedule clear {ROW} 2099-03-18", "has opened"),
        (f"schedule clear {ROW} 04/05/2099", "could be"),
        ("schedule show --days 0", "from 1 to"),
        ("schedule show --from 9999-12-31", "not a date"),
        ("pool find klondike 1", "not a ruleset"),
        ("pool find accordion 0", "Ask for 1 to 100"),
        ("pool enter accordion-dealt --number 1", "secret cards"),
        ("pool approve 99999999999999999999", "not in the pool"),
        ("pool show --by 'the moderator'", "not among the curators"),
        ("moderate void-result 1", "--reason"),
        ("moderate void-result 0 --reason Why", "no such result"),
        ("moderate ban-player 'the moderator' --reason ' '", "Give a reason"),
    ],
)
def test_a_refusal_names_its_cause(moderator, command, cause):
    with pytest.raises(CommandError, match=cause):
        run(command)


def test_a_moderator_reads_only_their_part_of_the_log(moderator):
    assert "Made moderator" in run("moderate log")
    assert run("moderate log --by 'the moderator'") == ""
