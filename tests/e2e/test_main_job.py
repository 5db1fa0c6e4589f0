from pathlib import Path

import psutil
import pytest

from cardrules import solver
from cardrules.registry import RULESETS
from tests.ops.steps import todays
from tests.support.servers import wait_for
from tests.support.service import paused

pytestmark = pytest.mark.e2e


def once(api, path, status):
    return wait_for(lambda: (found := api.get(path))["status"] == status and found)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_is_played_to_a_ranked_result(service, ruleset):
    player = service.api().guest()
    challenge = todays(player, ruleset)
    assert challenge["par_proven"]
    assert challenge["par"] <= RULESETS[ruleset].daily_par

    attempt = player.start(challenge["id"])
    while attempt["legal_moves"]:
        attempt = player.play(attempt, attempt["legal_moves"][:1])
    result = once(player, f"/submissions/{player.finish(attempt)['id']}", "verified")

    me = player.board(challenge["id"])["me"]
    assert (me["score"], me["rank"]) == (attempt["score"], result["rank"])
    assert result["rank"] >= 1


def test_a_transcript_at_par_ranks_first_and_is_reviewed(service):
    bot = service.api().register("par bot", bot=True)
    challenge = todays(bot, "all-in-a-row")
    line = solver.solve(RULESETS["all-in-a-row"], tuple(challenge["deck"])).line
    path = f"/submissions/{bot.submit(challenge['id'], line)['id']}"

    result = once(bot, path, "verified")
    assert (result["score"], result["rank"], result["board"]) == (0, 1, "bots")
    review = once(bot, f"{path}/review", "ready")
    assert [move["best_high"] for move in review["moves"]] == [0] * 52


def test_results_are_verified_while_no_review_gets_written(postgres_service):
    service = postgres_service  # on SQLite, a paused worker might hold the write lock
    players = [service.api().guest() for _ in range(3)]
    with paused(service.child("review")):
        for number, player in enumerate(players, start=910):
            attempt = player.post("/attempts", {"ruleset": "accordion", "number": number})
            path = f"/submissions/{player.finish(attempt)['id']}"
            once(player, path, "verified")
            assert player.get(f"{path}/review")["status"] == "pending"
    once(player, f"{path}/review", "ready")


def test_a_worker_answers_a_hint(service):
    player = service.api().guest()
    attempt = player.post("/attempts", {"ruleset": "all-in-a-row", "number": 7})
    hint = player.post(f"/attempts/{attempt['id']}/hints", {"version": 0})
    hint = once(player, f"/hints/{hint['id']}", "ready")
    assert hint["best_high"] == hint["line"]["scores"][-1] == 1
    assert wait_for(lambda: player.get(f"/attempts/{attempt['id']}")["par"]) == 1


def test_only_workers_load_numba(service):
    player = service.api().guest()
    player.finish(player.post("/attempts", {"ruleset": "all-in-a-row-line"}))
    supervisor = psutil.Process(service.process.pid)

    def has_numba(process):
        return any("numba" in Path(mapping.path).parts for mapping in process.memory_maps())

    assert has_numba(service.child("verify"))
    assert has_numba(service.child("jobs"))
    web = service.child("web")
    assert web.children()
    others = [supervisor, web, *web.children()]
    assert not any(map(has_numba, others))
