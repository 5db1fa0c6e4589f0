"""Names, passwords, tokens and signing in, in a real browser against the real service."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.network import Network
from tests.clients.web.support import PASSWORD, double_click, finish_today
from tests.support.api import Api

pytestmark = pytest.mark.e2e


def test_a_guest_takes_a_name_and_keeps_everything(arrive, anonymous, league):
    guest = anonymous.guest()
    finish_today(guest, league)
    visitor = arrive(guest)
    visitor.excuse("400", "401")
    visitor.open("/account")
    visitor.submit("Take a name", {"Name": "web_heron", "Password": "short"})
    visitor.sees("too short or too common")
    visitor.submit("Take a name", {"Password": PASSWORD})
    visitor.sees("Signed in as web_heron")
    visitor.submit("Change password", {"Current password": PASSWORD, "New password": PASSWORD * 2})
    expect(visitor.page.get_by_label("Current password")).to_be_empty()
    visitor.press("Sign out")
    visitor.sees("Start a streak")

    visitor.follow("Account")
    visitor.submit("Sign in", {"Name": "web_heron", "Password": PASSWORD})
    visitor.sees("The name or the password is wrong")
    visitor.submit("Sign in", {"Password": PASSWORD * 2})
    visitor.sees("1-day streak")
    assert visitor.api.id == guest.id


def test_a_recovery_code_that_a_retry_cancels_is_shown_anew(arrive, anonymous):
    guest = anonymous.guest()
    guest.post("/me/codes", {"kind": "recovery"})
    visitor = arrive(guest)
    visitor.open("/account#/")
    Network(visitor, "**/api/v1/me").fail_once("lost reply")
    visitor.submit("Take a name", {"Name": "web_egret", "Password": PASSWORD})
    visitor.sees("Your old recovery code no longer works")


def test_tokens_data_and_deleting_an_account(arrive, anonymous):
    player = anonymous.register("web_finch")
    visitor = arrive(player)
    visitor.open("/account")
    visitor.submit("Create a token", {"What is the new token for?": "my script"})
    shown = visitor.page.get_by_label("It is shown only this once")
    token = shown.input_value()
    visitor.page.mouse.click(5, 5)
    expect(shown).to_be_visible()
    script = Api(anonymous.http, {"token": token})
    assert script.get("/me")["id"] == player.id
    visitor.press("Close")
    visitor.confirm("Revoke")
    expect(visitor.page.get_by_text("my script")).to_have_count(0)
    script.get("/me", expect=401)

    assert json.loads(visitor.download("Download my data"))["player"]["name"] == "web_finch"
    visitor.excuse("401")
    visitor.press("Delete my account")
    visitor.submit("Delete my account", {"Password": "not my password"})
    visitor.sees("The current password is wrong")
    assert player.get("/me")["name"] == "web_finch"
    player.patch("/me", {"name": "web_goldfinch"})
    Network(visitor, "**/api/v1/me").fail_once("lost reply")
    visitor.submit("Delete my account", {"Password": PASSWORD})
    visitor.sees("Start a streak")
    player.get("/me", expect=401)


def test_a_revoked_token_leaves_a_working_page(arrive, anonymous):
    player = anonymous.guest()
    player.delete("/me/tokens/current")
    visitor = arrive(player)
    visitor.excuse("401")
    visitor.open("/")
    visitor.sees("Today’s deals")
    assert visitor.api.player is None


def test_a_guest_types_a_word_to_delete_the_account(arrive, anonymous):
    guest = anonymous.guest()
    visitor = arrive(guest)
    visitor.open("/account")
    visitor.press("Delete my account")
    visitor.submit("Delete my account", {"Type “delete” to confirm": "no"})
    visitor.sees("nothing was deleted")
    assert guest.get("/me")["guest"]
    visitor.submit("Delete my account", {"Type “delete” to confirm": "Delete "})
    visitor.sees("Start a streak")
    guest.get("/me", expect=401)


def test_a_guest_uses_a_reset_link_and_signs_out_a_lost_phone(visitor, anonymous):
    guest = anonymous.guest()
    visitor.open(reset_link(visitor.service, guest))
    expect(visitor.page.get_by_label("New password")).to_have_count(0)
    visitor.press("Sign in")
    visitor.sees("You are playing as a guest")
    code = visitor.api.post("/me/codes")["code"]
    phone = Api(anonymous.http, anonymous.post("/tokens", {"code": code}))
    visitor.open("/account")
    visitor.confirm("Revoke")
    expect(visitor.page.get_by_role("button", name="Revoke")).to_have_count(0)
    phone.get("/me", expect=401)
    here = visitor.api
    visitor.confirm("Sign out")  # it asks, since a guest may have no way back
    visitor.sees("Start a streak")
    here.get("/me", expect=401)


def reset_link(service, player):
    made = f"issue_code(Player.objects.get(pk={player.id}), 'reset').path"
    return service.shell(f"from players.codes import issue_code; print({made})").strip()


def test_a_code_that_sets_a_password_asks_for_one_and_each_new_one_renews_it(visitor, anonymous):
    player = anonymous.register("web_forgetful")
    code = player.post("/me/codes", {"kind": "recovery", "current_password": PASSWORD})["code"]
    visitor.excuse("400")
    visitor.open("/signin")
    visitor.submit("Sign in", {"Sign-in code": code})
    visitor.sees("This code sets a new password")
    visitor.submit("Sign in", {"New password": PASSWORD * 2})
    visitor.sees("This one takes its place")
    visitor.press("Close")
    assert "recovery_code" not in visitor.api.player

    visitor.open("/account")
    visitor.submit("Change password", {"Current password": PASSWORD * 2, "New password": PASSWORD})
    link = visitor.page.get_by_role("dialog").get_by_role("textbox").input_value()
    anonymous.post("/tokens", {"code": link.partition("#")[2], "new_password": PASSWORD})


def test_a_new_password_can_be_revealed(visitor):
    visitor.open("/account")
    password = visitor.page.locator("[autocomplete=new-password]")
    for shown, kind in [(True, "text"), (False, "password")]:
        visitor.page.get_by_label("Show what I type").set_checked(shown)
        expect(password).to_have_attribute("type", kind)


@pytest.mark.parametrize(("who", "link"), [("anonymous", "Sign in"), ("guest", "Account")])
def test_signing_in_keeps_an_invitation(arrive, anonymous, who, link):
    member = anonymous.register(f"web_invited_{who}")
    group = anonymous.guest().post("/groups", {"name": "Night shift"})
    visitor = arrive(anonymous.guest() if who == "guest" else None)
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url))
    visitor.open(f"/join#{group['invite']}")
    visitor.follow(link)
    visitor.page.reload()
    visitor.submit("Sign in", {"Name": member.player["name"], "Password": PASSWORD})
    visitor.sees(f"You will join as {member.player['name']}")
    visitor.press("Join the group")
    visitor.sees("2 members")
    assert [each["id"] for each in member.get("/groups")["results"]] == [group["id"]]
    assert not any(group["invite"] in url.partition("#")[0] for url in asked)


def test_signing_in_never_leads_to_another_site(visitor, anonymous):
    anonymous.register("web_homebody")
    visitor.open("/account#//elsewhere.invalid/")
    visitor.submit("Sign in", {"Name": "web_homebody", "Password": PASSWORD})
    visitor.sees("Next deal in")


def test_a_double_click_acts_once(arrive, anonymous):
    player = anonymous.register("web_twice")
    visitor = arrive(player)
    page = visitor.page
    dialog = page.get_by_role("dialog")
    methods = []
    page.on("request", lambda request: methods.append(request.method))

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    def is_idle():
        expect(page.locator("[aria-busy]")).to_have_count(0)

    visitor.open("/account")
    double_click(button("Rename"), between=is_idle)
    assert methods.count("PATCH") == 1

    page.get_by_label("What is the new token for?").fill("my script")
    double_click(button("Create a token"), between=lambda: expect(dialog).to_be_visible())
    visitor.press("Close")
    double_click(button("Revoke"), between=lambda: expect(dialog).to_be_visible())
    visitor.press("Cancel")
    assert [token["label"] for token in player.get("/me/tokens")["results"]].count("my script") == 1

    before = methods.count("GET")
    double_click(button("Download my data"), between=is_idle)
    assert methods.count("GET") == before + 1

    double_click(page.get_by_label("Show what I type"), between=is_idle)
    expect(page.get_by_label("Show what I type")).to_be_checked()

    double_click(page.get_by_role("link", name="Compete"), between=visitor.wait_for_page)
    page.go_back()
    expect(page).to_have_url(re.compile("/account$"))
