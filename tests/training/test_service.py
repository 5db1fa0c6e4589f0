from tests.support.servers import wait_for


def test_a_real_worker_stocks_a_new_league(service):
    player = service.api().guest()

    def when_stocked(path, body):
        def ask():
            reply = player.call("POST", path, body, expect=(201, 409))
            return reply if reply.get("code") != "stock_preparing" else None

        return wait_for(ask, seconds=180, pause=0.25)

    practice = when_stocked("/attempts", {"ruleset": "all-in-a-row", "difficulty": "hard"})
    assert (practice["difficulty"], practice["winnable"]) == ("hard", True)

    failed = when_stocked("/puzzles/daily/1", None)
    player.finish(failed)
    solution = player.get(f"/attempts/{failed['id']}")["puzzle"]["solution"]
    friend = service.api().guest()
    solved = friend.play(friend.post("/puzzles/daily/1"), solution)
    assert (solved["puzzle"]["status"], solved["score"]) == ("solved", solved["target"])
    assert when_stocked("/puzzles/next", {})["moves"] != failed["moves"]
