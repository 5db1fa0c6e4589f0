import json
import logging

import pytest
from django.db import IntegrityError, OperationalError, transaction
from django.test import Client

from games import tasks
from games.models import Deal
from ops.logs import REPEAT_AFTER_SECONDS, JsonFormatter, OncePerOutage, TextFormatter
from tests.support.league import make_challenge, make_deal, work

pytestmark = pytest.mark.django_db

SECRET = "something-secret"


@pytest.fixture
def log(caplog):
    """What has been logged so far, as JSON lines."""
    caplog.set_level(logging.INFO, "config")
    caplog.handler.setFormatter(JsonFormatter())
    return caplog


def lines(log):
    return [json.loads(line) for line in log.text.splitlines()]


def fail_with(error):
    def fail(*args, **options):
        raise error

    return fail


def test_a_request_is_one_line_with_the_id_that_the_caller_was_given(api, log):
    first, second = (api.send("GET", "/challenges/none?invite=abc") for _ in range(2))
    line = lines(log)[0]
    assert line["request_id"] == first.headers["X-Request-ID"] != second.headers["X-Request-ID"]
    assert (line["method"], line["status"]) == ("GET", 404)
    assert line["route"] == "/api/v1/challenges/<slug:id>"
    assert len(lines(log)) == 2


@pytest.mark.parametrize("ruleset", ["accordion-dealt", "golf"])
def test_a_whole_visit_logs_no_secret(api, log, ruleset):
    challenge = make_challenge(ruleset)
    player = api.register("Ada", SECRET)
    token = api.post("/tokens", {"name": "Ada", "password": SECRET})["token"]
    invite = player.post("/groups", {"name": "Friends"})["invite"]
    api.guest().post("/groups/join", {"invite": invite})
    api.http.get(f"/join/{invite}?token={token}")
    attempt = player.start(challenge.slug)
    player.finish(player.play(attempt, attempt["legal_moves"][:1]))
    player.post("/attempts", {"ruleset": SECRET}, expect=400)
    work()

    assert len(lines(log)) >= 10
    deck = challenge.deal.deck
    cards = (" ".join(deck[-2:]), str(deck[-2:])[1:-1], f'"{deck[-1]}"')
    for secret in (SECRET, token, player.player["token"], invite, challenge.salt, *cards):
        assert secret not in log.text


def test_a_crash_shows_where_and_under_which_id_but_not_what(log, monkeypatch):
    monkeypatch.setattr("api.challenges.ChallengeView.get", fail_with(ValueError(SECRET)))
    response = Client(raise_request_exception=False).get(f"/api/v1/challenges/{SECRET}")

    crash, request = lines(log)
    assert crash["request_id"] == request["request_id"] == response["X-Request-ID"]
    assert "in fail" in crash["exception"]
    assert crash["exception"].endswith("ValueError: (withheld)")
    assert SECRET not in log.text


def test_a_refused_row_is_not_quoted(log):
    deal = make_deal()
    with pytest.raises(IntegrityError) as refusal, transaction.atomic():
        Deal.objects.create(ruleset=deal.ruleset, deck=deal.deck, origin=deal.origin)
    logging.getLogger(__name__).error("Refused", exc_info=refusal.value)
    assert "unique constraint" in log.text.lower()
    assert " ".join(deal.deck[:3]) not in log.text


def test_a_failed_task_is_logged_once_without_its_message(log, monkeypatch):
    monkeypatch.setattr("games.tasks.try_next", fail_with(KeyError(SECRET)))
    tasks.solve_deals.apply()
    (line,) = lines(log)
    assert line["message"] == "games.tasks.solve_deals failed"
    assert SECRET not in log.text


def test_a_task_that_finds_no_database_says_so_without_a_traceback(log, monkeypatch):
    monkeypatch.setattr("games.tasks.try_next", fail_with(OperationalError("it is\naway")))
    tasks.solve_deals.apply()
    (line,) = lines(log)
    assert line["message"].endswith("found the database unavailable: it is away")
    assert "exception" not in line


def test_a_database_fault_is_logged_once_for_each_outage(log, clock):
    once, logger = OncePerOutage(), logging.getLogger(__name__)
    log.handler.addFilter(once)
    half = REPEAT_AFTER_SECONDS // 2
    for seconds, cause in [(0, "full"), (half, "full"), (0, "away"), (3 * half, "full")]:
        clock.shift(seconds)
        logger.error("%s", OperationalError(cause))
        logger.error("A page failed", exc_info=OperationalError(cause))
    log.handler.removeFilter(once)
    assert log.messages == ["full", "away", "full"]


def test_text_has_the_same_fields(api, log):
    log.handler.setFormatter(TextFormatter())
    request_id = api.send("GET", "/rulesets").headers["X-Request-ID"]
    assert "info config.requests Request method=GET route=/api/v1/rulesets status=200" in log.text
    assert log.text.endswith(f" request_id={request_id}\n")
