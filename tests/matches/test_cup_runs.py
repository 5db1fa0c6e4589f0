"""Cups of every size in one unruly league, compared with the rules played out on paper."""

import random
from collections import defaultdict
from datetime import date
from itertools import cycle

import pytest

from accounts.changes import change_player
from accounts.deletion import delete_player
from common.problems import Unprocessable
from leaderboards.models import Season, Submission
from leaderboards.ranking.seasons import known_periods
from leaderboards.results.moderation import set_challenge_void, void_result
from league.models import FeedEntry, FeedType
from league.settings import change_league, local_date
from matches.brackets import first_round
from matches.cup_rounds import rounds_of
from matches.cups import start_cup
from matches.days import DAY
from matches.models import Cup, Match
from matches.settling import settle_next
from players.groups import leave_group
from players.models import Group, Membership, Player
from tests.matches.league import add_players, check_boards, daily, play, settle

pytestmark = pytest.mark.django_db

SIZES = range(1, 71)
SCORES = {0: 100, 1: 90, 2: 81}  # few, so that many matches are drawn


class Run:
    def __init__(self, seed):
        self.rng, self.players = random.Random(seed), add_players(max(SIZES))
        self.match_days, self.points, self.voided_on = [], defaultdict(dict), {}
        kinds = ["up", "void", "up", "down", "up", "down with no deals", "up", "up"]
        self.weekdays = cycle(kinds)
        self.gone_on = {}  # by player, or by group and player
        self.winners, self.wins = set(), 0

    def settle(self):
        """Counts each time that a cup is won, or passes to another player."""
        settle()
        winners = set(Cup.objects.exclude(winner=None).values_list("pk", "winner"))
        self.wins += len(winners - self.winners)
        self.winners = winners

    def start(self, size):
        group, members = Group.objects.create(name="Club"), self.players[size - 1 :] + self.players
        Membership.objects.bulk_create(Membership(group=group, player_id=n) for n in members[:size])
        first_day = local_date() + self.rng.randrange(3) * DAY
        return start_cup(Player.objects.get(pk=members[0]), f"Of {size}", first_day, group)

    def pass_day(self):
        rng, today = self.rng, local_date()
        kind = "up" if today.weekday() >= 5 else next(self.weekdays)
        if kind == "down with no deals":
            return
        challenge = daily()
        if kind != "void" and today.weekday() < 5:
            self.match_days.append(today)
        if kind == "down":
            return
        self.settle()
        here = [each for each in self.players if each not in self.gone_on]
        scores = {each: rng.choice(list(SCORES)) for each in here if rng.random() < 0.7}
        self.points[today] = {each: SCORES[score] for each, score in scores.items()}
        play(scores)
        if kind == "void":
            set_challenge_void(challenge, True)
        recent = Submission.objects.filter(status="verified", challenge__date__gte=today - 3 * DAY)
        for result in rng.sample(list(recent.order_by("id")), 6):
            void_result(result)
            self.voided_on[result.challenge.date, result.player_id] = today
        self.settle()
        self.lose(Player.objects.get(pk=rng.choice(here)), today)

    def lose(self, player, today):
        membership = self.rng.choice(list(Membership.objects.order_by("id")))
        if membership.group.memberships.count() > 20:  # so that the group itself stays
            leave_group(membership.player, membership.group)
            self.gone_on[membership.group_id, membership.player_id] = today
        self.gone_on[player.pk] = today
        how = self.rng.choice(["is_hidden", "is_banned", "left_at", "deleted"])
        if how == "deleted":
            delete_player(player)
        else:
            change_player(player, **{how: player.joined_at if how == "left_at" else True})

    def on_paper(self, cup):
        """Each round's day and pairs, and the winner."""
        days = [day for day in self.match_days if day >= cup.first_day]
        pairs, rounds = first_round(cup.seeds), []
        for day, next_day in zip(days, [*days[1:], date.max], strict=True):
            rounds.append((day, pairs))
            # A void counts until the next round begins, and in the final for ever.
            until = next_day if len(pairs) > 1 else date.max

            def merit(player, day=day, until=until):
                keys = player, (cup.group_id, player)
                is_in = all(self.gone_on.get(key, date.max) > day for key in keys)
                counts = is_in and self.voided_on.get((day, player), date.max) >= until
                points = self.points[day].get(player, 0) if counts else 0
                return is_in, points, -cup.seeds.index(player)

            winners = [max(filter(None, pair), key=merit) for pair in pairs]
            if len(winners) == 1:
                return rounds, winners[0]
            neighbours = zip(winners[::2], winners[1::2], strict=True)
            pairs = [tuple(sorted(two, key=cup.seeds.index)) for two in neighbours]
        pytest.fail(f"{cup} ended after too few match days")


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (Cup, Match, FeedEntry)]


def test_every_cup_ends_with_the_winner_that_the_rules_give(clock, settings):
    settings.THROTTLE = False
    change_league(has_divisions=False)
    today, run = local_date(), Run(seed=23)
    term = {"first_day": today, "last_day": today + 99 * DAY, "weekdays": [0, 1, 2, 3, 4]}
    Season.objects.create(name="Term", **term)
    known_periods.clear()
    with pytest.raises(Unprocessable):
        run.start(1)
    cups = [run.start(size) for size in SIZES[1:]]

    while Cup.objects.filter(ended_on=None).exists():
        assert local_date() < today + 30 * DAY, "a cup is stuck"
        run.pass_day()
        clock.shift(DAY)
    run.settle()

    for cup in cups:
        rounds = [
            (each[0].day, [(match.first_id, match.second_id) for match in each])
            for each in rounds_of(cup)
        ]
        assert (rounds, Cup.objects.get(pk=cup.pk).winner_id) == run.on_paper(cup), cup
    assert FeedEntry.objects.filter(type=FeedType.CUP_ENDED).count() == run.wins > len(cups)

    before = everything()
    assert not settle_next()
    Cup.objects.update(is_due=True)
    settle()
    assert everything() == before
    check_boards()
