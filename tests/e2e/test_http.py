"""What only a real web server can show."""

import pytest

from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e
JSON = {"Content-Type": "application/json"}


def test_a_chunked_body_is_read(embedded_service):
    player = embedded_service.api().guest()
    chunks = iter([b'{"ruleset": "accordion",', b' "number": 24}'])
    assert player.send("POST", "/attempts", content=chunks, headers=JSON).json()["number"] == 24


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("megabytes", [1, 30])
def test_a_huge_body_is_told_its_limit(embedded_service, megabytes, chunked):
    pieces = [b" " * 2**20] * megabytes
    body = iter(pieces) if chunked else b"".join(pieces)
    api = embedded_service.api()
    assert api.send("POST", "/players", content=body, headers=JSON).status_code == 413
    assert api.get("/rulesets")["results"]


def test_a_board_streams_as_a_file(service):
    player = service.api().guest()
    challenge = player.get("/challenges")["results"][1]["id"]
    player.submit(challenge, [])
    wait_for(lambda: player.board(challenge)["me"])
    assert (
        player.player["name"] in player.send("GET", f"/challenges/{challenge}/leaderboard.csv").text
    )
