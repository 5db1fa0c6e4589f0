"""Decide every closed day's matches afresh, and say where what is kept differs."""

from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial

from leaderboards.ranking.rebuild import Check
from matches.deciding import Outcome, corrected
from matches.divisions.tables import wrong_winners
from matches.locks import locked_for_deciding
from matches.models import Match, MatchDay, Redecision
from matches.settling import MATCHES_AT_A_TIME, decide
from matches.teams import totals as team_totals


def checks() -> Iterator[Check]:
    """For `rebuild_boards`."""
    for day in MatchDay.objects.filter(is_decided=True).order_by("date"):
        ids = list(Match.objects.on_points(day.date).order_by("id").values_list("pk", flat=True))
        for start in range(0, len(ids), MATCHES_AT_A_TIME):
            yield partial(_check, day, ids[start : start + MATCHES_AT_A_TIME])
    yield from team_totals.checks()


def _check(day: MatchDay, ids: list[int], repair: bool) -> list[str]:
    if Redecision.objects.filter(day=day.date).exists():  # a worker has yet to get to it
        return []
    with locked_for_deciding() if repair else nullcontext():
        matches = list(Match.objects.filter(pk__in=ids, day=day.date).order_by("id"))
        differences = [
            f"{match}: kept {Outcome.of(match)}, decided {outcome}."
            for match, outcome in corrected(day, matches).items()
        ]
        if repair:
            decide(day, matches)
        seats = wrong_winners({match.division_id for match in matches}, repair=repair)
    return differences + [f"{seat}: kept has_won={seat.has_won}." for seat in seats]
