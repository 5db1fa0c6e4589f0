"""Where one result stands on its board."""

from typing import NamedTuple

from django.db.models import JSONField, OuterRef, QuerySet, Subquery

from leaderboards.models import Board, Submission
from leaderboards.ranking.ranks import count_around, rank_after


class Place(NamedTuple):
    rank: int
    players: int
    percentile: int  # the share of the board that did no better


def with_places(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """Fetched with their histograms in one statement, so that status and rank always agree."""
    board = Board.objects.filter(challenge=OuterRef("challenge"), division=OuterRef("division"))
    histogram = Subquery(board.values("histogram"), output_field=JSONField())
    return submissions.select_related("deal", "challenge").annotate(histogram=histogram)


def place_of(submission: Submission) -> Place | None:
    if not submission.division or (submission.challenge and submission.challenge.is_void):
        return None
    histogram = getattr(submission, "histogram", None)
    if histogram is None:
        boards = Board.objects.filter(challenge=submission.challenge)
        histogram = boards.get(division=submission.division).histogram
    players = sum(histogram.values())
    ahead, _ = count_around({int(score): n for score, n in histogram.items()}, submission.score)
    return Place(rank_after(ahead), players, 100 * (players - ahead) // players)
