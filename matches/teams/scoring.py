"""What teams score on a match day, and in a public event."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from heapq import nlargest
from math import ceil

from django.db.models import Sum

from events.models import NEVER_MOVED, Audience, Event
from games.models import Challenge
from leaderboards.boards.events import event_board
from leaderboards.models import Division, Submission
from leaderboards.ranking.events import scores_of
from league.settings import local_date
from matches.teams.models import TeamMember

MILLION = 1_000_000


def mean_of_better_half(figures: Collection[int]) -> int:
    """In millionths. Of an odd number, the middle one counts too."""
    better = nlargest(ceil(len(figures) / 2), figures)
    return round(MILLION * sum(better) / len(better))


def day_scores(day: date, deals: Collection[Challenge]) -> Counter[int]:
    """By team, in millionths. An absentee has no points."""
    if not deals:
        return Counter()
    members = TeamMember.objects.on(day)
    results = Submission.objects.filter(
        challenge__in=deals,
        ranked=True,
        division=Division.PEOPLE,
        player__in=members.values("player"),
    )
    earned = dict(results.values_list("player").annotate(Sum("points")))
    points = defaultdict(list)
    for team, player, kept in members.values_list("team", "player", "kept_points"):
        was_kept = sum(kept.get(str(deal.pk), 0) for deal in deals)
        points[team].append(earned.get(player, was_kept))
    return Counter({team: mean_of_better_half(each) for team, each in points.items()})


def event_day(event: Event) -> date | None:
    """The day whose teams it has: the one on which it opened. Only a public event has any."""
    has_teams = event.audience == Audience.PUBLIC and event.has_opened and not event.is_cancelled
    return local_date(event.opens_at) if has_teams else None


def event_scores(event: Event, day: date) -> dict[int, int]:
    """Over par by team, in millionths. An absentee has every deal untouched, as on the board."""
    members = TeamMember.objects.on(day)
    moved = event.entrants.filter(total__lt=NEVER_MOVED)
    playing = dict(moved.filter(player__in=members.values("player")).values_list("player", "total"))
    deleted = dict(moved.filter(player=None).values_list("pk", "total"))
    untouched, par = sum(scores_of(event.rulesets, [])), event_board(event).par
    under_par = defaultdict(list)
    for team, player, kept in members.values_list("team", "player", "kept_entrants"):
        was_kept = next((deleted[pk] for pk in kept if pk in deleted), untouched)
        under_par[team].append(par - (playing.get(player, was_kept) or 0))
    return {team: -mean_of_better_half(each) for team, each in under_par.items()}
