"""Who came closest to par in a season's second half, compared with its first."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from fractions import Fraction
from functools import lru_cache

from django.db.models import Count, F, Q, Sum
from django.db.models.functions import Greatest

from leaderboards.models import Division, Season, Submission, Table

MIN_GAMES = 3  # in each half
MOST_COMPARED = 1000  # from the top of the standings, so that the cost has a bound


def gain(rulesets: Iterable[tuple[int, int, int, int]]) -> Fraction:
    """How much nearer par a game ended, given each ruleset's games and total over par by half.

    A ruleset is compared only with itself, so moving to an easier one gains nothing.
    """
    total, compared = Fraction(), 0
    for early_games, early, late_games, late in rulesets:
        if games := min(early_games, late_games):
            total += games * (Fraction(early, early_games) - Fraction(late, late_games))
            compared += games
    return total / compared if compared >= MIN_GAMES else Fraction()


def most_improved(season: Season, table: Table) -> dict[int, float]:
    """By player, with their gain. Several may tie, and it is empty if nobody improved."""
    choices = tuple(season.rulesets or ()), tuple(season.weekdays or ())
    return _most_improved(table, table.revision, season.first_day, season.last_day, *choices)


@lru_cache(maxsize=32)
def _most_improved(
    table: Table,
    revision: int,
    first: date,
    last: date,
    rulesets: tuple[str, ...],
    weekdays: tuple[int, ...],
) -> dict[int, float]:
    players = table.standings.order_by("-points", "-player_id").values("player")[:MOST_COMPARED]
    results = Submission.objects.filter(
        player__in=players,
        ranked=True,
        division=Division.PEOPLE,
        challenge__event=None,
        challenge__date__range=(first, last),
    )
    if rulesets:
        results = results.filter(challenge__ruleset__in=rulesets)
    if weekdays:
        results = results.filter(challenge__date__iso_week_day__in=[day + 1 for day in weekdays])
    early = Q(challenge__date__lte=first + (last - first) / 2)
    over_par = Greatest(F("score") - F("deal__par"), 0)
    halves = results.values_list("player", "challenge__ruleset").annotate(
        early_games=Count("id", filter=early),
        early=Sum(over_par, filter=early, default=0),
        late_games=Count("id", filter=~early),
        late=Sum(over_par, filter=~early, default=0),
    )
    by_player = defaultdict(list)
    for row in halves:
        by_player[row[0]].append(row[2:])
    gains = {player: gain(rows) for player, rows in by_player.items()}
    best = max(gains.values(), default=0)
    return {player: float(best) for player, each in gains.items() if each == best > 0}
