from datetime import date
from statistics import median_low
from typing import TypedDict

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from api.base.access import caller
from api.base.lists import ListJson, PagedById, PageJson, newest_first
from api.base.views import PlayView, query_of
from api.challenges import RulesetField
from api.submissions import SubmissionJson, submission_json
from leaderboards.models import Submission
from training.practice import finished_practice
from training.progress import Progress, progress_of


class MyGamesQuery(PagedById):
    ruleset = RulesetField(required=False)


class PracticeGameJson(SubmissionJson):
    start_ply: int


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


def _game_json(submission: Submission) -> PracticeGameJson:
    start_ply = submission.attempt.start_ply if submission.attempt else 0
    return {**submission_json(submission), "start_ply": start_ply}


def _progress_json(ruleset: str, progress: Progress) -> RulesetProgressJson:
    weeks, recent = progress
    games = sum(week.games for week in weeks)
    losing_moves = [game.losing_move for game in recent if game.losing_move]
    return {
        "ruleset": ruleset,
        "games": games,
        "over_par": round(sum(week.over_par for week in weeks) / games, 2),
        "weeks": [
            {
                "week": week.monday,
                "games": week.games,
                "over_par": round(week.over_par / week.games, 2),
                "at_par": week.at_par,
            }
            for week in weeks
        ],
        "recent": [
            {
                "submission": game.submission.pk,
                "date": game.date,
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


class MyGamesView(PlayView):
    @extend_schema(parameters=[MyGamesQuery])
    def get(self, request: Request) -> PageJson[PracticeGameJson]:
        """My finished practice and archive games, newest first."""
        query = query_of(request, MyGamesQuery)
        games = finished_practice(caller(request), query.get("ruleset"))
        found, link = newest_first(request, games, query)
        return {"results": [_game_json(each) for each in found], "next": link}


class MyProgressView(PlayView):
    def get(self, request: Request) -> ListJson[RulesetProgressJson]:
        """My distance from par over the last 26 weeks, and how early I tend to lose it."""
        progress = progress_of(caller(request))
        results = [_progress_json(ruleset, each) for ruleset, each in progress.items()]
        return {"results": results}
