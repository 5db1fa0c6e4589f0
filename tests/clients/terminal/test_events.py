"""`patience play` in a real terminal, with rivals who use the API."""

import os
import pty
import re
import subprocess
import threading
from contextlib import ExitStack, suppress
from datetime import timedelta

import pytest
from rich.console import Console

from clients.terminal import event_drawing as drawing
from clients.terminal.entering import read_invitation
from clients.terminal.following import Follower
from clients.terminal.tokens import save_token
from tests.support.events import make_event, open_event, play_round, round_of, settle
from tests.support.servers import wait_for
from tests.support.service import PATIENCE, clean_environment

ESCAPES = re.compile(r"\x1b\[[\d;?]*[ -/]*[@-~]")


class Terminal:
    def __init__(self, home, *arguments):
        self.keyboard, screen = pty.openpty()
        variables = {"TERM": "xterm", "COLUMNS": 100, "PROMPT_TOOLKIT_NO_CPR": 1}
        self.process = subprocess.Popen(
            [PATIENCE, "play", *arguments],
            env=clean_environment(XDG_CONFIG_HOME=home, HOME=home, **variables),
            stdin=screen,
            stdout=screen,
            stderr=screen,
        )
        os.close(screen)
        self._output, self._seen = b"", 0
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        with suppress(OSError):  # how Linux says that the program has ended
            while chunk := os.read(self.keyboard, 4096):
                self._output += chunk

    def close(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        os.close(self.keyboard)

    @property
    def text(self):
        # A move of the cursor stands for the spaces that it passes over.
        spaced = re.sub(r"\x1b\[\d*C", " ", self._output.decode(errors="ignore"))
        return ESCAPES.sub("", spaced)

    def shows(self, pattern):
        """Waits for it, after whatever was last waited for."""
        try:
            found = wait_for(lambda: re.compile(pattern).search(self.text, self._seen))
        except TimeoutError:
            pytest.fail(f"{pattern!r} is not at the end of:\n{self.text[-3000:]}")
        self._seen = found.end()
        return found

    def answer(self, pattern, line):
        self.shows(pattern)
        os.write(self.keyboard, f"{line}\r".encode())

    def comes_to_show(self, pattern):
        """Only changed characters are sent, so Ctrl-L has the whole status drawn again."""

        def redrawn():
            os.write(self.keyboard, b"\x0c")
            return re.compile(pattern).search(self.text, self._seen)

        wait_for(redrawn, pause=0.3)
        return self.shows(pattern)


@pytest.fixture
def terminal(tmp_path):
    with ExitStack() as stack:

        def opened(*arguments):
            stack.callback((made := Terminal(tmp_path, *arguments)).close)
            return made

        yield opened


def when_ready(player, event, status):
    def fetched():
        return (fresh := player.get(f"/events/{event['id']}"))["status"] == status and fresh

    return wait_for(fetched, seconds=300, pause=0.2)  # a new league first compiles its solver


def host_event(service, **settings):
    host = service.api().guest()
    body = {"name": "[red]Club night", "rulesets": ["all-in-a-row"] * 2, "minutes": 30}
    return host, when_ready(host, host.post("/events", body | settings), "waiting")


@pytest.mark.e2e
def test_a_newcomer_joins_by_link_and_plays_until_time_is_up(embedded_service, terminal):
    host, event = host_event(embedded_service)
    path = f"/events/{event['id']}"
    embedded_service.api().register("taken tern")
    screen = terminal("--join", host.get(f"{path}/invitation")["url"])
    screen.answer(r"Joining \[red\]Club night\.[\s\S]*Your name", "taken tern")
    screen.answer(r"taken[\s\S]*Your name \(Enter keeps Guest-\w+\): (?!t)", "[b]tern")
    screen.shows(r"Here: \[b\]tern")
    host.post(f"{path}/start")
    screen.answer(r"Time left (29:\d\d|30:00)", "2")
    screen.answer("Score 52, par 0", "1")
    screen.answer("Score 51, par 0", "finish")
    screen.answer("Finish with 51", "y")
    screen.answer(r"Score 51, par 0\.", "2")
    screen.answer("You have finished that round", "1")
    screen.answer("Score 52, par 0", "1")
    screen.shows("Score 51, par 0")
    host.post(f"{path}/extend", {"minutes": 90})
    screen.comes_to_show(r"Time left 1:5\d:\d\d")
    host.post(f"{path}/end")
    screen.shows("Time is up. Your game counts at its best position.")
    screen.answer(r"1st  \[b\]tern[\s\S]*1 +\[b\]tern +102 +51 51 ", "back")
    screen.answer("With others", "events")
    screen.answer(r"e1 +\[red\]Club night +2 +1 +closed, entered", "1")
    screen.answer("1st", "back")
    screen.answer("With others", "quit")
    assert screen.process.wait(60) == 0


@pytest.mark.e2e
def test_my_own_clock_is_shown_from_my_first_look(embedded_service, terminal):
    host, event = host_event(embedded_service, rulesets=["all-in-a-row"], player_minutes=9)
    host.post(f"/events/{event['id']}/start")
    screen = terminal("--server", embedded_service.url, "--join", event["code"])
    screen.answer("Your name", "")
    screen.answer(r"Time left [23]\d:\d\d", "1")
    screen.shows(r"Score 52[\s\S]*Time left \d:\d\d")


@pytest.mark.e2e
def test_a_race_with_a_friend_its_rematch_and_leaving(embedded_service, terminal):
    rival = embedded_service.api().register("race rook")
    screen = terminal("--server", embedded_service.url)
    screen.answer("With others", "race all-in-a-row")
    screen.answer("Your name", "race wren")
    race = rival.post("/events/join", {"code": screen.shows(r"Code (\w+), or http")[1]})
    screen.comes_to_show("Here: race wren, race rook")
    screen.answer("Type: start", "start")
    attempt = rival.start(when_ready(rival, race, "open")["rounds"][0]["challenge"])
    screen.answer("Score 52, par 0", "1")
    attempt = rival.play(attempt, attempt["legal_moves"][:1])
    screen.comes_to_show("51 +race rook")
    attempt = rival.post(f"/attempts/{attempt['id']}/undo", {"version": 1})
    screen.comes_to_show(r"51 +race wren \(you\)\s+52 +race rook, best so far 51")
    screen.answer("move>", "back")
    screen.answer(r"e1 +Race +1 +2 +open until", "e1")
    screen.answer("Score 51, par 0", "finish")
    screen.answer("Finish with 51", "y")
    screen.shows("Your part is over")
    rival.finish(attempt)
    screen.shows(r"1st  race wren\s+2nd  race rook")

    again = rival.post(f"/events/{race['id']}/rematch")
    screen.comes_to_show("A rematch has been asked for")
    screen.answer("Type: rematch", "rematch")
    screen.shows(f"Code {again['code']}")
    rival.post(f"/events/{when_ready(rival, again, 'waiting')['id']}/start")
    screen.answer("Score 52, par 0", "leave")
    screen.answer(r"Leave\?", "y")
    screen.shows("You have left")
    rival.finish(rival.start(when_ready(rival, again, "open")["rounds"][0]["challenge"]))
    when_ready(rival, again, "closed")


@pytest.mark.e2e
def test_a_quick_race_alone_is_against_labelled_house_players(embedded_service, terminal):
    screen = terminal("--server", embedded_service.url)
    screen.answer("With others", "quick accordion-strict")
    screen.shows("Looking for rivals")
    screen.shows("Score 52")
    screen.comes_to_show(r"\d\d +House \w+ \(house player\)")
    screen.answer("move>", "finish")
    screen.answer("Finish with 52", "y")
    screen.answer(r"1st  House \w+ \(house player\)[\s\S]*Type: rematch", "rematch")
    screen.shows(r"Here: .*House \w+ \(house player\)")


@pytest.mark.e2e
def test_a_removal_and_a_cancellation_are_told(embedded_service, terminal):
    host, event = host_event(embedded_service, rulesets=["all-in-a-row"])
    path = f"/events/{event['id']}"
    screen = terminal("--server", embedded_service.url)
    screen.answer("With others", "join NO SUCH CODE")
    screen.answer("Check the code", f"join {event['code'][:4]} {event['code'][4:].lower()}")
    screen.answer("Your name", "")
    screen.shows("Here: Guest-")
    [row] = host.get(f"{path}/leaderboard")["results"]
    host.delete(entrant := f"{path}/entrants/{row['player']['id']}")
    screen.shows("You are no longer in this event")
    host.call("PUT", entrant)
    screen.answer("With others", f"join {event['code']}")
    screen.answer("Your name", "")
    screen.shows("Here: Guest-")
    host.post(f"{path}/cancel")
    screen.shows("It was cancelled")


@pytest.mark.django_db
def test_a_round_that_lapsed_is_not_offered(api, player, clock, menu, monkeypatch):
    monkeypatch.setattr(Follower, "start", lambda _: None)  # this service has no socket
    entrant = api.guest()
    event = make_event(player, entrant, rulesets=["all-in-a-row"] * 2, player_minutes=10)
    entrant.start(round_of(open_event(player, event, clock)))
    clock.shift(timedelta(minutes=11))
    settle()
    player.post(f"/events/{event['id']}/extend", {"minutes": 5})
    save_token("http://testserver", entrant.player["token"])

    output = menu("e1", "1", "back", "quit")
    assert re.search(r"1 +All in a Row +0 +no move in time", output)
    assert "That round counts as unplayed" in output
    assert "move>" not in output
    play_round(entrant, event, 51, number=2)
    assert "Your part is over" in menu("e1", "back")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("k7m2 qx9d", (None, "k7m2 qx9d")),
        (" <https://league.example:8443/e#K7M2QX9D> ", ("https://league.example:8443", "K7M2QX9D")),
    ],
)
def test_an_invitation_is_a_code_or_a_link(typed, expected):
    assert read_invitation(typed) == expected


@pytest.mark.parametrize(
    ("seconds", "shown"),
    [(-3, "0:00"), (0.2, "0:01"), (59.5, "1:00"), (3600, "1:00:00"), (86_465, "1 d 0:01:05")],
)
def test_a_countdown_reaches_zero_only_at_its_end(seconds, shown):
    assert drawing.as_clock(timedelta(seconds=seconds)) == shown


def test_no_name_in_an_event_can_steer_the_terminal():
    name = "\x1b[2J[bold]:x:"
    row = {"player": {"id": 1, "name": name}, "house": False, "bot": True, "moved": True}
    row |= {"rank": 1, "over_par": 0, "scores": [0], "submissions": [1]}
    board = {"count": 1, "me": None, "results": [row | {"milliseconds": 61_007, "undos": 0}]}
    event = {"name": name, "tie_break": "time", "rounds": [], "entrants": 1, "me": None}
    event |= {"status": "closed", "minutes": 5, "player_minutes": None}
    console = Console(force_terminal=False, width=100)
    with console.capture() as drawn:
        console.print(drawing.draw_event_board(event, board), *drawing.draw_podium(board))
        console.print(drawing.draw_events({"e1": event}), *drawing.describe(event, {}))
    assert "\x1b" not in drawn.get()
    assert drawn.get().count("[2J[bold]:x:") == 4
    assert re.search(r"\(bot\) +0 +0 +1:01\.007", drawn.get())
