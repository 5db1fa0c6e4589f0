"""Choosing a challenge, and being someone to the server."""

from rich.console import Console

from clients.terminal.drawing import draw_challenges, plain
from clients.terminal.game import play_challenge, show_board
from clients.terminal.server import Json, Refused, Server
from clients.terminal.tokens import load_token, save_token

HELP = "Type a number to play, or: board NUMBER, register, signin, quit."


def run_menu(server: Server, console: Console) -> None:
    names = {ruleset["id"]: ruleset["name"] for ruleset in server.get("/rulesets")["results"]}
    _resume_or_become_guest(server, console)
    while True:
        challenges = _show_today(server, console, names)
        try:
            match console.input("> ").lower().split():
                case ["quit" | "q"]:
                    return
                case [choice] if choice in challenges:
                    play_challenge(server, console, challenges[choice])
                case ["board" | "b", choice] if choice in challenges:
                    show_board(server, console, challenges[choice])
                case ["register"]:
                    server.patch("/me", **_ask_credentials(console))
                case ["signin"]:
                    _sign_in(server, console)
                case _:
                    console.print("That is not one of the choices.", style="red")
        except Refused as refusal:
            console.print(plain(refusal, "red"))


def _resume_or_become_guest(server: Server, console: Console) -> None:
    server.token = load_token(server.url)
    try:
        server.get("/me")
    except Refused as refusal:
        if refusal.code not in ("not_authenticated", "invalid_token"):
            raise
        if server.token:
            console.print("You have been signed out, and are a new guest. Type signin to return.")
        _remember(server, server.post("/players"))


def _show_today(server: Server, console: Console, names: Json) -> dict[str, str]:
    """Returns each challenge's id by what to type for it."""
    me, challenges = server.get("/me"), server.get("/challenges")["results"]
    recent = server.get(f"/players/{me['id']}/results?limit={2 * len(names)}")["results"]
    scores = {result["challenge"]: result["score"] for result in recent}
    console.print(plain(f"\nPatience League. You are {me['name']}.", "bold"))
    console.print(draw_challenges(challenges, names, scores), HELP)
    return {str(number): each["id"] for number, each in enumerate(challenges, start=1)}


def _sign_in(server: Server, console: Console) -> None:
    if server.get("/me")["guest"]:
        console.print("Signing in leaves this guest's games behind; register keeps them.")
    _remember(server, server.post("/tokens", **_ask_credentials(console)))


def _ask_credentials(console: Console) -> dict[str, str]:
    name = console.input("Name: ")
    return {"name": name, "password": console.input("Password: ", password=console.is_terminal)}


def _remember(server: Server, player: Json) -> None:
    server.token = player["token"]
    save_token(server.url, player["token"])
