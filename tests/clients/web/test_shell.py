"""The page that Django serves, and the files that must agree with the rest of the project."""

import json
import re
from dataclasses import replace
from uuid import uuid4

import pytest
from django.test import Client
from django.utils.html import escape

from cardrules.cards import FULL_DECK
from cardrules.registry import RULESETS
from clients.web.urls import EMBEDDED, PAGES
from clients.web.views import STATIC, modules_to_preload
from league.settings import change_league

pytestmark = pytest.mark.django_db
SAMPLES = {"slug": "accordion", "int": "7", "uuid": str(uuid4())}


def address_of(page):
    return "/" + re.sub(r"<(\w+):\w+>", lambda found: SAMPLES[found[1]], page)


@pytest.mark.parametrize("page", PAGES)
def test_every_address_serves_the_shell_under_a_strict_policy(client, page):
    response = client.get(address_of(page))
    policy = response["Content-Security-Policy"]
    assert response.status_code == 200
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "frame-ancestors 'none'" in policy
    assert response["X-Frame-Options"] == "DENY"
    assert not response.cookies


@pytest.mark.parametrize("board", EMBEDDED)
def test_an_embedded_board_may_be_framed(client, board):
    response = client.get(address_of(f"embed/{board}"))
    assert response.status_code == 200
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "frame-ancestors" not in response["Content-Security-Policy"]
    assert "X-Frame-Options" not in response
    assert "web/js/main.js" not in response.text


@pytest.mark.parametrize("address", ["/embed/", "/embed/account", "/admin/login/", "/api/v1/docs"])
def test_nothing_else_may_be_framed(client, address):
    assert client.get(address)["X-Frame-Options"] == "DENY"


@pytest.mark.parametrize("name", ["Patience League", 'Kings & "Queens" </script>\\'])
def test_the_manifest_and_shared_links_name_the_league(client, name):
    change_league(name=name, welcome="<b>Hello</b>")
    page = client.get("/").text
    assert client.get("/manifest.json").json()["name"] == name
    assert f'<meta property="og:title" content="{escape(name)}">' in page
    assert "<b>" not in page
    assert page.count("</script>") == page.count("<script")


def test_the_server_and_the_router_know_the_same_addresses():
    routed = re.findall(r'^  "/(.*?)":', (STATIC / "web/js/routes.js").read_text(), re.MULTILINE)
    assert routed == [re.sub(r"<\w+:(\w+)>", r":\1", page) for page in PAGES]


@pytest.mark.parametrize("address", ["/nope", "/nope/", "/game/not-an-id", "/apiary"])
def test_another_address_is_a_404_with_the_clients_page(client, address):
    response = client.get(address)
    assert response.status_code == 404
    assert "web/js/main.js" in response.text
    assert "default-src 'none'" in response["Content-Security-Policy"]


def test_a_post_to_another_address_is_a_404():
    assert Client(enforce_csrf_checks=True).post("/nope").status_code == 404


@pytest.mark.parametrize(
    "address", ["/", "/rules/", "/embed/play/", "/robots.txt", "/worker.js", "/shares/ab.png"]
)
def test_the_clients_own_addresses_take_no_post(client, address):
    assert client.post(address).status_code == 405


@pytest.mark.parametrize("address", ["/api/v1/nope", "/api/nope", "/static/nope.js", "/admin/nope"])
def test_the_api_the_admin_and_static_files_keep_their_own_answers(client, address):
    assert "web/js/main.js" not in client.get(address).text


@pytest.mark.parametrize(
    ("address", "target"),
    [
        ("/standings/", "/standings"),
        ("/players/7/?rows=30&a=/", "/players/7?rows=30&a=/"),
        ("/admin", "/admin/"),
    ],
)
def test_a_stray_or_missing_slash_is_redirected(client, address, target):
    response = client.get(address)
    assert (response.status_code, response["Location"]) == (301, target)


@pytest.mark.parametrize(
    "feature", ["light-dark(", "AbortSignal.any", ".groupBy(", "withResolvers"]
)
def test_nothing_needs_a_browser_newer_than_the_docs_say(feature):
    comment = re.compile(r"/\*.*?\*/", re.DOTALL)
    files = [*STATIC.rglob("*.css"), *STATIC.rglob("*.js")]
    assert [
        file.name for file in files if feature in comment.sub("", file.read_text("utf-8"))
    ] == []


def test_the_first_page_preloads_what_it_imports_and_no_more():
    modules = modules_to_preload()
    assert {"web/js/core/http.js", "web/js/table/cards.js"} <= set(modules)
    assert "web/js/play/session.js" not in modules


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_has_its_words(ruleset):
    english = (STATIC / "web/js/lang/en/pages.js").read_text(encoding="utf-8")
    assert f'"ruleset.{ruleset}":' in english
    assert f'"blurb.{ruleset}":' in english


@pytest.mark.parametrize("game", sorted({rules.game for rules in RULESETS.values()}))
def test_a_tutorial_wins_by_the_real_rules(game):
    lesson, rules = json.loads((STATIC / f"web/lessons/{game}.json").read_text()), RULESETS[game]
    shown = lesson["position"]
    if shown["layout"] == "row":
        position = rules.start(tuple(stack["top"] for stack in shown["stacks"]))
    else:
        piles = {"columns": tuple(map(tuple, shown["columns"])), "waste": tuple(shown["waste"])}
        if "stock" in shown:
            dealt = [step["turns"] for step in lesson["steps"] if "turns" in step]
            unused = [card for card in FULL_DECK if card not in str(lesson)]
            piles["stock"] = (*dealt, *unused)[: shown["stock"]]
        position = replace(rules.start(FULL_DECK), **piles)
    smaller = {"depth": shown["depth"]} if "depth" in shown else {}
    assert (position.view() | smaller, position.score) == (shown, lesson["cards"])

    for step in lesson["steps"]:
        assert position.effect(step["move"]) == step["effect"]
        position = position.play(step["move"])
        if rules.reveals_card(step["move"]):
            assert position.view()["waste"][-1] == step["turns"]
    assert position.score == rules.winning_score

    texts = (STATIC / "web/js/lang/en/lessons.js").read_text(encoding="utf-8")
    steps = [str(number) for number, _ in enumerate(lesson["steps"], start=1)]
    assert re.findall(rf'"lesson\.{game}\.(\w+)"', texts) == [*steps, "done"]
