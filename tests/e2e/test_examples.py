import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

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
    assert output.count("verified, rank 1") == 5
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
