"""An organiser's first minutes, from the link that `patience serve` prints."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium
from tests.support.fixtures import running_service
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e

PASSWORD = "correct horse battery"
TIMEOUT_MS = 300_000


def press(page, button):
    page.get_by_role("button", name=button).click()


def shows(page, text):
    expect(page.get_by_text(text).first).to_be_visible(timeout=TIMEOUT_MS)


def test_from_the_printed_link_to_a_pupil_who_signs_in(tmp_path):
    with ExitStack() as stack:
        service = running_service("embedded", tmp_path, stack, PATIENCE_LOG_LEVEL="info")
        link = wait_for(lambda: re.search(r"http\S+/setup/#(\w+)", service.log.read_text()))
        page = stack.enter_context(chromium()).new_page(base_url=service.url)
        page.set_default_timeout(TIMEOUT_MS)
        errors = []
        page.on("pageerror", errors.append)

        page.goto(path := f"/admin/setup/#{link[1]}")
        page.get_by_label("Your name").fill("Olga")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password again").fill(PASSWORD)
        page.get_by_label("The league's name").fill("Owls")
        for place, box in enumerate(page.get_by_role("checkbox").all()):
            box.set_checked(place < 2)
        page.get_by_label("Only those who are invited").check()
        press(page, "Set up the league")
        shows(page, "You are signed in as the administrator of Owls")

        page.goto("/admin/rulesets/")
        first, second = (
            row.get_attribute("value") for row in page.locator("[name=order]").all()[:2]
        )
        page.locator("[data-move=down]").first.focus()
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        shows(page, "is number 3 of")
        press(page, "Save")
        shows(page, "The rulesets are saved")

        def today():
            return [each["ruleset"] for each in service.api().get("/challenges")["results"]]

        wait_for(lambda: today() == [second, first])

        page.goto("/admin/members/roster/")
        page.get_by_label("Or paste the names").fill("Class 5B;\nLee;Ann\nRay;Bo")
        press(page, "Preview")
        page.get_by_label("Take line 1").uncheck()
        page.get_by_label("Column of last names").select_option(label="None")
        expect(page.get_by_label("Edit line 2")).to_have_value("Lee")
        page.get_by_label("Edit line 2").fill("Ann")
        page.get_by_role("button", name="Add them").dblclick()
        code = page.locator(".cards .code").first.inner_text()
        token = service.http.post("/api/v1/tokens", json={"code": code}).json()["token"]
        me = service.http.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})
        assert me.json()["name"] == "Ann"

        assert errors == []
        assert service.log.read_text().count(link[1]) == 1
        assert link[0] == service.url + path
