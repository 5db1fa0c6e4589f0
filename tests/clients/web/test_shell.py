"""The page that Django serves, and the files that must agree with the rest of the project."""

import json
import re
from uuid import uuid4

import pytest

from cardrules.all_in_a_row import Columns
from cardrules.registry import RULESETS
from clients.web.urls import PAGES
from clients.web.views import STATIC, modules_to_preload

SAMPLES = {"slug": "accordion", "int": "7", "uuid": str(uuid4())}


@pytest.mark.parametrize("page", PAGES)
def test_every_address_serves_the_shell_under_a_strict_policy(client, page):
    response = client.get("/" + re.sub(r"<(\w+):\w+>", lambda found: SAMPLES[found[1]], page))
    policy = response["Content-Security-Policy"]
    assert response.status_code == 200
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert not response.cookies


def test_the_server_and_the_router_know_the_same_addresses():
    routed = re.findall(r'^  "/(.*?)":', (STATIC / "web/js/routes.js").read_text(), re.MULTILINE)
    assert routed == [re.sub(r"<\w+:(\w+)>", r":\1", page) for page in PAGES]


def test_other_addresses_are_not_found(client):
    assert client.get("/game/not-an-id").status_code == 404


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
        position = Columns(rules, (), tuple(map(tuple, shown["columns"])))
    assert (position.view(), position.score) == (shown, lesson["cards"])

    for step in lesson["steps"]:
        assert position.effect(step["move"]) == step["effect"]
        position = position.play(step["move"])
    assert position.score == rules.winning_score
