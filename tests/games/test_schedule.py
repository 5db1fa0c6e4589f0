import hashlib
from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.utils import timezone

from cardrules.registry import RULESETS
from cardrules.replay import replay
from common.problems import Conflict
from games import schedule, tasks
from games.models import Challenge, Deal, OfferedRuleset, PausedRuleset
from tests.support.league import in_parallel, make_challenge, make_deal

pytestmark = pytest.mark.django_db


def run_only(ruleset):
    PausedRuleset.objects.bulk_create(PausedRuleset(name) for name in RULESETS if name != ruleset)


def test_each_ruleset_gets_its_own_deal_worth_playing(api):
    assert api.http.get("/readyz").json()["code"] == "not_ready"
    OfferedRuleset.objects.bulk_create(map(OfferedRuleset, RULESETS))
    call_command("fill_schedule", days=0, verbosity=0)

    assert api.http.get("/readyz").status_code == 200
    assert [each["ruleset"] for each in api.get("/challenges")["results"]] == list(RULESETS)
    assert len({deal.deck for deal in Deal.objects.all()}) == len(RULESETS)
    for deal in Deal.objects.all():
        assert deal.par_proven
        assert replay(deal.rules, deal.deck, deal.line).score == deal.par <= deal.rules.daily_par


def test_the_task_keeps_two_weeks_ready_from_easy_mondays_to_expert_sundays(clock):
    run_only("all-in-a-row")
    for _ in range(20):
        tasks.fill_schedule()
    challenges = Challenge.objects.order_by("date")
    assert [each.date - timezone.localdate() for each in challenges] == [*map(timedelta, range(15))]
    by_weekday = {f"{each.date:%a}": each.deal.difficulty for each in challenges}
    assert [by_weekday[day] for day in ("Mon", "Wed", "Fri", "Sun")] == [
        *("easy", "medium", "hard", "expert")
    ]


@pytest.mark.django_db(transaction=True)
def test_running_twice_at_once_makes_one_challenge():
    def fill():
        schedule.fill_gap(timezone.localdate(), RULESETS["all-in-a-row"])

    in_parallel(fill, fill)
    assert Challenge.objects.count() == Deal.objects.count() == 1


@pytest.mark.parametrize("days_off", [3, 30])
def test_today_is_playable_after_days_without_the_job(player, clock, days_off):
    run_only("all-in-a-row")
    call_command("fill_schedule", days=3, verbosity=0)
    clock.shift(timedelta(days=days_off))
    tasks.fill_schedule()
    [today] = player.get("/challenges")["results"]
    assert player.start(today["id"])["ranked"]


def test_an_approved_deal_is_used_before_a_new_one():
    approved = make_deal(approved_at=timezone.now())
    schedule.fill_gap(timezone.localdate(), RULESETS["all-in-a-row"])
    assert Challenge.objects.get().deal == approved


def test_a_deal_without_a_par_is_never_scheduled():
    with pytest.raises(Conflict, match="par"):
        schedule.put_on_schedule(make_deal(par=None), timezone.localdate())


def test_a_deck_is_never_used_twice_even_in_another_ruleset():
    with pytest.raises(IntegrityError):
        make_deal("accordion", deck=make_deal().deck)


def test_tomorrow_looks_like_a_day_with_nothing_scheduled(player):
    day = timezone.localdate() + timedelta(days=1)
    path = f"/challenges/{day}-all-in-a-row"

    def ask():
        reads = ["", "/leaderboard", "/leaderboard.csv", "/export", "/solution"]
        responses = [
            *(player.send("GET", path + tail) for tail in reads),
            player.send("GET", f"/challenges?date={day}"),
            player.send("GET", f"/calendar?month={day:%Y-%m}"),
            player.send("POST", f"{path}/attempts"),
            player.send("POST", f"{path}/submissions", {"moves": ["junk"]}),
        ]
        return [(response.status_code, response.text) for response in responses]

    unscheduled = ask()
    make_challenge(days_ahead=1)
    assert ask() == unscheduled
    assert [status for status, _ in unscheduled] == [*[404] * 5, 200, 200, 404, 404]


def test_closing_reveals_the_deck_and_salt_behind_the_commitment(api, clock):
    challenge = make_challenge("accordion-dealt")
    clock.move_to(challenge.closes_at - timedelta(minutes=1))
    published = api.get(f"/challenges/{challenge}")
    assert (published["deck"], published["salt"]) == (None, None)
    assert published["par_uses_hindsight"]

    clock.move_to(challenge.closes_at)
    revealed = api.get(f"/challenges/{challenge}")
    text = f"{revealed['salt']}:{' '.join(revealed['deck'])}"
    assert hashlib.sha256(text.encode()).hexdigest() == published["commitment"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda: Challenge.objects.update(deal=make_deal()),
        lambda: Challenge.objects.update(date=date(2030, 1, 1)),
        lambda: Challenge.objects.update(ruleset="accordion"),
        lambda: Challenge.objects.update(commitment="0"),
        lambda: Challenge.objects.update(salt="0"),
        lambda: Challenge.objects.update(opens_at=timezone.now()),
        lambda: Deal.objects.update(deck=Deal.objects.get().deck[::-1]),
        lambda: Deal.objects.update(ruleset="accordion"),
    ],
)
def test_the_database_refuses_to_change_a_challenge_that_has_opened(edit):
    make_challenge()
    with pytest.raises(IntegrityError, match="cannot change"), transaction.atomic():
        edit()
    assert Challenge.objects.update(title="Still allowed") == 1


@pytest.mark.parametrize(("day", "hours"), [(date(2027, 3, 28), 23), (date(2027, 10, 31), 25)])
def test_a_day_runs_from_local_midnight_to_local_midnight(settings, day, hours):
    settings.TIME_ZONE = "Europe/Berlin"
    times = schedule.hours_of(day)
    assert times["ends_at"] - times["opens_at"] == timedelta(hours=hours)
    assert times["closes_at"] - times["ends_at"] == timedelta(minutes=30)


def test_unopened_challenges_follow_a_new_time_zone(settings, clock):
    today, later = make_challenge(), make_challenge(days_ahead=2)
    settings.TIME_ZONE = "Asia/Tokyo"
    schedule.update_hours()
    assert Challenge.objects.get(pk=today.pk).opens_at == today.opens_at
    assert Challenge.objects.get(pk=later.pk).opens_at == datetime(2099, 3, 19, 15, tzinfo=UTC)


def test_the_calendar_lists_the_days_so_far(api, clock):
    for days_ahead in (-30, -1, 0, 1):
        make_challenge(days_ahead=days_ahead)
    Challenge.objects.exclude(date="2099-03-18").update(is_void=True)
    assert api.get("/calendar") == {
        "today": "2099-03-18",
        "first_day": "2099-02-16",
        "days": {"2099-03-17": ["all-in-a-row"], "2099-03-18": ["all-in-a-row"]},
        "void_days": ["2099-03-17"],
    }


@pytest.mark.parametrize("hours_past_noon", [0, 12.2, 14])
def test_moving_the_time_zone_west_leaves_no_hour_without_a_deal(
    api, settings, clock, hours_past_noon
):
    for days_ahead in range(4):
        make_challenge(days_ahead=days_ahead)
    clock.shift(timedelta(hours=hours_past_noon))
    settings.TIME_ZONE = "America/Los_Angeles"
    schedule.update_hours()
    for _ in range(24):
        [today] = api.get("/challenges")["results"]
        assert api.guest().start(today["id"])["ranked"]
        assert api.get("/calendar")["today"] == today["date"]
        clock.shift(timedelta(hours=2))


def test_a_ruleset_that_cannot_be_dealt_stops_no_other(api, clock, monkeypatch, settings, caplog):
    settings.DAYS_AHEAD = 1
    broken = {"accordion"}

    def pick(ruleset, difficulty):
        if ruleset.id in broken:
            raise RuntimeError("No deck")
        return make_deal(ruleset.id)

    def fill():
        for _ in range(5):
            tasks.fill_schedule()
        return schedule.days_in_hand(), api.http.get("/readyz").status_code

    monkeypatch.setattr(schedule, "pick_daily_deal", pick)
    run_only("accordion")
    assert fill() == ({"accordion": 0}, 503)
    PausedRuleset.objects.filter(ruleset="all-in-a-row").delete()
    assert fill() == ({"accordion": 0, "all-in-a-row": 2}, 200)
    assert caplog.text.count("Failed on dealing accordion") == 1

    broken.clear()
    clock.shift(schedule.RETRY_DEALING_AFTER)
    assert fill() == ({"accordion": 2, "all-in-a-row": 2}, 200)
