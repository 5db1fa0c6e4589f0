"""A league whose days turn at once: results are written as verified, and no solver runs."""

import random
from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from cardrules.registry import RULESETS
from games.challenges import challenges_on
from games.models import Deal, Origin
from games.schedule import put_on_schedule
from leaderboards.feed import record_closed_day
from leaderboards.models import Recount, Status, Submission
from leaderboards.ranking import ledger
from league.settings import local_date
from matches.settling import settle_next
from players.models import Player
from tests.support.league import work

ROW = "all-in-a-row"


def add_players(count, name="Player"):
    """Their ids."""
    names = [f"{name} {n}" for n in range(1, count + 1)]
    Player.objects.bulk_create(Player(name=each, name_key=each.lower()) for each in names)
    return list(Player.objects.filter(name__in=names).order_by("id").values_list("pk", flat=True))


def daily(ruleset=ROW):
    """Today's, which is dealt if need be. Its par is the winning score."""
    today, rules = local_date(), RULESETS[ruleset]
    if dealt := [each for each in challenges_on(today) if each.ruleset == ruleset]:
        return dealt[0]
    deck = rules.random_deck(random.Random(f"{today} {ruleset}"))
    facts = {"origin": Origin.AUTOMATIC, "par": rules.winning_score, "due_at": None}
    return put_on_schedule(Deal.objects.create(ruleset=ruleset, deck=deck, **facts), today)


def play(scores, ruleset=ROW):
    """Ranks today's results, given each player's id and score. Gives them by player."""
    challenge = daily(ruleset)
    facts = {"challenge": challenge, "deal_id": challenge.deal_id, "ranked": True, "moves": ()}
    done = {"status": Status.VERIFIED, "verified_at": timezone.now(), "due_at": None}
    results = challenge.submissions.filter(player__in=list(scores))
    with ledger.locked_results(results):
        Submission.objects.bulk_create(
            Submission(player_id=player, score=score, **facts, **done)
            for player, score in scores.items()
        )
    return {each.player_id: each for each in results}


def settle():
    """What the workers do when they are up."""
    work(Recount)
    while record_closed_day():
        pass
    while settle_next():
        pass


def next_day(clock, days=1):
    clock.shift(timedelta(days=days))
    settle()


def check_boards():
    call_command("rebuild_boards", "--check")
