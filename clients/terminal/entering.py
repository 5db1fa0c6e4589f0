"""The ways into an event or a race. Each gives its id, or None if the player thinks again."""

import re
from typing import NamedTuple

from rich.console import Console

from clients.terminal.drawing import plain
from clients.terminal.event_drawing import draw_events
from clients.terminal.following import following
from clients.terminal.prompts import NO_SUCH_CHOICE, ask, ask_while
from clients.terminal.server import Json, Refused, Server

EVENTS_SHOWN = 20
DUEL_CODE_LENGTH = 10
QUEUE = "/races/queue"
_LINK = re.compile(r"(?P<server>.*)/(?P<page>e|d|welcome|signin|recover)(\?.*?)?#(?P<code>.*)")


class Invitation(NamedTuple):
    server_url: str | None
    code: str


def read_invitation(typed: str) -> Invitation:
    """A code, or a link such as https://league.example/e#CODE."""
    typed = typed.strip().strip("<>\"'")
    link = _LINK.fullmatch(typed)
    return Invitation(link["server"] or None, link["code"]) if link else Invitation(None, typed)


def page_of(typed: str) -> str:
    """What a link or code is for: `e` an event, `d` a duel, `welcome`, `signin` or `recover`."""
    if link := _LINK.search(typed):
        return link["page"]
    return "d" if sum(map(str.isalnum, typed)) == DUEL_CODE_LENGTH else "e"


def preview_of(server: Server, route: str, typed: str) -> Json:
    server_url, code = read_invitation(typed)
    try:
        return server.post(route, code=code)
    except Refused as refusal:
        if refusal.code == "not_found" and server_url and server_url != server.url:
            hint = f"That link is for another league. Run: patience play --join '{typed}'"
            raise Refused({"code": refusal.code, "detail": hint}) from None
        raise


def join_event(server: Server, console: Console, typed: str) -> str:
    preview = preview_of(server, "/events/preview", typed)
    console.print(plain(f"Joining {preview['name']}.", "bold"))
    name_new_guest(server, console)
    return str(server.post("/events/join", code=read_invitation(typed).code)["id"])


def list_events(server: Server, console: Console, query: str) -> dict[str, str]:
    """Returns each event's id by what to type for it."""
    found = server.get(f"/events?{query}")["results"]
    events = {f"e{number}": event for number, event in enumerate(found, start=1)}
    if events:
        console.print(draw_events(events))
    return {choice: event["id"] for choice, event in events.items()}


def choose_event(server: Server, console: Console) -> str | None:
    if not (events := list_events(server, console, f"limit={EVENTS_SHOWN}")):
        console.print("You have no events, and there are no public ones.")
        return None
    typed = ask(console, "Which one, or back? ").strip().lower()
    if not (event := events.get(f"e{typed.removeprefix('e')}")) and typed not in ("", "back"):
        console.print(NO_SUCH_CHOICE)
    return event


def make_race(server: Server, console: Console, ruleset: str) -> str:
    name_new_guest(server, console)
    return str(server.post("/races", ruleset=ruleset)["id"])


def find_quick_race(server: Server, console: Console, ruleset: str) -> str | None:
    status = ["Looking for rivals. After 10 seconds alone, you race house players. Or type back."]
    server.post(QUEUE, ruleset=ruleset)
    try:
        with following(server, "races/queue", QUEUE) as queue:

            def is_waiting() -> bool:
                return queue.state["waiting"] and not queue.refusal

            while ask_while(console, "> ", lambda: status, is_waiting) not in (None, "back", "q"):
                pass
    finally:  # after Ctrl-C too, or rivals would be matched with nobody
        race: str | None = server.delete(QUEUE)["event"]
    return race


def is_unnamed_guest(me: Json) -> bool:
    return bool(me["guest"] and re.fullmatch(r"(Guest|Гость)-\w+", me["name"]))


def name_new_guest(server: Server, console: Console) -> None:
    me = server.get("/me")
    if not is_unnamed_guest(me):
        return
    while name := ask(console, f"Your name (Enter keeps {me['name']}): ").strip():
        try:
            server.patch("/me", name=name, guest=True)
        except Refused as refusal:
            console.print(plain(refusal, "red"))
        else:
            return
