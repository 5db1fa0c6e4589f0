"""A player's record, read from their results, so it can never be out of step with them."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import QuerySet

from cardrules.registry import RULESETS
from common.problems import NotFound
from games.models import Challenge
from leaderboards.boards.places import with_places
from leaderboards.models import Status, Submission
from league.settings import local_date
from players.models import Player


@dataclass
class Record:
    games: int = 0
    wins: int = 0
    points: int = 0
    spread: Counter[int] = field(default_factory=Counter)  # distance from par to games


@dataclass(frozen=True)
class Profile:
    current_streak: int
    best_streak: int
    overall: Record
    by_ruleset: dict[str, Record]


def find_player(player_id: int, viewer: Player | None) -> Player:
    player = Player.objects.filter(pk=player_id).first()
    if not player or not (player.is_listed or player == viewer):
        raise NotFound("player")
    return player


def history_of(
    player: Player,
    viewer: Player | None,
    since: date = date.min,
    until: date = date.max,
    before: int | None = None,
) -> QuerySet[Submission]:
    results = _daily_results(player).filter(challenge__date__range=(since, until))
    if player != viewer:
        results = results.exclude(division="")
    if before is not None:
        results = results.filter(pk__lt=before)
    return with_places(results).order_by("-id")


def profile_of(player: Player) -> Profile:
    results = _daily_results(player).exclude(status=Status.VOID)
    rows = results.values_list(
        "challenge__date", "challenge__ruleset", "challenge__is_void", "deal__par",
        "status", "score", "points",
    )  # fmt: skip
    played: set[date] = set()
    overall, by_ruleset = Record(), dict[str, Record]()
    for day, ruleset, is_void, par, status, score, points in rows:
        played.add(day)  # a pending or held result is no fault of the player's
        if status == Status.VERIFIED and not is_void:
            for record in (overall, by_ruleset.setdefault(ruleset, Record())):
                record.games += 1
                record.wins += score == RULESETS[ruleset].winning_score
                record.points += points
                record.spread[max(0, score - (par or 0))] += 1
    excused = set(Challenge.objects.daily().filter(is_void=True).values_list("date", flat=True))
    today = max([local_date(), *played])  # the time zone may have moved west
    return Profile(*streaks(played, excused, today), overall, by_ruleset)


def _daily_results(player: Player) -> QuerySet[Submission]:
    return player.submissions.filter(ranked=True, challenge__event_id=None)


def streaks(played: Set[date], excused: Set[date], today: date) -> tuple[int, int]:
    """The current and the best run of days played. Today and excused days break no run."""
    run = best = 0
    day = min(played, default=today)
    while day <= today:
        if day in played:
            run += 1
        elif day != today and day not in excused:
            run = 0
        best = max(best, run)
        day += timedelta(days=1)
    return run, best
