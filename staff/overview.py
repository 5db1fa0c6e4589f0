"""The figures on the front page. None of them reads more rows as the league grows."""

from collections import Counter
from dataclasses import dataclass

from games.challenges import todays_challenges
from games.models import Challenge
from leaderboards.models import Board, Division, Submission

MOST_RESULTS_COUNTED = 2000


@dataclass(frozen=True)
class Turnout:
    challenge: Challenge
    people: int
    bots: int


def turnouts_today() -> list[Turnout]:
    challenges = todays_challenges()
    sizes = Counter[tuple[int, str]]()
    for board in Board.objects.filter(challenge__in=challenges):
        sizes[board.challenge_id, board.division] = sum(board.histogram.values())
    return [
        Turnout(each, sizes[each.pk, Division.PEOPLE], sizes[each.pk, Division.BOTS])
        for each in challenges
    ]


def count_people(turnouts: list[Turnout]) -> tuple[int, bool]:
    """How many played, and whether that is exact. On a big day it is the fullest board's count."""
    sizes = [turnout.people for turnout in turnouts if turnout.people]
    if len(sizes) < 2 or sum(sizes) > MOST_RESULTS_COUNTED:
        return max(sizes, default=0), len(sizes) < 2
    results = Submission.objects.filter(
        challenge__in=[turnout.challenge for turnout in turnouts], division=Division.PEOPLE
    )
    return results.values("player").distinct().count(), True
