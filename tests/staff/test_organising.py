"""The league's identity, zone, rulesets and seasons."""

import io
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from cardrules.registry import RULESETS
from common.language import format_day
from games.models import Challenge
from games.schedule import running_rulesets
from leaderboards.models import Backfill, Season
from leaderboards.ranking.seasons import backfill_batch
from league.colours import shades_of
from league.models import DEFAULT_NAME
from league.settings import current, local_date, time_zone
from play.starting import enter_challenge
from players.registration import create_guest
from staff.models import Action
from tests.staff.helpers import ROW, day, on_day
from tests.support.league import add_results, make_challenge

pytestmark = pytest.mark.django_db

LINE = "all-in-a-row-line"


@pytest.fixture(autouse=True)
def zone_is_the_organisers(settings):
    settings.TIME_ZONE_IS_SET = False


def logo():
    Image.new("RGB", (8, 8), "red").save(png := io.BytesIO(), "PNG")
    return SimpleUploadedFile("logo.png", png.getvalue())


def test_the_admin_takes_the_leagues_name_logo_and_colour(administrator, client):
    save = administrator.open_form("league/", "Save")
    look = {"name": "<Owls>", "accent": "FF0", "contact": "MAILTO:a@b.org", "logo": logo()}
    assert "is saved" in save(**look, has_divisions="on")
    assert (current().accent, current().contact) == ("#ffff00", "mailto:a@b.org")
    for page in (administrator.get("/admin/"), client.get("/admin/login/")):
        text = page.content.decode()
        assert "&lt;Owls&gt;" in text
        assert "<Owls>" not in text
        assert f"--color-primary-600: {shades_of('#ffff00')['light_theme']}" in text
        assert current().logo_digest in text
    assert Action.objects.filter(category="league").count() == 4
    assert "This changed after you opened" in save(name="Larks")

    administrator.send("league/", name="Owls", remove_logo="on")
    assert not current().logo_digest


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("contact", "javascript:alert(1)"),
        ("contact", "ftp://example.org"),
        ("contact", "mailto:nobody"),
        ("contact", "example.org"),
        ("accent", "red;}"),
        ("language", "xx"),
        ("time_zone", "../etc"),
        ("name", "a\u202eb"),
    ],
)
def test_a_bad_value_is_refused_at_its_field(administrator, field, value):
    page = administrator.post("/admin/league/", {"name": "Owls"} | {field: value})
    assert list(page.context["form"].errors) == [field]
    assert current().name == DEFAULT_NAME


def test_a_bad_logo_saves_nothing(administrator):
    page = administrator.send("league/", name="Owls", logo=SimpleUploadedFile("a.png", b"<svg/>"))
    assert "must be a whole PNG" in page
    assert current().name == DEFAULT_NAME


def test_the_variable_wins_over_the_page(administrator, settings):
    settings.TIME_ZONE_IS_SET = True
    page = administrator.send("league/", name="Owls", time_zone="Asia/Tokyo")
    assert "PATIENCE_TIME_ZONE is set on the server, and wins" in page
    assert (current().name, current().time_zone) == ("Owls", "")


def test_pages_forms_and_the_schedule_follow_the_chosen_zone(administrator, clock):
    clock.move_to(datetime.combine(day(0), datetime.min.time(), UTC) + timedelta(hours=20))
    later = make_challenge(days_ahead=2)
    administrator.send("league/", name="Owls", time_zone="Asia/Tokyo")
    assert (time_zone(), local_date()) == (ZoneInfo("Asia/Tokyo"), day(1))
    assert f"Today, {format_day(day(1))}" in administrator.read("")
    assert ", 05:00:" in administrator.read("log/")
    assert "Start, in Asia/Tokyo time" in administrator.read("events/new/")
    plan = administrator.send("plans/", text=f"date,ruleset,deck\nin 7 days,{ROW},24")
    assert format_day(day(8)) in plan
    later.refresh_from_db()
    assert later.opens_at.hour == 15


def test_rulesets_are_put_in_order(curator):
    order = list(reversed(RULESETS))
    curator.send("rulesets/", running=list(RULESETS), order=order)
    assert [each.id for each in running_rulesets()] == order
    assert "in this order" in curator.read("log/")


def test_a_new_league_drops_todays_unplayed_deals(curator):
    played, begun, _ = make_challenge(), make_challenge(LINE), make_challenge("all-in-a-row-strict")
    add_results(played, [1])
    enter_challenge(create_guest(), begun)
    curator.send("rulesets/", running=["accordion"])
    assert set(Challenge.objects.all()) == {played, begun}


def test_an_established_league_keeps_todays_deals(curator, clock):
    add_results(make_challenge(), [1])
    clock.shift(timedelta(days=1))
    today = make_challenge()
    curator.send("rulesets/", running=["accordion"])
    assert on_day(0, ROW) == today


def test_a_season_is_made_counted_changed_and_deleted(administrator):
    make = administrator.open_form("seasons/", "Make the season")
    assert "cannot end before" in make(name="Spring", first_day=day(1), last_day=day(0))
    spring = {"name": "Spring", "first_day": day(-5), "last_day": day(5)}
    make(**spring)
    assert "Still counting" in make(**spring)
    backfill_batch(Backfill.objects.get(season=Season.objects.get()))
    assert "Up to date" in administrator.read("seasons/")

    def change(**fields):
        return administrator.open_form(f"seasons/{Season.objects.get().pk}/", "Save")(**fields)

    assert "Still counting" not in change(**spring | {"name": "Lent"})
    assert "cannot end before" in change(**spring | {"first_day": day(9)})
    assert Season.objects.get().name == "Lent"
    assert "Still counting" in change(**spring | {"first_day": day(-9)})
    assert "There is no season yet" in change(delete="")
    assert Action.objects.filter(category="league").count() == 4
