import csv
import io
import json
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from accounts.deletion import delete_player
from common.http import DOWNLOADS_AT_ONCE
from leaderboards.boards import exports, spreadsheets
from ops.cli.main import main
from ops.gateway import THREADS
from play import tasks
from tests.support.league import add_results, make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db


@pytest.fixture
def export(api, clock):
    challenge = make_challenge()
    add_results(challenge, [1, 3, 3, 5])
    api.register("Робот", bot=True).submit(challenge, moves_scoring(challenge, 2))
    work()
    clock.move_to(challenge.closes_at)
    return api.send("GET", f"/challenges/{challenge}/export").text


def audit(content):
    return CliRunner().invoke(main, ["audit", "-"], input=content)


def test_an_export_holds_every_ranked_game_and_passes_its_audit(export):
    _, *rows, last = map(json.loads, export.splitlines())
    ranks = [(row["board"], row["rank"]) for row in rows]
    assert ranks == [*(("people", rank) for rank in (1, 2, 2, 4)), ("bots", 1)]
    assert last == {"results": 5}
    assert "is sound. Results replayed: 5." in audit(export).stdout


@pytest.mark.parametrize("ruleset", ["black-hole", "golf", "golf-relaxed"])
def test_a_day_won_move_by_move_passes_its_audit(api, player, clock, ruleset):
    challenge = make_challenge(ruleset)
    assert player.play(player.start(challenge), challenge.deal.line)["finished"]
    work()
    clock.move_to(challenge.closes_at)
    export = api.send("GET", f"/challenges/{challenge}/export").text
    assert "is sound. Results replayed: 1." in audit(export).stdout


def test_an_export_adds_up_though_a_player_leaves_while_it_is_written(clock, monkeypatch):
    monkeypatch.setattr(exports, "_GAMES_PER_QUERY", 2)
    monkeypatch.setattr(spreadsheets, "_LINES_PER_CHUNK", 1)
    challenge = make_challenge()
    results = add_results(challenge, [1, 3, 3, 3, 5])
    clock.move_to(challenge.closes_at)
    lines = exports.audit_file(challenge)
    begun = next(lines) + next(lines)
    delete_player(results[2].player)
    assert "is sound. Results replayed: 4." in audit(begun + b"".join(lines)).stdout


def test_stalled_downloads_leave_threads_for_play(api):
    with ExitStack() as stalled:
        for _ in range(DOWNLOADS_AT_ONCE):
            stalled.enter_context(api.http.stream("GET", "/api/v1/standings.csv"))
        refusal = api.send("GET", "/standings.csv")
        assert (refusal.json()["code"], refusal.headers["Retry-After"]) == ("busy", "10")
    assert DOWNLOADS_AT_ONCE < THREADS
    assert all(api.send("GET", "/standings.csv").is_success for _ in range(THREADS))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
def test_an_export_saved_again_on_windows_still_passes(export, encoding):
    assert audit(export.replace("\n", "\r\n\r\n").encode(encoding)).exit_code == 0


def swap_first_two(items):
    items[0], items[1] = items[1], items[0]


@pytest.mark.parametrize(
    ("tamper", "message"),
    [
        (lambda f: swap_first_two(f[0]["deck"]), "Line 1: the deck and salt do not match"),
        (lambda f: f[0]["deck"].pop(), "Line 1: the deck is not the 52 cards"),
        (lambda f: f[0].update(salt="0"), "Line 1: the deck and salt do not match"),
        (lambda f: f[0].update(par=1), "Line 1: the solver's line scores 0, not par 1"),
        (lambda f: f[0].update(ruleset="accordion"), "is not a challenge of accordion"),
        (lambda f: f[0].update(version=2), "reads version 1, not 2"),
        (lambda f: f[2]["moves"].insert(1, f[2]["moves"][0]), "Line 3: row 2, player 'Guest-"),
        (lambda f: f[2]["moves"].pop(), "the moves score 4, not 3"),
        (lambda f: f[4].update(score=4), "Line 5: row 4"),
        (lambda f: f[3].update(rank=3), "the rank is 2, not 3"),
        (lambda f: f[5].update(rank=True), "player 'Робот': rank is missing or of the wrong type"),
        (lambda f: f[5].update(board="people"), "a score of 2 is listed below one of 5"),
        (lambda f: f.insert(3, f[2]), "on this board twice"),
        (lambda f: f.pop(1), "the rank is 1, not 2"),
        (lambda f: f.pop(5), "holds 4 results, not 5"),
        (lambda f: f.pop(), "cut short"),
        (lambda f: f.append(f[1]), "nothing may follow"),
        (lambda f: f.insert(1, "x" * 70_000), "Line 2: longer than"),
        (lambda f: f.clear(), "cut short"),
    ],
)
def test_a_changed_export_fails_with_the_row_named(export, tamper, message):
    records = [json.loads(line) for line in export.splitlines()]
    tamper(records)
    result = audit("\n".join(map(json.dumps, records)))
    assert result.exit_code == 1
    assert message in result.stderr


def test_the_export_waits_for_the_last_results(api, player, clock):
    challenge = make_challenge()
    path = f"/challenges/{challenge}/export"
    player.play(player.start(challenge), moves_scoring(challenge, 50))
    clock.move_to(challenge.closes_at)
    assert api.get(path, expect=409)["code"] == "results_pending"
    tasks.close_games()
    assert api.get(path, expect=409)["code"] == "results_pending"
    work()
    assert "Results replayed: 1." in audit(api.send("GET", path).text).stdout


CELLS = {
    "Ёжик": "Ёжик",
    'say "hi", then': 'say "hi", then',
    "=1+1": "'=1+1",
    "@SUM(A1)": "'@SUM(A1)",
    "-2+3": "'-2+3",
    "＝1": "'＝1",
    "a;=1+1": "a;'=1+1",
    "007": "'007",
    "TRUE": "'TRUE",
    "May 5": "'May 5",
    "otter 5": "otter 5",
}


@pytest.mark.parametrize(("query", "delimiter"), [("", ","), ("delimiter=semicolon", ";")])
def test_csv_opens_in_a_spreadsheet_with_names_as_text(api, query, delimiter):
    challenge = make_challenge()
    for index, name in enumerate(CELLS):
        api.register(name).submit(challenge, moves_scoring(challenge, (index + 1) // 2))
    work()

    def download(path):
        content = api.send("GET", f"{path}.csv?{query}").content
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))

    board, table = download(f"/challenges/{challenge}/leaderboard"), download("/standings")
    assert [row["player"] for row in board] == list(CELLS.values())
    assert list(board[0]) == [
        "rank",
        "player",
        "score",
        "points",
        "submitted_at",
        "time_zone",
        "player_id",
    ]
    assert list(table[0]) == ["rank", "player", "points", "games", "player_id"]
    leader = api.board(challenge)["results"][0]
    assert (board[0]["time_zone"], int(board[0]["player_id"])) == ("UTC", leader["player"]["id"])
    assert board[0]["submitted_at"] == leader["submitted_at"][:19].replace("T", " ")
    for rows in (board, table):
        assert [row["rank"] for row in rows[:4]] == ["1", "2", "2", "4"]
