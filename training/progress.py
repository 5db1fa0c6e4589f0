"""How a player is getting on. It is read from their results, so it cannot be out of step."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Q
from django.utils import timezone

from cardrules.cards import Deck
from games.challenges import sealed_decks
from leaderboards.models import Status, Submission
from leaderboards.results.reviews import request_reviews, reviews_of
from league.settings import local_date, ruleset_order
from players.models import Player

PERIOD = timedelta(weeks=26)
MOST_GAMES = 5000
RECENT_GAMES = 30  # of each ruleset; only these have their losing move looked for
REVIEWS_A_REQUEST = 10  # so that opening the page does not fill the review queue


@dataclass
class Played:
    submission: Submission
    over_par: int
    losing_move: int | None = None  # from 1: the one by which par was provably gone
    awaits_review: bool = False

    @property
    def date(self) -> date:
        return local_date(self.submission.submitted_at)

    @property
    def fifth(self) -> int | None:
        """From 0: in which fifth of the way to par the losing move came."""
        if self.losing_move is None:
            return None
        return min(4, 5 * (self.losing_move - 1) // max(1, len(self.submission.deal.line)))


def progress_of(player: Player) -> dict[str, list[Played]]:
    """By ruleset, oldest first. Only a first game on a deal counts, and only a whole one."""
    results = player.submissions.filter(
        Q(attempt=None) | Q(attempt__start_ply=0, attempt__target=None),
        status=Status.VERIFIED,
        submitted_at__gte=timezone.now() - PERIOD,
    )
    latest = results.select_related("deal").defer("deal__simulated_scores").order_by("-id")
    games: dict[str, dict[Deck, Played]] = defaultdict(dict)
    for result in reversed(list(latest[:MOST_GAMES])):
        deal = result.deal
        if deal.par is not None and result.moves:
            games[deal.ruleset].setdefault(deal.deck, Played(result, result.score - deal.par))
    progress = {name: list(games[name].values()) for name in ruleset_order() if name in games}
    _find_losing_moves([game for each in progress.values() for game in each[-RECENT_GAMES:]])
    return progress


def by_week(games: list[Played]) -> dict[date, list[Played]]:
    weeks = defaultdict(list)
    for game in games:
        weeks[game.date - timedelta(days=game.date.weekday())].append(game)
    return weeks


def _find_losing_moves(games: list[Played]) -> None:
    sealed = set(sealed_decks())
    lost = [game for game in games if game.over_par > 0 and game.submission.deal.deck not in sealed]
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
        request_reviews(missing[-REVIEWS_A_REQUEST:])
