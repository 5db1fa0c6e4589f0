from api.base.lists import ListJson, PagedById, PageJson, newest_first
from api.base.requests import Request, Valid
from api.base.views import PlayView
from api.challenges import RulesetField
from api.submissions import SubmissionJson, submission_json
from leaderboards.models import Submission
from training.practice import finished_practice
from training.progress import RulesetProgressJson, progress_of


class MyGamesQuery(PagedById):
    ruleset = RulesetField(required=False)


class PracticeGameJson(SubmissionJson):
    start_ply: int


def _game_json(submission: Submission) -> PracticeGameJson:
    start_ply = submission.attempt.start_ply if submission.attempt else 0
    return {**submission_json(submission), "start_ply": start_ply}


class MyGamesView(PlayView):
    def get(self, request: Request, query: Valid[MyGamesQuery]) -> PageJson[PracticeGameJson]:
        """My finished practice and archive games, newest first."""
        games = finished_practice(request.caller, query.get("ruleset"))
        found, link = newest_first(request, games, query)
        return {"results": [_game_json(each) for each in found], "next": link}


class MyProgressView(PlayView):
    def get(self, request: Request) -> ListJson[RulesetProgressJson]:
        """My distance from par over the last 26 weeks, and how early I tend to lose it."""
        return {"results": progress_of(request.caller)}
