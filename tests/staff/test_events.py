"""Making and running public events, and moderating any event."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command

from events.entrants import join_event
from events.hosting import MAX_MINUTES, MAX_ROUNDS, repeat_weekly_events
from events.lookup import listed_for
from events.models import Audience, Event, Status
from games.models import Deal
from players.models import Player
from players.tokens import issue_token
from staff.models import Action
from staff.team import set_roles
from tests.staff.helpers import ROW, dealt_event, opened_event, signed_in
from tests.support.events import deal_rounds

pytestmark = pytest.mark.django_db

ROUNDS = f"rulesets_{ROW}"
NEW = {"name": "Friday cup", ROUNDS: 2, "minutes": 45, "tie_break": "time"}
START = "Start, in Europe/Berlin time"


@pytest.fixture(autouse=True)
def berlin(settings):
    settings.TIME_ZONE = "Europe/Berlin"


def page_of(event):
    return f"events/{event.tally.pk}/"


def test_a_curator_makes_a_public_event(curator):
    send = curator.open_form("events/new/", "Make the event")
    fields = NEW | {"rulesets_accordion-strict": 1, "opens_at": "2099-03-20T19:00"}
    page = send(**fields)
    assert send(**fields) == page
    event = Event.objects.get()
    assert (event.host, event.opens_at) == (None, datetime(2099, 3, 20, 18, tzinfo=UTC))
    assert sorted(event.rulesets) == ["accordion-strict", ROW, ROW]
    assert "End Fri 20 Mar 2099, 19:45 Europe/Berlin" in page
    assert "Friday cup preparing Fri 20 Mar 2099, 19:00 Europe/Berlin" in curator.read("events/")
    assert f"the curator Made event {event.tally.pk}" in curator.read("log/")
    assert list(listed_for(None, 10)) == [event]


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"name": " "}, "Name: This field is required."),
        ({"name": "x" * 61}, "Name: A name may have 60 characters at most."),
        ({ROUNDS: ""}, "Rounds: Choose 1 to 20"),
        ({ROUNDS: MAX_ROUNDS, "rulesets_accordion": 1}, "Rounds: Choose 1 to 20"),
        ({ROUNDS: 10**18}, "Rounds: Choose 1 to 20"),
        ({ROUNDS: -1}, "Rounds: Ensure this value is greater"),
        ({"minutes": MAX_MINUTES + 1}, "Length in minutes: Ensure this value is less"),
        ({"player_minutes": 46}, "in minutes: A player's clock cannot be longer"),
        ({"opens_at": "2099-03-18T12:30"}, f"{START}: The start is in the past."),
        ({"opens_at": "2101-01-01T12:00"}, f"{START}: The start may be a year away at most."),
        ({"opens_at": "0001-01-01T00:00"}, f"{START}: "),
        ({"opens_at": "2099-03-29T02:30"}, "may be ambiguous or it may not exist"),
        ({"repeats_weekly": "on"}, f"{START}: An event that repeats needs a start."),
    ],
)
def test_an_error_names_its_field(curator, fields, error):
    assert error in curator.send("events/new/", **NEW | fields)
    assert not Event.objects.exists()


def test_starting_adding_time_and_ending(curator, clock):
    event = dealt_event(audience=Audience.PUBLIC)
    path, number = page_of(event), event.tally.pk
    curator.open_form(path, "Start now")(control="start")
    clock.shift(5)
    assert "Minutes to add: Ensure" in curator.send(path, control="extend", minutes=0)
    assert "31 days at most" in curator.send(path, control="extend", minutes=MAX_MINUTES)

    add, stale = curator.open_form(path, "Add time"), curator.open_form(path, "Add time")
    for _ in range(2):
        assert f"Added 10 min to event {number}." in add(minutes=10)
    assert "This changed after you opened the page" in stale(minutes=10)
    event.refresh_from_db()
    assert (event.status, event.closes_at - event.opens_at) == ("open", timedelta(minutes=40))

    assert "Run it" not in curator.open_form(path, "End now")(control="end")
    assert Event.objects.get().status == Status.CLOSED
    assert Action.objects.filter(subject_id=number).count() == 3


@pytest.mark.parametrize("control", ["stop-repeating", "cancel"])
def test_a_weekly_event_repeats_until_it_is_stopped(curator, clock, control):
    curator.send("events/new/", **NEW, opens_at="2099-03-27T19:00", repeats_weekly="on")
    deal_rounds()
    first = Event.objects.get()
    clock.move_to(first.opens_at)
    curator.force_login(curator.player)
    repeat_weekly_events()
    second = Event.objects.get(repeats_weekly=True)
    assert "Fri 3 Apr 2099, 19:00 Europe/Berlin" in curator.read(page_of(second))  # summer time
    assert "It does not repeat" in curator.send(page_of(first), control="stop-repeating")

    curator.send(page_of(second), control=control)
    clock.move_to(second.opens_at)
    repeat_weekly_events()
    assert Event.objects.count() == 2
    assert Event.objects.get(pk=second.pk).is_cancelled == (control == "cancel")


def test_a_public_event_belongs_to_whoever_is_a_curator(curator, client):
    curator.send("events/new/", **NEW, opens_at="2099-03-27T19:00", repeats_weekly="on")
    event, token = Event.objects.get(), issue_token(curator.player)[1]
    set_roles(curator.player.name, [], by=None)
    cancel = client.post(f"/api/v1/events/{event.pk}/cancel", HTTP_AUTHORIZATION=f"Bearer {token}")
    assert cancel.json()["code"] == "not_host"

    page = signed_in("a successor", "curator").send(page_of(event), control="cancel")
    assert f"a successor Cancelled event {event.tally.pk}" in page


def test_locking_entry_and_removing_an_entrant_are_logged(curator, clock):
    event, anna = opened_event(clock, audience=Audience.PUBLIC), Player.objects.create_user("Anna")
    path, number = page_of(event), event.tally.pk
    join_event(anna, event), join_event(curator.player, event)
    curator.open_form(path, "Lock entry")(control="lock")
    assert Event.objects.get().is_locked
    assert f"Unlocked entry to event {number}" in curator.send(path, control="unlock")

    remove = curator.open_form(path, "Remove the entrant")
    assert "No account is named" in remove(entrant="Boris")
    assert "Ask a colleague" in remove(entrant="the curator")
    assert f"the curator Removed an entrant from event {number} Anna" in remove(entrant="anna")
    assert anna.entrants.get().is_removed
    assert "Readmitted an entrant" in curator.open_form(path, "Readmit")()
    curator.send(path, control="end")
    clock.shift(1)
    assert "has closed" in curator.send(path, control="remove", entrant="Anna")
    assert not anna.entrants.get().is_removed


def test_starting_ahead_of_the_set_time_asks_first(curator, clock):
    def asks(**start):
        page = curator.get(f"/admin/{page_of(dealt_event(audience=Audience.PUBLIC, **start))}")
        return 'value="start" data-confirm="It is set for Fri 27 Mar 2099' in page.text

    assert asks(opens_at=datetime(2099, 3, 27, 18, tzinfo=UTC))
    assert not asks()


def test_a_coming_event_is_edited_and_keeps_its_code_and_entrants(curator, clock):
    fields = NEW | {"opens_at": "2099-03-20T19:00", "repeats_weekly": "on"}
    curator.send("events/new/", **fields)
    deal_rounds()
    event = Event.objects.get()
    join_event(curator.player, event)
    path, deals = f"{page_of(event)}edit/", set(Deal.objects.all())
    form = curator.get(f"/admin/{path}").text
    assert 'value="2099-03-20T19:00"' in form
    assert f'name="{ROUNDS}" value="2"' in form
    assert "Nothing was changed" in curator.open_form(path, "Save")(**fields)

    fields |= {"name": "Saturday cup", "opens_at": "2099-03-21T18:00", "minutes": 30}
    stale = curator.open_form(path, "Save")
    assert "Changed the length, name, start of event" in curator.open_form(path, "Save")(**fields)
    assert "This changed after you opened the page" in stale(**NEW)
    start = datetime(2099, 3, 21, 17, tzinfo=UTC)
    window = (start, start + timedelta(minutes=30))
    assert set(event.rounds.values_list("opens_at", "closes_at")) == {window}
    assert set(Deal.objects.all()) == deals

    curator.send(path, **fields | {ROUNDS: "", "rulesets_accordion-strict": 1})
    deal_rounds()
    assert list(event.rounds.values_list("ruleset", "opens_at")) == [("accordion-strict", start)]
    assert not deals & set(Deal.objects.all())
    assert (Event.objects.get().code, event.entrants.count()) == (event.code, 1)

    clock.move_to(start)
    curator.force_login(curator.player)
    assert "yet to start" in curator.send(path, **NEW)
    repeat_weekly_events()
    assert "Sat 28 Mar 2099, 18:00" in curator.read(page_of(Event.objects.get(repeats_weekly=True)))


def test_a_stale_edit_gets_one_alert(curator):
    path = f"/admin/{page_of(dealt_event(audience=Audience.PUBLIC))}edit/"
    assert curator.post(path, NEW | {"form_id": "1"}).text.count('role="alert"') == 1


def test_only_curators_run_events_and_only_public_ones(moderator, administrator):
    moderator.send(page_of(dealt_event(audience=Audience.PUBLIC)), 403, control="start")
    administrator.send(page_of(dealt_event()), 403, control="start")
    administrator.send(f"{page_of(dealt_event())}edit/", 404, **NEW)
    assert not Event.objects.exclude(opens_at=None).exists()


def test_a_moderator_finds_any_event(moderator):
    event = dealt_event("Вечер (в клубе)", host=Player.objects.create_user("Anna"))
    dealt_event("Another one")
    dealt_event("Sprint", kind="race")
    code = f"{event.code[:4]}-{event.code[4:]}".lower()
    links = (f"https://league.test/e#{event.code}", f"https://league.test/events/{event.pk}/screen")
    for text in ("вечер (", "anna", code, *links):
        found = moderator.get("/admin/events/", {"q": text}).context["events"].rows
        assert found == [event], text
    assert "Another one" in moderator.read("events/?tab=Private")
    assert "Sprint" in moderator.read("events/?tab=Races")
    assert "There is none yet" in moderator.read("events/")


def test_a_moderator_renames_an_event_and_can_undo_it(moderator):
    event = dealt_event("<b>Rude</b>")
    assert "<b>Rude</b>" in moderator.read(page_of(event))
    assert "60 characters at most" in moderator.act("rename-event", event.tally, name="x" * 61)
    assert "(was <b>Rude</b> )" in moderator.act("rename-event", event.tally, name="Polite")
    assert Event.objects.get().name == "Polite"
    assert Event.objects.get().tally.revision != event.tally.revision  # so watchers refetch it
    moderator.send(f"log/{Action.objects.get(category='event').pk}/undo/", reason="A test")
    assert Event.objects.get().name == "<b>Rude</b>"


def test_a_moderator_cancels_any_event_but_their_own(moderator, clock):
    own, event = dealt_event(host=moderator.player), opened_event(clock)
    assert "Ask a colleague" in moderator.act("cancel-event", own.tally)
    assert f"Cancelled: event {event.tally.pk}." in moderator.act("cancel-event", event.tally)
    assert list(Event.objects.filter(is_cancelled=True)) == [event]
    assert not Action.objects.get(category="event").can_be_undone

    call_command("moderate", "cancel-event", own.code, "--reason", "A test")
    assert Event.objects.get(pk=own.pk).is_cancelled
