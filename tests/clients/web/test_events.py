"""Events, from the form to the result sheet."""

import json
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.clients.web.barriers import barriers
from tests.clients.web.support import PASSWORD, event_once, host_event, rewrite_replies
from tests.clients.web.visitor import SMALLEST
from tests.support.api import Api
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
EVENT_PAGE = re.compile(r"/events/[\w-]{36}$")
# The squares that the drawing fills, less its margin, in the form that the API gives them.
DRAWN_QR = """svg => {
    const size = svg.viewBox.baseVal.width - 8, path = svg.querySelector("path");
    const dark = (x, y) => +path.isPointInFill(new DOMPoint(x + 4.5, y + 4.5));
    const each = make => Array.from({length: size}, (_, index) => make(index));
    return each(y => each(x => dark(x, y)).join(""));
}"""
OFF_SCREEN = """() => [...document.querySelectorAll(".screen :is(tr, .qr, .event-code, .step)")]
    .map(part => part.getBoundingClientRect())
    .filter(box => box.bottom > innerHeight || box.right > innerWidth).length"""


def named(anonymous, name):
    return Api(anonymous.http, anonymous.post("/players", {"name": name, "guest": True}))


def event_id_of(visitor):
    expect(visitor.page).to_have_url(EVENT_PAGE)
    return visitor.page.url.rpartition("/")[2]


def play_round(player, challenge, moves):
    attempt = player.start(challenge)
    for _ in range(moves):
        attempt = player.play(attempt, attempt["legal_moves"][:1])
    return player.finish(attempt)


def play_one_move(visitor):
    visitor.play(visitor.game()["legal_moves"][0])
    visitor.wait_for_version(1)
    visitor.confirm("Finish")
    expect(visitor.page).to_have_url(re.compile("/result/"))


def row_of(visitor, name):
    return visitor.page.locator(
        "tbody tr", has=visitor.page.get_by_role("link", name=name, exact=True)
    )


def assert_usable(*visitors):
    assert [fault for visitor in visitors for fault in barriers(visitor.page)] == []


def test_a_club_night(arrive, anonymous):
    host = arrive()
    host.open("/compete")
    host.follow("New event")
    host.press("Remove round 2")
    host.page.get_by_label("Bots may enter").check()
    assert_usable(host)
    host.submit("Create the event", {"Event name": "Friday at the Crown", "Your name": "Margaret"})
    event_id = event_id_of(host)
    path = f"/events/{event_id}"
    host.sees("work only on this computer")
    invitation = host.api.get(f"{path}/invitation")

    projector = arrive(host.api, **PROJECTOR)
    projector.open(f"{path}/screen")
    assert projector.page.locator(".qr").evaluate(DRAWN_QR) == invitation["qr"]
    code = projector.page.locator(".event-code").inner_text()

    # A newcomer types the code off the wall, and finds their name taken.
    newcomer = arrive(**SMALLEST, color_scheme="dark")
    newcomer.excuse("409")
    newcomer.open("/e")
    newcomer.submit("Continue", {"Code": code.lower()})
    newcomer.sees("Hosted by Margaret")
    newcomer.submit("Join", {"Your name": "margaret"})
    name_box = newcomer.page.get_by_label("Your name")
    expect(name_box).to_have_value(re.compile(r"margaret \d\d"))
    expect(name_box).to_be_focused()
    assert_usable(newcomer)
    name = name_box.input_value()
    newcomer.page.keyboard.press("Enter")
    newcomer.sees("You are in.")
    projector.sees(name)

    rival, bot = named(anonymous, "Ольга Петровна"), anonymous.register("Deep Stack", bot=True)
    for player in (rival, bot, *(named(anonymous, f"Onlooker {n}") for n in range(7))):
        player.post("/events/join", {"code": code})
    projector.sees("11 players")
    host.sees("11 players")
    assert_usable(host, newcomer, projector)

    event_once(host.api, event_id, status="waiting")
    expect(host.page.locator("#start")).to_be_enabled()
    host.press("Start now")
    newcomer.follow("Play round 1")
    play_one_move(newcomer)
    first, second = (each["challenge"] for each in host.api.get(path)["rounds"])
    play_round(rival, first, 1)
    play_round(rival, second, 1)
    play_round(bot, first, 1)
    host.api.start(first)
    expect(row_of(projector, "Ольга Петровна")).to_contain_text("1 better on score than")
    expect(row_of(host, "Deep Stack")).to_contain_text("Bot")
    host.sees(re.compile("Same total, but .* faster than"))
    projector.sees("At the tables")
    newcomer.open(path)
    newcomer.sees("Play round 2")
    assert_usable(host, newcomer, projector)
    assert projector.page.evaluate(OFF_SCREEN) == 0

    host.confirm("End now")
    expect(projector.page.locator(".podium .place-1")).to_contain_text("Ольга Петровна")
    rank = newcomer.api.get(f"{path}/leaderboard")["me"]["rank"]
    newcomer.sees(f"You came { {2: '2nd', 3: '3rd'}[rank] } of 11.")
    russian = arrive(rival, **SMALLEST, locale="ru-RU")
    russian.open(path)
    russian.sees("У вас 1-е место из 11.")
    assert_usable(host, newcomer, projector, russian)
    assert projector.page.evaluate(OFF_SCREEN) == 0

    assert host.download("Download CSV").splitlines()[1].startswith("1,Ольга Петровна,")
    assert event_id in json.dumps(json.loads(host.download("Audit file").splitlines()[0]))
    for link in ("Replay: Ольга Петровна, round 2", "Solver’s line"):
        host.follow(link)
        host.press("To the event")
        host.sees("Keep the result")

    host.follow("Result sheet")
    host.page.emulate_media(media="print", color_scheme="dark")
    expect(host.page.locator("tbody tr")).to_have_count(11)
    expect(host.page.locator("#masthead")).to_be_hidden()
    expect(host.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert_usable(host)

    russian.open(f"/players/{rival.id}")
    russian.follow("Friday at the Crown")
    assert event_id_of(russian) == event_id


def test_a_start_is_typed_in_the_hosts_zone_and_a_copy_keeps_the_settings(arrive, anonymous):
    player = named(anonymous, "Planner")
    group = player.post("/groups", {"name": "Chess club"})
    host = arrive(player, **SMALLEST, timezone_id="Asia/Tokyo")
    page = host.page
    host.excuse("400")
    host.open(f"/groups/{group['id']}")
    host.follow("New event")
    host.sees("scout the cards with a second account")
    page.get_by_label("Undos").check()
    expect(page.get_by_text("scout the cards")).to_have_count(0)
    page.get_by_label("At a set time").check()
    host.sees("Asia/Tokyo")
    page.get_by_label("Unit of time").select_option("days")
    page.get_by_label("their own clock").check()
    page.get_by_label("Difficulty").select_option("Easy")
    host.press("Remove round 2")

    host.submit("Create the event", {"Length": "32", "Date and time": "2020-01-01T19:00"})
    expect(page.get_by_label("Length")).to_have_accessible_description(re.compile("31 days"))
    expect(page.get_by_label("Length")).to_be_focused()
    start_box = page.get_by_label("Date and time")
    expect(start_box).to_have_accessible_description(re.compile("still to come"))
    assert_usable(host)

    later = datetime.now(ZoneInfo("Asia/Tokyo")) + timedelta(days=3)
    start = later.replace(hour=19, minute=0, second=0, microsecond=0)
    host.submit("Create the event", {"Length": "2", "Date and time": f"{start:%Y-%m-%dT%H:%M}"})
    original = player.get(f"/events/{event_id_of(host)}")
    assert datetime.fromisoformat(original["opens_at"]) == start
    host.sees("19:00 GMT+9")

    host.follow("Edit the event")
    expect(start_box).to_have_value(f"{start:%Y-%m-%dT%H:%M}")
    host.submit("Save the changes", {"Date and time": f"{start:%Y-%m-%d}T20:30"})
    host.sees("20:30 GMT+9")
    original = player.get(f"/events/{original['id']}")

    host.follow("Copy for next time")
    host.press("Create the event")
    copy = player.get(f"/events/{event_id_of(host)}")
    chosen = {"minutes": 2880, "player_minutes": 20, "tie_break": "undos", "difficulty": "easy"}
    assert copy["id"] != original["id"]
    for event in (original, copy):
        assert {name: event[name] for name in chosen} == chosen
        assert (event["group"]["id"], len(event["rounds"])) == (group["id"], 2)
    host.open(f"/groups/{group['id']}")
    expect(page.get_by_role("link", name="Patience night")).to_have_count(2)


def test_the_hosts_controls(arrive, anonymous):
    player, entrant = named(anonymous, "Strict host"), named(anonymous, "Gatecrasher")
    event = host_event(player, entrant)
    path = f"/events/{event['id']}"
    host, guest, latecomer = arrive(player), arrive(entrant), arrive()
    guest.excuse("403", "404")
    host.open(path)
    guest.open("/")
    guest.follow("Club night")

    host.page.get_by_role("button", name="Remove: Gatecrasher").press("Enter")
    guest.sees("You have been removed from this event.")
    expect(host.page.get_by_role("button", name="Undo: Gatecrasher")).to_be_focused()
    host.page.keyboard.press("Enter")
    host.sees("1 player")
    guest.sees("You are in.")

    host.press("Lock entry")
    host.sees("Unlock entry")
    latecomer.open(f"/e#{event['code']}")
    latecomer.sees("The host has locked entry.")
    host.press("Unlock entry")
    expect(host.page.locator("#lock")).to_have_text("Lock entry")
    latecomer.sees("Your name")

    host.press("Add time")
    host.submit("Add time", {"Time to add": "45"})
    guest.sees("1 hour 15 minutes")
    host.confirm("Cancel the event")
    guest.sees("it has no result")
    guest.open(f"{path}/sheet")
    guest.sees("Nobody is on this board.")


def test_signing_in_returns_to_the_invitation(visitor, anonymous):
    anonymous.register("Old hand")
    event = host_event(anonymous.guest())
    visitor.excuse("404")
    visitor.open("/e#BCDFBCDF")
    visitor.sees("Nothing has this code.")
    visitor.submit("Continue", {"Code": f"https://league.example/e#{event['code']}"})
    visitor.sees("You are invited")
    visitor.follow("Sign in")
    visitor.submit("Sign in", {"Name": "Old hand", "Password": PASSWORD})
    visitor.sees("You will join as Old hand.")
    visitor.press("Join")
    assert event_id_of(visitor) == event["id"]


def test_a_races_code_and_id_lead_to_the_race(arrive, anonymous):
    race = anonymous.guest().post("/races", {"ruleset": "all-in-a-row"})
    visitor = arrive(anonymous.guest())
    visitor.open(f"/e#{race['code']}")
    visitor.submit("Join", {"Your name": "Sprinter"})
    expect(visitor.page).to_have_url(f"/race/{race['id']}")
    assert visitor.api.get("/me")["name"] == "Sprinter"
    visitor.open(f"/events/{race['id']}")
    expect(visitor.page).to_have_url(f"/race/{race['id']}")


def test_whoever_missed_it_learns_where_they_would_have_come(arrive, anonymous):
    host, winner = anonymous.guest(), anonymous.guest()
    event = host_event(host, winner)
    path = f"/events/{event['id']}"
    host.post(f"{path}/start")
    [only] = event_once(host, event["id"], status="open")["rounds"]
    play_round(winner, only["challenge"], 1)
    host.post(f"{path}/end")
    event_once(host, event["id"], final=True)

    visitor = arrive(host)
    visitor.open(path)
    visitor.follow("Round 1 ·")
    play_one_move(visitor)
    submission = visitor.page.url.rpartition("/")[2]
    wait_for(lambda: host.get(f"/submissions/{submission}")["status"] == "verified", pause=0.2)
    visitor.page.locator(f'main a[href="{path}"]').first.click()
    rank = host.get(f"{path}/practice")["rank"]
    visitor.sees(f"You would have come { {1: '1st', 2: '2nd'}[rank] }.")


def test_time_left_is_by_the_servers_clock(arrive, anonymous):
    player = anonymous.guest()
    event = host_event(player, player, minutes=300, player_minutes=50)
    player.post(f"/events/{event['id']}/start")
    [only] = event_once(player, event["id"], status="open")["rounds"]
    visitor = arrive(player)
    visitor.page.clock.set_system_time(datetime.now(ZoneInfo("UTC")) + timedelta(days=2))
    visitor.open(f"/events/{event['id']}")
    visitor.sees("Your own clock starts with your first round: 50 minutes.")
    expect(visitor.page.get_by_role("timer")).to_have_text(re.compile(r"^4:5\d:\d\d$"))
    player.start(only["challenge"])
    visitor.page.reload()
    visitor.sees("Your time left")
    expect(visitor.page.get_by_role("timer")).to_have_text(re.compile(r"^4\d:\d\d$"))


def test_joining_earns_no_medal_even_in_my_pinned_row(arrive, anonymous):
    player = anonymous.guest()
    event = host_event(player, player, anonymous.guest())
    path = f"/events/{event['id']}"
    player.post(f"{path}/start")
    event_once(player, event["id"], status="open")

    def put_me_on_another_page(board):
        board["results"] = [row for row in board["results"] if row["player"]["id"] != player.id]

    visitor = arrive(player)
    rewrite_replies(visitor, f"{path}/leaderboard", put_me_on_another_page)
    visitor.open(path)
    expect(visitor.page.locator("tr.pinned .rank")).to_have_text("1")
    expect(visitor.page.locator(".event-board .rank")).to_have_class(["rank", "rank"])
