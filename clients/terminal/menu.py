"""Choosing what to play, and being someone to the server."""

from functools import partial

from rich.console import Console

from clients.terminal.drawing import draw_challenges, plain
from clients.terminal.entering import (
    choose_event,
    find_quick_race,
    join_event,
    list_events,
    make_race,
    page_of,
)
from clients.terminal.events import attend
from clients.terminal.game import play_challenge, show_board
from clients.terminal.matches import choose_duel, play_duel, share_game, todays_match
from clients.terminal.prompts import NO_SUCH_CHOICE, ask
from clients.terminal.server import Json, Refused, Server
from clients.terminal.signing_in import identify, register, sign_in

HELP = (
    "Type a number to play, or: board NUMBER, register, signin, signin CODE, quit.\n"
    "With others: race NUMBER (invite friends), quick NUMBER (race now), join CODE, events.\n"
    "Duels: share NUMBER (a link to beat your game), duel CODE, duels."
)
OUTAGE = "No answer from the league. Trying again for a minute; your earlier moves are saved."
CURRENT_EVENTS_SHOWN = 5


def run_menu(server: Server, console: Console, invitation: str | None = None) -> None:
    """An invitation to an event or to the league, or a sign-in link is taken up first."""
    names = {each["id"]: each["name"] for each in server.get("/rulesets?all=true")["results"]}
    league = server.get("/league")
    if not identify(server, console, league, invitation or ""):
        return
    server.on_outage = partial(console.print, OUTAGE)
    if invitation and page_of(invitation) == "e":
        attend(server, console, names, join_event(server, console, invitation))
    elif invitation and page_of(invitation) == "d":
        play_duel(server, console, names, invitation)
    while True:
        challenges, results = _show_today(server, console, league["name"], names)
        events = list_events(server, console, f"current=true&limit={CURRENT_EVENTS_SHOWN}")
        console.print(HELP)
        rulesets = {name: name for name in names}
        rulesets |= {number: each["ruleset"] for number, each in challenges.items()}
        event = None
        try:
            match ask(console, "> ").lower().split():
                case ["quit" | "q"]:
                    return
                case [choice] if choice in challenges:
                    play_challenge(server, console, challenges[choice]["id"])
                case ["board" | "b", choice] if choice in challenges:
                    show_board(server, console, challenges[choice]["id"])
                case [choice] if choice in events:
                    event = events[choice]
                case ["events" | "e"]:
                    event = choose_event(server, console)
                case ["share", choice] if choice in challenges:
                    share_game(server, console, results.get(challenges[choice]["id"]))
                case ["duels"]:
                    choose_duel(server, console, names)
                case [word, *code] if word == "duel" or (
                    word == "join" and page_of("".join(code)) == "d"
                ):
                    play_duel(server, console, names, "".join(code) or ask(console, "Code: "))
                case ["join", *code]:
                    event = join_event(server, console, "".join(code) or ask(console, "Code: "))
                case ["race", choice] if choice in rulesets:
                    event = make_race(server, console, rulesets[choice])
                case ["quick", choice] if choice in rulesets:
                    event = find_quick_race(server, console, rulesets[choice])
                case ["race" | "quick" as word, *_]:
                    console.print(f"Give a game's number from the list: {word} 1", style="red")
                case ["register"]:
                    register(server, console)
                case ["signin", *code]:
                    sign_in(server, console, "".join(code))
                case _:
                    console.print(NO_SUCH_CHOICE)
            attend(server, console, names, event)
        except Refused as refusal:
            console.print(plain(refusal, "red"))


def _show_today(server: Server, console: Console, title: str, names: Json) -> tuple[Json, Json]:
    """Returns each challenge by what to type for it, and my results by challenge."""
    me, challenges = server.get("/me"), server.get("/challenges")["results"]
    recent = server.get(f"/players/{me['id']}/results?limit={2 * len(names)}")["results"]
    results = {result["challenge"]: result for result in recent}
    scores = {challenge: result["score"] for challenge, result in results.items()}
    console.print(plain(f"\n{title}. You are {me['name']}.", "bold"))
    console.print(draw_challenges(challenges, names, scores))
    numbered = {str(number): each for number, each in enumerate(challenges, start=1)}
    is_member = not (me["banned"] or me["former"])
    if is_member and (match := todays_match(server.get("/me/division"), me["id"], numbered)):
        console.print(plain(match))
    return numbered, results
