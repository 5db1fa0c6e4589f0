import pytest

from common import throttling
from common.json import MAX_BODY_BYTES
from tests.support.league import make_challenge
from tests.support.servers import free_port

pytestmark = pytest.mark.django_db
JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b'{"moves": [', 400, "malformed_json"),
        (b'{"moves": ["\xff"]}', 400, "malformed_json"),
        (b'{"moves": ["\\ud800"]}', 400, "malformed_json"),
        (b'{"moves": [], "score": NaN}', 400, "malformed_json"),
        (b"[]", 400, "malformed_json"),
        (b"null", 400, "malformed_json"),
        (b'{"moves": [], "x": ' + b"[" * 9 + b"]" * 9 + b"}", 400, "malformed_json"),
        (b"[" * 100_000 + b"]" * 100_000, 400, "malformed_json"),
        (b'{"moves": [], "score": 1e300}', 400, "invalid_request"),
        (b'{"moves": null}', 400, "invalid_request"),
        (b" " * (MAX_BODY_BYTES + 1), 413, "body_too_large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_is_refused_and_costs_nothing(player, body, status, code):
    challenge = make_challenge()
    path = f"/challenges/{challenge}/submissions"
    response = player.send("POST", path, content=body, headers=JSON)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert player.submit(challenge, [])["ranked"]


def test_json_from_a_windows_editor_is_read(player):
    body = b'\xef\xbb\xbf{"ruleset": "accordion"}\r\n'
    assert player.send("POST", "/attempts", content=body, headers=JSON).status_code == 201


def test_a_form_is_told_to_be_json(player):
    refusal = player.send("POST", "/attempts", data={"ruleset": "accordion"}).json()
    assert refusal["status"] == 415
    assert "Content-Type: application/json" in refusal["detail"]


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/nothing", 404),
        ("GET", "/challenges/", 404),
        ("GET", "/challenges/%00", 404),
        ("GET", "/attempts/1", 404),
        ("GET", f"/submissions/{10**30}", 404),
        ("GET", "/challenges?date=2026-02-30", 400),
        ("GET", "/challenges?" + "a=1&" * 3000, 400),
        ("DELETE", "/challenges", 405),
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_error_is_a_problem_document(player, method, path, status):
    assert player.call(method, path, expect=status)["status"] == status


def test_an_unknown_host_names_the_setting(api):
    refusal = api.send("GET", "/rulesets", headers={"Host": "elsewhere.test"}).json()
    assert "PATIENCE_ALLOWED_HOSTS" in refusal["detail"]


def test_a_classroom_behind_one_address_can_join_and_play(api):
    challenge = make_challenge()
    for _ in range(60):
        api.board(challenge)
        pupil = api.guest()
        assert pupil.play(pupil.start(challenge), challenge.deal.line[:2])["score"] == 50


@pytest.mark.parametrize(
    ("limit", "method", "path", "body"),
    [
        ("PLAYER_REQUESTS", "GET", "/me", None),
        ("PRACTICE_GAMES", "POST", "/attempts", {"ruleset": "accordion"}),
        ("ACCOUNT_CHANGES", "PATCH", "/me", {}),
        ("HINTS", "POST", "/attempts/{attempt}/hints", {"version": 0}),
    ],
)
def test_a_player_past_a_limit_waits_alone(api, lower, limit, method, path, body):
    def caller():
        player = api.guest()
        attempt = player.post("/attempts", {"ruleset": "accordion"})["id"]
        return lambda: player.send(method, path.format(attempt=attempt), body)

    hasty, calm = caller(), caller()
    lower(limit, "2/minute")
    *allowed, refused = hasty(), hasty(), hasty()
    assert all(response.is_success for response in [*allowed, calm()])
    assert (refused.status_code, refused.json()["code"]) == (429, "too_fast")
    assert 1 <= int(refused.headers["Retry-After"]) <= 60


@pytest.mark.parametrize(
    ("limit", "method", "path"),
    [
        ("ANONYMOUS_REQUESTS", "GET", "/rulesets"),
        ("NEW_PLAYERS", "POST", "/players"),
        ("DOWNLOADS", "GET", "/standings.csv"),
    ],
)
def test_an_address_past_a_limit_waits(api, lower, settings, limit, method, path):
    lower(limit, "1/minute")
    assert api.send(method, path).is_success
    assert api.send(method, path, headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 429
    settings.THROTTLE = False
    assert api.send(method, path).is_success


def test_guessing_tokens_counts_against_the_address(api, lower):
    lower("ANONYMOUS_REQUESTS", "1/minute")
    guesses = [api.send("GET", "/me", headers={"Authorization": f"Bearer {n}"}) for n in (1, 2)]
    assert [response.status_code for response in guesses] == [401, 429]


def test_limits_hold_while_redis_is_away_and_the_log_says_so_once(api, lower, settings, caplog):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    throttling.counters.cache_clear()
    lower("ANONYMOUS_REQUESTS", "1/minute")
    assert [api.send("GET", "/rulesets").status_code for _ in range(2)] == [200, 429]
    assert caplog.text.count("until Redis is back") == 1


def test_guessing_a_password_stops_but_signing_in_does_not(api, lower):
    lower("WRONG_PASSWORDS", "2/minute")
    api.register("otter")

    def sign_in(name, password):
        return api.send("POST", "/tokens", {"name": name, "password": password}).status_code

    assert [sign_in("otter", "correct horse battery") for _ in range(3)] == [201] * 3
    assert [sign_in(name, "guess") for name in ("otter", "OTTER", "otter")] == [401, 401, 429]
    assert sign_in("heron", "guess") == 401
