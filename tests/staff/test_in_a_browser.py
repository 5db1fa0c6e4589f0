"""A curator and a moderator at work, on a service of their own."""

from contextlib import ExitStack
from datetime import UTC, date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.ops.steps import todays
from tests.support.browser import chromium
from tests.support.fixtures import running_service
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e

ROW = "all-in-a-row"
PASSWORD = "correct horse battery"
TIMEOUT_MS = 300_000

HIRE = f"""
from staff.team import add_roles
for role in ("curator", "moderator"):
    add_roles(role, [role], None, "{PASSWORD}")
"""
# Nobody waits for midnight: the chosen day opens now. It may, since it has not opened yet.
OPEN_EARLY = f"""
from django.utils import timezone
Challenge.objects.filter(slug="{{day}}-{ROW}").update(opens_at=timezone.now())
"""


@pytest.fixture(scope="module")
def league(tmp_path_factory, pytestconfig):
    # A zone in which it is about noon, so that the day cannot turn during a test.
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
    with ExitStack() as stack:
        folder, path = tmp_path_factory.mktemp("staff"), pytestconfig.getoption("under")
        service = running_service("embedded", folder, stack, path=path, PATIENCE_TIME_ZONE=zone)
        service.shell(HIRE)
        yield service


@pytest.fixture(scope="module")
def challenge(league):
    """Today's, read before any test opens a later day early."""
    return todays(league.api(), ROW)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, league):
    errors = []
    size = {"width": 1400, "height": 900}
    with browser.new_context(base_url=f"{league.url}/", viewport=size) as tab:
        tab.set_default_timeout(TIMEOUT_MS)
        page = tab.new_page()
        page.on("pageerror", errors.append)
        yield page
    assert errors == []


def sign_in(page, name):
    page.goto("admin/")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")


def press(page, button):
    page.get_by_role("button", name=button).click()


def follow(page, link):
    page.get_by_role("link", name=link).first.click()


def shows(page, text):
    expect(page.get_by_text(text).first).to_be_visible(timeout=TIMEOUT_MS)


def verified(player, result):
    path = f"/submissions/{result['id']}"
    return wait_for(lambda: (found := player.get(path))["status"] == "verified" and found)


def test_finding_previewing_scheduling_and_playing_a_deal(page, league, challenge):
    player = league.api().guest()
    day = date.fromisoformat(challenge["date"]) + timedelta(days=3)
    sign_in(page, "curator")
    follow(page, "Find deals")
    page.get_by_label("Ruleset").select_option(ROW)
    page.get_by_label("How many").fill("2")
    press(page, "Find deals")
    shows(page, "Found 2 of 2")

    page.locator("tbody a").first.click()
    press(page, "Show the cards")
    shows(page, "0 of 52 moves made. Score 52.")
    expect(page.locator(".felt .card:not([inert])")).to_have_count(52)
    line = page.locator(".moves li").all_text_contents()
    expect(page.locator(".card.played")).to_have_attribute("data-card", line[0])
    press(page, "Next")
    expect(page.locator(".card.played")).to_have_attribute("data-card", line[1])
    page.get_by_label("Moves made").press("End")
    shows(page, "52 of 52 moves made. Score 0.")

    expect(page.locator(".histogram .at-par")).to_be_visible()

    page.get_by_label("Day", exact=True).fill(day.isoformat())
    press(page, "Schedule")
    page.get_by_label("Title").fill("Picked with care")
    press(page, "Save the title")
    shows(page, "The title is saved")
    follow(page, "Calendar")
    expect(page.locator("td.chosen")).to_contain_text("Picked with care")

    league.shell(OPEN_EARLY.format(day=day))
    attempt = player.play(player.start(f"{day}-{ROW}"), line)
    result = verified(player, player.finish(attempt))
    assert (result["score"], result["rank"]) == (0, 1)


def test_a_form_whose_answer_was_lost_can_be_sent_again(page):
    sign_in(page, "curator")
    follow(page, "Enter a deal")
    page.get_by_label("Ruleset").select_option(ROW)
    page.get_by_label("deck number").fill("24")
    press(page, "Preview")

    def lose_the_answer(route):
        route.fetch(max_redirects=0)
        route.fulfill(status=204)  # the browser stays on the page

    page.route("**/enter/", lose_the_answer, times=1)
    with page.expect_response("**/enter/"):
        press(page, "Add to the pool")
    press(page, "Add to the pool")
    shows(page, "The deal is in the pool.")


def test_voiding_and_restoring_a_leader(page, league, challenge):
    leader, runner_up = league.api().register("The leader"), league.api().guest()
    verified(leader, leader.submit(challenge["id"], challenge["deck"][-1:]))
    verified(runner_up, runner_up.submit(challenge["id"], []))

    def on_the_board():
        return [row["player"]["id"] for row in leader.board(challenge["id"])["results"]]

    def decide(action_type, reason):
        follow(page, action_type)
        page.get_by_label("Reason").fill(reason)
        press(page, action_type)

    sign_in(page, "moderator")
    follow(page, "Calendar")
    page.locator(f"a[href$='/{challenge['date']}/{ROW}/']").click()
    page.get_by_role("row", name="The leader").get_by_role("link", name="Result").click()
    decide("Void", "Looks copied")
    shows(page, "On no board")
    assert on_the_board() == [runner_up.id]

    decide("Restore", "It was honest")
    shows(page, "1 of 2 people")
    assert on_the_board() == [leader.id, runner_up.id]
    expect(page.locator("tbody tr")).to_contain_text(["It was honest", "Looks copied"])
