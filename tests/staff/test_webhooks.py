"""The webhook pages. Who may open them is in `test_pages`."""

import pytest

from league.settings import change_league
from league.webhooks.models import Delivery, Webhook
from notifications.webhooks.changes import MAX_WEBHOOKS, add_webhook
from staff.models import Action, Receipt
from tests.support.league import add_results, make_challenge
from tests.support.webhooks import Endpoint, send_webhooks

pytestmark = pytest.mark.django_db


@pytest.fixture
def endpoint(settings):
    settings.PRIVATE_WEBHOOKS = True
    with Endpoint() as endpoint:
        yield endpoint


@pytest.fixture
def fields(endpoint):
    return {
        "address": endpoint.address,
        "format": "json",
        "types": ["result.ranked"],
        "is_on": True,
    }


def test_a_webhooks_life_is_logged_without_its_address_or_secrets(administrator, endpoint, fields):
    def twice(path, button, **given):
        send = administrator.open_form(path, button)
        send(**given)
        return send(**given)

    page = twice("webhooks/new/", "Add", **fields)
    first = Webhook.objects.get()
    path, name = f"webhooks/{first.pk}/", f"webhook {first.pk} (Signed JSON)"
    assert first.secret in page
    assert "webhook.test" in twice(path, "Send a test")
    send_webhooks()
    assert [each.json["type"] for each in endpoint.received] == ["webhook.test"]
    assert "127.0.0.1 Signed JSON on 0 0 204 No Content" in administrator.read("webhooks/")
    twice(f"{path}edit/", "Save", **fields | {"is_on": False, "renew_secret": True})
    second = Webhook.objects.get()
    assert first.secret != second.secret
    assert "is off" in administrator.send(path, status=409)
    assert "There is none yet" in twice(f"{path}delete/", "Delete")
    assert [each.summary for each in Action.objects.filter(category="webhook").order_by("id")] == [
        f"Added {name}",
        f"Queued a test for {name}",
        f"Changed {name}: switched off, new secret",
        f"Deleted {name}",
    ]
    kept = f"{list(Action.objects.values())} {list(Receipt.objects.values())}"
    assert not any(secret in kept for secret in ("secret-path", first.secret, second.secret))


def test_a_failure_shows_its_reply_as_text_and_can_be_sent_again(administrator, endpoint, fields):
    path = f"webhooks/{add_webhook(**fields).pk}/"
    add_results(make_challenge(), [3])
    endpoint.status, endpoint.body = 404, b"<b>no_service</b>"
    send_webhooks()
    assert "404 Not Found: <b>no_service</b>" in administrator.read(path)
    endpoint.status = 204
    administrator.open_form(path, "Send again")()
    send_webhooks()
    assert f"result.ranked {endpoint.received[0].id} delivered" in administrator.read(path)
    assert [each.id for each in endpoint.received] == [Delivery.objects.get().message_id] * 2
    administrator.send(path, status=404, delivery=0)
    administrator.send(path, status=400, delivery="x")


def test_a_chat_that_was_switched_off_says_why_until_it_is_on(administrator, endpoint, fields):
    fields["format"] = "slack"
    path = f"webhooks/{add_webhook(**fields).pk}/"
    endpoint.status, endpoint.body = 404, b"no_service"
    administrator.send(path)
    send_webhooks()
    assert "switched off by the reply" in administrator.read(path)
    assert "switched off by the reply" not in administrator.send(f"{path}edit/", **fields)


def test_members_are_named_only_once_that_is_ticked(administrator, fields):
    change_league(joining="invitation", reading="members")
    assert "Names Nobody" in administrator.open_form("webhooks/new/", "Add")(**fields)
    path = f"webhooks/{Webhook.objects.get().pk}/edit/"
    page = administrator.send(path, **fields, names_members=True)
    assert "Names Members" in page
    assert "names members" in page


@pytest.mark.parametrize(
    ("wrong", "error"),
    [
        *(
            ({"address": address}, "Give a whole address")
            for address in ["chat.test/a", "ftp://chat.test/", "http://", "http://[", "http://a:b/"]
        ),
        ({"address": "https://chat.test/a b"}, "Give a whole address"),
        ({"address": "https://chat.test/" + "a" * 1000}, "at most 1000 characters"),
        ({"types": []}, "Choose at least one."),
        ({"types": ["other"]}, "Select a valid choice."),
    ],
)
def test_a_fault_is_named(administrator, fields, wrong, error):
    assert error in administrator.send("webhooks/new/", **fields | wrong)
    assert not Webhook.objects.exists()


def test_there_is_a_limit(administrator, fields):
    for _ in range(MAX_WEBHOOKS):
        add_webhook(**fields)
    assert "20 webhooks at most" in administrator.send("webhooks/new/", **fields)


def test_a_form_from_before_a_change_is_refused(administrator, fields):
    path = f"webhooks/{add_webhook(**fields).pk}/edit/"
    stale = administrator.open_form(path, "Save")
    administrator.send(path, **fields | {"format": "slack"})
    assert "This changed after you opened the page" in stale(**fields)
    assert Webhook.objects.get().format == "slack"


def test_other_staff_do_not_see_webhooks_in_the_log(administrator, moderator, fields):
    administrator.send("webhooks/new/", **fields)
    assert "Added webhook" in administrator.read("log/")
    assert "Added webhook" not in moderator.read("log/")
