import json
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest
from django.core.management import call_command

from cardrules.cards import FULL_DECK
from cardrules.registry import RULESETS
from league.models import FeedType
from league.webhooks.models import TEST_TYPE, Format
from notifications.webhooks.messages import body_of, without_players
from tests.e2e.test_events import hold_event
from tests.support.api import DOCUMENT, validator_of
from tests.support.service import clean_environment

SCHEMAS = json.loads(DOCUMENT.read_text())["components"]["schemas"]


def test_the_committed_document_is_current(tmp_path):
    made = tmp_path / "openapi.json"
    call_command("spectacular", format="openapi-json", validate=True, fail_on_warn=True, file=made)
    advice = "Run: python manage.py spectacular --format openapi-json --file docs/openapi.json"
    assert json.loads(made.read_text()) == json.loads(DOCUMENT.read_text()), advice


def test_every_object_in_a_reply_is_a_named_component():
    for name, schema in SCHEMAS.items():
        assert '"properties"' not in json.dumps(list(schema.values())), name


def test_the_tagged_unions_cover_every_layout_and_type_of_entry():
    for ruleset in RULESETS.values():
        validator_of("Position").validate(ruleset.start(FULL_DECK).view())
    assert set(SCHEMAS["FeedEntry"]["discriminator"]["mapping"]) == set(FeedType.values)


@pytest.mark.parametrize("name", [name for name in SCHEMAS if "examples" in SCHEMAS[name]])
def test_an_example_fits_its_schema_and_would_not_with_one_field_more(name):
    [example] = SCHEMAS[name]["examples"]
    validator_of(name).validate(example)
    assert validator_of(name).is_valid(example | {"more": 1}) == (name == "Problem")


def test_a_webhooks_body_is_as_documented():
    document = json.loads(DOCUMENT.read_text())
    body = document["webhooks"]["feed"]["post"]["requestBody"]["content"]["application/json"]
    validator = jsonschema_rs.validator_for(body["schema"] | {"components": document["components"]})
    [entry] = SCHEMAS["DayEntry"]["examples"]
    test = entry | {"id": 0, "type": TEST_TYPE, "data": {}}
    for each in (entry, without_players(entry), test):
        validator.validate(body_of(each, Format.JSON))
        assert not validator.is_valid(each)


def test_an_undocumented_field_is_noticed_at_any_depth():
    [row] = SCHEMAS["RowPosition"]["examples"]
    stacks = [row["stacks"][0] | {"under": "2C"}]
    assert not validator_of("Position").is_valid(row | {"stacks": stacks})


@pytest.mark.django_db
def test_the_document_and_its_page_are_served_from_here(api):
    assert api.http.get("/api/v1/schema").json() == json.loads(DOCUMENT.read_text())
    page = api.http.get("/api/v1/docs").text
    assert "swagger-ui-bundle.js" in page
    assert "https://" not in page


@pytest.mark.e2e
def test_generated_requests_get_no_500_and_no_reply_outside_the_document(
    postgres_service, tmp_path
):
    player = postgres_service.api().guest()
    challenge = player.get("/challenges")["results"][0]["id"]
    attempt = player.post("/attempts", {"ruleset": "accordion-dealt"})
    result = player.submit(challenge, [])
    real_ids = {
        "challenges": challenge,
        "attempts": attempt["id"],
        "submissions": result["id"],
        "players": player.id,
        "groups": player.post("/groups", {"name": "Fuzzed"})["id"],
        "events": hold_event(player, [player], ["all-in-a-row"])["id"],
    }
    # Made-up ids only ever reach 404, so a second pass uses real ones.
    (with_real_ids := tmp_path / "real.toml").write_text(
        "".join(
            f'[[operations]]\ninclude-path-regex = "^/api/v1/{kind}/[{{]"\n'
            f'parameters = {{ "path.id" = "{real_id}", "path.player_id" = "{player.id}" }}\n'
            for kind, real_id in real_ids.items()
        )
    )
    (plain := tmp_path / "plain.toml").touch()
    ends_the_token = "^/api/v1/me(/tokens/.*)?$"

    def run(config, player, *selection):
        checks = "not_a_server_error,status_code_conformance,content_type_conformance"
        command = [Path(sys.executable).with_name("schemathesis"), "--config-file", config, "run"]
        command += [f"{postgres_service.url}/api/v1/schema", "--seed", "52", "--max-examples", "15"]
        command += ["--checks", f"{checks},response_schema_conformance", *selection]
        command += ["--phases", "coverage,fuzzing", "--suppress-health-check", "all"]
        command += ["--header", f"Authorization: Bearer {player.player['token']}"]
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=clean_environment(),
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert done.returncode == 0, done.stdout[-8000:] + done.stderr

    with_an_id = f"^/api/v1/({'|'.join(real_ids)})/[{{]"
    ends_the_event = "^/api/v1/events/.*/(end|cancel|leave)$"
    selection = ("--include-path-regex", with_an_id, "--exclude-path-regex", ends_the_event)
    run(with_real_ids, player, *selection)
    player.post(f"/events/{real_ids['events']}/end")
    run(with_real_ids, player, "--include-path-regex", "^/api/v1/events/[{]")
    run(plain, player, "--exclude-path-regex", ends_the_token)
    assert player.get("/me")["id"] == player.id
    run(plain, player, "--include-path-regex", ends_the_token, "--exclude-method", "DELETE")
    run(
        plain, player, "--include-path-regex", ends_the_token, "--exclude-method-regex", "GET|PATCH"
    )
