"""Playing the rounds of an event at the table."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.clients.web.network import Network
from tests.clients.web.racing import at_table, best_line, rival, sees_rival_score, start
from tests.clients.web.visitor import PHONE


@pytest.fixture
def host(anonymous):
    return anonymous.guest()


@pytest.fixture
def hold(host):
    """Opens an event of 30 minutes, with the host and these players in it."""

    def open_event(*players, rounds=1, **settings):
        body = {"name": "Club night", "rulesets": ["all-in-a-row"] * rounds, "minutes": 30}
        event = host.post("/events", body | settings)
        for player in (host, *players):
            player.post("/events/join", {"code": event["code"]})
        return start(host, event)

    return open_event


def sit_down(visitor, event):
    visitor.open(f"/play/{event['rounds'][0]['challenge']}")
    return at_table(visitor)


def test_a_round_leads_to_the_next_and_then_to_its_event(arrive, host, hold):
    event, visitor = hold(rounds=2), arrive(host)
    sit_down(visitor, event)
    for number, onward in ((1, "Next round"), (2, "Back to the event")):
        visitor.sees(f"Round {number} of 2 · Club night")
        expect(visitor.page.get_by_role("button", name="Hint")).to_have_count(0)
        visitor.play(at_table(visitor)["legal_moves"][0])
        visitor.confirm("Finish")
        visitor.sees(f"{number}/2")
        expect(visitor.page.locator("main")).not_to_contain_text(
            re.compile("Points|Percentile|Share|streak|Next deal|Practise")
        )
        visitor.follow(onward)
    expect(visitor.page).to_have_url(f"/events/{event['id']}")


@pytest.mark.parametrize("hours", [-3, 3])
def test_the_time_left_is_the_servers_and_follows_added_time(arrive, host, hold, hours):
    event, visitor = hold(), arrive(host)
    visitor.page.clock.install(time=datetime.now(UTC) + timedelta(hours=hours))
    sit_down(visitor, event)
    timer = visitor.page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^2\d:\d\d$"))
    host.post(f"/events/{event['id']}/extend", {"minutes": 20})
    expect(timer).to_have_text(re.compile(r"^4\d:\d\d$"))


def test_a_player_with_a_clock_of_their_own_sees_that(arrive, host, hold):
    visitor = arrive(host)
    sit_down(visitor, hold(player_minutes=10))
    expect(visitor.page.get_by_role("timer")).to_have_text(re.compile(r"^\d:\d\d$"))


@pytest.mark.parametrize(
    ("in_time", "verdict"),
    [(0, "No move of yours arrived in time"), (2, "at its best position, with a score of 50")],
)
def test_a_move_that_arrives_after_the_end_is_taken_off_the_table(
    arrive, host, hold, in_time, verdict
):
    event, visitor = hold(), arrive(host)
    visitor.excuse("409", "WebSocket connection")
    network = Network(visitor)
    line = best_line(visitor.service, sit_down(visitor, event))
    for move in line[:in_time]:
        visitor.play(move)
    visitor.wait_for_version(in_time)
    network.fail("offline")
    visitor.play(line[in_time])
    visitor.sees_score(51 - in_time)
    host.post(f"/events/{event['id']}/end")
    network.mend()

    visitor.sees(verdict)
    visitor.sees_score(52 - in_time)
    visitor.page.keyboard.press("z")
    visitor.sees_message("time is up")
    visitor.sees_score(52 - in_time)
    visitor.press("Continue")
    expect(visitor.page).to_have_url(f"/events/{event['id']}")


def test_rivals_arrive_on_the_smallest_phone_without_moving_a_card(arrive, anonymous, host, hold):
    rivals = [anonymous.guest() for _ in range(6)] + [anonymous.register("Shallow Row", bot=True)]
    event = hold(*rivals, allows_bots=True)
    visitor = arrive(host, **PHONE | {"viewport": {"width": 320, "height": 568}})
    game = sit_down(visitor, event)
    table = visitor.page.locator(".table")
    before = table.bounding_box()
    for player in rivals:
        player.play(player.start(game["challenge"]), game["legal_moves"][:1])
    for player in rivals:
        sees_rival_score(visitor, player, 51)
        expect(rival(visitor, player)).to_be_in_viewport(ratio=1)
    expect(rival(visitor, rivals[-1]).get_by_text("Bot", exact=True)).to_be_visible()
    assert table.bounding_box() == before
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 320
    for part in (table, visitor.page.get_by_role("button", name="Finish")):
        expect(part).to_be_in_viewport(ratio=1)


def test_after_a_restart_the_best_position_is_shown_and_offered_first(arrive, host, hold):
    event, visitor = hold(), arrive(host, **PHONE)
    for move in best_line(visitor.service, sit_down(visitor, event))[:2]:
        visitor.play(move)
    visitor.wait_for_version(2)
    before = visitor.page.locator(".table").bounding_box()
    visitor.press("Restart")
    visitor.sees_score(52)
    assert visitor.page.locator(".table").bounding_box() == before
    expect(visitor.page.locator(".scoreboard .best")).to_have_text("Best so far50")
    sees_rival_score(visitor, host, 50)
    visitor.press("Finish")
    expect(visitor.page.get_by_role("radio", name="Your best so far: 50")).to_be_checked()
    visitor.press("Finish")
    expect(visitor.page).to_have_url(re.compile("/result/"))
    assert host.get(f"/events/{event['id']}")["me"]["games"][0]["score"] == 50


def test_a_copy_is_without_the_time_that_was_added(arrive, host, hold):
    event, visitor = hold(player_minutes=10), arrive(host)
    host.post(f"/events/{event['id']}/extend", {"minutes": 5})
    visitor.open(f"/events/new?copy={event['id']}")
    expect(visitor.page.locator("[name=minutes]")).to_have_value("30")
    expect(visitor.page.locator("[name=player_minutes]")).to_have_value("10")


def test_a_removed_player_has_no_steps_left_to_decide_on(arrive, anonymous, host, hold):
    player = anonymous.guest()
    event, visitor = hold(player), arrive(player)
    visitor.excuse("403", "404", "409")
    game = sit_down(visitor, event)
    player.play(game, game["legal_moves"][:1])
    visitor.play(game["legal_moves"][1])
    visitor.sees("also played on another device")
    visitor.open("/rules")
    host.delete(f"/events/{event['id']}/entrants/{player.id}")
    visitor.follow("Decide")
    news = visitor.page.locator("#game-news")
    expect(news).to_contain_text("did not count")
    visitor.press("Close")
    expect(news).to_have_count(0)


def test_a_removed_player_is_told_and_taken_from_the_table(arrive, anonymous, host, hold):
    player = anonymous.guest()
    event, visitor = hold(player), arrive(player)
    visitor.excuse("404")
    sit_down(visitor, event)
    host.delete(f"/events/{event['id']}/entrants/{player.id}")
    visitor.sees("You are no longer in this event")
    expect(visitor.page).to_have_url("/")
