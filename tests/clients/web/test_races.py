"""Races between real browsers."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.clients.web.racing import (
    at_table,
    best_line,
    rival,
    sees_rival_score,
    start,
    stop_polling,
)
from tests.clients.web.visitor import PHONE, Visitor
from tests.support.fixtures import running_service
from tests.support.servers import wait_for

QUICK = "/races/quick?ruleset=all-in-a-row"


@pytest.fixture
def fragile(browser, tmp_path):
    """A league of its own on Postgres and Redis, with two players at browsers."""
    with ExitStack() as stack:
        service = running_service("postgres", tmp_path, stack)
        players = [service.api().register(name) for name in ("Ann", "Bob")]
        visitors = (
            Visitor(browser, service, players[0]),
            Visitor(browser, service, players[1], **PHONE),
        )
        for visitor in visitors:
            visitor.excuse("net::ERR_", "503", "WebSocket connection")
        yield service, *visitors
        assert [error for visitor in visitors for error in visitor.leave()] == []


def test_two_browsers_race_through_every_fault_and_lose_no_move(fragile):
    service, ann, bob = fragile
    ann.open("/compete")
    ann.page.get_by_label("Game to race").select_option("all-in-a-row")
    ann.press("Race a friend")
    ann.sees("Waiting for a friend")
    address = ann.page.url
    race = ann.api.get(f"/events/{address.rpartition('/')[2]}")
    bob.open("/rules")
    bob.api.post("/events/join", {"code": race["code"]})
    bob.open(address)
    bob.sees("Waiting for Ann to start")
    ann.sees("Bob")
    ann.press("Start the race")
    games = [at_table(ann), at_table(bob)]
    line = best_line(service, games[0])

    def both_play(ply):
        for visitor in (ann, bob):
            visitor.play(line[ply])

    def both_see(moves):
        for visitor, other in ((ann, bob), (bob, ann)):
            visitor.wait_for_version(moves)
            sees_rival_score(visitor, other.api, 52 - moves)

    both_play(0)
    both_see(1)

    both_play(1)
    bob.page.reload()
    both_see(2)

    bob.context.set_offline(True)
    both_play(2)
    bob.sees_score(49)
    bob.context.set_offline(False)
    both_see(3)

    web = service.child("web")
    for process in [web, *web.children(recursive=True)]:
        process.kill()
    both_play(3)
    both_see(4)

    service.redis.stop()
    both_play(4)
    service.redis.start()
    both_see(5)

    # Only a socket that has come back by itself can bring Ann this move.
    stop_polling(ann)
    bob.play(line[5])
    sees_rival_score(ann, bob.api, 46)
    ann.page.reload()

    bob.api.play(bob.game(), line[6:-1])
    bob.page.reload()
    bob.play(line[-1])
    bob.sees("Waiting for the others")
    bob.sees("You won the race!")
    sees_rival_score(bob, ann.api, 47)
    expect(rival(ann, bob.api)).to_contain_text("finished")
    ann.confirm("Finish")
    ann.sees("You came 2nd of 2")
    expect(ann.page.locator(".race-games .viewer")).to_have_count(2)
    stored = [
        each.api.get(f"/attempts/{game['id']}")
        for each, game in zip((ann, bob), games, strict=True)
    ]
    assert [game["moves"] for game in stored] == [line[:5], line]

    bob.press("Rematch")
    ann.press("Join the rematch")
    ann.sees("Waiting for Bob to start")
    bob.sees("Start when everybody is in")
    assert ann.page.url == bob.page.url != address


def test_a_quick_race_alone_is_against_house_players_until_one_leaves(arrive):
    visitor = arrive(**PHONE)
    visitor.open(QUICK)
    visitor.sees("you race house players")
    game = at_table(visitor)
    page = visitor.page
    house = page.locator(".rivals li", has=page.get_by_text("House bot"))
    expect(house).to_have_count(3)
    expect(house.first.locator("b")).to_have_text(re.compile(r"(^|\D)([1-4]?\d|5[01])$"))
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    visitor.play(game["legal_moves"][0])
    visitor.wait_for_version(1)

    visitor.press("Leave the race")
    visitor.press("Cancel")
    assert not visitor.api.get(f"/events/{game['event']}")["me"]["left"]
    visitor.confirm("Leave the race")
    expect(page).to_have_url("/")
    assert visitor.api.get(f"/events/{game['event']}")["me"]["left"]

    visitor.open(f"/race/{game['event']}")
    visitor.sees("A race against them changes no rating")
    expect(page.locator(".race-games .viewer")).to_have_count(4)
    expect(page.locator(".event-board tr:not(.mine) a")).to_have_count(0)

    visitor.submit("Save my name", {"Your name": "Lone racer"})
    expect(page.get_by_label("Your name")).to_have_count(0)
    assert visitor.api.get("/me")["name"] == "Lone racer"


def test_a_quick_race_between_people_is_rated_even_with_the_socket_blocked(arrive, anonymous):
    winner, loser = anonymous.guest(), anonymous.guest()
    visitor = arrive(winner)
    visitor.context.route_web_socket("**/live", lambda socket: socket.close())
    visitor.open("/rules")
    # Together, or the first would be given house players on a slow machine.
    visitor.page.on(
        "request",
        lambda request: (
            request.method == "POST"
            and request.url.endswith("/races/queue")
            and loser.post("/races/queue", {"ruleset": "all-in-a-row"})
        ),
    )
    visitor.page.goto(QUICK)
    game = at_table(visitor)
    line = best_line(visitor.service, game)
    behind = loser.play(loser.start(game["challenge"]), line[:1])
    sees_rival_score(visitor, loser, 51)
    loser.finish(behind)
    for move in line[:2]:
        visitor.play(move)
    visitor.confirm("Finish")

    visitor.sees("You won the race!")
    change = winner.get(f"/events/{game['event']}")["me"]["rating"]
    visitor.sees(f"Your rating: {change['after']} +{change['after'] - change['before']}")
    visitor.open("/standings")
    visitor.follow("See the ratings")
    visitor.page.locator("#ruleset").select_option(label="All in a Row")
    expect(visitor.page.locator("tr.mine .rating")).to_have_text(f"{change['after']}?, provisional")
    visitor.open(f"/players/{winner.id}")
    chart = f"The rating has gone from {change['before']} to {change['after']}."
    expect(visitor.page.get_by_role("img", name=chart)).to_be_visible()

    loser.delete("/me")
    visitor.open(f"/race/{game['event']}")
    expect(visitor.page.locator(".podium .place-2")).to_contain_text("Deleted account")
    expect(visitor.page.locator(".event-board tbody .name").last).to_have_text("Deleted account")


def queue_replies(visitor, **by_method):
    """The real queue matches a player after some seconds, which a test must not depend on."""

    def answer(route):
        method = route.request.method
        asked.append(method)
        waiting = {"event": None, "waiting": method != "DELETE"}
        route.fulfill(json=by_method.get(method, waiting))

    asked = []
    visitor.context.route_web_socket("**/live", lambda socket: socket.close())
    visitor.page.route("**/api/v1/races/queue", answer)
    return asked


@pytest.mark.parametrize("way_out", ["Cancel", "Today"])
def test_cancelling_or_going_elsewhere_leaves_the_queue(visitor, way_out):
    queue_replies(visitor)
    visitor.open(QUICK)
    with visitor.page.expect_request(lambda request: request.method == "DELETE"):
        visitor.page.get_by_text(way_out, exact=True).click()
    expect(visitor.page).to_have_url("/")


def test_closing_the_tab_leaves_the_queue(arrive, anonymous):
    player = anonymous.guest()
    visitor = arrive(player)
    visitor.open(QUICK)
    visitor.sees("Looking for rivals")
    visitor.page.close()
    wait_for(lambda: not player.get("/races/queue")["waiting"])
    assert player.get("/races/queue")["event"] is None  # or house players would have come


def test_a_cancel_that_comes_just_after_the_match_leads_to_the_race(arrive, anonymous):
    player = anonymous.guest()
    race = player.post("/races", {"ruleset": "all-in-a-row"})
    visitor = arrive(player)
    queue_replies(visitor, DELETE={"event": race["id"], "waiting": False})
    visitor.open(QUICK)
    visitor.press("Cancel")
    visitor.sees("You were matched just before you cancelled")
    expect(visitor.page).to_have_url(f"/race/{race['id']}")


def test_a_host_who_leaves_the_lobby_hands_over_the_start(arrive, anonymous):
    host, guest = anonymous.guest(), anonymous.guest()
    race = host.post("/races", {"ruleset": "all-in-a-row"})
    guest.post("/events/join", {"code": race["code"]})
    visitor = arrive(guest)
    visitor.open(f"/race/{race['id']}")
    expect(visitor.page.get_by_role("button", name="Start the race")).to_have_count(0)
    host.post(f"/events/{race['id']}/leave")
    visitor.press("Start the race")
    assert at_table(visitor)["event"] == race["id"]


def test_a_race_that_runs_out_of_time_goes_on_to_its_podium(arrive, anonymous):
    host = anonymous.guest()
    race = start(host, host.post("/races", {"ruleset": "all-in-a-row"}))
    visitor = arrive(host)
    visitor.open(f"/race/{race['id']}")
    visitor.play(at_table(visitor)["legal_moves"][0])
    visitor.wait_for_version(1)
    host.post(f"/events/{race['id']}/end")
    visitor.sees("You came 1st of 1")
    visitor.follow("Review")
    visitor.sees("51 over par")
    visitor.follow("Back to the race")
    expect(visitor.page).to_have_url(f"/race/{race['id']}")


def test_a_rematch_invites_a_player_who_is_reading_a_review(arrive, anonymous):
    host, guest = anonymous.guest(), anonymous.guest()
    race = host.post("/races", {"ruleset": "all-in-a-row"})
    guest.post("/events/join", {"code": race["code"]})
    game = guest.start(start(host, race)["rounds"][0]["challenge"])
    result = guest.finish(guest.play(game, game["legal_moves"][:1]))
    host.post(f"/events/{race['id']}/end")
    visitor = arrive(guest)
    visitor.open(f"/result/{result['id']}?review=1")
    rematch = host.post(f"/events/{race['id']}/rematch")
    visitor.sees("A rematch has been called")
    assert host.get(f"/events/{rematch['id']}")["entrants"] == 1
    visitor.press("Join the rematch")
    expect(visitor.page).to_have_url(f"/race/{rematch['id']}")


def test_a_late_friend_watches_and_joins_the_rematch(visitor, anonymous):
    host = anonymous.guest()
    race = start(host, host.post("/races", {"ruleset": "all-in-a-row"}))
    visitor.open(f"/e#{race['code']}")
    visitor.sees("Watch it here")
    game = host.start(race["rounds"][0]["challenge"])
    host.play(game, game["legal_moves"][:1])
    sees_rival_score(visitor, host, 51)
    host.post(f"/events/{race['id']}/end")
    rematch = host.post(f"/events/{race['id']}/rematch")
    visitor.follow("Join the rematch")
    visitor.submit("Join", {"Your name": "Latecomer"})
    expect(visitor.page).to_have_url(f"/race/{rematch['id']}")


def test_a_race_that_nobody_played_places_nobody(arrive, anonymous):
    host = anonymous.guest()
    race = start(host, host.post("/races", {"ruleset": "all-in-a-row"}))
    host.post(f"/events/{race['id']}/end")
    visitor = arrive(host)
    visitor.open(f"/race/{race['id']}")
    visitor.sees("Nobody played")
    expect(visitor.page.locator(".race-banner h2")).to_have_text("The race is over")
