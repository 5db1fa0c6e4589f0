import re
import subprocess

import pytest

from clients.terminal.entering import page_of
from clients.terminal.matches import todays_match
from tests.support.service import PATIENCE, clean_environment


def side(player_id, name, points=None):
    player = {"id": player_id, "name": name} if player_id else None
    return {"player": player, "points": points or 0, "played": bool(points), "forfeit": False}


def told(*sides, **division):
    division = {
        "status": "drawn",
        "number": 2,
        "today": 7,
        "deals": ["b"],
        "results": [],
    } | division
    division["matches"] = [{"id": 7, "sides": sides}]
    return todays_match(division, 1, {"1": {"id": "a"}, "2": {"id": "b"}})


def test_todays_match_says_whom_i_play_and_where_i_stand():
    me, table = (
        side(1, "Ann", 90),
        [{"rank": 1, "player": {"id": 5}}, {"rank": 2, "player": {"id": 1}}],
    )
    assert told(side(5, "Bo"), me, results=table) == (
        "Today's match is against Bo, on 2: you 90 points, Bo yet to play."
        " You are 2 of 2 in division 2."
    )
    assert told(me, side(None, None)) == "Today's match is against the field, on 2: you 90 points."
    assert "waits" in told(status="waiting")
    assert told(today=None) == ""


def test_a_duels_code_is_told_from_an_events():
    typed = ["K7M2-QX9D", "k7m2q x9dbc", "https://league.example/d?share=7-ab#K7M2QX9DBC"]
    assert list(map(page_of, typed)) == ["e", "d", "d"]


@pytest.mark.e2e
def test_a_duel_is_played_by_its_code_and_rematched(embedded_service, tmp_path):
    host = embedded_service.api().register("Terminal host")
    game = host.play(host.post("/attempts", {"ruleset": "all-in-a-row", "number": 24}), ["4S"])
    code = host.post("/duels", {"submission": host.finish(game)["id"]})["code"]
    typed = ["duel WRONG", f"duel {code}", "", "4S", "3D", "finish", "duels", "1", "back"]
    typed += ["share 1", "1", "finish", "y", "share 1", "quit"]
    done = subprocess.run(
        [PATIENCE, "play", "--server", embedded_service.url],
        input="\n".join(typed),
        env=clean_environment(XDG_CONFIG_HOME=tmp_path, HOME=tmp_path, COLUMNS=200),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "There is no such duel" in done.stdout
    assert "You won: you left 50, Terminal host left 51. Tally: won 1, lost 0" in done.stdout
    assert [each["my_turn"] for each in host.get("/me/duels")["results"]] == [True, False]
    assert re.search(
        r"Finish that game first.*I left 52. Your turn. http\S+/d\?\S+#", done.stdout, re.S
    )
    assert "Today's match" in done.stdout
