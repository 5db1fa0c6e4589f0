"""Solve today's open deals and enter them on the bots' board.

BOT_PASSWORD=... .venv/bin/python examples/bot.py http://127.0.0.1:8000 "my bot"
"""

import os
import sys
import time
from typing import Any

import httpx

from cardrules.registry import RULESETS
from cardrules.solver import solve


def reply(response: httpx.Response) -> Any:
    if response.is_error:
        sys.exit(response.json()["detail"])
    return response.json()


def sign_in(api: httpx.Client, name: str, password: str) -> None:
    account = {"name": name, "password": password}
    response = api.post("/players", json={**account, "bot": True})
    if response.status_code == httpx.codes.CONFLICT:  # registered on an earlier day
        response = api.post("/tokens", json=account)
    api.headers["Authorization"] = f"Bearer {reply(response)['token']}"


def enter(api: httpx.Client, challenge: dict[str, Any]) -> str:
    line = solve(RULESETS[challenge["ruleset"]], tuple(challenge["deck"])).line
    result = reply(api.post(f"/challenges/{challenge['id']}/submissions", json={"moves": line}))
    for _ in range(120):
        if result["status"] != "pending":
            break
        time.sleep(0.25)
        result = reply(api.get(f"/submissions/{result['id']}"))
    return f"{challenge['id']}: score {result['score']}, {result['status']}, rank {result['rank']}"


if __name__ == "__main__":
    if len(sys.argv) != 3 or "BOT_PASSWORD" not in os.environ:
        sys.exit(__doc__)
    with httpx.Client(base_url=f"{sys.argv[1].rstrip('/')}/api/v1", timeout=30) as api:
        sign_in(api, sys.argv[2], os.environ["BOT_PASSWORD"])
        for challenge in reply(api.get("/challenges"))["results"]:
            if challenge["deck"]:  # secret cards must be played move by move
                print(enter(api, challenge))
