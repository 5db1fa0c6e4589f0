import re
from datetime import timedelta

import pytest
from django.conf import settings

from cardrules.commitment import commit_to
from cardrules.registry import RULESETS
from common.problems import Conflict
from games.models import Challenge, Deal, Origin
from games.schedule import DIFFICULTY_BY_WEEKDAY, fill_gap, hours_of, running_rulesets
from staff.curation import days, pool
from staff.curation.calendar import calendar
from staff.models import Plan, Reroll
from tests.staff.helpers import ROW, curate, day, on_day, pool_deal
from tests.support.league import add_results, in_parallel, make_challenge, make_deal

pytestmark = pytest.mark.django_db


def change(client, ahead, what, status=200, **fields):
    return client.send(f"calendar/{day(ahead)}/{ROW}/", status, change=what, **fields)


def test_the_calendar_shows_par_difficulty_chooser_and_gaps(curator):
    make_challenge(days_ahead=-1)
    make_challenge(days_ahead=1, difficulty="expert")
    change(curator, 2, "pick", deal=pool_deal(difficulty="easy").pk)
    change(curator, 2, "title", title="<b>Spring</b>")

    page = curator.read("calendar/")
    assert "Par 0 expert Automatic" in page
    assert "Par 0 easy the curator <b>Spring</b>" in page
    assert f"{(settings.DAYS_AHEAD + 1) * len(running_rulesets()) - 2} gaps" in page


def test_scheduling_replaces_an_automatic_pick_and_keeps_the_title(curator):
    old, deal = make_challenge(days_ahead=1), pool_deal()
    change(curator, 1, "title", title="Equinox")
    curator.send(f"deals/{deal.pk}/schedule/", day=day(1))

    new = on_day(1)
    assert (new.deal, new.chosen_by, new.title) == (deal, curator.player, "Equinox")
    assert new.commitment == commit_to(deal.deck, new.salt)
    assert not Deal.objects.filter(pk=old.deal_id).exists()


def test_a_replaced_staff_deal_returns_to_the_pool_and_stays_there(curator):
    make_challenge(days_ahead=1)
    first, second = pool_deal(), pool_deal()
    curator.send("pool/", verdict="approve", deals=[first.pk])
    make_challenge(days_ahead=2)
    change(curator, 1, "pick", deal=second.pk)
    curate()
    assert list(pool.pool()) == [first]


def test_what_cannot_be_scheduled(curator):
    used = make_challenge(days_ahead=-1).deal
    assert "already the deal of" in change(curator, 1, "pick", deal=used.pk)
    assert "no par yet" in change(curator, 1, "pick", deal=pool_deal(par=None).pk)
    assert "no deal" in change(curator, 1, "pick", deal=make_deal(origin=Origin.PRACTICE).pk)
    assert "two years" in curator.send(f"deals/{pool_deal().pk}/schedule/", day=day(800))
    assert Challenge.objects.count() == 1


def test_swapping_two_days_and_moving_to_an_empty_one(curator):
    one, two = make_challenge(days_ahead=1).deal, make_challenge(days_ahead=2).deal
    change(curator, 1, "swap", day=day(2))
    assert (on_day(1).deal, on_day(2).deal) == (two, one)
    change(curator, 1, "swap", day=day(30))
    assert (on_day(1), on_day(30).deal, on_day(30).chosen_by) == (None, two, curator.player)


def test_a_reroll_keeps_the_old_deal_until_a_worker_has_a_new_one(curator):
    old = make_challenge(days_ahead=1).deal
    change(curator, 1, "title", title="Equinox")
    assert "A worker is finding" in change(curator, 1, "reroll")
    assert on_day(1).deal == old
    curate()
    assert on_day(1).deal.deck != old.deck
    assert (on_day(1).title, on_day(1).deal.par) == ("Equinox", 0)


def test_a_reroll_gives_way_to_a_later_choice(curator):
    make_challenge(days_ahead=1)
    change(curator, 1, "reroll")
    leased, deal = Reroll.objects.select_related("challenge").get(), pool_deal()
    change(curator, 1, "pick", deal=deal.pk)
    days.reroll(leased)
    assert on_day(1).deal == deal


@pytest.mark.parametrize("seconds_to_opening", [30, 0, -3600])
def test_nothing_changes_a_day_that_has_opened_or_is_about_to(curator, clock, seconds_to_opening):
    add_results(make_challenge(), [1])  # a new league would drop a paused ruleset's unplayed day
    opening, _ = make_challenge(days_ahead=1), make_challenge(days_ahead=2)
    date, later, deal = day(1), day(2), pool_deal()
    change(curator, 1, "reroll")
    before = Challenge.objects.filter(pk=opening.pk).values().get()
    clock.move_to(opening.opens_at - timedelta(seconds=seconds_to_opening))

    for what in ("pick", "swap", "reroll", "clear", "title"):
        fields = {"change": what, "deal": deal.pk, "day": later, "title": "Late"}
        assert "has opened" in curator.send(f"calendar/{date}/{ROW}/", 409, **fields)
    assert "has opened" in curator.send(f"calendar/{later}/{ROW}/", change="swap", day=date)
    assert "has opened" in curator.send(f"deals/{deal.pk}/schedule/", day=date)
    assert "has opened" in curator.send("plans/", text=f"date,ruleset,deck\n{date},{ROW},999")
    assert "not in the pool" in curator.send("pool/", verdict="discard", deals=[opening.deal_id])
    curator.send("pool/", verdict="approve", deals=[deal.pk, pool_deal().pk])
    curator.send("rulesets/", running=["accordion"])
    curate()

    assert Challenge.objects.filter(pk=opening.pk).values().get() == before
    assert not Reroll.objects.exists()


def test_a_change_that_runs_into_the_opening_is_rolled_back(clock):
    challenge, date = make_challenge(days_ahead=1), day(1)
    clock.move_to(challenge.opens_at - 2 * days.NOTICE)

    def dawdle():
        with days.locked_schedule():
            days.vacate(date, ROW)
            clock.move_to(challenge.opens_at)

    with pytest.raises(Conflict, match="too long"):
        dawdle()
    assert Challenge.objects.get() == challenge


def test_a_challenge_that_opened_by_an_older_time_zone_is_locked(curator):
    challenge = make_challenge(days_ahead=1)
    Challenge.objects.update(opens_at=hours_of(day(0))["opens_at"])
    assert "has opened" in change(curator, 1, "clear", 409)
    assert on_day(1) == challenge


def test_approved_deals_replace_automatic_picks_soonest_first(curator):
    today, *_ = (make_challenge(days_ahead=ahead) for ahead in range(4))
    chosen, *approved = (pool_deal() for _ in range(4))
    change(curator, 2, "pick", deal=chosen.pk)

    page = curator.send("pool/", verdict="approve", deals=[deal.pk for deal in approved])
    assert "Approved 3 deals. 2 replaced automatic picks. 1 will fill new days." in page
    fill_gap(day(4), RULESETS[ROW])
    expected = [today.deal, approved[0], chosen, approved[1], approved[2]]
    assert [on_day(ahead).deal for ahead in range(5)] == expected
    assert on_day(1).chosen_by == curator.player


def test_an_approved_month_has_easy_mondays_and_hard_sundays(curator):
    month = range(1, 29)
    for ahead in month[:10]:
        make_challenge(days_ahead=ahead)
    levels = sorted(DIFFICULTY_BY_WEEKDAY * 4, reverse=True)
    deals = [pool_deal(difficulty=level).pk for level in levels]
    assert "10 replaced automatic picks" in curator.send("pool/", verdict="approve", deals=deals)
    for ahead in month[10:]:
        fill_gap(day(ahead), RULESETS[ROW])

    assert sorted(on_day(ahead).deal_id for ahead in month) == deals
    for ahead in month:
        assert on_day(ahead).deal.difficulty == DIFFICULTY_BY_WEEKDAY[day(ahead).weekday()]


def test_a_reroll_leaves_a_waiting_deal_in_the_pool(curator):
    make_challenge(days_ahead=1)
    placed, waiting = pool_deal(), pool_deal()
    curator.send("pool/", verdict="approve", deals=[placed.pk, waiting.pk])
    change(curator, 1, "reroll")
    curate()
    curate()  # the workers' next sweep
    assert on_day(1).deal.origin == Origin.AUTOMATIC
    assert set(pool.pool()) == {placed, waiting}


@pytest.mark.parametrize("is_done", [True, False])
def test_approving_leaves_a_rerolled_day_alone(curator, clock, is_done):
    make_challenge(days_ahead=1), make_challenge(days_ahead=2)
    change(curator, 1, "reroll")
    if is_done:
        curate()
    rerolled = on_day(1).deal
    clock.shift(5)
    page = curator.send("pool/", verdict="approve", deals=[pool_deal().pk, pool_deal().pk])
    assert "Approved 2 deals. 1 replaced automatic picks. 1 will fill new days." in page
    assert on_day(1).deal == rerolled
    assert "Automatic , re-rolled" in page

    change(curator, 1, "reroll")
    curate()
    assert on_day(1).deal != rerolled
    assert on_day(1).deal.origin == Origin.AUTOMATIC


def test_approving_counts_each_of_its_own_deals_once(curator):
    earlier = pool_deal()
    curator.send("pool/", verdict="approve", deals=[earlier.pk])
    make_challenge(days_ahead=1)  # the earlier one takes it
    deals = [earlier, pool_deal(), pool_deal(par=None), pool_deal("black-hole")]
    page = curator.send("pool/", verdict="approve", deals=[deal.pk for deal in deals])
    assert (
        "Approved 3 deals. 1 will fill new days. 1 must get a par first. "
        "1 must wait while the ruleset is paused."
    ) in page


def test_the_calendar_shows_titles_and_approved_deals_beyond_the_scheduler(curator, moderator):
    ahead = settings.DAYS_AHEAD + 1
    for each in range(ahead):
        make_challenge(days_ahead=each)
    Challenge.objects.update(chosen_by=curator.player)
    change(curator, ahead + 1, "pick", deal=pool_deal().pk)
    change(curator, ahead + 9, "title", title="Midsummer")
    deals = [pool_deal(difficulty=level).pk for level in ("expert", "easy", "hard")]
    page = curator.send("pool/", verdict="approve", deals=deals)
    assert (page.count("Approved, expected"), "Midsummer" in page) == (3, True)
    assert not re.search("expected|Midsummer", moderator.read("calendar/"))

    cells = [(date, cell) for date, row in calendar(day(0), 35).items() for cell in row]
    for date, cell in cells:
        if cell.expected:
            fill_gap(date, cell.ruleset)
            assert Challenge.objects.get(date=date).deal == cell.expected
    assert not pool.pool().exists()


@pytest.mark.parametrize("refill", ["scheduler", "pool", "plan"])
@pytest.mark.parametrize("emptying", ["take it off", "pause"])
def test_an_emptied_day_keeps_its_title(curator, emptying, refill):
    make_challenge(days_ahead=1)
    deal = pool_deal()
    change(curator, 1, "title", title="Equinox")
    if emptying == "pause":
        curator.send("rulesets/", running=["accordion"])
        curator.send("rulesets/", running=[ROW])
    else:
        change(curator, 1, "clear")
    assert on_day(1) is None
    assert "Equinox" in curator.read(f"calendar/{day(1)}/{ROW}/")

    if refill == "scheduler":
        fill_gap(day(1), RULESETS[ROW])
    elif refill == "pool":
        change(curator, 1, "pick", deal=deal.pk)
    else:
        text = f"date,ruleset,deck\n{day(1)},{ROW},{' '.join(deal.deck)}"
        assert "Equinox" in curator.send("plans/", text=text)
        curator.send(f"plans/{Plan.objects.get().pk}/")
    assert on_day(1).title == "Equinox"


@pytest.mark.parametrize("titles", [("One", "Two"), ("One", ""), ("", "Two")])
def test_a_swap_exchanges_titles_with_an_empty_day_too(curator, titles):
    make_challenge(days_ahead=1)
    for ahead, title in enumerate(titles, start=1):
        change(curator, ahead, "title", title=title)
    change(curator, 1, "swap", day=day(2))
    change(curator, 1, "pick", deal=pool_deal().pk)
    assert (on_day(2).title, on_day(1).title) == titles


def test_withdrawing_and_discarding(curator):
    deal = pool_deal()
    assert "Tick at least one" in curator.send("pool/", verdict="approve")
    curator.send("pool/", verdict="approve", deals=[deal.pk])
    curator.send("pool/", verdict="withdraw", deals=[deal.pk])
    assert pool.pool().get().approved_at is None
    assert "Discarded 1 deal." in curator.send("pool/", verdict="discard", deals=[deal.pk])
    assert not Deal.objects.exists()


def test_pausing_drops_automatic_days_only(curator, clock):
    [result] = add_results(make_challenge(), [1])  # so that the league is not new
    clock.shift(timedelta(days=1))
    today, _ = make_challenge(), make_challenge(days_ahead=1)
    change(curator, 2, "pick", deal=pool_deal().pk)
    curator.send("rulesets/", running=["accordion"])
    assert running_rulesets() == [RULESETS["accordion"]]
    assert list(Challenge.objects.order_by("date")) == [result.challenge, today, on_day(2)]

    assert "At least one" in curator.send("rulesets/")
    curator.send("rulesets/", running=list(RULESETS))
    assert running_rulesets() == list(RULESETS.values())


def listed(client, query=""):
    rulesets = client.get(f"/api/v1/rulesets{query}").json()["results"]
    return {each["id"]: each["active"] for each in rulesets}


def test_a_game_that_is_off_by_default_is_unlisted_until_it_is_chosen(client, curator):
    before = listed(client)
    waiting = {"black-hole": False, "golf": False, "golf-relaxed": False}
    assert listed(client, "?all=true") == before | waiting
    assert not waiting.keys() & before
    assert "Golf new" in curator.read("rulesets/")

    curator.send("rulesets/", running=list(before))
    assert listed(client) == before
    curator.send("rulesets/", running=[*before, "golf"])
    assert listed(client) == before | {"golf": True}
    curator.send("rulesets/", running=list(before))
    assert listed(client) == before | {"golf": False}


def test_one_day_of_such_a_game_lists_it_and_brings_no_more(client, clock):
    before = listed(client)
    days.schedule_deal(make_deal("black-hole", origin=Origin.ENTERED).pk, day(1), by=None)
    assert listed(client) == before | {"black-hole": False}


@pytest.mark.django_db(transaction=True)
def test_one_deal_sent_to_several_days_at_once_lands_on_one(clock):
    deal = pool_deal()

    def schedule(ahead):
        try:
            return days.schedule_deal(deal.pk, day(ahead), by=None)
        except Conflict:
            return None

    outcomes = in_parallel(*(lambda ahead=ahead: schedule(ahead) for ahead in (1, 2, 3)))
    assert list(filter(None, outcomes)) == [Challenge.objects.get()]
