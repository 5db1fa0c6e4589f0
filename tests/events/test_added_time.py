from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from events import hosting
from events.models import Audience
from tests.support.events import (
    deal_rounds,
    make_event,
    open_event,
    play_round,
    round_of,
    settle,
    standing,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def hold(api, player, clock):
    """Opens two rounds with ten minutes for each player, and gives the event and its entrants."""

    def opened(entrants):
        guests = [api.guest() for _ in range(entrants)]
        event = make_event(player, *guests, rulesets=["all-in-a-row"] * 2, player_minutes=10)
        return open_event(player, event, clock), *guests

    return opened


def add_time(host, event, minutes):
    return host.post(f"/events/{event['id']}/extend", {"minutes": minutes})


def minutes_left(entrant, event):
    closes_at = entrant.get(f"/events/{event['id']}")["me"]["closes_at"]
    return (datetime.fromisoformat(closes_at) - timezone.now()) / timedelta(minutes=1)


def test_it_lengthens_every_own_clock_but_a_leavers(hold, player, clock):
    event, early, late, leaver = hold(3)
    attempt = play_round(early, event, 51, finish=False)
    play_round(leaver, event, 51, finish=False)
    leaver.post(f"/events/{event['id']}/leave")
    add_time(player, event, 2)
    longer = add_time(player, event, 3)
    assert [longer[name] for name in ("minutes", "player_minutes", "added_minutes")] == [35, 15, 5]
    late.start(round_of(event))
    assert [minutes_left(each, event) for each in (early, late, leaver)] == [15, 15, 0]

    clock.shift(timedelta(minutes=14))
    settle()
    assert standing(player, event, "scores")[0] == (leaver.id, 1, [51, 52])
    early.play(attempt, round_of(event).deal.line[1:2])
    clock.shift(timedelta(minutes=1))
    settle()
    assert standing(player, event, "scores")[0] == (early.id, 1, [50, 52])


def test_a_clock_that_ran_out_goes_on_but_gives_no_second_look_at_a_round(hold, player, clock):
    event, entrant = hold(1)
    looked = entrant.start(round_of(event))
    clock.shift(timedelta(minutes=11))
    settle()
    add_time(player, event, 5)
    assert minutes_left(entrant, event) == 4
    assert entrant.get(f"/events/{event['id']}")["me"]["lapsed"] == [1]
    assert not entrant.finish(looked)["ranked"]
    assert [entrant.start(round_of(event, number))["ranked"] for number in (1, 2)] == [False, True]


def test_time_added_before_the_start_is_kept(player, clock):
    event = make_event(player, player)
    add_time(player, event, 5)
    assert minutes_left(player, open_event(player, event, clock)) == 35


def test_next_weeks_night_has_the_usual_length(api, clock):
    opens_at = timezone.now() + timedelta(hours=1)
    settings = {"minutes": 30, "player_minutes": 10, "audience": Audience.PUBLIC}
    event = hosting.create_event(
        "Fridays", rulesets=["all-in-a-row"], opens_at=opens_at, repeats_weekly=True, **settings
    )
    deal_rounds()
    hosting.add_time(event, 15)
    clock.move_to(opens_at)
    settle()
    nights = api.get("/events")["results"]
    assert [(each["minutes"], each["player_minutes"]) for each in nights] == [(30, 10), (45, 25)]
