"""One game, from its first move to its rank."""

import time
from collections.abc import Callable
from functools import partial

from rich.console import Console

from clients.terminal.drawing import best_so_far, draw_attempt, draw_board, plain
from clients.terminal.prompts import ask, confirm
from clients.terminal.server import Json, Refused, Server

HELP = "Type a move or its number; or undo, finish, board, back. T is a ten."
WAIT_SECONDS = 15


def play_challenge(server: Server, console: Console, challenge: str) -> None:
    board = partial(show_board, server, console, challenge)
    attempt = server.post(f"/challenges/{challenge}/attempts")
    if result := play_game(server, console, attempt, partial(ask, console, "move> "), board):
        _show_result(console, result)
        board()


def play_game(
    server: Server,
    console: Console,
    attempt: Json,
    read: Callable[[], str],
    board: Callable[[], None],
) -> Json | None:
    """Returns the submission, or None if the game is left unfinished."""
    path = f"/attempts/{attempt['id']}"
    console.print(HELP, draw_attempt(attempt))
    while not attempt["finished"]:
        try:
            match typed := read().strip().lower():
                case "back" | "q" | "quit":
                    return None
                case "" | "?" | "help":
                    console.print(HELP)
                case "board" | "b":
                    board()
                    continue
                case "undo" | "u":
                    attempt = server.post(f"{path}/undo", version=attempt["version"])
                case "finish" | "f":
                    if ending := ask_how_to_finish(console, attempt):
                        server.post(f"{path}/finish", version=attempt["version"], **ending)
                        break
                case _:
                    move = _chosen_move(typed, attempt)
                    attempt = server.post(f"{path}/moves", version=attempt["version"], move=move)
        except Refused as refusal:
            console.print(plain(refusal, "red"))
            if refusal.code == "challenge_closed":
                break
            if refusal.code not in ("stale_version", "attempt_finished"):
                continue
            attempt = server.get(path)  # it was played on elsewhere
        console.print(draw_attempt(attempt))
    return _verdict(server, console, server.post(f"{path}/finish", version=attempt["version"]))


def show_board(server: Server, console: Console, challenge: str) -> None:
    console.print(draw_board(server.get(f"/challenges/{challenge}/leaderboard?limit=10")))


def _chosen_move(typed: str, attempt: Json) -> str:
    numbered: dict[str, str] = {
        str(number): move for number, move in enumerate(attempt["legal_moves"], start=1)
    }
    return numbered.get(typed, "-".join(typed.replace("-", " ").split()))


def ask_how_to_finish(console: Console, attempt: Json) -> Json | None:
    """Where an earlier position was better, that one is offered first. None to play on."""
    score, warning = attempt["score"], " It is your one ranked result." if attempt["ranked"] else ""
    if not best_so_far(attempt):
        is_sure = not warning or confirm(console, f"Finish with {score}?{warning}")
        return {"best": False} if is_sure else None
    question = f"Finish with your best so far, {attempt['best_score']}?{warning}"
    answer = ask(console, f"{question} (y/n, or p for the present {score}) ").strip().lower()
    return {"best": answer != "p"} if answer in ("y", "yes", "p") else None


def _verdict(server: Server, console: Console, result: Json) -> Json:
    deadline = time.monotonic() + WAIT_SECONDS
    with console.status("Verifying"):
        while result["status"] == "pending" and time.monotonic() < deadline:
            time.sleep(0.2)
            result = server.get(f"/submissions/{result['id']}")
    return result


def _show_result(console: Console, result: Json) -> None:
    if result["rank"]:
        outcome = f"Rank {result['rank']} of {result['players']}."
    else:
        outcome = f"The result is {result['status']}." if result["ranked"] else "Practice: no rank."
    won = "A win! " if result["won"] else ""
    console.print(plain(f"{won}Score {result['score']}. {outcome}", "bold"))
