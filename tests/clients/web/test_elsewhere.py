"""Signing in by a host site's link, and at an OpenID provider, in a real browser."""

import flask
import pytest
from playwright.sync_api import expect

from league.models import Provider
from league.settings import change_league
from players.models import Identity, Player
from staff.organising.sign_in import save_provider
from tests.clients.web.barriers import barriers
from tests.clients.web.in_process import visitors_in_process
from tests.clients.web.support import PASSWORD
from tests.clients.web.visitor import SMALLEST
from tests.support.assertions import HOST_SECRET, assertion
from tests.support.league import make_challenge
from tests.support.openid import mock_provider

pytestmark = [pytest.mark.e2e, pytest.mark.django_db(transaction=True)]


def plain_form():
    """In place of the mock's own page, which loads its styles from the internet."""
    if (flask.request.method, flask.request.path) == ("GET", "/oauth2/authorize"):
        return '<form method="post"><button name="sub" value="ann">Go</button></form>'
    return None


def follow_link(visitor, text, then="/rules"):
    visitor.page.goto(f"{visitor.base}/signin#assertion={text}&next={then}")


def test_a_hosts_link_signs_in_with_no_form_and_takes_over_nobody_unasked(api, settings):
    settings.HOST_SECRET = HOST_SECRET
    guest, otter = api.guest(), api.register("otter", PASSWORD)
    with visitors_in_process(settings) as arrive:
        visitor = arrive(**SMALLEST)
        visitor.excuse("401")
        follow_link(visitor, once := assertion("7", "Анна"))
        visitor.sees("You are playing as Анна")
        expect(visitor.page).to_have_url(f"{visitor.service.url}/rules")
        anna = visitor.api
        follow_link(visitor, assertion("7", "Аня"), then="//example.org")
        visitor.sees("You are playing as Аня")
        expect(visitor.page).to_have_url(f"{visitor.service.url}/")
        anna.get("/me", expect=401)
        visitor.open("/account")
        visitor.press("Delete my account")
        visitor.submit("Delete my account", {"Type “delete”": "delete"})
        visitor.sees("Start a streak")
        follow_link(visitor, once)
        visitor.sees("This link has been used")
        assert barriers(visitor.page) == []

        change_league(sign_in_url=f"{visitor.service.url}/host/play")
        visitor = arrive(guest, **SMALLEST)
        there = {"Location": f"{visitor.service.url}/signin#assertion={assertion('8', 'Boris')}"}
        visitor.page.route("**/host/play", lambda route: route.fulfill(status=302, headers=there))
        follow_link(visitor, assertion("666", "Mallory"))
        visitor.sees("Go on only if you are Mallory")
        visitor.press("Cancel")
        visitor.wait_for_page()
        assert guest.get("/me")["guest"]
        visitor.open("/account#/standings")
        visitor.page.get_by_role("button", name="Sign in with 127.0.0.1").click()
        visitor.press("Sign in with their games")
        visitor.sees("You are playing as Boris")
        visitor.page.wait_for_url("**/standings*")
        assert visitor.api.id == guest.id

        visitor = arrive(otter)
        follow_link(visitor, assertion("666", "Mallory"))
        expect(visitor.page.get_by_role("dialog").get_by_role("button")).to_have_text(
            ["", "Cancel", "Change player"]
        )
        visitor.press("Cancel")
        visitor.wait_for_page()
        visitor.open("/account")
        visitor.press("Link from a site or chat")
        visitor.submit("Go on", {"Current password": PASSWORD})
        visitor.sees("open it in this browser")
        follow_link(visitor, assertion("9", "Vera", iss="telegram"), then="/account")
        visitor.press("Link them")
        visitor.sees("telegram")
        assert Identity.objects.get(subject="9").player_id == otter.id
        visitor.confirm("Unlink")
        visitor.submit("Go on", {"Current password": PASSWORD})
        expect(visitor.page.get_by_text("telegram")).to_have_count(0)
    assert dict(Identity.objects.values_list("subject", "player")) == {"8": guest.id}


def test_a_shared_computer_stays_ticked_through_a_redraw(api, settings):
    settings.HOST_SECRET = HOST_SECRET
    guest = api.guest()
    with visitors_in_process(settings) as arrive:
        visitor = arrive(guest)
        page, url = visitor.page, visitor.service.url
        change_league(sign_in_url=f"{url}/host/play")
        there = {"Location": f"{url}/signin#assertion={assertion('8', 'Boris')}"}
        page.route("**/host/play", lambda route: route.fulfill(status=302, headers=there))
        visitor.open("/account")
        page.get_by_label("This is a shared computer").first.check()
        guest.call("PATCH", "/me", {"name": "Redrawn", "guest": True})
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(page.locator(".page-head")).to_contain_text("Redrawn")
        page.get_by_role("button", name="Sign in with 127.0.0.1").click()
        visitor.press("Sign in with their games")
        visitor.sees("You are playing as Boris")
        assert visitor.api.player is None  # nothing is left in storage


def test_a_pupil_signs_in_at_the_schools_provider(settings):
    challenge = make_challenge()
    change_league(joining="closed")
    with mock_provider() as provider, visitors_in_process(settings) as arrive:
        visitor = arrive(**SMALLEST)
        visitor.excuse("403")
        fields = provider.register(f"{visitor.service.url}/signin")
        save_provider(None, Provider(**fields), by=None)
        provider.add_user("ann", name="Ann Lee")
        provider.before_request = plain_form

        visitor.open("/account")
        expect(visitor.page.get_by_role("button", name="Create an account")).to_have_count(0)
        assert barriers(visitor.page) == []
        visitor.page.goto(f"{visitor.base}/signin?code=theirs&state=theirs")
        visitor.sees("begun in another browser")

        visitor.page.goto(f"{visitor.base}/play/{challenge.slug}")
        visitor.sees("This league has no sign-up of its own")
        visitor.page.get_by_label("This is a shared computer").check()
        visitor.press("Sign in with Our school")
        visitor.page.wait_for_url("**prompt=login*")
        visitor.press("Go")
        visitor.page.wait_for_url("**/game/*")
        assert Player.objects.get().attempts.count() == 1
        assert visitor.api.player is None  # nothing is left in storage
