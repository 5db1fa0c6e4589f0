from datetime import timedelta

import pytest
from django.db import OperationalError

from cardrules.registry import RULESETS
from leaderboards.models import Status, Submission
from tests.ops.steps import scrape
from tests.support.league import make_challenge, moves_scoring

pytestmark = pytest.mark.django_db

TOKEN = "a token for prometheus"


@pytest.fixture
def metrics(api, settings):
    settings.METRICS_TOKEN = TOKEN
    return lambda: scrape(api.http, TOKEN)


@pytest.mark.parametrize(
    ("token", "header"), [("", "Bearer "), ("", ""), (TOKEN, ""), (TOKEN, "Bearer a guess")]
)
def test_metrics_are_not_public(api, settings, token, header):
    settings.METRICS_TOKEN = token
    assert api.http.get("/metrics", headers={"Authorization": header}).status_code == 404


def test_pending_and_held_results(api, metrics, clock):
    challenge = make_challenge()
    assert metrics()["patience_pending_age_seconds",] == 0
    moves = moves_scoring(challenge, 50)
    held, *_ = (api.guest().submit(challenge.slug, moves) for _ in range(3))
    Submission.objects.filter(pk=held["id"]).update(status=Status.HELD)
    clock.shift(timedelta(hours=1))

    figures = metrics()
    assert figures["patience_pending_results",] == 2
    assert 3600 <= figures["patience_pending_age_seconds",] < 7200
    assert figures["patience_held_results",] == 1


def test_days_in_hand_end_at_the_first_gap(metrics, clock):
    for days_ahead in (-1, 0, 1, 3):
        make_challenge("all-in-a-row", days_ahead)
    figures = metrics()
    running = [each.id for each in RULESETS.values() if each.runs_by_default]
    days = {ruleset: figures["patience_days_in_hand", ruleset] for ruleset in running}
    assert days == dict.fromkeys(running, 0) | {"all-in-a-row": 2}


def test_latency_is_labelled_by_nothing_that_a_caller_makes_up(api, metrics):
    key = ("patience_request_seconds_count", "OTHER", "unrouted", "404")
    before = metrics().get(key, 0)
    for method in ("BREW", "POUR"):
        api.http.request(method, f"/api/{method}")
    assert metrics()[key] == before + 2


def test_without_the_database_there_are_still_metrics(metrics, monkeypatch):
    def away():
        raise OperationalError

    assert metrics()["patience_database_up",] == 1
    monkeypatch.setattr("ops.metrics.days_in_hand", away)
    assert metrics()["patience_database_up",] == 0
