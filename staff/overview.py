"""The figures on the front page. None of them reads more rows as the league grows."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from games.challenges import challenges_on
from games.models import Challenge
from games.schedule import running_rulesets
from leaderboards.models import Board, Division, Status, Submission
from staff.moderation.queue import results_with

MOST_RESULTS_COUNTED = 2000


@dataclass(frozen=True)
class Turnout:
    challenge: Challenge
    people: int
    bots: int


def turnouts_today() -> list[Turnout]:
    challenges = challenges_on(timezone.localdate())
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


def oldest_pending_at() -> datetime | None:
    return results_with(Status.PENDING).values_list("submitted_at", flat=True).first()


def days_in_hand() -> int:
    """How many days in a row after today have a deal for every running ruleset."""
    today, running = timezone.localdate(), [ruleset.id for ruleset in running_rulesets()]
    ahead = Challenge.objects.filter(date__gt=today, ruleset__in=running)
    filled = Counter(ahead.values_list("date", flat=True))
    days = 0
    while running and filled[today + timedelta(days=days + 1)] == len(running):
        days += 1
    return days
