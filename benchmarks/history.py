"""Give a player years of results, on either database. Needs Django set up."""

import random
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from cardrules.registry import RULESETS
from events.models import Event, EventTally
from games.models import Attempt, Challenge, Deal, Origin
from games.schedule import hours_of
from leaderboards.models import Status, Submission
from leaderboards.ranking import ledger
from players.models import Player
from staff.models import Screening

GAMES_A_DAY = 7
MOVES = ("QS-KS",) * 45  # as long as a real game. Nothing here replays it.


def add_history(player_id: int, days: int, events: int) -> None:
    """Seven dailies on each past day, and events that they hosted and played, all ranked."""
    rng, player = random.Random(1), Player.objects.get(pk=player_id)
    rulesets, challenges = list(RULESETS.values())[:GAMES_A_DAY], []

    def add_challenge(ruleset: str, days_ago: int, slug: str, **more: object) -> None:
        day, deck = timezone.localdate() - timedelta(days_ago), RULESETS[ruleset].random_deck(rng)
        deal = Deal(ruleset=ruleset, deck=deck, origin=Origin.AUTOMATIC, par=1, due_at=None)
        challenges.append(
            Challenge(slug=slug, date=day, ruleset=ruleset, deal=deal, **hours_of(day), **more)
        )

    for ago in range(days, 0, -1):
        for ruleset in rulesets:
            add_challenge(ruleset.id, ago, f"{ago}-{ruleset.id}")
    for number in range(events):
        event = Event.objects.create(
            name="Race", host=player, rulesets=("accordion",), minutes=5, is_final=True, due_at=None
        )
        EventTally.objects.create(event=event)
        event.new_entrant(player=player).save()
        add_challenge("accordion", 2, f"round-{number}", event_id=event.pk, round=1)
    Deal.objects.bulk_create(each.deal for each in challenges)
    Challenge.objects.bulk_create(challenges)

    results = []
    for challenge in challenges:
        game = {"player": player, "challenge": challenge, "deal": challenge.deal, "ranked": True}
        game |= {"moves": MOVES, "score": rng.randrange(1, 25)}
        attempt = Attempt(finished=True, scored_at=timezone.now(), **game)
        results.append(Submission(attempt=attempt, status=Status.VERIFIED, due_at=None, **game))
    Attempt.objects.bulk_create(each.attempt for each in results)
    with ledger.locked_results(player.submissions.all()):
        Submission.objects.bulk_create(results)
        last = Submission.objects.aggregate(last=Max("id"))["last"]
        Screening.objects.update_or_create(pk=1, defaults={"done_up_to": last})


def add_idle_guests(count: int) -> None:
    """For the clean-up to remove, each with a practice game that they never began."""
    long_ago = timezone.now() - timedelta(days=365)
    deal = Deal.objects.earliest("id")
    for number in range(count):
        guest = Player.objects.create(name=f"idle {number}", last_seen_on=long_ago.date())
        Attempt.objects.create(player=guest, deal=deal, played_at=long_ago)
    Player.objects.filter(name__startswith="idle ").update(is_guest=True, spelling_key=None)
