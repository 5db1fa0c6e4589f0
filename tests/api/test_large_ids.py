"""A number too large for a database's column is an id of nothing, wherever it is sent."""

import json
import re
from itertools import product
from uuid import UUID

import pytest

from staff.moderation.action_types import ACTION_TYPES
from staff.urls import PAGES
from tests.staff.helpers import day, signed_in
from tests.support.api import DOCUMENT, PREFIX
from tests.support.events import make_event

pytestmark = pytest.mark.django_db
LARGE = [str(2**63), "9" * 5000]


def test_in_a_path_or_a_query_of_the_api(player):
    """The client fails on a 500."""
    ids = {
        "events": make_event(player)["id"],
        "groups": player.post("/groups", {"name": "A"})["id"],
    }
    for route, methods in json.loads(DOCUMENT.read_text())["paths"].items():
        route = route.removeprefix(PREFIX)
        for (method, operation), number in product(methods.items(), LARGE):
            numeric = [
                each
                for each in operation.get("parameters", [])
                if each["schema"].get("type") == "integer"
            ]
            for each in numeric:
                in_path = each["in"] == "path"
                path = route.replace(f"{{{each['name']}}}", number) if in_path else route
                path = path.format(id=ids.get(route.split("/")[1], player.id))
                query = {} if in_path else {each["name"]: number}
                status = player.send(method, path, params=query).status_code
                assert status in ([404] if in_path else [200, 400]), (method, route, each["name"])


def test_in_a_body(player):
    player.post("/attempts", {"submission": 2**63, "ply": 0}, expect=404)


def test_in_the_admin(clock):
    administrator = signed_in("the administrator", is_staff=True, is_superuser=True)
    number = LARGE[0]
    for page in PAGES:
        values = {
            "int": [number],
            "uuid": [UUID(int=1)],
            "day": [day(1)],
            "ruleset": ["all-in-a-row"],
            "action_type": ACTION_TYPES,
        }
        route = re.sub("<.*?>", "{}", page.route)
        fields = dict.fromkeys(["name", "q", "number", "page", "deal", "deals"], number)
        for arguments in product(*(values[kind] for kind in re.findall(r"<(\w+):", page.route))):
            for send in (administrator.get, administrator.post):
                status = send(f"/admin/{route.format(*arguments)}", fields).status_code
                assert status == 404 if number in arguments else status < 500, page.route
