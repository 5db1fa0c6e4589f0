from datetime import date
from typing import Any, TypedDict
from uuid import UUID

from rest_framework import serializers

from api.base.lists import ListJson
from api.base.requests import Request, Valid
from api.base.views import PublicView
from api.boards.forms import Period, period_of
from common.deleted import PlayerNameJson
from leaderboards.boards.profiles import find_player
from leaderboards.boards.seasons import find_season
from leaderboards.ranking.periods import days_of, kind_of
from matches import trophies
from matches.cups import find_cup
from matches.describing import shown_players
from matches.trophies import Trophy, TrophyKind
from players.models import Player


class TrophiesQuery(Period):
    cup = serializers.UUIDField(required=False, help_text="In place of `period`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["period"] != "week" and kind_of(attrs["period"]) not in ("week", "season"):
            raise serializers.ValidationError({"period": "Only weeks and seasons have trophies."})
        return attrs


class TrophyJson(TypedDict):
    """`name` is the season's or the cup's. `gain` is how much nearer par a game came to end."""

    kind: TrophyKind
    player: PlayerNameJson
    first_day: date
    last_day: date
    name: str | None
    period: str | None
    cup: UUID | None
    tier: int | None
    rank: int
    gain: float | None


def trophies_json(won: list[Trophy], viewer: Player | None) -> ListJson[TrophyJson]:
    """Leaving out those of hidden and deleted players."""
    players = shown_players((trophy.player for trophy in won), viewer)
    results = [
        TrophyJson(
            kind=trophy.kind,
            player={"id": trophy.player, "name": name},
            first_day=trophy.first_day,
            last_day=trophy.last_day,
            name=trophy.name,
            period=trophy.period,
            cup=trophy.cup,
            tier=trophy.tier,
            rank=trophy.rank,
            gain=trophy.gain,
        )
        for trophy in won
        if (name := players[trophy.player]["name"])
    ]
    return {"results": results}


class TrophiesView(PublicView):
    def get(self, request: Request, query: Valid[TrophiesQuery]) -> ListJson[TrophyJson]:
        """Who won a cup, a week's divisions, or a season's first three places and most improved."""
        viewer = request.visitor
        if "cup" in query:
            won = trophies.cup_winners([find_cup(query["cup"], viewer)])
        elif kind_of(period := period_of(query)) == "season":
            won = trophies.season_winners(find_season(period))
        else:
            won = trophies.week_winners(days_of(period)[0])
        return trophies_json(won, viewer)


class PlayerTrophiesView(PublicView):
    def get(self, request: Request, id: int) -> ListJson[TrophyJson]:
        """A player's places in seasons, their divisions won, and those cups won that I may see."""
        viewer = request.visitor
        return trophies_json(trophies.trophies_of(find_player(id, viewer), viewer), viewer)
