"""Games that begin, go on or end while the league is out of reach."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.clients.web.barriers import barriers
from tests.clients.web.network import Network
from tests.clients.web.support import rewrite_replies
from tests.clients.web.visitor import PHONE
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e


def go_underground(visitor):
    """After one visit, to a page that has nothing to do with today's deals."""
    visitor.open("/rules")
    visitor.page.wait_for_function("key => localStorage[key]", arg=visitor.key("today"))
    network = Network(visitor, Network.WHOLE_API)
    network.fail("no league")
    return network


def test_a_visitor_wins_a_daily_offline_with_a_wrong_clock_and_is_ranked(arrive, league):
    visitor, line = arrive(**PHONE), league.lines["all-in-a-row"]
    visitor.page.clock.install(time=datetime.now(UTC) + timedelta(days=3))
    network = go_underground(visitor)
    visitor.open(f"/play/{league.today}-golf")
    visitor.sees("Games with secret cards and rounds never can")

    visitor.open(f"/play/{league.today}-all-in-a-row")
    visitor.sees_message(re.compile("Reconnect by .* to rank. Later it is practice"))
    expect(visitor.page.locator(".play-head p")).to_contain_text("Ranked")
    for ply, move in enumerate(line):
        if ply == 10:
            visitor.open(f"/play/{league.today}-all-in-a-row")
        visitor.card(move).press("Enter")
    visitor.open("/")
    visitor.follow("Continue")
    visitor.sees_message("Finishing with a score of 0")
    assert visitor.api.player is None

    network.mend()
    expect(visitor.page).to_have_url(re.compile("/result/"))
    visitor.sees("You won!")
    api = visitor.api
    [result] = api.get(f"/players/{api.id}/results")["results"]
    assert (result["challenge"], result["score"]) == (f"{league.today}-all-in-a-row", 0)


def test_practice_is_dealt_offline_and_sent_from_another_page(visitor):
    network = go_underground(visitor)
    visitor.open("/practice")
    visitor.press("Deal")
    visitor.sees("this is a plain shuffle")
    visitor.page.get_by_role("group", name="Available moves").get_by_role("button").first.press(
        "Enter"
    )
    visitor.follow("Back")
    visitor.follow("Continue")
    visitor.confirm("Finish")
    visitor.follow("Back")
    network.mend()
    visitor.sees("Your game has been sent, with a score of 51.")
    [game] = visitor.api.get("/me/games")["results"]
    assert (game["score"], game["ranked"]) == (51, False)


def test_a_failed_deal_is_shuffled_here_unless_its_page_was_left(arrive, anonymous):
    visitor = arrive(anonymous.guest())
    visitor.open("/practice")
    visitor.page.wait_for_function("key => localStorage[key]", arg=visitor.key("today"))
    network = Network(visitor, "**/api/v1/attempts")
    network.fail("hang")
    visitor.press("Deal")
    wait_for(lambda: visitor.page.wait_for_timeout(50) or network.held)
    visitor.follow("Today")
    with visitor.page.expect_event("requestfailed"):
        network.held.pop().abort()
    visitor.page.wait_for_timeout(100)
    expect(visitor.page).to_have_url("/")

    network.fail("502")
    visitor.follow("Train")
    visitor.press("Deal")
    visitor.sees("this is a plain shuffle")
    visitor.sees_score(52)


def test_a_start_that_arrives_after_midnight_is_practice_and_says_so(arrive, anonymous, league):
    player = anonymous.guest()
    visitor, ended = arrive(player), anonymous.get(f"/challenges/{league.in_grace}")
    rewrite_replies(visitor, "/today", lambda reply: reply.update(challenges=[ended]))
    visitor.open("/rules")
    visitor.page.wait_for_function("key => localStorage[key]", arg=visitor.key("today"))
    network = Network(visitor, Network.WHOLE_API)
    network.fail("no league")
    visitor.open(f"/play/{league.in_grace}")
    visitor.page.locator(".card.movable").first.click()
    visitor.confirm("Finish")
    visitor.open("/rules")
    network.mend()
    wait_for(lambda: visitor.page.wait_for_timeout(50) or player.get("/me/games")["results"])

    visitor.page.reload()
    news = visitor.page.locator("#game-news")
    expect(news).to_contain_text("counts as practice. It arrived too late")
    assert barriers(visitor.page) == []
    visitor.press("Settings")
    visitor.page.get_by_label("Русский").click()
    expect(news.get_by_role("button", include_hidden=True)).to_have_text("Закрыть")
    visitor.page.keyboard.press("Escape")
    news.get_by_role("button").click()
    expect(news).to_have_count(0)


def test_steps_that_arrive_after_closing_are_kept_as_practice(visitor, league):
    line = league.lines["all-in-a-row"]
    visitor.excuse("409")
    visitor.open(f"/play/{league.today}-all-in-a-row")
    visitor.play(line[0])
    visitor.wait_for_version(1)
    ranked = visitor.game()
    for move in line[1:4]:
        visitor.play(move)
    visitor.service.shell(
        "from django.utils import timezone\n"
        f"Attempt.objects.filter(pk='{ranked['id']}').update(deadline=timezone.now())"
    )
    visitor.hide()
    expect(visitor.page.get_by_role("dialog")).to_contain_text("with a score of 51")
    visitor.press("Keep them as practice")
    expect(visitor.page).not_to_have_url(re.compile(ranked["id"]))
    visitor.wait_for_version(4)
    game, api = visitor.game(), visitor.api
    assert (game["moves"], game["ranked"]) == (line[:4], False)
    assert [result["score"] for result in api.get(f"/players/{api.id}/results")["results"]] == [51]


@pytest.mark.parametrize("choice", ["Keep this device’s", "Keep the other’s"])
def test_where_two_devices_diverge_the_player_chooses(arrive, anonymous, league, choice):
    player, daily = anonymous.guest(), f"{league.today}-accordion"
    visitor, mine = arrive(player, **PHONE), league.lines["accordion"][:3]
    network = go_underground(visitor)
    visitor.open(f"/play/{daily}")
    for move in mine:
        visitor.play(move)
    game = player.start(daily)
    theirs = [next(move for move in game["legal_moves"] if move != mine[0])]
    player.play(game, theirs)
    visitor.open("/rules")
    network.mend()

    visitor.follow("Decide")
    expect(visitor.page.get_by_role("dialog")).to_contain_text(
        "This device: score 49, 3 movesThe other device: score 51, 1 move"
    )
    assert barriers(visitor.page) == []
    visitor.press(choice)
    kept, version = (mine, 5) if "this" in choice else (theirs, 1)
    visitor.wait_for_version(version)
    visitor.sees_score(52 - len(kept))
    assert player.start(daily)["moves"] == kept


def test_a_full_store_is_told_while_it_puts_moves_at_risk(visitor, league):
    visitor.open(f"/play/{league.today}-all-in-a-row")
    visitor.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error() } }")
    network = Network(visitor)
    network.fail("offline")
    visitor.play(league.lines["all-in-a-row"][0])
    visitor.sees_message("cannot save your moves")
    network.mend()
    visitor.wait_for_version(1)
    expect(visitor.page.locator(".message .caution")).to_have_count(0)


def test_signing_out_leaves_no_game_behind(arrive, anonymous, league):
    visitor = arrive(anonymous.guest())
    visitor.open(f"/play/{league.today}-all-in-a-row")
    move = league.lines["all-in-a-row"][0]
    visitor.play(move)
    visitor.open("/account")
    visitor.confirm("Sign out")
    expect(visitor.page).to_have_url("/")
    stored = visitor.page.evaluate("({...localStorage})")
    assert not [name for name in stored if name.startswith("patience.saved.")]
    assert json.loads(stored.get("patience.today", "{}")).get("player") is None
