"""Pages left open follow the league, and say what is true of it."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.clients.web.support import finish_today, rewrite_replies
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e


class Midnight:
    """Ends the day of the challenges that a page is sent, a moment after its first reply."""

    moment = None

    def end(self, challenge):
        self.moment = self.moment or datetime.now(UTC) + timedelta(seconds=4)
        challenge["ends_at"] = self.moment.isoformat()

    def has_passed(self):
        return self.moment and self.moment < datetime.now(UTC)


def test_a_groups_page_follows_a_new_name_a_new_owner_and_removal(arrive, anonymous):
    founder, second, third = (anonymous.guest() for _ in range(3))
    group = founder.post("/groups", {"name": "Lunch table"})
    path = f"/groups/{group['id']}"
    for member in (second, third):
        member.post("/groups/join", {"invite": group["invite"]})
    heir, other = arrive(second), arrive(third)
    other.excuse("404")
    for visitor in (heir, other):
        visitor.open(path)

    founder.call("PUT", path, {"name": "Supper table"})
    expect(heir.page.locator("h1")).to_have_text("Supper table")
    expect(heir.page).to_have_title(re.compile("^Supper table"))
    founder.call("DELETE", f"{path}/members/{founder.id}")
    name = heir.page.get_by_label("Group name")
    name.fill("Half-typed")
    their_row = heir.page.locator(".rows li", has_text=third.player["name"])
    second.call("DELETE", f"{path}/members/{third.id}")
    expect(their_row).to_have_count(0)
    expect(name).to_have_value("Half-typed")
    other.sees("You are not in this group")
    other.follow("My groups")
    other.sees("Start a group")


def test_a_board_stops_offering_its_deal_at_midnight(visitor, league):
    daily = f"{league.today}-all-in-a-row"
    rewrite_replies(visitor, f"/challenges/{daily}", Midnight().end)
    visitor.open(f"/board/{daily}")
    visitor.page.get_by_role("link", name="Next day").wait_for()
    expect(visitor.page.get_by_text("Play this deal")).to_have_count(0)


def test_today_turns_over_at_midnight(visitor):
    midnight = Midnight()

    def turn_over(reply):
        for challenge in reply["challenges"]:
            if midnight.has_passed():
                challenge["title"] = "The next day’s deal"
            else:
                midnight.end(challenge)

    rewrite_replies(visitor, "/today", turn_over)
    visitor.open("/")
    expect(visitor.page.locator(".headliner").first).to_contain_text(
        "The next day’s deal", timeout=30_000
    )
    expect(visitor.page.locator(".countdown")).to_have_text(re.compile(r"\d*[1-9]"))


def test_a_countdown_does_not_stay_at_zero_without_new_deals(visitor):
    midnight = Midnight()
    rewrite_replies(visitor, "/today", lambda reply: midnight.end(reply["challenges"][0]))
    visitor.open("/")
    expect(visitor.page.locator(".countdown")).to_have_text("a moment")


def test_an_offline_refusal_goes_when_the_connection_is_back(arrive, anonymous):
    visitor = arrive(anonymous.guest())
    visitor.excuse("ERR_INTERNET_DISCONNECTED")
    visitor.open("/compete")
    visitor.follow("Start a group")
    visitor.context.set_offline(True)
    visitor.submit("Create", {"Group name": "Chess club"})
    visitor.sees("The league cannot be reached")
    visitor.context.set_offline(False)
    expect(visitor.page.locator(".refusal")).to_contain_text("The connection is back")
    expect(visitor.page.get_by_label("Group name")).to_have_value("Chess club")

    visitor.context.set_offline(True)
    visitor.page.go_back()
    visitor.sees("The league cannot be reached")
    visitor.context.set_offline(False)
    visitor.sees("Race a friend")


def test_an_empty_board_says_why(visitor, anonymous, league):
    wait_for(lambda: anonymous.board(league.in_grace)["count"] == 52, seconds=120)
    visitor.open(f"/board/{league.in_grace}?wins=true")
    visitor.sees("There are no wins on this board.")
    visitor.open(f"/board/{league.closed}?board=bots")
    visitor.sees("Nobody is on this board.")

    visitor.open(f"/board/{league.in_grace}")
    emptied = {"results": [], "previous": None, "next": None}
    path = f"/challenges/{league.in_grace}/leaderboard"
    rewrite_replies(visitor, path, lambda reply: reply.update(emptied))
    visitor.follow(re.compile("^Next$"))
    visitor.sees("Nobody is on this page any more.")
    first_page = visitor.page.get_by_role("link", name="First page")
    expect(first_page).to_have_attribute("href", f"/board/{league.in_grace}")


def test_only_a_second_game_is_told_that_the_first_is_ranked(arrive, anonymous, league):
    player = anonymous.guest()
    finish_today(player, league)
    visitor = arrive(player)
    for challenge, words in {
        f"{league.today}-all-in-a-row": "Only your first game",
        league.closed: "This was practice, so it goes on no board.",
    }.items():
        visitor.open(f"/result/{player.finish(player.start(challenge))['id']}")
        visitor.sees(words)
    expect(visitor.page.get_by_text("Only your first game")).to_have_count(0)


def test_joined_gives_the_day_in_the_visitors_zone(arrive, anonymous):
    visitor = arrive(timezone_id="America/Los_Angeles")
    path = f"/players/{anonymous.guest().id}"
    rewrite_replies(visitor, path, lambda reply: reply.update(joined_at="2026-03-01T02:00:00Z"))
    visitor.open(path)
    visitor.sees("Joined 28 February 2026")


@pytest.mark.parametrize(
    ("change", "words"),
    [("is_banned=True", "is banned"), ("left_at=player.joined_at", "membership has ended")],
)
def test_somebody_shut_out_is_led_to_their_account(
    arrive, anonymous, embedded_service, change, words
):
    player = anonymous.guest()
    embedded_service.shell(
        "from accounts.changes import change_player\n"
        f"player = Player.objects.get(pk={player.id})\n"
        f"change_player(player, {change})"
    )
    visitor = arrive(player)
    visitor.excuse("403")
    visitor.open("/")
    visitor.sees(words)
    expect(visitor.page.locator("main a")).to_have_text(["Account"])
    visitor.page.locator("main a").click()
    assert player.player["name"] in visitor.download("Download my data")
