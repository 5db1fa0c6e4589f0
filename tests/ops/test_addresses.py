"""PATIENCE_URL, and what stands in for it."""

import html
import os
import re
import runpy
import socket
from types import SimpleNamespace

import psutil
import pytest
from django.test import Client, RequestFactory
from django.urls import clear_script_prefix, set_script_prefix

from common.environment import LISTENING_VARIABLE, BadSetting
from common.qr import qr_rows
from common.throttling import address_in
from common.urls import public_url
from league.models import League
from ops.cli import serve
from players.models import Player
from tests.staff.helpers import AdminClient
from tests.staff.test_pages import addresses  # noqa: F401 (a fixture)
from tests.support.league import add_results, make_challenge
from tests.support.service import clean_environment

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.filterwarnings("ignore:'config.settings' found in sys.modules"),
]

URL = "https://example.org/liga"
TUNNEL = {"Host": "example.org", "X-Forwarded-Proto": "https"}
PASSWORD = "correct horse battery"
OF_THE_ADDRESS = (
    r".*(URL|ORIGINS?|PATH|HOSTS|NAMED_HOST|PROX|COOKIE|SECURE|SCRIPT_NAME|LISTENING|MESSAGE_)"
)


@pytest.fixture
def configure(settings, tmp_path):
    """Take on the address that these variables give."""

    def configure(**variables):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(os, "environ", clean_environment(PATIENCE_DATA=tmp_path, **variables))
            fresh = runpy.run_module("config.settings", run_name="fresh")
        for name in filter(re.compile(OF_THE_ADDRESS).match, fresh):
            if hasattr(settings, name) and name != "REDIS_URL":
                setattr(settings, name, fresh[name])
        set_script_prefix(f"{settings.BASE_PATH}/")  # Django's test client leaves this out

    yield configure
    clear_script_prefix()


@pytest.fixture
def site(configure):
    configure(PATIENCE_URL=URL)
    return Client(headers=TUNNEL)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("HTTPS://Example.ORG:443/Liga/", "https://example.org/Liga"),
        ("https://пример.рф/", "https://xn--e1afmkfd.xn--p1ai"),
        (" http://[fd00::1]:8000/a/b.c ", "http://[fd00::1]:8000/a/b.c"),
    ],
)
def test_the_address_is_spelt_as_a_browser_spells_it(configure, text, url):
    configure(PATIENCE_URL=text)
    assert public_url("/d#1") == f"{url}/d#1"
    assert Client().get("/healthz", headers={"Host": url.split("/")[2]}).status_code == 200


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("example.org/liga", "start with https://"),
        ("https:///liga", "valid host"),
        ("https://example.org:port", "valid host and port"),
        ("https://*.example.org", "valid host"),
        ("http://0.0.0.0:8000", "that players open"),
        ("https://me:hunter2@example.org", "no user name"),
        ("https://example.org/liga?a", "query"),
        ("https://example.org/../liga", "path of only"),
        ("https://example.org//liga", "path of only"),
        ("https://example.org/лига", "Latin letters"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(configure, text, cause):
    with pytest.raises(BadSetting, match=f"^PATIENCE_URL must .*{cause}") as refusal:
        configure(PATIENCE_URL=text)
    assert "hunter2" not in str(refusal.value)


def test_requests_come_with_the_path_and_probes_may_come_without(site):
    make_challenge()
    paths = ["/healthz", "/liga/healthz", "/liga/", "/liga/rules", "/liga/api/v1/rulesets"]
    assert [path for path in paths if site.get(path).status_code != 200] == []
    assert site.get("/readyz").json() == site.get("/liga/readyz").json()
    for path in (
        "/",
        "/rules",
        "/ligament/",
        "/admin/",
        "/api/v1/rulesets",
        "/static/web/icon.svg",
    ):
        refusal = site.get(path)
        assert (refusal.status_code, f"{URL}/" in refusal.text) == (404, True), path
    assert site.get("/liga/api/v1/nothing").json()["code"] == "not_found"


@pytest.mark.parametrize(
    ("path", "location"),
    [
        ("/liga?a=1", "/liga/?a=1"),
        ("/liga/rules/", "/liga/rules"),
        ("/liga/admin", "/liga/admin/"),
        ("/liga/admin/", "/liga/admin/login/?next=/liga/admin/"),
    ],
)
def test_redirects_stay_under_the_path(site, path, location):
    assert site.get(path)["Location"] == location


@pytest.mark.parametrize("host", ["example.org", "127.0.0.1:8000"])
@pytest.mark.parametrize(
    ("referer", "location"),
    [
        (f"{URL}/admin/players/?q=a", "/liga/admin/players/?q=a"),
        ("https://example.org//stranger.example/", "/liga/admin/"),
        ("", "/liga/admin/"),
    ],
)
def test_choosing_a_language_leads_back_to_the_admins_page(site, host, referer, location):
    headers = {"Host": host, "Referer": referer}
    chosen = site.post("/liga/admin/language/", {"language": "ru", "next": ""}, headers=headers)
    assert (chosen["Location"], chosen.cookies["patience_language.liga"].value) == (location, "ru")


def strays(page):
    """The addresses in a page that are on its host and outside the league."""
    return re.findall(r"""(?:=|": )["'](/(?!liga[/"])[^"']*)""", html.unescape(page))


def test_every_address_in_the_clients_pages_is_under_the_path(site):
    League.objects.update_or_create(pk=1, defaults={"logo_digest": "abc"})
    for path in ("", "embed/standings", "manifest.json", "api/v1/league", "api/v1/docs"):
        page = site.get(f"/liga/{path}").text
        assert "/liga/" in page
        assert strays(page.replace('":"', '": "')) == [], path
    assert strays(site.get("/liga/worker.js").text.splitlines()[0]) == []
    shell = site.get("/liga/")
    assert "wss://example.org" in shell["Content-Security-Policy"]
    assert site.get(re.search(r'src="(.*?main.js)"', shell.text)[1]).status_code == 200


def test_every_address_in_the_admin_is_under_the_path(addresses, site):  # noqa: F811
    administrator = AdminClient(Player.objects.create_superuser("Olga"))
    built_in = ["/admin/login/", "/admin/recover/", "/admin/password_change/"]
    for path in [*(path for _, path in addresses), *built_in]:
        page = administrator.get(f"/liga{path}", headers={"Host": "localhost"}, follow=True)
        assert (page.status_code, strays(page.text)) == (200, []), path
        assert "//localhost" not in page.text


def test_the_apis_links_use_the_address_however_it_is_reached(api, configure):
    configure(PATIENCE_URL=URL)
    api.http.base_url = "http://localhost:8000/liga"
    add_results(challenge := make_challenge(), [1, 2])
    player = api.guest()
    code = player.post("/me/codes", {"kind": "device"})
    assert code["url"].startswith(f"{URL}/signin#")
    assert code["qr"] == qr_rows(code["url"])
    for path in (f"/challenges/{challenge.slug}/leaderboard?limit=1", "/feed?limit=1"):
        link = api.get(path)["next"]
        assert link.startswith(f"{URL}/api/v1{path.partition('?')[0]}?")
        assert api.get(link)["results"] != api.get(path)["results"]


def sign_in(browser, path, **headers):
    Player.objects.create_superuser("Olga", password=PASSWORD)
    token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    fields = {"csrfmiddlewaretoken": token, "username": "Olga", "password": PASSWORD}
    return browser.post(path, fields, headers=headers)


@pytest.mark.parametrize("headers", [TUNNEL, {"Host": "example.org"}, {"Host": "127.0.0.1:8000"}])
def test_behind_any_tunnel_the_address_alone_opens_the_admin(site, headers):
    browser = Client(enforce_csrf_checks=True, headers=headers)
    signed_in = sign_in(browser, "/liga/admin/login/", Origin="https://example.org")
    assert signed_in["Location"] == "/liga/admin/"
    assert browser.get("/liga/admin/").status_code == 200

    token = browser.post("/liga/api/v1/players", {}, "application/json").json()["token"]
    browser.put("/liga/api/v1/tokens/remembered", headers={"Authorization": f"Bearer {token}"})
    assert set(browser.cookies) == {"patience_csrf.liga", "patience_session.liga", "patience_token"}
    for cookie in browser.cookies.values():
        assert (cookie["path"][:6], cookie["secure"]) == ("/liga/", True)


@pytest.mark.parametrize(
    ("variables", "peer", "caller"),
    [
        ({"PATIENCE_URL": URL}, "127.0.0.1", "192.0.2.2"),
        ({"PATIENCE_URL": URL}, "::ffff:127.0.0.1", "192.0.2.2"),
        ({"PATIENCE_URL": URL}, "192.0.2.9", "192.0.2.9"),
        ({"PATIENCE_URL": URL, "PATIENCE_PROXIES": 0}, "127.0.0.1", "127.0.0.1"),
        ({"PATIENCE_URL": URL, "PATIENCE_PROXIES": 2}, "127.0.0.1", "192.0.2.1"),
        ({}, "127.0.0.1", "127.0.0.1"),
    ],
)
def test_only_a_proxy_on_this_machine_is_believed_unasked(configure, variables, peer, caller):
    configure(**variables)
    meta = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": "192.0.2.1, 192.0.2.2"}
    assert address_in(meta) == caller


def advice(response):
    return set(re.findall(r"PATIENCE_URL=([^\s<,]+)", response.text))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        *[(path, "") for path in ("/", "/admin", "/rules", "/api/v1/today", "/favicon.ico")],
        *[(path, "/liga") for path in ("/liga", "/liga/", "/liga/admin/", "/liga/api/v1/today")],
        ("/<b>/", ""),
    ],
)
def test_an_unknown_address_is_told_the_setting_with_its_value(client, path, value):
    refusal = client.get(path, headers={**TUNNEL, "Host": "club.example:8443"})
    assert (refusal.status_code, advice(refusal)) == (400, {f"https://club.example:8443{value}"})


def test_a_host_that_is_no_address_is_not_repeated(client):
    assert "alert" not in client.get("/", headers={"Host": "<script>alert(1)</script>"}).text


@pytest.mark.parametrize(
    ("origin", "relation", "advised"),
    [
        ("https://tunnel.example", "same-origin", True),
        ("https://testserver", "", True),
        ("https://stranger.example", "cross-site", False),
        ("null", "same-origin", False),
    ],
)
def test_a_form_from_behind_a_tunnel_is_told_it_too(origin, relation, advised):
    headers = {"Origin": origin, "Sec-Fetch-Site": relation}
    refusal = sign_in(Client(enforce_csrf_checks=True), "/admin/login/", **headers)
    assert (refusal.status_code, advice(refusal)) == (403, {origin} if advised else set())


@pytest.fixture
def network(monkeypatch):
    """A laptop's. Only its Wi-Fi is of any use to a phone."""
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.2", "eth1": "169.254.0.9"}
    found["wlan0"] = "192.168.1.20"
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=at)] for n, at in found.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    return states


def link_for(host):
    return public_url("/e", RequestFactory().get("/", headers={"Host": host}))


def test_on_every_address_links_are_for_phones_even_from_localhost(configure, network, capsys):
    configure(**{LISTENING_VARIABLE: "0.0.0.0:8001"})
    assert link_for("localhost:8001") == public_url("/e") == "http://192.168.1.20:8001/e"
    assert link_for("clubroom.local:8001") == "http://clubroom.local:8001/e"
    serve._invite_phones()
    words, *picture = capsys.readouterr().out.splitlines()
    assert "http://192.168.1.20:8001/" in words
    assert set("".join(picture)) == set("█▀▄ ")

    network["wlan0"].isup = False
    assert link_for("localhost:8001") == "http://localhost:8001/e"


def test_a_next_page_is_where_the_caller_found_the_first(api, configure, network):
    configure(**{LISTENING_VARIABLE: "0.0.0.0:8001"})
    api.http.base_url = tunnel = "http://localhost:9000"
    add_results(challenge := make_challenge(), [1, 2])
    for path in (f"/challenges/{challenge.slug}/leaderboard?limit=1", "/feed?limit=1"):
        assert api.get(path)["next"].startswith(f"{tunnel}/api/v1/")


def test_phones_and_chats_get_the_name_of_a_league_that_answers_to_no_other(configure, network):
    configure(**{LISTENING_VARIABLE: "0.0.0.0:8001"}, PATIENCE_ALLOWED_HOSTS="liga.school.example")
    assert link_for("localhost:8001") == public_url("/e") == "http://liga.school.example:8001/e"


def test_on_loopback_no_phone_is_invited(configure, network, capsys):
    configure(**{LISTENING_VARIABLE: "127.0.0.1:8001"})
    serve._invite_phones()
    assert (public_url(), capsys.readouterr().out) == ("http://127.0.0.1:8001/", "")


def test_the_separate_settings_still_give_links(configure):
    configure(PATIENCE_ALLOWED_HOSTS="a.example,b.example", PATIENCE_PROXIES=1, PATIENCE_HTTPS="on")
    assert link_for("localhost:8000") == public_url("/e") == "https://a.example/e"
    assert link_for("b.example").endswith("//b.example/e")
