"""How a player is getting on. It is read from their results, so it cannot be out of step."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from statistics import median_low
from typing import TypedDict

from django.db import OperationalError
from django.db.models import Case, Count, F, Min, Q, QuerySet, Sum, Value, When, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from games.challenges import sealed_decks
from leaderboards.models import Status, Submission
from leaderboards.ranking.periods import monday_of
from leaderboards.results.reviews import is_reviewed_while_sealed, request_reviews, reviews_of
from league.settings import local_date, ruleset_order, time_zone
from players.models import Player

PERIOD = timedelta(weeks=26)
MOST_RESULTS = 2000  # the latest: eleven for each day of the period
RECENT_GAMES = 30  # of each ruleset; only these have their losing move looked for
REVIEWS_A_REQUEST = 10  # so that opening the page does not fill the review queue


@dataclass
class Played:
    submission: Submission
    over_par: int
    losing_move: int | None = None  # from 1: the one by which par was provably gone
    awaits_review: bool = False

    @property
    def fifth(self) -> int | None:
        """From 0: in which fifth of the way to par the losing move came."""
        if self.losing_move is None:
            return None
        return min(4, 5 * (self.losing_move - 1) // max(1, len(self.submission.deal.line)))


class WeekJson(TypedDict):
    """`week` is its Monday, and `over_par` a mean."""

    week: date
    games: int
    over_par: float
    at_par: int


class RecentGameJson(TypedDict):
    """`losing_move` counts from 1. It is the move by which par was provably gone."""

    submission: int
    date: date
    over_par: int
    losing_move: int | None


class LosingMovesJson(TypedDict):
    """Of the recent games. `fifths` counts them by how far along the way to par they were lost."""

    games: int
    median: int | None
    fifths: list[int]
    unreviewed: int


class RulesetProgressJson(TypedDict):
    ruleset: str
    games: int
    over_par: float
    weeks: list[WeekJson]
    recent: list[RecentGameJson]
    losing_move: LosingMovesJson


def progress_of(player: Player) -> list[RulesetProgressJson]:
    """The database adds up the weeks, and only the recent games are loaded."""
    games = _first_games(player)
    weeks, over_par = _weeks(games)
    recent = _recent(games)
    _find_losing_moves([game for each in recent.values() for game in each])
    played = (name for name in ruleset_order() if name in weeks)
    return [_describe(name, weeks[name], over_par[name], recent[name]) for name in played]


def _describe(
    ruleset: str, weeks: list[WeekJson], over_par: int, recent: list[Played]
) -> RulesetProgressJson:
    """Both lists are oldest first."""
    games = sum(week["games"] for week in weeks)
    losing_moves = [game.losing_move for game in recent if game.losing_move]
    return {
        "ruleset": ruleset,
        "games": games,
        "over_par": round(over_par / games, 2),
        "weeks": weeks,
        "recent": [
            {
                "submission": game.submission.pk,
                "date": local_date(game.submission.submitted_at),
                "over_par": game.over_par,
                "losing_move": game.losing_move,
            }
            for game in recent
        ],
        "losing_move": {
            "games": len(losing_moves),
            "median": median_low(losing_moves) if losing_moves else None,
            "fifths": [sum(game.fifth == fifth for game in recent) for fifth in range(5)],
            "unreviewed": sum(game.awaits_review for game in recent),
        },
    }


def _first_games(player: Player) -> QuerySet[Submission]:
    """Only a first game on a deal counts, and only a whole one."""
    whole = Submission.objects.exclude(moves=()).filter(
        Q(attempt=None) | Q(attempt__start_ply=0, attempt__target=None),
        pk__in=player.submissions.order_by("-id").values("pk")[:MOST_RESULTS],
        status=Status.VERIFIED,
        submitted_at__gte=timezone.now() - PERIOD,
        deal__par__isnull=False,
    )
    firsts = whole.values("deal__ruleset", "deal__deck").annotate(first=Min("pk"))
    return Submission.objects.filter(pk__in=firsts.values("first"))


def _weeks(games: QuerySet[Submission]) -> tuple[dict[str, list[WeekJson]], Counter[str]]:
    """Each ruleset's weeks, and its total over par."""
    # Not with `TruncWeek`, which on SQLite calls into Python for each row.
    this_monday = monday_of(local_date())
    mondays = (this_monday - timedelta(weeks=ago) for ago in range(PERIOD.days // 7 + 2))
    whens = (
        When(submitted_at__gte=datetime.combine(monday, time.min, time_zone()), then=Value(monday))
        for monday in mondays
    )
    totals = games.values_list("deal__ruleset", Case(*whens)).annotate(
        games=Count("pk"),
        over_par=Sum(F("score") - F("deal__par")),
        at_par=Count("pk", filter=Q(score__lte=F("deal__par"))),
    )
    weeks, over_par = defaultdict(list), Counter[str]()
    for ruleset, monday, played, total, at_par in sorted(totals):
        mean = round(total / played, 2)
        weeks[ruleset].append(WeekJson(week=monday, games=played, over_par=mean, at_par=at_par))
        over_par[ruleset] += total
    return weeks, over_par


def _recent(games: QuerySet[Submission]) -> dict[str, list[Played]]:
    age = Window(RowNumber(), partition_by="deal__ruleset", order_by="-id")
    ids = list(games.annotate(age=age).filter(age__lte=RECENT_GAMES).values_list("pk", flat=True))
    results = Submission.objects.select_related("deal", "challenge").defer("deal__simulated_scores")
    recent = defaultdict(list)
    for result in results.filter(pk__in=ids).order_by("id"):
        recent[result.deal.ruleset].append(Played(result, result.score - (result.deal.par or 0)))
    return recent


def _find_losing_moves(games: list[Played]) -> None:
    sealed = set(
        sealed_decks().filter(deal__deck__in=[each.submission.deal.deck for each in games])
    )
    lost = [
        game
        for game in games
        if game.over_par > 0
        and (game.submission.deal.deck not in sealed or is_reviewed_while_sealed(game.submission))
    ]
    reviews = reviews_of([game.submission for game in lost])
    missing = []
    for game in lost:
        if not (review := reviews.get(game.submission.pk)):
            missing.append(game.submission)
        game.awaits_review = not review or review.due_at is not None
        par = game.submission.score - game.over_par
        verdicts = enumerate(review.verdicts or () if review else (), start=1)
        game.losing_move = next((move for move, (low, _, _) in verdicts if low > par), None)
    if missing:
        with suppress(OperationalError):  # on a full disk, reads go on
            request_reviews(missing[-REVIEWS_A_REQUEST:])
