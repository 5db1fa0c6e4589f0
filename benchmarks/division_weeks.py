"""Fill a league with a week of results, and time the job that settles it. Needs Django set up."""

import json
import random
import time
from collections import Counter
from collections.abc import Callable
from datetime import date
from unittest import mock

from django.db import connection, transaction
from django.utils import timezone

from cardrules.registry import RULESETS
from common.db.sql import run_sql
from games.models import Deal, Origin
from games.schedule import put_on_schedule
from leaderboards.ranking.periods import monday_of
from league import feed
from league.models import FeedType
from league.settings import local_date
from matches import settling
from matches.days import DAY, WEEK, days_from
from matches.models import MatchDay
from players.models import Player
from players.tokens import issue_token

READERS = 20
STEPS = {"_begin": "day", "_decide_batch": "day", "end_next": "promotion", "draw_next": "draw"}
_RESULTS = """
    INSERT INTO leaderboards_submission (player_id, deal_id, challenge_id, ranked, moves, score,
      points, submitted_at, status, division, held_because, tries)
    SELECT id, %(deal)s, %(challenge)s, true, '', 1 + (id * %(salt)s) %% 9973 %% 20, 1, %(now)s,
      'verified', 'people', '', 1
    FROM players_player
"""


@transaction.atomic
def fill(players: int) -> None:
    """Everyone plays two deals today, on each day of last week and on the Sunday before it.

    Prints some of their tokens.
    """
    rng, today = random.Random(1), local_date()
    sunday = monday_of(today) - WEEK - DAY
    names = (f"player {number}" for number in range(players))
    Player.objects.bulk_create((Player(name=each, name_key=each) for each in names), 2000)
    for day in [*days_from(sunday, sunday + WEEK), today]:
        for ruleset in ("accordion", "all-in-a-row"):
            deck = RULESETS[ruleset].random_deck(rng)
            facts = {"origin": Origin.AUTOMATIC, "par": 1, "due_at": None}
            daily = put_on_schedule(Deal.objects.create(ruleset=ruleset, deck=deck, **facts), day)
            salt, now = rng.randrange(1, 9973), timezone.now()
            run_sql(_RESULTS, deal=daily.deal_id, challenge=daily.pk, salt=salt, now=now)
    MatchDay.objects.create(date=sunday - DAY, rulesets=[], totals={}, is_decided=True)
    feed.record([(FeedType.DAY_CLOSED, {"date": (today - DAY).isoformat()})])
    if connection.vendor == "postgresql":
        run_sql("ANALYZE")
    readers = Player.objects.order_by("id")[:: max(1, players // READERS)]
    print(json.dumps([issue_token(each)[1] for each in readers]))


def settle() -> None:
    """Prints the seconds that the slowest day, promotion and draw took."""
    seconds = Counter[tuple[str, date]]()

    def timed(name: str) -> Callable[[date], object]:
        step = getattr(settling, name)

        def run(day: date) -> object:
            began = time.perf_counter()
            worked = step(day)
            seconds[STEPS[name], day] += time.perf_counter() - began
            return worked

        return run

    with mock.patch.multiple(settling, **{name: timed(name) for name in STEPS}):
        while settling.settle_next():
            pass
    if connection.vendor == "postgresql":
        run_sql("ANALYZE")
    print(json.dumps({kind: took for (kind, _), took in reversed(seconds.most_common())}))
