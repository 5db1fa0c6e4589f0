"""Playing in a real browser against the real service."""

import re

import pytest
from playwright.sync_api import expect

from cardrules.registry import RULESETS
from tests.clients.web.visitor import PHONE, cards_to_tap
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e

MOVES = "**/moves"
LOST_CONNECTION = ("ERR_INTERNET_DISCONNECTED", "ERR_FAILED")


@pytest.fixture
def line(visitor, league):
    """The visitor sits down to today's Accordion. This is a line that wins it."""
    visitor.open(f"/play/{league.today}-accordion")
    return league.lines["accordion"]


def sees_ranked_result(visitor, score):
    expect(visitor.page.locator(".big-score b")).to_have_text(str(score))
    expect(visitor.page.locator(".bar.mine")).to_be_visible()
    api = visitor.api
    [result] = api.get(f"/players/{api.id}/results")["results"]
    assert (result["status"], result["score"]) == ("verified", score)
    expect(visitor.page.locator(".figures dd").first).to_have_text(str(result["rank"]))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_ruleset_is_played_to_a_ranked_result(visitor, league, ruleset):
    moves = league.lines[ruleset][:8]
    visitor.open("/")
    assert visitor.api.player is None, "looking is not playing"
    visitor.page.locator(f'a[href="/play/{league.today}-{ruleset}"]').click()
    for move in moves:
        visitor.play(move)
    visitor.wait_for_version(len(moves))
    game = visitor.game()
    assert game["moves"] == moves

    visitor.confirm("Finish")
    sees_ranked_result(visitor, game["score"])


def test_a_game_is_won_by_keyboard_alone(visitor, league):
    page = visitor.page

    def press_until_on(key, selector):
        for _ in range(60):
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            page.keyboard.press(key)
        pytest.fail(f"{key} never reaches {selector}")

    visitor.open("/")
    press_until_on("Tab", f'a[href="/play/{league.today}-accordion"]')
    page.keyboard.press("Enter")
    for version, move in enumerate(league.lines["accordion"]):
        visitor.wait_for_version(version)
        for card in cards_to_tap(move):
            press_until_on("n", f'[data-card="{card}"]')
            page.keyboard.press("Enter")
    visitor.sees("You won!")
    sees_ranked_result(visitor, 1)


def test_a_game_is_won_by_touch_on_a_phone(arrive, league):
    visitor = arrive(**PHONE)
    visitor.open("/")
    visitor.page.locator(".headliner.all-in-a-row").get_by_role("link", name="Play").tap()
    for move in league.lines["all-in-a-row"]:
        visitor.play(move, by="tap")
    visitor.sees("You won!")
    sees_ranked_result(visitor, 0)

    visitor.open("/")
    visitor.sees("1-day streak")
    visitor.sees("See my result")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (1280, 600)])
def test_all_cards_are_in_view_on_a_small_screen(arrive, width, height):
    visitor = arrive(viewport={"width": width, "height": height})
    cards = visitor.page.locator(".card")
    for ruleset in ["accordion", "all-in-a-row", "all-in-a-row-line"]:
        visitor.open(f"/practice/{ruleset}/1")
        expect(cards).to_have_count(52)
        for box in cards.evaluate_all("all => all.map(card => card.getBoundingClientRect())"):
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height
            assert box["width"] >= 30
        expect(visitor.page.locator(".tool.finish")).to_be_in_viewport(ratio=1)


def test_a_stack_lights_its_targets_and_can_be_dragged(visitor, line):
    card, target = cards_to_tap(line[0])
    effects = visitor.game()["effects"].values()
    visitor.card(card).click()
    lit = visitor.page.locator(".card.target").evaluate_all("all => all.map(c => c.dataset.card)")
    assert set(lit) == {effect["to"] for effect in effects if effect["card"] == card}

    visitor.page.keyboard.press("Escape")
    visitor.card(card).drag_to(visitor.card(target))
    visitor.wait_for_version(1)
    assert visitor.game()["moves"] == line[:1]
    expect(visitor.card(card)).to_have_attribute("data-count", "2")


def test_a_card_can_be_dragged_to_the_waste(visitor):
    visitor.open("/practice/all-in-a-row/1")
    assert visitor.game()["legal_moves"][0] == "6D"
    waste = visitor.page.locator(".waste").bounding_box()
    visitor.card("6D").hover()
    visitor.page.mouse.down()
    visitor.page.mouse.move(waste["x"], waste["y"], steps=3)
    visitor.page.mouse.up()
    visitor.sees("No moves left")
    expect(visitor.page.locator(".tally .current")).to_have_text("6six: 3")

    visitor.page.locator(".dead-end").get_by_role("button", name="Undo").click()
    visitor.sees_score(52)


def test_a_screen_reader_hears_the_table_and_each_move(visitor):
    visitor.open("/practice/accordion/1")
    page = visitor.page
    two = "two of diamonds, stack 2 of 52, goes on jack of diamonds"
    expect(page.get_by_role("button", name=two)).to_be_visible()

    moves = page.get_by_role("group", name="Available moves").get_by_role("button")
    expect(moves).to_have_count(len(visitor.game()["legal_moves"]))
    moves.first.press("Enter")
    visitor.wait_for_version(1)
    expect(moves.first).to_be_focused()
    expect(page.get_by_role("log")).to_contain_text("onto jack of diamonds. Score 51.")

    visitor.card("2D").press("ArrowRight")
    expect(visitor.card("9H")).to_be_focused()


def test_undo_redo_and_restart(visitor, line):
    for move in line[:3]:
        visitor.play(move)
    visitor.press("Undo")
    visitor.wait_for_version(4)
    visitor.sees_score(50)
    visitor.page.reload()
    visitor.press("Redo")
    visitor.wait_for_version(5)
    assert visitor.game()["moves"] == line[:3]

    visitor.press("Restart")
    visitor.wait_for_version(6)
    visitor.sees_score(52)


def test_a_ranked_game_asks_before_finishing_and_gives_no_hints(visitor, line):
    expect(visitor.page.get_by_role("button", name="Hint")).to_have_count(0)
    visitor.press("Finish")
    visitor.press("Cancel")
    visitor.play(line[0])
    visitor.wait_for_version(1)
    assert not visitor.game()["finished"]


def test_a_move_shows_before_its_reply_and_later_taps_wait(visitor, line):
    held = []
    visitor.page.route(MOVES, lambda route: held.append(route), times=1)
    for move in line[:3]:
        visitor.play(move)
    visitor.sees_score(51)
    expect(visitor.card(cards_to_tap(line[0])[1])).to_have_count(0)
    expect(visitor.card(cards_to_tap(line[2])[0])).to_have_class(re.compile("waiting"))
    assert visitor.game()["moves"] == []

    held[0].continue_()
    visitor.wait_for_version(3)
    assert visitor.game()["moves"] == line[:3]


def test_a_lost_connection_loses_no_move(visitor, line):
    visitor.excuse(*LOST_CONNECTION)
    visitor.context.set_offline(True)
    for move in line[:2]:
        visitor.play(move)
    visitor.sees("You are offline")
    visitor.sees_score(51)

    visitor.context.set_offline(False)
    visitor.wait_for_version(2)
    assert visitor.game()["moves"] == line[:2]
    expect(visitor.page.locator("#offline")).to_be_empty()


@pytest.mark.parametrize("request_arrives", [False, True])
def test_a_reload_loses_no_unconfirmed_move(visitor, line, request_arrives):
    def fail(route):
        if request_arrives:
            route.fetch()
        route.abort()

    visitor.excuse(*LOST_CONNECTION)
    visitor.page.route(MOVES, fail)
    for move in line[:2]:
        visitor.play(move)
    visitor.sees("You are offline")
    address = visitor.page.url
    visitor.page.goto("about:blank")
    visitor.page.unroute_all(behavior="ignoreErrors")

    visitor.open(address)
    visitor.wait_for_version(2)
    assert visitor.game()["moves"] == line[:2]


def test_a_second_tab_follows_the_first(visitor, line):
    first, second = visitor.page, visitor.context.new_page()
    second.goto(first.url)
    for version, (here, there) in enumerate([(second, first), (first, second)]):
        visitor.page = here
        visitor.play(line[version])
        visitor.page = there
        visitor.wait_for_version(version + 1)
    assert visitor.game()["moves"] == line[:2]


def test_a_table_left_behind_by_another_device_catches_up(visitor, line):
    visitor.excuse("409")
    visitor.api.play(visitor.game(), line[:2])
    visitor.play(line[0])
    visitor.wait_for_version(2)
    visitor.sees_score(50)


def test_practice_has_hints_and_the_solvers_line(visitor):
    visitor.open("/practice")
    visitor.page.get_by_label("Clear the table").check()
    visitor.submit("Deal", {"Deal number": "7"})
    expect(visitor.page.locator(".par dd")).to_have_text("1")
    visitor.press("Hint")
    visitor.sees("Par is still in reach")
    visitor.press("Whole line")
    visitor.sees("Move 1 of 51")
    visitor.press("Close")
    visitor.page.locator(".card.better").click()
    visitor.wait_for_version(1)

    visitor.press("Finish")
    visitor.sees("This was practice")
    visitor.follow("Solver’s line")
    visitor.press("To the end")
    expect(visitor.page.locator(".caption")).to_have_text("Final position Score 1")


def test_a_shared_result_names_no_card(arrive, league):
    visitor = arrive(permissions=["clipboard-read", "clipboard-write"])
    visitor.open(f"/play/{league.today}-accordion-dealt")
    visitor.play("deal")
    visitor.confirm("Finish")
    visitor.sees("A review would give this deal away")
    sees_ranked_result(visitor, 52)
    visitor.press("Share")
    text = wait_for(lambda: visitor.page.evaluate("navigator.clipboard.readText()"))
    _, squares, facts, address = text.splitlines()
    assert (squares, address) == ("⬜" * 10, visitor.service.url)
    assert re.fullmatch(r"Score 52 · Par 1 with hindsight · #\d+ of \d+", facts)


@pytest.mark.parametrize(
    ("game", "moves"),
    [("accordion", "QH-4H 7H-7S QH-7H QC-QH"), ("all-in-a-row", "3H 2C AD KS QH KD")],
)
def test_a_tutorial_is_played_without_becoming_a_player(visitor, game, moves):
    visitor.open(f"/tutorial/{game}")
    for move in moves.split():
        visitor.play(move)
    visitor.sees("that is a win!")
    assert visitor.api.player is None
