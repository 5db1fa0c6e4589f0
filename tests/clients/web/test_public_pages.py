"""What a search engine or a chat's link preview gets, with no JavaScript and no token."""

import re
from datetime import timedelta
from html import unescape
from io import BytesIO
from urllib.robotparser import RobotFileParser
from uuid import uuid4
from xml.etree import ElementTree

import pytest
from PIL import Image

from accounts.changes import change_player
from cardrules.registry import RULESETS
from clients.web.public import crawling, pictures, reading
from clients.web.urls import PAGES
from events.models import Audience, Event
from leaderboards.models import Submission
from leaderboards.results.moderation import set_challenge_void, void_result
from league.settings import change_league
from players.models import Player
from tests.clients.web.test_shell import address_of
from tests.support.events import close_event, make_event, open_event, play_round
from tests.support.league import make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db

NOINDEX = '<meta name="robots" content="noindex">'
NAME = "Выдра <b>"
CARD = re.compile(r"\b[A2-9TJQK][CDHS]\b")


def meta(page, name):
    found = re.search(rf'<meta [^>]*"{name}"[^>]* content="(.*?)"', page)
    return found and unescape(found[1])


def content_of(page):
    main = re.sub("<noscript>.*</noscript>", "", page.split("<main")[1], flags=re.DOTALL)
    return " ".join(unescape(re.sub("<.*?>", " ", f"<{main}")).split())


def listed(client):
    sitemap = ElementTree.fromstring(client.get("/sitemap.xml").content)
    return [url[0].text.removeprefix("http://testserver") for url in sitemap]


def nobodys_page(client):
    return client.get(f"/events/{uuid4()}").text


@pytest.fixture
def otter(api, clock):
    otter = api.register("Otter")
    Player.objects.update(name=NAME)
    otter.challenge = make_challenge()
    otter.result = otter.submit(otter.challenge, moves_scoring(otter.challenge, 3))
    work()
    return otter


@pytest.fixture
def event(otter, clock):
    event = open_event(otter, make_event(otter, otter), clock)
    play_round(otter, event, 50)
    close_event(otter, event, clock)
    return f"/events/{event['id']}"


@pytest.mark.parametrize(
    ("language", "title", "rule"),
    [
        ("", "How to play: Accordion", "One stack wins, and two or three is excellent."),
        ("ru", "Как играть: Аккордеон", "Стопку можно положить на соседнюю перед ней"),
    ],
)
def test_the_rules_come_in_the_leagues_language(api, client, language, title, rule):
    change_league(language=language)
    page = client.get("/rules", headers={"Accept-Language": "de"}).text
    assert f"<title>{title}" in page
    assert rule in content_of(page)
    assert meta(page, "description") != meta(client.get("/").text, "description")
    assert '<link rel="canonical" href="http://testserver/rules">' in page
    assert "web/js/main.js" in page


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_server_reads_every_key_of_the_clients_dictionary(language):
    source = (reading.STATIC / f"web/js/lang/{language}/pages.js").read_text("utf-8")
    keys = re.findall(r'^  "?([\w.-]+)"?:', source, re.MULTILINE)
    assert list(reading._dictionary(language)) == keys


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_server_has_words_for_every_ruleset(language):
    keys = {f"{part}.{name}" for name in RULESETS for part in ("ruleset", "blurb")}
    keys |= {f"{part}.{each.game}" for each in RULESETS.values() for part in ("rules", "advice")}
    assert keys - set(reading._dictionary(language)) == set()


def test_a_day_has_its_results_only_once_it_has_closed(client, otter, clock):
    set_challenge_void(make_challenge("accordion"), is_void=True)
    clock.move_to(otter.challenge.closes_at - timedelta(minutes=1))
    for day in ("2099-03-18", "2099-03-20", "nonsense"):
        assert client.get(f"/day/{day}").text == nobodys_page(client)
    assert listed(client) == ["/", "/rules"]
    clock.move_to(otter.challenge.closes_at)
    page = client.get("/day/2099-03-18").text
    assert "<title>Results of 18 March 2099 · Patience League</title>" in page
    assert f"Par: 0 · 1 player 1. {NAME}: 3" in content_of(page)
    assert "Accordion This deal has been called off" in content_of(page)
    assert NOINDEX not in page
    assert "<b>" not in page
    assert listed(client) == ["/", "/rules", "/day/2099-03-18"]


def test_only_a_public_event_is_described_even_to_its_host(client, otter, event):
    token = {"Authorization": f"Bearer {otter.player['token']}"}
    assert client.get(event, headers=token).text == nobodys_page(client)
    assert event not in listed(client)
    Event.objects.update(audience=Audience.PUBLIC, name="Spring <night>")
    page = client.get(event).text
    assert meta(page, "og:title") == "Spring <night> · Patience League"
    assert "All in a Row. From 18 March 2099, 12:00 UTC to " in meta(page, "description")
    assert f"1. {NAME}: 50 over par" in content_of(page)
    assert event in listed(client)


def test_the_sitemap_goes_back_only_so_far(api, client, clock, monkeypatch):
    monkeypatch.setattr(crawling, "MONTHS", 1)
    for days_ahead in (-50, -30, -2, 0, 1):
        make_challenge(days_ahead=days_ahead)
    assert listed(client)[2:] == ["/day/2099-03-16", "/day/2099-02-16"]


def test_no_other_page_is_indexed_and_the_front_page_is_only_a_shell(client, otter):
    pages = {page: client.get(address_of(page)).text for page in PAGES}
    assert [page for page in PAGES if NOINDEX not in pages[page]] == ["", "rules"]
    assert NOINDEX in client.get(f"/players/{otter.id}").text
    assert content_of(pages[""]) == ""


def test_robots_may_read_the_pages_but_start_no_game(api, client, settings):
    settings.PUBLIC_ORIGIN, settings.BASE_PATH = "https://example.org", "/liga"
    request = client.get("/api/v1/league").wsgi_request
    (robots := RobotFileParser()).parse(crawling.robots(request).text.splitlines())
    paths = ["rules", "players/1", "api/v1/today", "play/x", "admin/"]
    assert [robots.can_fetch("*", f"/liga/{path}") for path in paths] == [1, 1, 1, 0, 0]
    assert robots.site_maps() == ["https://example.org/liga/sitemap.xml"]


def test_a_league_for_members_shows_and_lists_nothing(client, otter, event, clock):
    Event.objects.update(audience=Audience.PUBLIC)
    clock.move_to(otter.challenge.closes_at)
    key = otter.result["share_key"]
    pages = ["/rules", "/day/2099-03-18", event, f"/replay/{otter.result['id']}", f"/?share={key}"]
    files = ["/sitemap.xml", f"/shares/{key}.png"]
    assert nobodys_page(client) not in [client.get(each).text for each in pages]
    assert [client.get(each).status_code for each in files] == [200, 200]
    change_league(joining="invitation", reading="members")
    assert {client.get(each).text for each in ["/", *pages]} == {nobodys_page(client)}
    assert NOINDEX in nobodys_page(client)
    assert [client.get(each).status_code for each in files] == [404, 404]
    assert "Sitemap" not in client.get("/robots.txt").text


def test_a_crawler_that_is_too_quick_is_asked_to_come_back(api, client, lower):
    lower("ANONYMOUS_REQUESTS", "1/minute")
    page = client.get("/rules")
    assert (page.status_code, client.get("/sitemap.xml").status_code) == (503, 503)
    assert "web/js/main.js" in page.text


def test_a_duels_link_has_a_preview_with_no_card_and_no_code(client, otter):
    change_league(language="ru")
    link = otter.post("/duels", {"submission": otter.result["id"]})
    page = client.get(link["url"].partition("#")[0]).text
    assert meta(page, "og:title").startswith(f"{NAME}: счёт 3")
    assert meta(page, "description") == "Все в один ряд · 18 марта 2099 · Пар 0 · Ваш ход."
    assert NOINDEX in page
    assert link["code"] not in page
    assert not CARD.search(page + str(otter.get(f"/shares/{otter.result['share_key']}")))
    assert client.get(f"/result/{otter.result['id']}").text == nobodys_page(client)
    drawn = pictures.draw.cache_info().misses
    first, again = (client.get(meta(page, "og:image")).content for _ in range(2))
    assert (Image.open(BytesIO(first)).size, again) == ((1200, 630), first)
    assert pictures.draw.cache_info().misses <= drawn + 1
    Player.objects.update(name="Бобр")
    assert client.get(meta(page, "og:image")).content != first


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda otter: void_result(Submission.objects.get()),
        lambda otter: set_challenge_void(otter.challenge, is_void=True),
        lambda otter: change_player(Player.objects.get(), is_hidden=True),
        lambda otter: otter.delete("/me"),
        lambda otter: Submission.objects.update(submitted_at=otter.challenge.closes_at),
    ],
    ids=["result void", "deal void", "hidden", "deleted", "id reused after a restore"],
)
def test_a_preview_goes_with_its_result(client, otter, withdraw):
    key = otter.result["share_key"]
    assert client.get(f"/shares/{key}.png").status_code == 200
    withdraw(otter)
    assert client.get(f"/shares/{key}.png").status_code == 404
    assert client.get(f"/d?share={key}").text == nobodys_page(client)


def test_practice_is_shown_only_by_its_own_key_and_a_round_never(api, client, otter, event):
    practice = otter.finish(otter.post("/attempts", {"ruleset": "accordion", "number": 1}))
    number, _, signature = otter.result["share_key"].partition("-")
    in_event = otter.get(f"/submissions/{Submission.objects.get(challenge__round=1).pk}")
    shown = client.get(f"/?share={practice['share_key']}").text
    assert meta(shown, "description").startswith("Accordion · Practice deal")
    for key in (f"{practice['id']}-{signature}", number, in_event["share_key"], "../me", "٣"):
        assert client.get("/d", {"share": key}).text == nobodys_page(client)


@pytest.mark.parametrize("size", [38, 40, 56, 68, 260])
def test_a_name_keeps_its_letters_and_loses_what_would_be_a_box(size):
    alphabet = "".join(map(chr, [*range(0x21, 0x7F), *range(0xC0, 0x140), *range(0x401, 0x460)]))
    assert pictures._fitted(f"{alphabet} 水🦦", pictures._font(size), 10**6) == alphabet


def test_a_long_name_is_cut_to_fit():
    cut = pictures._fitted("Ж" * 32, font := pictures._font(68), 1000)
    assert cut.endswith("Ж…")
    assert 900 < font.getlength(cut) <= 1000
