import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from tests.support.servers import wait_for
from tests.support.service import clean_environment

pytestmark = pytest.mark.e2e
ROOT = Path(__file__).parents[2]


def run(*command, **variables):
    environment = clean_environment(**variables)
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_bot_reaches_par_on_every_open_deal_and_can_run_again(embedded_service):
    bot = [sys.executable, ROOT / "examples" / "bot.py", embedded_service.url, "example bot"]
    output = run(*bot, BOT_PASSWORD="long enough secret")
    assert output.count("verified, rank 1") == 6
    assert run(*bot, BOT_PASSWORD="long enough secret") == output

    api = embedded_service.api()
    for challenge in api.get("/challenges")["results"]:
        rows = api.board(challenge["id"], "board=bots")["results"]
        scores = [row["score"] for row in rows if row["player"]["name"] == "example bot"]
        assert scores == ([challenge["par"]] if challenge["deck"] else [])


@pytest.mark.skipif(not all(map(shutil.which, ("curl", "jq"))), reason="needs curl and jq")
def test_the_readme_walks_from_guest_to_rank(service):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    [walk] = [block for block in blocks if "curl" in block]
    output = run(
        "bash", "-euo", "pipefail", "-c", walk.replace("http://127.0.0.1:8000", service.url)
    )
    assert re.search(r'"rank": \d+,\s+"score": 51,', output)


def race_bot(service, name, *code):
    bot = [sys.executable, ROOT / "examples" / "race_bot.py", service.url, name, *code]
    return run(*bot, BOT_PASSWORD="long enough secret", BOT_SECONDS=0)


def test_the_racing_bot_joins_by_code_and_beats_a_host_who_gives_up(embedded_service):
    host = embedded_service.api().guest()
    race = host.post("/races", {"ruleset": "accordion-dealt"})
    path = f"/events/{race['id']}"

    def has_joined():
        event = host.get(path)
        return (event["status"], event["entrants"]) == ("waiting", 2) or bot.done()

    with ThreadPoolExecutor() as pool:
        bot = pool.submit(race_bot, embedded_service, "coded bot", race["code"])
        wait_for(has_joined, pause=0.2)
        host.post(f"{path}/start")
        host.finish(
            host.start(wait_for(lambda: host.get(path)["rounds"][0]["challenge"], pause=0.2))
        )
        output = bot.result()
    first, _ = host.get(f"{path}/leaderboard")["results"]
    assert (first["player"]["name"], first["bot"], first["moved"]) == ("coded bot", True, True)
    assert f"1. coded bot: {first['over_par']} over par\n" in output


def test_racing_bots_ask_for_a_quick_race_and_play_it(embedded_service):
    with ThreadPoolExecutor() as pool:
        outputs = pool.map(partial(race_bot, embedded_service), ["quick bot", "quicker bot"])
    for name, output in zip(["quick bot", "quicker bot"], outputs, strict=True):
        # One that starts very late meets house players instead.
        assert re.search(rf"\d\. {name}: \d+ over par", output)
        assert output.count("over par") in (2, 4)
