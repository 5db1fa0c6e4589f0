from datetime import date, timedelta
from typing import TypedDict

from api.attempts import AttemptSummaryJson, attempt_summary_json
from api.base.requests import Request
from api.base.views import PublicView
from api.challenges import ChallengeJson, RulesetJson, challenge_json, rulesets_json
from api.cups import MyCupMatchJson, my_cup_matches
from api.events.shapes import EventJson, events_json
from api.submissions import ResultJson, result_json
from events.lookup import SHOWN, listed_for
from games.attempts import attempts_under_way
from games.challenges import todays_challenges
from games.models import Challenge
from leaderboards.boards.friends import PersonTodayJson, friends_on, leaders_on
from leaderboards.boards.profiles import history_of, profile_of
from league.settings import local_date
from matches.divisions.describing import MatchTodayJson, match_today
from matches.duels.describing import DuelJson, duels_today
from players.registration import refuse_inactive

GAMES_LISTED = 12
EVENTS_LISTED = 20


class TodayJson(TypedDict):
    """`results` are mine and `void_days` the league's, in the seven days that end on `date`.

    `games` are under way, ranked ones first, and `events` are not yet over. `friends` are the
    day's best among the people I know. While there are none, `leaders` has the league's.
    `duels` are those that wait for me, and then the latest.
    """

    date: date
    had_yesterday: bool
    rulesets: list[RulesetJson]
    challenges: list[ChallengeJson]
    void_days: list[date]
    streak: int
    has_played: bool
    results: list[ResultJson]
    games: list[AttemptSummaryJson]
    division: MatchTodayJson | None
    events: list[EventJson]
    cups: list[MyCupMatchJson]
    duels: list[DuelJson]
    friends: list[PersonTodayJson]
    leaders: list[PersonTodayJson]


class TodayView(PublicView):
    def get(self, request: Request) -> TodayJson:
        """All that a front page shows, in one reply."""
        if player := request.visitor:
            refuse_inactive(player)
        dailies = todays_challenges()
        day = dailies[0].date if dailies else local_date()
        week = (day - timedelta(days=6), day)
        recent = Challenge.objects.daily().opened().filter(date__range=week)
        days = set(recent.values_list("date", "is_void"))
        void_days = sorted(each for each, is_void in days if is_void)
        profile = profile_of(player) if player else None
        results = history_of(player, player, *week) if player else []
        games = attempts_under_way(player, GAMES_LISTED) if player else []
        events = listed_for(player, EVENTS_LISTED, current=True).select_related(*SHOWN)
        friends = friends_on(dailies, player) if player else []
        return {
            "date": day,
            "had_yesterday": any(each == day - timedelta(days=1) for each, _ in days),
            "rulesets": rulesets_json(wants_all=True),
            "challenges": [challenge_json(each) for each in dailies],
            "void_days": void_days,
            "streak": profile.current_streak if profile else 0,
            "has_played": bool(profile and profile.overall.games),
            "results": [result_json(each) for each in results],
            "games": [attempt_summary_json(each) for each in games],
            "division": match_today(player, day) if player else None,
            "events": events_json(list(events.order_by("-created_at")[:EVENTS_LISTED]), player),
            "cups": my_cup_matches(player, day, void_days) if player else [],
            "duels": duels_today(player) if player else [],
            "friends": friends,
            "leaders": [] if friends else leaders_on(dailies, day),
        }
