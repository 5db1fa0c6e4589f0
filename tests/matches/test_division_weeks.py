"""Seeded leagues of every size, with absences, leavers, voids and days when the league was down."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest
from django.db import transaction

from accounts.changes import change_player
from accounts.deletion import delete_player
from leaderboards.models import Submission
from leaderboards.ranking.periods import monday_of
from leaderboards.ranking.points import points_for
from leaderboards.results.moderation import set_challenge_void, void_result
from league.models import FeedEntry
from league.settings import local_date
from matches.models import COMPETING, Division, Draw, Match, MatchDay, Redecision, Seat
from matches.settling import settle_next
from players.models import Player
from tests.matches.league import add_players, check_boards, daily, next_day, play, settle

pytestmark = pytest.mark.django_db

FRIDAY = datetime(2099, 3, 20, 12, tzinfo=UTC)
LEAVING = [{"is_hidden": True}, {"is_banned": True}, {"is_bot": True}, {"left_at": FRIDAY}]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr("matches.settling.MATCHES_AT_A_TIME", 25)
    monkeypatch.setattr("matches.divisions.drawing.DIVISIONS_AT_A_TIME", 5)
    monkeypatch.setattr("matches.divisions.drawing.PLAYERS_AT_A_TIME", 50)
    monkeypatch.setattr("matches.divisions.tables.DIVISIONS_AT_A_TIME", 5)


def run_league(size, days, clock, rng):
    players = add_players(size)
    settle()
    play({each: rng.randint(0, 9) for each in players})
    next_day(clock)
    assert sorted(Seat.objects.values_list("player", flat=True)) == players

    for _ in range(days):
        if rng.random() < 0.1:  # so far down that nothing was dealt
            clock.shift(timedelta(days=1))
            continue
        present = [each for each in players if rng.random() < 0.8]
        play({each: rng.randint(0, 9) for each in present})
        luck, results = rng.random(), Submission.objects.order_by("id")
        if luck < 0.3 and players:
            leaver = Player.objects.get(pk=players.pop(rng.randrange(len(players))))
            if how := rng.choice([*LEAVING, None]):
                change_player(leaver, **how)
            else:
                delete_player(leaver)
        elif luck < 0.6 and (count := results.count()):
            void_result(results[rng.randrange(count)])
        elif luck < 0.7:
            set_challenge_void(daily(), True)
        clock.shift(timedelta(days=1))
        if rng.random() < 0.7:  # else the workers are down
            settle()
    settle()


def stored():
    return [
        list(model.objects.order_by("pk").values_list())
        for model in (MatchDay, Draw, Division, Seat, Match, FeedEntry)
    ]


def check_league():
    today, matches = local_date(), list(Match.objects.all())
    assert not Redecision.objects.exists()
    assert all((match.status == "open") == (match.day >= today) for match in matches)
    assert max(Counter((pk, m.day) for m in matches for pk in m.player_ids).values()) == 1
    met = Counter((monday_of(m.day), *sorted(m.player_ids)) for m in matches if m.second_id)
    assert set(met.values()) <= {1}

    divisions = {}
    for seat in Seat.objects.select_related("division__draw").order_by("id"):
        divisions.setdefault(seat.division, []).append(seat.player_id)
        assert (seat.next_tier is None) == (seat.monday == monday_of(today))
    for division, players in divisions.items():
        draw, own = division.draw, [m for m in matches if m.division_id == division.pk]
        days = 7 - draw.first_day.weekday()
        assert Counter(pk for m in own for pk in m.player_ids) == dict.fromkeys(players, days)
        if days == 7:
            assert all((draw.monday, *pair) in met for pair in combinations(sorted(players), 2))

    results = Submission.objects.filter(status="verified", challenge__is_void=False)
    points = {
        (player, day): points_for(score, 0)
        for player, day, score in results.values_list("player", "challenge__date", "score")
    }
    in_play = set(Player.objects.filter(COMPETING).values_list("pk", flat=True))
    for match in matches:
        if match.status == "decided" and match.second_id and in_play.issuperset(match.player_ids):
            first, second = (points.get((pk, match.day), 0) for pk in match.player_ids)
            ahead = match.first_id if first > second else match.second_id
            assert match.winner_id == (None if first == second else ahead)

    before = stored()
    assert not settle_next()
    MatchDay.objects.filter(date=today - timedelta(days=1)).update(is_decided=False)  # once more
    settle()
    assert stored()[1:] == before[1:]
    check_boards()


@pytest.mark.parametrize("sizes", [range(start, 71, 7) for start in range(1, 8)], ids=str)
def test_a_first_weekend_and_the_next_draw(sizes, clock):
    for size in sizes:
        clock.move_to(FRIDAY)
        with transaction.atomic():
            run_league(size, 2, clock, random.Random(size))
            check_league()
            transaction.set_rollback(True)


@pytest.mark.parametrize("size", [1, 2, 7, 17, 70])
def test_three_weeks(size, clock):
    run_league(size, 19, clock, random.Random(size))
    check_league()
