"""A league deals by UTC until it is set up, and by the organiser's zone from then on."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from games import schedule
from games.models import Challenge, PausedRuleset
from leaderboards.feed import record_closed_day
from leaderboards.models import Submission
from league.models import FeedEntry, FeedType
from staff.models import Plan
from staff.organising.setup import issue_setup_code
from tests.staff.helpers import ROW, AdminClient
from tests.staff.test_setup import ANSWERS
from tests.support.league import add_results, make_deal

pytestmark = pytest.mark.django_db

GAMES = [ROW, "golf"]
TODAY = date(2099, 3, 20)
LOS_ANGELES, TOKYO = ZoneInfo("America/Los_Angeles"), ZoneInfo("Asia/Tokyo")


@pytest.fixture(autouse=True)
def quick_dealing(monkeypatch):
    monkeypatch.setattr(schedule, "pick_daily_deal", lambda ruleset, _: make_deal(ruleset.id))
    for ruleset in schedule.running_rulesets():
        if ruleset.id != ROW:
            PausedRuleset.objects.create(ruleset=ruleset.id)


def deal():
    list(schedule.fill_gaps(days_ahead=2))
    schedule.update_hours()


def set_up(clock, at, hours_before, is_played):
    clock.move_to(at.astimezone(UTC) - timedelta(hours=hours_before))
    deal()
    results = add_results(Challenge.objects.opened().get(), [1]) if is_played else []
    clock.move_to(at.astimezone(UTC))
    record_closed_day()
    answers = {"running": GAMES, "time_zone": at.tzinfo.key, "reading": "public", "joining": "open"}
    AdminClient().send("setup/", code=issue_setup_code(), **ANSWERS | answers)
    deal()
    assert list(Submission.objects.all()) == results


def assert_today_is(api, day, zone):
    listed = api.get("/challenges")["results"]
    midnight = datetime.combine(day + timedelta(days=1), time.min, zone)
    assert [(each["ruleset"], each["date"]) for each in listed] == [(g, str(day)) for g in GAMES]
    assert {datetime.fromisoformat(each["ends_at"]) for each in listed} == {midnight}
    assert api.get("/calendar")["today"] == str(day)
    assert all(api.guest().start(each["id"])["ranked"] for each in listed)
    assert schedule.today_is_ready()
    return midnight.astimezone(UTC)


@pytest.mark.parametrize("is_played", [False, True])
@pytest.mark.parametrize(
    ("zone", "hour"),
    [(LOS_ANGELES, 21), (LOS_ANGELES, 9), (TOKYO, 5), (TOKYO, 19)],
    ids=["west, a day behind", "west", "east, a day ahead", "east"],
)
def test_set_up_shows_today_there_with_every_game(api, clock, zone, hour, is_played):
    set_up(clock, datetime.combine(TODAY, time(hour, 18), zone), 0.1, is_played)
    assert is_played or {each.date for each in Challenge.objects.opened()} == {TODAY}
    clock.move_to(assert_today_is(api, TODAY, zone))
    assert_today_is(api, TODAY + timedelta(days=1), zone)


def test_a_day_that_closed_unplayed_by_utc_is_dealt_again(api, clock):
    set_up(clock, datetime.combine(TODAY, time(21, 18), LOS_ANGELES), 8, is_played=False)
    assert_today_is(api, TODAY, LOS_ANGELES)
    assert not FeedEntry.objects.filter(type=FeedType.DAY_CLOSED).exists()


def test_a_day_that_closed_with_results_stays_closed_and_the_next_has_every_game(api, clock):
    set_up(clock, datetime.combine(TODAY, time(21, 18), LOS_ANGELES), 8, is_played=True)
    assert_today_is(api, TODAY + timedelta(days=1), LOS_ANGELES)
    assert Challenge.objects.get(date=TODAY).has_closed


def test_a_plan_leaves_alone_a_day_that_opened_by_the_old_zone(signed_in, clock):
    set_up(clock, datetime.combine(TODAY, time(21, 18), LOS_ANGELES), 8, is_played=True)
    curator = signed_in("the curator", "curator")
    opened = Challenge.objects.get(date=TODAY + timedelta(days=1), ruleset=ROW)
    plan = f"date,ruleset,deck\n{opened.date},{ROW},"
    assert "Line 2: Sat 21 Mar 2099 has opened" in curator.send("plans/", text=f"{plan}101")
    curator.send("plans/", text=plan + " ".join(opened.deal.deck))
    assert "On the schedule" in curator.send(f"plans/{Plan.objects.get().pk}/")
