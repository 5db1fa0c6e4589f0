"""Race as a declared bot: in the race that a code names, or else in a quick one.

BOT_PASSWORD=... .venv/bin/python examples/race_bot.py http://127.0.0.1:8000 "my bot" [CODE]

It plays from its legal moves alone, so it can race at any ruleset. Improve `choose_move`.
BOT_RULESET is the quick race's game, and BOT_SECONDS the pause before each move.
"""

import json
import os
import random
import sys
import time
from collections.abc import Iterator
from typing import Any

import httpx
from bot import reply, sign_in
from websockets.sync.client import connect

RULESET = os.environ.get("BOT_RULESET", "accordion")
SECONDS_A_MOVE = float(os.environ.get("BOT_SECONDS", "1"))


def follow(api: httpx.Client, topic: str) -> Iterator[dict[str, Any]]:
    """The topic's whole state: at once, and again after each change."""
    url = f"ws{str(api.base_url).removeprefix('http')}live"
    token = api.headers["Authorization"].removeprefix("Bearer ")
    with connect(url) as socket:
        socket.send(json.dumps({"subscribe": topic, "token": token}))
        for state in map(json.loads, socket):
            if "code" in state:
                sys.exit(f"Cannot follow {topic}: {state['code']}")
            if "heartbeat" not in state:
                yield state
    sys.exit("The league closed the socket.")


def enter_race(api: httpx.Client, code: str | None) -> str:
    if code:
        return str(reply(api.post("/events/join", json={"code": code}))["id"])
    reply(api.post("/races/queue", json={"ruleset": RULESET}))
    return str(next(state["event"] for state in follow(api, "races/queue") if state["event"]))


def choose_move(attempt: dict[str, Any]) -> str:
    """Any move that lowers the score, and `deal` only when there is none."""
    effects = attempt["effects"]
    lowering = [move for move in effects if effects[move]["score"] < attempt["score"]]
    return str(random.choice(lowering or attempt["legal_moves"]))


def play(api: httpx.Client, challenge: str) -> None:
    attempt = reply(api.post(f"/challenges/{challenge}/attempts"))
    path = f"/attempts/{attempt['id']}"
    while attempt["legal_moves"]:
        time.sleep(SECONDS_A_MOVE)
        move = {"version": attempt["version"], "move": choose_move(attempt)}
        response = api.post(f"{path}/moves", json=move)
        if response.status_code == httpx.codes.CONFLICT:  # time is up: its best position counts
            return
        attempt = reply(response)
    reply(api.post(f"{path}/finish", json={"version": attempt["version"]}))


def race(api: httpx.Client, event: str) -> None:
    path, topic = f"/events/{event}", f"events/{event}"
    print("Waiting for the start.", flush=True)
    not_started = ("preparing", "waiting")
    start = next(state for state in follow(api, topic) if state["status"] not in not_started)
    if start["status"] == "open":
        play(api, reply(api.get(path))["rounds"][0]["challenge"])
    if next(state for state in follow(api, topic) if state["final"])["status"] == "cancelled":
        sys.exit("The race was cancelled.")
    for row in reply(api.get(f"{path}/leaderboard"))["results"]:
        label = " (house player)" if row["house"] else ""
        print(f"{row['rank']}. {row['player']['name']}{label}: {row['over_par']} over par")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or "BOT_PASSWORD" not in os.environ:
        sys.exit(__doc__)
    with httpx.Client(base_url=f"{sys.argv[1].rstrip('/')}/api/v1", timeout=30) as api:
        sign_in(api, sys.argv[2], os.environ["BOT_PASSWORD"])
        race(api, enter_race(api, sys.argv[3] if len(sys.argv) == 4 else None))
