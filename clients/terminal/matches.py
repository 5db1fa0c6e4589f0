"""Today's match in my division, and duels."""

import time
from functools import partial

from rich.console import Console

from clients.terminal.drawing import plain
from clients.terminal.entering import name_new_guest, preview_of, read_invitation
from clients.terminal.game import WAIT_SECONDS, play_game
from clients.terminal.prompts import ask
from clients.terminal.server import Json, Server

DUELS_SHOWN = 10


def todays_match(division: Json, me: int, challenges: dict[str, Json]) -> str:
    """From `/me/division`. Empty for one who has none."""
    if division["status"] == "waiting":
        return "Today's match waits for the last day's results. Games that you play now count."
    match = next((each for each in division["matches"] if each["id"] == division["today"]), None)
    if not match:
        return ""
    mine, theirs = _sides(match, me)
    told = [f"you {_points(mine)}"]
    if theirs["player"]:
        told.append(f"{_name(theirs)} {_points(theirs)}")
    deals = [number for number, each in challenges.items() if each["id"] in division["deals"]]
    text = f"Today's match is against {_name(theirs)}, on {', '.join(deals)}: {', '.join(told)}."
    for row in division["results"]:
        if row["player"]["id"] == me:
            players = len(division["results"])
            text += f" You are {row['rank']} of {players} in division {division['number']}."
    return text


def play_duel(server: Server, console: Console, names: Json, typed: str) -> None:
    offer = preview_of(server, "/duels/preview", typed)
    game, rival = names[offer["ruleset"]], offer["player"]["name"]
    console.print(plain(f"A duel at {game}. {rival} left {offer['score']}.", "bold"))
    name_new_guest(server, console)
    _take_turn(server, console, server.post("/duels/join", code=read_invitation(typed).code))


def share_game(server: Server, console: Console, result: Json | None) -> None:
    if not result:
        console.print("Finish that game first.", style="red")
        return
    link = server.post("/duels", submission=result["id"])
    console.print(plain(f"I left {result['score']}. Your turn. {link['url']}"), soft_wrap=True)


def choose_duel(server: Server, console: Console, names: Json) -> None:
    """To take my turn in it or, once it is over, for a rematch."""
    found, me = server.get(f"/me/duels?limit={DUELS_SHOWN}")["results"], server.get("/me")["id"]
    if not found:
        console.print("You have no duels. After a game, share NUMBER gives a link for a friend.")
        return
    duels = {str(number): duel for number, duel in enumerate(found, start=1)}
    for number, each in duels.items():
        console.print(plain(f"{number}. {names[each['ruleset']]}. {_outcome(each, me)}"))
    if duel := duels.get(ask(console, "Which one to play or rematch, or back? ").strip()):
        action = "turn" if duel["status"] == "open" else "rematch"
        _take_turn(server, console, server.post(f"/matches/{duel['id']}/{action}"))


def _take_turn(server: Server, console: Console, turn: Json) -> None:
    path, me = f"/matches/{turn['match']['id']}/duel", server.get("/me")["id"]

    def show() -> None:
        console.print(plain(_outcome(server.get(path), me), "bold"))

    read = partial(ask, console, "move> ")
    if turn["attempt"] and not play_game(server, console, turn["attempt"], read, show):
        return
    deadline = time.monotonic() + WAIT_SECONDS
    with console.status("Deciding"):
        while _is_deciding(server.get(path), me) and time.monotonic() < deadline:
            time.sleep(0.2)
    show()


def _is_deciding(duel: Json, me: int) -> bool:
    return duel["status"] == "open" and not _sides(duel, me)[0]["played"]


def _outcome(duel: Json, me: int) -> str:
    mine, theirs = _sides(duel, me)
    verdict = "You won" if mine["won"] else "You lost" if theirs["won"] else "A draw"
    if duel["status"] == "open":
        verdict = "Your turn" if duel["my_turn"] else "Not decided yet"
    elif duel["status"] == "void":
        verdict = "No result"
    tally = "Tally: won {won}, lost {lost}, drawn {drawn}.".format(**duel["tally"])
    return f"{verdict}: you {_score(mine)}, {_name(theirs)} {_score(theirs)}. {tally}"


def _sides(match: Json, me: int) -> tuple[Json, Json]:
    first, second = match["sides"]
    return (first, second) if first["player"]["id"] == me else (second, first)


def _name(side: Json) -> str:
    return (side["player"]["name"] or "Deleted account") if side["player"] else "the field"


def _points(side: Json) -> str:
    return _figure(side, f"{side['points']} points")


def _score(side: Json) -> str:
    return _figure(side, f"left {side['score']}")


def _figure(side: Json, if_played: str) -> str:
    return "forfeited" if side["forfeit"] else if_played if side["played"] else "yet to play"
