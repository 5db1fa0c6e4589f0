"""What several operations tests and benchmarks do with a running league."""

import subprocess
from contextlib import suppress

import psutil
from prometheus_client.parser import text_string_to_metric_families

from cardrules.registry import RULESETS
from cardrules.replay import replay
from tests.support.servers import wait_for

RULESET = "all-in-a-row"


def todays(api, ruleset=RULESET):
    return next(each for each in api.get("/challenges")["results"] if each["ruleset"] == ruleset)


def first_moves(challenge):
    """A whole game. It avoids a dead end while it can, so on any daily it has two moves or more."""
    game = replay(RULESETS[challenge["ruleset"]], tuple(challenge["deck"]))
    while after := [game.play(move) for move in game.position.legal_moves()]:
        game = next((each for each in after if each.position.legal_moves()), after[0])
    return list(game.moves)


def submit_a_result(api, moves=None):
    """A new guest, and their result as it was acknowledged."""
    player, challenge = api.guest(), todays(api)
    return player, player.submit(challenge["id"], first_moves(challenge)[:moves])


def once_ranked(player, result):
    path = f"/submissions/{result['id']}"
    return wait_for(lambda: (found := player.get(path))["rank"] and found, seconds=120)


def rank_a_result(api, moves=None):
    player, result = submit_a_result(api, moves)
    return player, once_ranked(player, result)


def scrape(http, token):
    """Each metric's value, by its name and the values of its labels."""
    response = http.get("/metrics", headers={"Authorization": f"Bearer {token}"})
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(response.raise_for_status().text)
        for sample in family.samples
    }


def run(*command, env, **options):
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=300, **options)


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
