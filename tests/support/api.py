"""An API client that checks every response against the committed OpenAPI document."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

PREFIX = "/api/v1"
DOCUMENT = Path(__file__).parents[2] / "docs" / "openapi.json"


class Api:
    def __init__(self, http, player=None):
        self.http, self.player = http, player

    @property
    def id(self):
        return self.player["id"]

    def guest(self):
        return self.register()

    def register(self, name=None, password="correct horse battery", **more):
        body = {"name": name, "password": password, **more} if name else {}
        return Api(self.http, self.post("/players", body, expect=201))

    def send(self, method, path, body=None, headers=None, **options):
        """The whole response, whatever its status."""
        headers = dict(headers or {})
        if self.player:
            headers.setdefault("Authorization", f"Bearer {self.player['token']}")
        url = path if "://" in path else PREFIX + path
        response = self.http.request(method, url, json=body, headers=headers, **options)
        check_against_document(response)
        return response

    def call(self, method, path, body=None, expect=range(200, 300)):
        """The response's JSON, given that its status is the expected one."""
        response = self.send(method, path, body)
        allowed = [expect] if isinstance(expect, int) else expect
        assert response.status_code in allowed, f"{response.status_code} {response.text}"
        return response.json() if response.content else None

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, body, **options)

    def patch(self, path, body, **options):
        return self.call("PATCH", path, body, **options)

    def delete(self, path, **options):
        return self.call("DELETE", path, **options)

    def start(self, challenge):
        return self.post(f"/challenges/{challenge}/attempts")

    def play(self, attempt, moves):
        for move in moves:
            body = {"version": attempt["version"], "move": move}
            attempt = self.post(f"/attempts/{attempt['id']}/moves", body)
        return attempt

    def finish(self, attempt, **options):
        body = {"version": attempt["version"]}
        return self.post(f"/attempts/{attempt['id']}/finish", body, **options)

    def submit(self, challenge, moves, **options):
        return self.post(f"/challenges/{challenge}/submissions", {"moves": list(moves)}, **options)

    def board(self, challenge, query="", **options):
        return self.get(f"/challenges/{challenge}/leaderboard?{query}", **options)


def check_against_document(response):
    method, status = response.request.method.lower(), response.status_code
    media_type = response.headers.get("Content-Type", "").partition(";")[0]
    route = _route_of(PREFIX + response.request.url.path.partition(PREFIX)[2])
    if status >= 400:
        assert media_type == "application/problem+json", response.text
        assert status < 500 or status == 503, response.text
        validator_of("Problem").validate(response.json())
    elif status != 304:
        documented = _document()["paths"][route][method]["responses"][str(status)]
        if media_type == "application/json":
            schema = documented["content"][media_type]["schema"]
            validator_of(schema["$ref"].rpartition("/")[2]).validate(response.json())
        elif response.content:
            assert media_type in documented["content"]


@cache
def _document():
    return json.loads(DOCUMENT.read_text())


def _route_of(path):
    routes = sorted(_document()["paths"], key=lambda route: route.count("{"))
    matching = (route for route in routes if re.fullmatch(re.sub("{.*?}", "[^/]+", route), path))
    return next(matching, None)


@cache
def validator_of(component):
    schemas = _closed(_document()["components"]["schemas"])
    schemas["Problem"]["additionalProperties"] = True  # RFC 9457's extension members
    schema = {"$ref": f"#/components/schemas/{component}", "components": {"schemas": schemas}}
    return jsonschema_rs.validator_for(schema, validate_formats=True)


def _closed(schema):
    """The document leaves room for later fields. Today's replies must have no others."""
    if isinstance(schema, list):
        return [_closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    closing = {"additionalProperties": False} if "properties" in schema else {}
    return {name: _closed(value) for name, value in schema.items()} | closing
