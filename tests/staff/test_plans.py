from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cardrules.numbered import numbered_deck
from games.models import Challenge, Deal
from staff.curation import plans
from staff.models import Plan
from tests.staff.helpers import ROW, curate, day, on_day
from tests.support.league import make_challenge

pytestmark = pytest.mark.django_db


def upload(client, *rows):
    """Each row is how many days ahead, a deck number, and perhaps a title."""
    lines = [
        f"{day(ahead):%d.%m.%Y};{ROW};{number};{''.join(title)}" for ahead, number, *title in rows
    ]
    content = "\r\n".join(["План;;;", "Date;Ruleset;Deck;Title", *lines]).encode("windows-1251")
    return client.send("plans/", file=SimpleUploadedFile("plan.csv", content), encoding="cp1251")


def latest():
    return f"plans/{Plan.objects.latest('id').pk}/"


def finish(clock):
    clock.shift(plans.LOOK_AGAIN_AFTER)
    curate()


def carry_out(client, clock, *rows):
    upload(client, *rows)
    client.send(latest())
    finish(clock)


def test_a_plan_is_previewed_then_waits_for_its_pars_then_applies(curator, clock):
    automatic = make_challenge(days_ahead=1)
    preview = upload(curator, (1, 101, "Весна"), (40, 102))
    assert "Thu 19 Mar 2099 All in a Row Весна Number Not solved yet An automatic pick" in preview
    assert "Numbered decks are public" in preview
    finish(clock)
    assert Deal.objects.count() == 1

    assert "0 of 2 decks have their par" in curator.send(latest())
    assert list(Challenge.objects.all()) == [automatic]
    finish(clock)

    assert "On the schedule" in curator.read(latest())
    assert [on_day(ahead).deal.deck for ahead in (1, 40)] == [
        numbered_deck(101),
        numbered_deck(102),
    ]
    assert (on_day(1).title, on_day(1).chosen_by) == ("Весна", curator.player)
    assert curator.player.deals_seen.count() == Deal.objects.count() == 2
    assert "already been confirmed" in curator.send(latest())


def test_errors_come_by_line_and_nothing_is_kept(curator):
    make_challenge("accordion-strict", days_ahead=-5, deck=numbered_deck(102))
    page = upload(curator, (1, 101), (2, 102), (0, 103))
    assert "Line 4: This deck is already used for Strict Accordion on Fri 13 Mar 2099" in page
    assert "Line 5: Wed 18 Mar 2099 has opened" in page
    assert (Plan.objects.count(), Deal.objects.count()) == (0, 1)


def test_a_day_that_opens_while_the_plan_waits_fails_all_of_it(curator, clock):
    upload(curator, (2, 101), (1, 102))
    curator.send(latest())
    clock.shift(timedelta(days=1))
    finish(clock)
    assert "Line 4: Thu 19 Mar 2099 has opened" in curator.read(latest())
    assert not Challenge.objects.exists()

    upload(curator, (1, 101), (2, 102))
    assert "On the schedule" in curator.send(latest())


def test_a_day_that_opens_after_the_preview_stops_the_confirmation(curator, clock):
    upload(curator, (1, 101))
    clock.shift(timedelta(days=1))
    assert "has opened" in curator.send(latest())
    assert not Deal.objects.exists()


def test_a_deck_that_the_solver_gives_up_on_fails_the_plan(curator, clock):
    upload(curator, (1, 101), (2, 102))
    curator.send(latest())
    Deal.objects.get(number=102).give_up()
    finish(clock)
    assert "Line 4: The solver found no par" in curator.read(latest())
    assert not Challenge.objects.exists()


def test_an_edited_plan_can_be_imported_again_after_its_first_day(curator, clock):
    carry_out(curator, clock, (1, 101), (2, 102), (3, 103))
    clock.shift(timedelta(days=1))
    played = on_day(0)
    carry_out(curator, clock, (0, 101), (1, 103), (2, 102))
    assert on_day(0) == played
    assert [on_day(ahead).deal.number for ahead in (1, 2)] == [103, 102]


def test_a_new_title_for_a_day_that_has_opened_is_not_shown_as_set(curator, clock):
    carry_out(curator, clock, (1, 101, "Old"), (2, 102, "Kept"))
    clock.shift(timedelta(days=1))
    preview = upload(curator, (0, 101, "Renamed"), (1, 102))
    for page in (preview, curator.send(latest())):
        assert "Old Too late to change the title." in page
        assert "Kept Number" in page
        assert "Renamed" not in page
    assert (on_day(0).title, on_day(1).title) == ("Old", "Kept")


def test_the_form_can_say_which_way_dates_go(curator):
    text = f"date\truleset\tdeck\n04/05/2099\t{ROW}\t101"
    assert "could be" in curator.send("plans/", text=text)
    assert "Sun 5 Apr 2099" in curator.send("plans/", text=text, date_order="month-first")
