from datetime import datetime
from typing import TypedDict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from api.base.access import visitor
from api.base.lists import PagedById, PageJson, newest_first
from api.base.views import PublicView, validated
from api.submissions import ResultJson, result_json
from common.deleted import PlayerNameJson
from leaderboards.boards.profiles import Record, find_player, history_of, profile_of


class HistoryQuery(PagedById):
    since = serializers.DateField(required=False, help_text="The first challenge date.")
    until = serializers.DateField(required=False, help_text="The last challenge date.")


class PlayRecordJson(TypedDict):
    """`spread` gives the number of games at each distance from par."""

    games: int
    wins: int
    at_par: int
    share_at_par: float
    points: int
    spread: dict[str, int]


class ProfileJson(PlayerNameJson, PlayRecordJson):
    bot: bool
    joined_at: datetime
    current_streak: int
    best_streak: int
    rulesets: dict[str, PlayRecordJson]


def record_json(record: Record) -> PlayRecordJson:
    return {
        "games": record.games,
        "wins": record.wins,
        "at_par": record.spread[0],
        "share_at_par": round(record.spread[0] / record.games, 3) if record.games else 0.0,
        "points": record.points,
        "spread": {str(distance): games for distance, games in sorted(record.spread.items())},
    }


class ProfileView(PublicView):
    def get(self, request: Request, id: int) -> ProfileJson:
        """A player's streaks and record."""
        player = find_player(id, visitor(request))
        profile = profile_of(player)
        return {
            "id": player.pk,
            "name": player.name,
            "bot": player.is_bot,
            "joined_at": player.joined_at,
            "current_streak": profile.current_streak,
            "best_streak": profile.best_streak,
            **record_json(profile.overall),
            "rulesets": {name: record_json(record) for name, record in profile.by_ruleset.items()},
        }


class HistoryView(PublicView):
    @extend_schema(parameters=[HistoryQuery])
    def get(self, request: Request, id: int) -> PageJson[ResultJson]:
        """A player's daily results, newest first. Only they see those that are on no board."""
        query, viewer = validated(HistoryQuery, request.query_params), visitor(request)
        dates = {name: query[name] for name in ("since", "until") if name in query}
        found, link = newest_first(
            request, history_of(find_player(id, viewer), viewer, **dates), query
        )
        results = [result_json(submission) for submission in found]
        return {"results": results, "next": link}
