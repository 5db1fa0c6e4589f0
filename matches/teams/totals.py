"""The one writer of teams' running totals. It stores each day once that is decided.

A day is scored outside any transaction, so a large league's moves do not wait for it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import partial

from django.db.models import F, Min

from leaderboards.ranking import ledger
from leaderboards.ranking.rebuild import Check
from league import feed
from league.models import FeedType
from matches.days import DAY, days_from, deals_on, is_decided
from matches.teams.members import open_day
from matches.teams.models import Team, TeamMember, TeamRecount, TeamTotal
from matches.teams.scoring import day_scores


def totals_on(days: Iterable[date]) -> defaultdict[date, Counter[int]]:
    totals: defaultdict[date, Counter[int]] = defaultdict(Counter)
    rows = TeamTotal.objects.filter(date__in=days).values_list("date", "team", "millionths")
    for day, team, millionths in rows:
        totals[day][team] = millionths
    return totals


def first_unstored_day() -> date:
    if last := TeamTotal.objects.order_by("-date").values_list("date", flat=True).first():
        return last + DAY
    return TeamMember.objects.aggregate(first=Min("first_day"))["first"] or open_day()


def store_next_day() -> bool:
    day = first_unstored_day()
    if not is_decided(day):
        return False
    scores = day_scores(day, deals_on(day))
    with ledger.locked_standings():
        if first_unstored_day() == day:  # else another worker has stored it
            _store(day, scores)
            if scores.total():
                feed.record([(FeedType.TEAMS_SCORED, {"date": day.isoformat()})])
    return True


def recount_next_day() -> bool:
    """A day that is not yet stored is left for later, since a worker may be scoring it now."""
    if not (earliest := TeamRecount.objects.order_by("date").first()):
        return False
    if (day := earliest.date) >= first_unstored_day():
        return False
    ids = list(TeamRecount.objects.filter(date=day).values_list("pk", flat=True))
    is_stored = TeamTotal.objects.filter(date=day).exists()
    scores = day_scores(day, deals_on(day)) if is_stored else None
    with ledger.locked_standings():
        asked = TeamRecount.objects.filter(pk__in=ids)
        if ids and asked.count() == len(ids):  # else another worker's count may be the newer
            asked.delete()
            if scores is not None:
                _store(day, scores)
    return True


def _store(day: date, scores: Counter[int]) -> None:
    """Every team gets a row, and any change is carried into its later days."""
    totals = totals_on([day - DAY, day])
    before, stored = totals[day - DAY], totals[day]
    for team in Team.objects.values_list("pk", flat=True):
        total = before[team] + scores[team]
        if team not in stored:
            TeamTotal.objects.create(team_id=team, date=day, millionths=total)
        elif change := total - stored[team]:
            from_then = TeamTotal.objects.filter(team=team, date__gte=day)
            from_then.update(millionths=F("millionths") + change)


def checks() -> Iterator[Check]:
    """For `rebuild_boards`: one for each stored day, in order."""
    if first := TeamTotal.objects.aggregate(first=Min("date"))["first"]:
        for day in days_from(first, first_unstored_day() - DAY):
            yield partial(_check_day, day)


def _check_day(day: date, repair: bool) -> list[str]:
    if TeamRecount.objects.filter(date=day).exists():
        return []
    scores, totals = day_scores(day, deals_on(day)), totals_on([day - DAY, day])
    before, stored = totals[day - DAY], totals[day]
    wrong = sum(stored[team] != before[team] + scores[team] for team in {*before, *stored, *scores})
    if wrong and repair:
        _store(day, scores)
    return [f"Teams on {day}: {wrong} figures differed."] if wrong else []
