"""Playing in a real browser against the real service."""

import re

import pytest
from playwright.sync_api import expect

from cardrules.registry import RULESETS
from tests.clients.web.support import rewrite_replies
from tests.clients.web.visitor import PHONE, cards_to_tap
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e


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
    visitor.page.locator(f'a[href$="/play/{league.today}-{ruleset}"]').click()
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
        visitor.sees_score(52 - version)
        for card in cards_to_tap(move):
            press_until_on("n", f'[data-card="{card}"]')
            page.keyboard.press("Enter")
    visitor.sees("You won!")
    sees_ranked_result(visitor, 1)


def test_a_daily_played_in_five_minutes_is_ranked_within_15_requests(arrive, anonymous, league):
    visitor, asked = arrive(anonymous.guest()), []
    page, line = visitor.page, league.lines["all-in-a-row"][:50]
    page.clock.install()
    visitor.open("/")
    page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    page.locator(f'a[href="/play/{league.today}-all-in-a-row"]').click()
    for played, move in enumerate(line, start=1):
        visitor.card(move).press("Enter")
        page.clock.fast_forward(6000)
        if played % 10 == 0:  # the clock must not outrun a reply
            expect(page.locator(".play")).to_have_attribute("data-version", str(played))
    visitor.confirm("Finish")
    expect(page.locator(".figures dd").first).to_be_visible()
    assert sum(url.endswith("/steps") for url in asked) == 5
    assert len(asked) <= 15, asked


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
    expect(visitor.page.locator(".headliner.all-in-a-row .chip")).to_have_text("Score 0")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 640), (1280, 600)])
def test_all_cards_are_in_view_on_a_small_screen(arrive, width, height):
    visitor = arrive(viewport={"width": width, "height": height})
    cards = visitor.page.locator(".card")
    for ruleset in ["accordion", "all-in-a-row", "all-in-a-row-line"]:
        visitor.open(f"/practice/{ruleset}/1")
        expect(cards).to_have_count(52)
        for box in cards.evaluate_all("all => all.map(card => card.getBoundingClientRect())"):
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height
            assert box["width"] >= (30 if width > 320 else 26)
        expect(visitor.page.locator(".tool.finish")).to_be_in_viewport(ratio=1)
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == width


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


def test_the_finish_key_asks_first_in_practice_too(visitor):
    visitor.open("/practice/accordion/1")
    visitor.page.keyboard.press("f")
    expect(visitor.page.get_by_role("dialog")).to_contain_text("Your score is 52")
    visitor.press("Cancel")
    assert not visitor.game()["finished"]


@pytest.mark.parametrize("key", ["d", "Enter"])
def test_a_held_key_deals_one_card(visitor, key):
    visitor.open("/practice/accordion-dealt/1")
    visitor.card("stock").focus()
    for _ in range(5):
        visitor.page.keyboard.down(key)
        visitor.wait_for_version(1)
    assert visitor.game()["moves"] == ["deal"]


def test_a_double_click_does_not_play_the_card_underneath(visitor):
    visitor.open("/practice/all-in-a-row/1")
    box = visitor.card("6C").bounding_box()
    visitor.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 4)
    for count in (1, 2):
        visitor.page.mouse.down(click_count=count)
        visitor.page.mouse.up(click_count=count)
        visitor.wait_for_version(1)
    assert visitor.game()["moves"] == ["6C"]


def test_a_finger_plays_as_it_lifts_and_once(arrive):
    visitor = arrive(**PHONE)
    visitor.open("/practice/all-in-a-row/1")
    visitor.card("6C").wait_for()
    visitor.page.evaluate("window.clicks = 0; addEventListener('click', () => clicks++, true)")
    visitor.card("6C").tap()
    visitor.wait_for_version(1)
    assert (visitor.game()["moves"], visitor.page.evaluate("clicks")) == (["6C"], 0)
    expect(visitor.page.locator(".message .caution")).to_have_count(0)
    visitor.page.locator(".tool.undo").tap()
    visitor.wait_for_version(2)


def test_a_refused_action_shows_its_reason(visitor):
    visitor.open("/practice/accordion/1")
    visitor.card("JD").click()
    visitor.sees_message("There is no such move.")
    expect(visitor.page.get_by_role("log")).to_contain_text("There is no such move.")
    visitor.page.keyboard.press("z")
    visitor.sees_message("Nothing can be undone here.")

    visitor.open("/tutorial/accordion")
    visitor.card("7S").click()
    expect(visitor.page.locator(".caution")).to_contain_text("the move that the lesson describes")


@pytest.mark.parametrize(
    ("ruleset", "rule", "ordinary_rule"),
    [
        ("accordion-strict", "only on the one just before it", "third before it|long jumps"),
        ("all-in-a-row-strict", "Only a queen can follow a king", "neighbours\\.|short way|to win"),
    ],
)
def test_the_help_states_a_strict_rulesets_own_rules(visitor, ruleset, rule, ordinary_rule):
    visitor.open(f"/practice/{ruleset}/1")
    visitor.press("How to play")
    expect(visitor.page.get_by_role("dialog")).to_contain_text(rule)
    expect(visitor.page.get_by_role("dialog")).not_to_contain_text(re.compile(ordinary_rule))


def test_a_numbered_line_deal_comes_with_a_warning(visitor):
    warning = "usually ends after a card or two"
    visitor.open("/practice")
    visitor.page.get_by_label("Deal number").fill("7")
    expect(visitor.page.get_by_text(warning)).to_have_count(0)
    visitor.page.get_by_label("One long line").check()
    visitor.sees(warning)
    visitor.press("Deal")
    visitor.sees_message(warning)


@pytest.mark.parametrize(
    ("facts", "status"),
    [({"void": True}, "Called off"), ({"closes_at": "2001-01-01T00:00:00Z"}, "Practice")],
)
def test_a_game_that_cannot_rank_does_not_say_ranked(visitor, line, facts, status):
    game = visitor.game()
    expect(visitor.page.locator(".play-head p")).to_contain_text("Ranked")
    rewrite_replies(visitor, f"/attempts/{game['id']}", lambda reply: reply.update(facts))
    visitor.page.reload()
    expect(visitor.page.locator(".play-head p")).to_contain_text(status)
    visitor.press("Finish")
    expect(visitor.page.get_by_role("dialog")).not_to_contain_text("ranked")


def test_a_second_tab_follows_the_first(visitor, line):
    first, second = visitor.page, visitor.context.new_page()
    second.goto(first.url)
    for version, (here, there) in enumerate([(second, first), (first, second)]):
        visitor.page = here
        visitor.play(line[version])
        visitor.page = there
        visitor.sees_score(51 - version)
        visitor.wait_for_version(version + 1)
    assert visitor.game()["moves"] == line[:2]


def test_a_table_left_behind_by_another_device_catches_up(visitor, line):
    visitor.excuse("409")
    visitor.api.play(visitor.game(), line[:2])
    visitor.play(line[0])
    visitor.wait_for_version(2)
    visitor.sees_score(50)


def test_a_hint_brings_up_a_table_that_was_left_behind(visitor, league):
    visitor.excuse("409")
    visitor.open(f"/play/{league.closed}")
    game = visitor.game()
    visitor.api.play(game, game["legal_moves"][:1])
    visitor.press("Hint")
    visitor.sees("Here is how it stands now")
    assert visitor.page.locator(".play").get_attribute("data-version") == "1"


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

    visitor.confirm("Finish")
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
    _, squares, facts, dare, address = text.splitlines()
    assert (squares, dare) == ("⬜" * 10, "I left 52. Your turn.")
    assert address.startswith(f"{visitor.service.url}/d?share=")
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
