from types import SimpleNamespace

import pytest
from django.utils import timezone

from api.base import response_cache
from tests.support.league import add_results, make_challenge, work

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def now(monkeypatch):
    now = SimpleNamespace(second=0)
    monkeypatch.setattr("common.caching.time", SimpleNamespace(monotonic=lambda: now.second))
    monkeypatch.setattr(response_cache, "BUSY", 3)
    return now


@pytest.fixture
def challenge():
    challenge = make_challenge()
    add_results(challenge, [4, 5])
    return challenge


def keep_busy(client, path, **options):
    """The last reply, once the page counts as busy."""
    return [client.send("GET", path, **options) for _ in range(response_cache.BUSY)][-1]


def test_a_busy_page_is_cached_until_the_next_second(
    api, challenge, now, django_assert_num_queries
):
    path = f"/challenges/{challenge}/leaderboard"
    original = keep_busy(api, path)
    add_results(challenge, [6])
    with django_assert_num_queries(0):
        cached = api.send("GET", path)
    assert (cached.json(), cached.headers["ETag"]) == (original.json(), original.headers["ETag"])
    assert cached.headers["X-Request-ID"] != original.headers["X-Request-ID"]
    now.second += 1
    assert api.get(path)["count"] == 3


def test_a_quiet_page_is_never_stale(api, challenge):
    for count_so_far in range(2, 2 + response_cache.BUSY):
        assert api.board(challenge)["count"] == count_so_far
        add_results(challenge, [6])


def test_a_player_neither_gets_nor_leaves_a_cached_reply(api, player, challenge):
    path = f"/challenges/{challenge}/leaderboard"
    keep_busy(api, path)
    player.submit(challenge, [])
    work()
    assert keep_busy(player, path).json()["me"]["rank"] == 3
    assert api.get(path)["me"] is None


def test_a_cached_reply_answers_only_the_very_same_request(api, challenge):
    add_results(challenge, [6] * 20)  # Django pads gzip at random, so a short page may go plain
    path = f"/challenges/{challenge}/leaderboard?limit=20"
    original = keep_busy(api, path, headers={"Accept-Encoding": "gzip"})
    assert original.headers["Content-Encoding"] == "gzip"
    plain = api.send("GET", path, headers={"Accept-Encoding": "identity"})
    assert "Content-Encoding" not in plain.headers
    assert keep_busy(api, path, headers={"If-None-Match": plain.headers["ETag"]}).status_code == 304
    keep_busy(api, path)
    assert len(api.board(challenge, "limit=2")["results"]) == 2
    assert "//localhost/" in api.send("GET", path, headers={"Host": "localhost"}).json()["next"]


def test_refusals_and_files_are_not_cached(api, clock):
    path = f"/challenges/{timezone.localdate()}-all-in-a-row/leaderboard"
    assert keep_busy(api, path).status_code == 404
    challenge = make_challenge()
    assert api.send("GET", path).status_code == 200
    keep_busy(api, f"{path}.csv")
    add_results(challenge, [4])
    assert len(api.send("GET", f"{path}.csv").text.splitlines()) == 2


def test_cached_replies_count_against_the_rate_limit(api, lower):
    lower("ANONYMOUS_REQUESTS", f"{response_cache.BUSY + 1}/minute")
    keep_busy(api, "/rulesets")
    assert [api.send("GET", "/rulesets").status_code for _ in range(2)] == [200, 429]
