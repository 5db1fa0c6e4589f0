"""Pages of events and games that are left open while things change."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.clients.web.racing import start
from tests.clients.web.support import rewrite_replies


@pytest.fixture
def host(anonymous):
    return anonymous.guest()


def club_night(host, *players):
    body = {"name": "Club night", "rulesets": ["all-in-a-row"] * 2, "minutes": 30}
    event = host.post("/events", body)
    for player in players:
        player.post("/events/join", {"code": event["code"]})
    return event


def play_first_round(player, event):
    game = player.start(event["rounds"][0]["challenge"])
    return player.finish(player.play(game, game["legal_moves"][:1]))


def test_a_rounds_result_follows_its_event(arrive, anonymous, host):
    player = anonymous.guest()
    event = start(host, club_night(host, player))
    path, visitor = f"/events/{event['id']}", arrive(player)
    visitor.excuse("403", "404")
    visitor.open(f"/result/{play_first_round(player, event)['id']}")
    visitor.sees("1/2")
    next_round = visitor.page.get_by_role("link", name="Next round")
    next_round.focus()
    host.post(f"{path}/extend", {"minutes": 20})
    expect(visitor.page.get_by_role("timer")).to_have_text(re.compile(r"^4\d:\d\d$"))
    expect(next_round).to_be_focused()

    host.delete(f"{path}/entrants/{player.id}")
    visitor.sees("You have been removed from this event.")
    host.call("PUT", f"{path}/entrants/{player.id}")
    expect(next_round).to_be_visible()

    host.post(f"{path}/end")
    visitor.sees("The event is over.")
    expect(next_round).to_have_count(0)


def test_the_buzzer_takes_the_next_round_away_with_no_message(arrive, host):
    event, visitor = start(host, club_night(host, host)), arrive(host)
    result = play_first_round(host, event)
    buzzer = None

    def shorten(reply):
        nonlocal buzzer
        buzzer = buzzer or datetime.now(UTC) + timedelta(seconds=4)
        reply["me"]["closes_at"] = buzzer.isoformat()

    rewrite_replies(visitor, f"/events/{event['id']}", shorten)
    visitor.open(f"/result/{result['id']}")
    expect(visitor.page.locator(".banner [role=status]")).to_contain_text("time is up")
    expect(visitor.page.get_by_role("link", name="Next round")).to_have_count(0)


def test_the_lobbys_tutorial_gives_way_to_the_start(arrive, host):
    event, visitor = club_night(host, host), arrive(host)
    visitor.open(f"/events/{event['id']}")
    visitor.page.locator("a[href^='/tutorial/']").click()
    expect(visitor.page.locator(".coach")).to_be_visible()
    start(host, event)
    visitor.sees("Play round 1")


def test_a_name_being_typed_outlasts_an_arrival(arrive, anonymous, host):
    race, visitor = host.post("/races", {"ruleset": "all-in-a-row"}), arrive(host)
    visitor.open(f"/race/{race['id']}")
    name = visitor.page.get_by_label("Your name")
    name.fill("Half a na")
    anonymous.register("Newcomer").post("/events/join", {"code": race["code"]})
    visitor.sees("Newcomer")
    expect(name).to_have_value("Half a na")
    expect(name).to_be_focused()


def test_the_projector_keeps_ten_letter_names_whole(arrive, anonymous, host):
    players = [anonymous.register(name) for name in ("Maximilian", "Wilhelmina", "Gwendoline")]
    event = start(host, club_night(host, *players))
    for player in players:
        play_first_round(player, event)
    host.post(f"/events/{event['id']}/end")
    visitor = arrive(host)
    visitor.open(f"/events/{event['id']}/screen")
    expect(visitor.page.locator(".podium strong")).to_have_count(3)
    is_whole = """names => names.map(name =>
        name.firstChild.getClientRects().length === 1 && name.scrollWidth <= name.clientWidth)"""
    assert all(visitor.page.locator(".podium strong, .ranking .name").evaluate_all(is_whole))


def test_a_table_and_a_result_left_open_see_the_day_end(arrive, league, host):
    visitor, challenge = arrive(host), f"{league.today}-all-in-a-row"
    end = None

    def shorten(reply):
        nonlocal end
        end = end or datetime.now(UTC) + timedelta(seconds=4)
        reply.update({name: end.isoformat() for name in ("ends_at", "closes_at") if name in reply})

    game = host.start(challenge)
    game = host.play(game, game["legal_moves"][:1])
    rewrite_replies(visitor, f"/attempts/{game['id']}", shorten)
    # A page whose copy of today has ended asks for the challenge itself at each redraw.
    rewrite_replies(visitor, "/today", lambda reply: [*map(shorten, reply["challenges"])])
    visitor.open(f"/game/{game['id']}")
    expect(visitor.page.locator(".play-head")).to_contain_text("Closed")

    host.finish(game)  # as the league does
    visitor.sees("Next deal in")
    end = None
    rewrite_replies(visitor, f"/challenges/{challenge}", shorten)
    visitor.page.evaluate("dispatchEvent(new Event('online'))")
    expect(visitor.page.get_by_text("Next deal in")).to_have_count(0)


def test_a_replay_left_open_may_be_played_from_once_its_deal_closes(arrive, league, host):
    visitor, challenge = arrive(host), f"{league.today}-all-in-a-row"
    result = host.submit(challenge, league.lines["all-in-a-row"][:1])
    is_closed = False

    def close_soon(reply):
        soon = datetime.now(UTC) + timedelta(seconds=1)
        reply.update({"closed": True} if is_closed else {"closes_at": soon.isoformat()})

    rewrite_replies(visitor, f"/challenges/{challenge}", close_soon)
    rewrite_replies(
        visitor,
        f"/submissions/{result['id']}/review",
        lambda review: is_closed and review.update(sealed_until=None),
    )
    visitor.open(f"/replay/{result['id']}")
    expect(visitor.page.locator(".verdict")).to_be_visible(timeout=60_000)
    expect(visitor.page.locator(".from-here")).to_be_hidden()
    is_closed = True
    expect(visitor.page.locator(".from-here")).to_be_visible()


def test_one_who_was_removed_from_an_event_can_replay_their_own_game(arrive, anonymous, host):
    player = anonymous.guest()
    event = start(host, club_night(host, player))
    result = play_first_round(player, event)
    host.delete(f"/events/{event['id']}/entrants/{player.id}")
    visitor = arrive(player)
    visitor.excuse("404")
    visitor.open(f"/replay/{result['id']}")
    assert visitor.page.locator(".viewer").count() == 1
