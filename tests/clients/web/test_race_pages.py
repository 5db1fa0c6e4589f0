"""Every stage of a race, as `test_every_page.py` checks pages that stand still."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.barriers import AXE, OVERFLOWING
from tests.clients.web.racing import at_table, best_line
from tests.clients.web.visitor import DESKTOP, SMALLEST
from tests.support.servers import wait_for


def stages(visitor, player, rival):
    """Give the name of each stage once it has appeared."""
    page = visitor.page

    def shows(name, selector):
        expect(page.locator(selector).first).to_be_visible()
        return name

    race = player.post("/races", {"ruleset": "all-in-a-row"})
    rival.post("/events/join", {"code": race["code"]})
    path = f"/events/{race['id']}"
    visitor.open(f"/race/{race['id']}")
    yield shows("lobby", ".qr")

    # Held at the countdown, which would otherwise be over in three seconds.
    counting = {"status": "waiting", "opens_at": "2999-01-01T00:00:00Z"}
    wait_for(lambda: player.get(path)["status"] == "waiting", seconds=120, pause=0.2)
    held = player.get(path)
    page.route(f"**/api/v1{path}", lambda route: route.fulfill(json=held | counting))
    page.reload()
    yield shows("countdown", ".race-count")
    page.unroute_all()

    player.post(f"{path}/start")
    page.reload()
    game = at_table(visitor)
    line = best_line(visitor.service, game)
    theirs = rival.play(rival.start(game["challenge"]), line[:20])
    visitor.play(line[0])
    visitor.wait_for_version(1)
    yield shows("table", ".rivals b:text('32')")

    player.finish(visitor.game())
    page.reload()
    yield shows("waiting", ".panel .rivals .icon")

    rival.finish(theirs)
    yield shows("results", ".race-games > :last-child .card")


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run npm ci")
@pytest.mark.parametrize(
    ("looks", "letter"),
    [
        ({**DESKTOP, "color_scheme": "light", "locale": "en-GB"}, "M"),
        ({**SMALLEST, "color_scheme": "dark", "locale": "ru-RU"}, "Ш"),
    ],
    ids=["desktop-light-en", "smallest-dark-ru"],
)
def test_no_stage_has_a_serious_barrier_or_overflows(arrive, anonymous, looks, letter):
    player, rival = (anonymous.register(letter * 31 + end) for end in "27")
    visitor = arrive(player, **looks)
    visitor.context.add_init_script(path=AXE)
    faults = []
    for stage in stages(visitor, player, rival):
        found = visitor.page.evaluate(
            "axe.run({resultTypes: ['violations']}).then(r => r.violations)"
        )
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        faults += [(stage, each["id"], each["nodes"][0]["html"]) for each in serious]
        faults += [(stage, box) for box in visitor.page.evaluate(OVERFLOWING)]
    assert faults == []
