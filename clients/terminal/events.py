"""An event or a race, from its lobby to its podium."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rich.console import Console

from clients.terminal import event_drawing as drawing
from clients.terminal.drawing import plain
from clients.terminal.entering import join_event
from clients.terminal.following import LiveEvent, following
from clients.terminal.game import play_game
from clients.terminal.prompts import NO_SUCH_CHOICE, ask_while, confirm
from clients.terminal.server import Json, Refused, Server

Commands = dict[str, Callable[[], object]]
Status = Callable[[], list[str]]  # the lines above a prompt
Until = Callable[[], bool]


def attend(server: Server, console: Console, names: Json, event_id: str | None) -> None:
    """Until the player goes back to the menu, through any rematches."""
    while event_id:
        path = f"/events/{event_id}"
        with following(server, f"events/{event_id}", f"{path}/progress") as progress:
            live = LiveEvent(server, path, progress)
            event_id = _Screens(server, console, names, path, live).run()


@dataclass
class _Screens:
    server: Server
    console: Console
    names: Json
    path: str
    live: LiveEvent
    is_done: bool = False
    next_event: str | None = None
    start_when_dealt: bool = False

    @property
    def event(self) -> Json:
        return self.live.event

    @property
    def is_race(self) -> bool:
        return bool(self.event["kind"] == "race")

    def run(self) -> str | None:
        """Returns the rematch, if there is one to go on to."""
        self.console.print(*drawing.describe(self.event, self.names), sep="\n")
        while not self.is_done:
            self._shown = self._screen()
            self._shown()
            if not self.is_done and (refusal := self.live.progress.refusal):
                gone = refusal.code == "not_found"
                self.console.print(plain("You are no longer in this event." if gone else refusal))
                break
        return self.next_event

    def _screen(self) -> Callable[[], None]:
        """The one that fits the event's state. Each returns when another one does."""
        me = self.event["me"]
        match self.event["status"]:
            case "preparing" | "waiting":
                return self._lobby
            case "cancelled":
                return self._cancelled
            case "closed":
                return self._podium if self.event["final"] else self._counting
        if not me or me["removed"] or self.live.my_time_is_up:
            return self._watching
        games = enumerate(me["games"], start=1)
        if all(game["finished"] if game else number in me["lapsed"] for number, game in games):
            return self._watching
        return self._race if self.is_race else self._rounds

    # Screens

    def _lobby(self) -> None:
        if not self.event["locked"]:
            invitation = self.server.get(f"{self.path}/invitation")
            self.console.print(plain(f"Code {invitation['code']}, or {invitation['url']}"))
        me = self.server.get("/me")["id"]

        def commands() -> Commands:
            is_host = self.event["host"] and self.event["host"]["id"] == me
            entry: Commands = {"leave": self._leave} if self.event["me"] else {"join": self._join}
            return {"start": self._start, **entry} if is_host else entry

        def has_news() -> bool:
            return self.start_when_dealt and self.event["status"] == "waiting"

        while self._offer(commands, self._lobby_status, until=has_news):
            self._start()

    def _rounds(self) -> None:
        numbers = range(1, len(self.event["rounds"]) + 1)
        self.console.print("", drawing.draw_rounds(self.event, self.names))
        commands: Commands = {str(n): partial(self._choose_round, n) for n in numbers}
        commands |= {"board": self._show_board, "leave": self._leave}
        self._offer(lambda: commands, self._open_status)

    def _race(self) -> None:
        if not self._play(1) and self._still_fits():
            self.is_done = True

    def _watching(self) -> None:
        if self.event["me"]:
            self.console.print("Your part is over. The result follows when it closes.")
        if not self.is_race:
            self._show_board()
        commands: Commands = {"board": self._show_board}
        if not (self.event["me"] or self.is_race):
            commands["join"] = self._join
        self._offer(lambda: commands, self._open_status)

    def _counting(self) -> None:
        status = ["It has closed. The last games are being verified."]
        self._offer(lambda: {"board": self._show_board}, lambda: status)

    def _podium(self) -> None:
        self.console.print("", *drawing.draw_podium(self.live.board), "", sep="\n")
        self._show_board()
        me = self.event["me"]
        if me and (rating := me["rating"]):
            self.console.print(plain(f"Your rating: {rating['before']} to {rating['after']}."))
        commands: Commands = {"rematch": self._rematch} if me and self.is_race else {}

        def status() -> list[str]:
            return ["A rematch has been asked for."] if self.event["rematch"] else []

        self._offer(lambda: commands, status)

    def _cancelled(self) -> None:
        self.console.print("It was cancelled, so it has no result.")
        self.is_done = True

    # What stands above the prompt

    def _lobby_status(self) -> list[str]:
        if self.event["status"] == "preparing":
            news = f"The cards are being dealt{', and then it starts' * self.start_when_dealt}."
        elif opens_at := self.event["opens_at"]:
            news = f"It starts in {drawing.as_clock(self.live.time_until(opens_at))}."
        else:
            news = "It starts when the host says."
        return [drawing.list_entrants(self.live.board), news]

    def _open_status(self) -> list[str]:
        me = self.event["me"]
        is_mine = me and not self.live.my_time_is_up
        left = drawing.as_clock(self.live.time_until((me if is_mine else self.event)["closes_at"]))
        scores = drawing.list_scores(self.live.progress.state, self.live.board)
        return [
            *(scores if self.is_race else []),
            f"{'Time left' if is_mine else 'Ends in'} {left}",
        ]

    # Commands

    def _choose_round(self, number: int) -> None:
        if (game := self.event["me"]["games"][number - 1]) and game["finished"]:
            self.console.print("You have finished that round.")
            return
        if number in self.event["me"]["lapsed"]:
            self.console.print("That round counts as unplayed: your time ran out before a move.")
            return
        self._play(number)
        if not self.is_done and self._still_fits():
            self.console.print("", drawing.draw_rounds(self.event, self.names))

    def _play(self, number: int) -> bool:
        """Whether the game was finished."""
        challenge = self.event["rounds"][number - 1]["challenge"]
        attempt = self.server.post(f"/challenges/{challenge}/attempts")
        if self.event["player_minutes"]:  # the first game starts my own clock, with no notice
            self.live.fetch()
        result = play_game(self.server, self.console, attempt, self._read_move, self._show_board)
        if result:
            won = "A win! " if result["won"] else ""
            self.console.print(plain(f"{won}Score {result['score']}, par {result['par']}.", "bold"))
        self._catch_up()
        return result is not None

    def _read_move(self) -> str:
        while (typed := self._ask("move> ", self._open_status)) == "leave":
            self._leave()
            if self.is_done:
                return "back"
        if typed is None and self.event["status"] != "cancelled" and self.live.my_time_is_up:
            self.console.print("Time is up. Your game counts at its best position.", style="bold")
        return "back" if typed is None else typed

    def _start(self) -> None:
        self.start_when_dealt = self.event["status"] == "preparing"
        if not self.start_when_dealt:
            self.server.post(f"{self.path}/start")

    def _join(self) -> None:
        join_event(self.server, self.console, self.event["code"])

    def _leave(self) -> None:
        question = "Leave? Your games finish at their best, and you cannot return to them."
        if self.event["status"] != "open" or confirm(self.console, question):
            self.server.post(f"{self.path}/leave")
            self.console.print("You have left.")
            self.is_done = True

    def _rematch(self) -> None:
        self.next_event = self.server.post(f"{self.path}/rematch")["id"]
        self.is_done = True

    def _show_board(self) -> None:
        self.live.fetch()
        self.console.print(drawing.draw_event_board(self.event, self.live.board))

    # Reading them

    def _offer(
        self, commands: Callable[[], Commands], status: Status, until: Until = lambda: False
    ) -> bool:
        """Run commands for as long as this is the screen. Returns whether `until` ended it."""

        def lines() -> list[str]:
            words = ["a round's number" if word.isdigit() else word for word in commands()]
            return [*status(), f"Type: {', '.join(dict.fromkeys([*words, 'back']))}."]

        while not self.is_done and (typed := self._ask("> ", lines, until)) is not None:
            if typed in ("back", "q", "quit"):
                self.is_done = True
            elif typed in commands():
                self._obey(commands()[typed])
            elif typed:
                self.console.print(NO_SUCH_CHOICE)
        return not self.is_done and until()

    def _obey(self, command: Callable[[], object]) -> None:
        try:
            command()
        except Refused as refusal:
            self.console.print(plain(refusal, "red"))
        self._catch_up()

    def _catch_up(self) -> None:
        if not (self.is_done or self.live.progress.refusal):
            self.live.fetch()

    def _ask(self, prompt: str, status: Status, until: Until = lambda: False) -> str | None:
        def lines() -> list[str]:
            return ["No connection. Trying again."] * self.live.progress.is_offline + status()

        return ask_while(self.console, prompt, lines, lambda: self._still_fits() and not until())

    def _still_fits(self) -> bool:
        """Whether the screen that is shown is still the right one."""
        self.live.keep_up()
        return not self.live.progress.refusal and self._screen() == self._shown
