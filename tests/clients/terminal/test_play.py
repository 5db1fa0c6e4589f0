import re
import stat
import subprocess

import pytest
from rich.console import Console

from cardrules import solver
from cardrules.cards import FULL_DECK
from cardrules.registry import RULESETS
from clients.terminal.drawing import draw_attempt, draw_board
from clients.terminal.game import ask_how_to_finish
from tests.support.servers import free_port
from tests.support.service import PATIENCE, clean_environment


@pytest.fixture
def play(tmp_path):
    def run(url, *typed):
        return subprocess.run(
            [PATIENCE, "play", "--server", url],
            input="".join(f"{line}\n" for line in typed),
            env=clean_environment(XDG_CONFIG_HOME=tmp_path, HOME=tmp_path, COLUMNS=100),
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


@pytest.mark.e2e
def test_a_game_is_played_left_resumed_and_finished(embedded_service, play, tmp_path):
    first = play(embedded_service.url, "1", "1", "1", "undo", "xx", "finish", "n", "back", "quit")
    scores = re.findall(r"Score (\d+), par 1 \(ranked\)", first.stdout)
    assert scores == ["52", "51", "50", "51", "51"]
    assert "Score 51, par 1 (ranked), best so far 50" in first.stdout
    assert "is not an Accordion move" in first.stdout

    second = play(embedded_service.url, "1", "finish", "y")
    guest = re.search(r"You are (Guest-\w+)", first.stdout)[1]
    assert re.search(rf"Score 50\. Rank \d+ of \d+\..*{guest} +50", second.stdout, re.DOTALL)
    assert (second.returncode, second.stderr) == (0, "")
    [token_file] = tmp_path.rglob("token-*")
    assert stat.S_IMODE(token_file.stat().st_mode) == 0o600


@pytest.mark.e2e
def test_every_layout_is_drawn_and_a_win_finishes_by_itself(embedded_service, play):
    challenges = embedded_service.api().get("/challenges")["results"]
    line = solver.solve(RULESETS["all-in-a-row"], tuple(challenges[4]["deck"])).line
    output = play(embedded_service.url, "3", "deal", "back", "7", "back", "5", *line).stdout
    assert "Stock: 50" in output
    assert "A win! Score 0. Rank 1 of" in output
    symbols = str.maketrans("CDHS", "♣♦♥♠")
    assert "   ".join(challenges[6]["deck"][:13]).translate(symbols) in output


@pytest.mark.e2e
def test_registering_and_signing_in(embedded_service, play):
    embedded_service.api().register("[red]heron")
    typed = ["register", "terminal otter", "long enough secret"]
    typed += ["signin", "[red]heron", "wrong", "signin", "[red]heron", "correct horse battery"]
    output = play(embedded_service.url, *typed).stdout
    assert "You are terminal otter." in output
    assert "The name or the password is wrong." in output
    assert "You are [red]heron." in play(embedded_service.url).stdout


@pytest.mark.parametrize("url", ["http://127.0.0.1:{}", "http://127.0.0.1:port"])
def test_an_unreachable_server_is_one_line(play, url):
    done = play(url := url.format(free_port()))
    assert done.returncode == 1
    assert re.fullmatch(rf"Error: Cannot reach {url}: .+\n", done.stderr)


@pytest.mark.parametrize("width", range(20, 101, 8))
def test_a_move_stays_on_the_line_of_its_number(width):
    moves = [f"{rank}D-{rank}C" for rank in "A23456789TJQK"]
    attempt = {"legal_moves": moves, "effects": {}, "ranked": True, "score": 52, "par": None}
    attempt |= {"best_score": 52, "position": {"layout": "row", "stacks": [], "stock": None}}
    console = Console(width=width)
    with console.capture() as drawn:
        console.print(draw_attempt(attempt))
    shown = re.findall(r"(\d+)\) (\S+)", drawn.get())
    assert shown == [(str(number), move) for number, move in enumerate(moves, start=1)]


@pytest.mark.parametrize(
    ("ruleset", "first_line", "ending"),
    [("black-hole", 9, "Waste: A♠"), ("golf", 7, "Stock: 16")],
)
def test_columns_fit_eighty_characters_with_every_face_up_card(ruleset, first_line, ending):
    position = RULESETS[ruleset].start(FULL_DECK)
    attempt = {"legal_moves": ["deal"], "effects": {}, "ranked": True, "score": 0, "par": None}
    console = Console(width=80)
    with console.capture() as drawn:
        console.print(draw_attempt(attempt | {"best_score": 0, "position": position.view()}))
    table = drawn.get().partition("Score")[0].strip()
    assert len(table.splitlines()[0].split()) == first_line
    assert len(set(re.findall(r"\w[♣♦♥♠]", table))) == position.score + 1
    assert table.endswith(ending)


@pytest.mark.parametrize(
    ("answer", "ending"), [("y", {"best": True}), ("P", {"best": False}), ("n", None), ("", None)]
)
def test_finishing_offers_the_best_position_first(monkeypatch, answer, ending):
    monkeypatch.setattr("builtins.input", lambda: answer)
    console = Console(force_terminal=False)
    with console.capture() as drawn:
        chosen = ask_how_to_finish(console, {"score": 52, "best_score": 13, "ranked": False})
    assert chosen == ending
    assert drawn.get().startswith("Finish with your best so far, 13?")


def test_a_name_cannot_steer_the_terminal():
    row = {"rank": 1, "score": 0, "player": {"name": "\x1b[2J\x9b[bold]x"}}
    console = Console(force_terminal=False)
    with console.capture() as drawn:
        console.print(draw_board({"count": 1, "results": [row], "me": None}))
    assert " [2J [bold]x" in drawn.get()
