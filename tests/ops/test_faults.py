from contextlib import ExitStack

import pytest

from tests.ops.fault_run import NO_REPLY, SETTINGS, fault_run
from tests.support.fixtures import running_service

pytestmark = pytest.mark.e2e

RESULTS = 2000
OUTAGE_SECONDS = 12  # longer than the workers wait for a reply from Redis


def failures_in_a_short_run(mode, folder):
    """The run itself checks that each acknowledged result ranks once, and recounts the boards."""
    with ExitStack() as stack:
        service = running_service(mode, folder, stack, **SETTINGS)
        episodes, load = fault_run(
            service, results=RESULTS, rounds=1, outage_seconds=OUTAGE_SECONDS
        )
    assert len(load.acknowledged) >= RESULTS
    assert all(event.scores for event in load.events)
    return {episode.name: set(episode.failures) for episode in episodes}


def test_postgres_and_redis_lose_nothing_and_only_the_database_is_missed(tmp_path):
    failures = failures_in_a_short_run("postgres", tmp_path)
    assert failures.pop("postgres stopped") == {503}
    assert failures.pop("disk full") == {503}
    assert failures.pop("web process killed") <= {NO_REPLY}
    assert failures == {name: set() for name in failures}


def test_the_embedded_league_loses_nothing_when_it_is_killed(tmp_path):
    assert failures_in_a_short_run("embedded", tmp_path) == {
        "no fault": set(),
        "disk full": {503},
        "everything killed": {NO_REPLY},
        "verify worker killed": set(),
    }
