"""A club with its own look, members, codes, seasons and embedded boards, on its own service."""

import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.clients.web.barriers import barriers
from tests.clients.web.support import PASSWORD, finish_today, host_event, rewrite_replies
from tests.clients.web.visitor import DESKTOP, SMALLEST, Visitor
from tests.support.api import Api
from tests.support.databases import migrated_service
from tests.support.servers import wait_for

NAME = "Kings & Queens <Club> of Upper Wallop"
WELCOME = "Thursdays at <b>seven</b>.\nBring biscuits."
INVITE = "ABCD2345EFGH"
PREPARE = f"""
import io, json
from datetime import timedelta
from PIL import Image
from leaderboards.ranking.seasons import create_season
from league.logos import as_square_png, set_logo
from league.settings import change_league, local_date

change_league(
    name={NAME!r}, welcome={WELCOME!r}, contact="mailto:club@example.org", accent="#fff3a0",
    joining="invitation", invitation={INVITE!r}, ruleset_order=["all-in-a-row"],
)
Image.new("RGB", (64, 64), "crimson").save(png := io.BytesIO(), "PNG")
set_logo(as_square_png(png.getvalue()))
PausedRuleset.objects.create(ruleset="all-in-a-row-line")
today = local_date()
season = create_season("Winter Cup", today, today + timedelta(days=30), best_days=3)
line = Challenge.objects.daily().get(date=today, ruleset="all-in-a-row").deal.line
print(json.dumps(dict(today=str(today), season=season.period, lines={{"all-in-a-row": line}})))
"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with migrated_service(tmp_path_factory.mktemp("club"), PATIENCE_THROTTLE="off") as service:
        club = SimpleNamespace(service=service, **json.loads(service.shell(PREPARE)))
        wait_for(lambda: service.api().get("/league")["logo"])
        for moves, name in enumerate(["Vole", "Heron", "Otter"], start=48):
            finish_today(member(club, name), club, moves)
        yield club


@pytest.fixture
def arrive(browser, club):
    visitors = []

    def bring(player=None, **options):
        visitors.append(Visitor(browser, club.service, player, **options))
        return visitors[-1]

    yield bring
    assert [error for visitor in visitors for error in visitor.leave()] == []


@pytest.fixture
def change(club):
    """Changes the league's settings for one test."""

    def apply(**fields):
        with club.service.database() as database, database:
            for name, value in fields.items():
                database.execute(f"UPDATE league_league SET {name} = ?", [value])

        def has_taken_effect():
            league = club.service.api().get("/league")
            shown = league | league["colours"] | {"language": league["language"] or ""}
            return fields.items() <= shown.items()

        wait_for(has_taken_effect)

    yield apply
    apply(reading="public", accent="#fff3a0", language="")


@pytest.fixture
def other_site(tmp_path):
    """Serves some HTML from another origin, and gives its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()

        def publish(html):
            (tmp_path / "index.html").write_text(f"<meta charset=utf-8>{html}", encoding="utf-8")
            return f"http://localhost:{server.server_port}/"

        yield publish
        server.shutdown()


def member(club, name, **account):
    body = {"name": name, "invite": INVITE, **(account or {"guest": True})}
    return Api(club.service.http, club.service.api().post("/players", body))


def shown_code(visitor):
    code = visitor.page.get_by_role("dialog").locator(".event-code").inner_text()
    assert barriers(visitor.page) == []
    return code


def test_the_league_has_its_own_look_language_and_games(arrive, change):
    visitor = arrive()
    page = visitor.page
    visitor.open("/")
    expect(page).to_have_title(f"Today · {NAME}")
    expect(page.locator(".welcome-text")).to_have_text(WELCOME)
    expect(page.locator("#masthead")).to_have_css("background-color", "rgb(255, 243, 160)")
    expect(page.locator(".brand img")).to_have_js_property("naturalWidth", 512)
    expect(page.locator(".headliner h2").first).to_have_text("All in a Row")
    logo = page.locator(".brand img").get_attribute("src")
    assert page.request.get("/manifest.json").json()["icons"][0]["src"] == logo
    image = page.locator('[property="og:image"]')
    expect(image).to_have_attribute("content", visitor.service.url + logo)

    visitor.open("/practice")
    offered = page.locator("[name=ruleset]").evaluate_all("all => all.map(each => each.value)")
    assert offered[0] == "all-in-a-row"
    assert "all-in-a-row-line" not in offered

    change(language="ru")
    visitor.open("/")
    expect(page).to_have_title(f"Сегодня · {NAME}")


@pytest.mark.parametrize(
    ("accent", "looks"),
    [
        ("#fff3a0", {**SMALLEST, "color_scheme": "light", "locale": "ru-RU"}),
        ("#fff3a0", {**DESKTOP, "color_scheme": "dark"}),
        ("#0a0a12", {**SMALLEST, "color_scheme": "dark"}),
        ("#0a0a12", {**DESKTOP, "color_scheme": "light"}),
    ],
    ids=["pale-light", "pale-dark", "black-dark", "black-light"],
)
def test_any_colour_stays_readable(arrive, club, change, accent, looks):
    change(accent=accent)
    visitor = arrive(**looks)
    for address in [
        "/",
        "/welcome",
        "/standings?period=season",
        f"/seasons/{club.season}/sheet",
        "/embed/standings",
    ]:
        visitor.open(address)
        assert barriers(visitor.page) == [], address


def test_play_asks_for_the_invitation_and_goes_on(arrive, club):
    visitor = arrive(**SMALLEST)
    visitor.excuse("403", "409")
    visitor.page.goto(f"/play/{club.today}-all-in-a-row")
    visitor.submit("Join the league", {"Invitation code": "nope", "Your name": "Otter"})
    visitor.sees("This invitation is wrong")
    assert barriers(visitor.page) == []
    visitor.submit("Join the league", {"Invitation code": "abcd 2345 efgh"})
    visitor.sees("is taken")
    visitor.submit("Join the league", {"Your name": "Newt"})
    assert visitor.game()["ranked"]
    assert visitor.api.get("/me")["name"] == "Newt"


def test_registering_asks_for_the_invitation_once(arrive):
    visitor = arrive()
    visitor.excuse("403", "409")
    visitor.open("/account")
    visitor.submit("Create an account", {"Name": "Otter", "Password": PASSWORD})
    visitor.submit("Join the league", {"Invitation code": INVITE})
    visitor.sees("is taken")
    visitor.submit("Create an account", {"Name": "Stoat"})
    visitor.sees("Signed in as Stoat")


def test_the_next_person_at_a_computer_needs_the_invitation_too(arrive):
    visitor = arrive()
    visitor.excuse("403")
    visitor.open("/account")
    visitor.submit("Create an account", {"Name": "Marten", "Password": PASSWORD})
    visitor.submit("Join the league", {"Invitation code": INVITE})
    visitor.sees("Signed in as Marten")
    visitor.press("Sign out")
    visitor.page.locator(".headliner .gold").first.click()
    expect(visitor.page.get_by_label("Invitation code")).to_be_visible()


def test_rated_puzzles_forget_a_game_that_has_been_paused(arrive):
    visitor = arrive()
    page, key = visitor.page, visitor.key("puzzles.ruleset")
    visitor.open("/rules")
    page.evaluate("key => localStorage.setItem(key, JSON.stringify('all-in-a-row-line'))", key)
    visitor.open("/puzzles")
    expect(page.locator("#ruleset")).to_have_value("")
    assert page.evaluate("key => localStorage.getItem(key)", key) is None  # which Next goes by


def test_an_outsider_joins_and_reaches_the_event_that_they_came_for(arrive, club, change):
    event = host_event(member(club, "Host"))
    visitor = arrive(**SMALLEST)
    visitor.excuse("401", "404")
    visitor.open("/rules")
    change(reading="members")
    visitor.follow("Today")  # on a page that was loaded before the change
    visitor.sees("This league is for its members.")
    for address in ["/nope", "/embed/standings", f"/e#{event['code']}"]:
        visitor.open(address)
        visitor.sees("This league is for its members.")
    expect(visitor.page.get_by_role("link", name="Contact the organiser")).to_be_visible()
    assert barriers(visitor.page) == []
    visitor.submit("Join the league", {"Invitation code": INVITE, "Your name": "Shrew"})
    visitor.sees("Club night")

    visitor.open("/standings")
    expect(visitor.page.get_by_role("button", name="Embed")).to_have_count(0)
    visitor.press("All results")
    assert "Otter" in visitor.download("Download")


def test_a_guest_survives_lost_storage_and_signs_in_a_second_device(arrive, club):
    first = arrive(**SMALLEST)
    first.open(f"/welcome#{INVITE}")
    first.submit("Join the league", {"Your name": "Wren"})
    first.sees("Today’s deals")
    wait_for(first.context.cookies)
    first.page.evaluate("localStorage.clear()")
    first.open("/account")
    first.sees("You are playing as a guest: Wren")
    first.press("Show a sign-in code")
    code = shown_code(first).replace(" ", "")

    second = arrive(member(club, "Mole"))
    second.excuse("401")
    second.open(f"/signin#{code}")
    second.press("Sign in")
    second.sees("This browser holds the guest Mole.")
    second.press("Cancel")
    second.press("Sign in")
    second.press("Change player")
    second.sees("You are playing as Wren.")
    assert second.api.id == first.api.id

    second.open(f"/signin#{code}")
    second.press("Sign in")
    second.press("Change player")
    second.sees("This code is wrong, has expired, or has been used.")


def test_a_recovery_code_sets_a_new_password(arrive, club):
    visitor = arrive(member(club, "Badger", password=PASSWORD), **SMALLEST)
    visitor.open("/account")
    wait_for(visitor.context.cookies)  # for a sign-in that was saved without one
    visitor.submit("Create a token", {"What is the new token for?": "my script"})
    visitor.press("Close")
    expect(visitor.page.locator(".row", has_text="my script")).to_contain_text("Read")
    visitor.press("Make a recovery code")
    visitor.submit("Make a recovery code", {"Current password": PASSWORD})
    code = shown_code(visitor)
    visitor.press("Close")
    visitor.press("Sign out")
    wait_for(lambda: not visitor.context.cookies())

    visitor.open("/account")
    visitor.follow("Forgot your password?")
    visitor.submit("Sign in", {"Recovery code": code, "New password": "another long secret"})
    visitor.sees("Signed in as Badger")
    club.service.api().post("/tokens", {"name": "Badger", "password": "another long secret"})


def test_standings_seasons_and_the_search(arrive, club):
    visitor = arrive()
    page = visitor.page
    visitor.open("/board")
    page.get_by_label("Game", exact=True).select_option(label="All games")
    expect(page).to_have_url(re.compile(f"period={club.today}"))
    rewrite_replies(visitor, "/calendar", lambda reply: reply.update(first_day="2001-01-01"))
    page.reload()  # as an old league, which has more periods to offer
    for span, heading in {"Year": club.today[:4], "Season": "Winter Cup"}.items():
        page.get_by_role("radio", name=span).check()
        expect(page.locator(".stepper h2")).to_have_text(heading)
        expect(page.locator(".ranking")).to_contain_text("Otter")
    visitor.follow("Podiums and champions")
    expect(page.locator(".podium .place-1")).to_contain_text("Otter")
    visitor.sees("Only a player’s 3 best days of each week count.")

    visitor.open("/standings")
    visitor.press("Find a player")
    visitor.submit("Find", {"How the name begins": "her"})
    page.get_by_role("dialog").get_by_role("link", name="Heron").click()
    expect(page.locator("h1")).to_contain_text("Heron")


def test_teams_have_a_page_an_embed_and_a_total_in_public_events(arrive, club):
    player = member(club, "Teammate")
    event = host_event(player, player)
    player.post(f"/events/{event['id']}/start")
    club.service.shell(f"""
from matches.teams.members import set_team_by_name
for name, team in [("Teammate", "<b>Reds</b>"), ("Otter", "Blues"), ("Teammate", "Blues")]:
    set_team_by_name(Player.objects.get(name=name), team)
Event.objects.filter(pk="{event["id"]}").update(audience="public")
""")
    visitor = arrive(player, **SMALLEST)
    page = visitor.page
    visitor.open("/standings")
    visitor.follow("Team standings")
    visitor.sees("You play for <b>Reds</b>. From tomorrow you play for Blues.")
    page.get_by_role("radio", name="Season").check()
    expect(page.locator(".stepper h2")).to_have_text("Winter Cup")
    expect(page.locator(".ranking tbody tr").first).to_contain_text("Blues")
    assert barriers(page) == []
    visitor.open("/embed/teams?lang=ru")
    expect(page.locator(".ranking")).to_contain_text("Команда")
    wait_for(lambda: player.get(f"/events/{event['id']}")["status"] == "open")
    visitor.open(f"/events/{event['id']}")
    visitor.sees("The mean of each team’s better half.")
    player.post(f"/events/{event['id']}/cancel")


def test_another_site_frames_a_live_board_and_no_other_page(arrive, club, other_site):
    visitor = arrive()
    page = visitor.page
    visitor.excuse("frame-ancestors", "404")
    visitor.open("/board")
    visitor.press("Embed")
    line = page.get_by_label("Always today’s board").input_value()
    page.goto(other_site(f'{line}<iframe src="{club.service.url}/account"></iframe>'))
    board = page.locator("iframe").first.content_frame.locator(".ranking")
    expect(board).to_contain_text("Otter")
    finish_today(member(club, "Latecomer"), club)
    expect(board).to_contain_text("Latecomer")
    assert any("frame-ancestors" in error for error in visitor.errors)


def test_an_embedded_board_does_not_know_who_is_looking(arrive, club):
    player = member(club, "Lurker")
    private = host_event(player)
    visitor = arrive(player)
    visitor.excuse("404")
    visitor.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get: () => console.error('storage')})"
    )
    sent = []
    visitor.page.on("request", lambda request: sent.append(request.headers.get("authorization")))
    for board, text in {
        f"board/{club.today}-all-in-a-row": "Otter",
        "standings?period=season&lang=ru": "Все пасьянсы",
        "ratings/accordion": "Accordion",
        f"events/{private['id']}": "This does not exist, or is not open to you.",
    }.items():
        visitor.open(f"/embed/{board}")
        visitor.sees(text)
    assert set(sent) == {None}
