from datetime import date
from typing import TypedDict

from api.base.requests import Request
from api.base.views import PublicView
from common.deleted import PlayerNameJson
from leaderboards.results.sharing import find_shared


class SharedResultJson(TypedDict):
    """`date` is null for a practice deal."""

    player: PlayerNameJson
    ruleset: str
    date: date | None
    score: int
    par: int | None


class SharedResultView(PublicView):
    def get(self, request: Request, key: str) -> SharedResultJson:
        """What a result's `share_key` shows: no card, move or deal number."""
        result = find_shared(key)
        return {
            "player": {"id": result.player_id, "name": result.player.name},
            "ruleset": result.deal.ruleset,
            "date": result.challenge.date if result.challenge else None,
            "score": result.score,
            "par": result.deal.par,
        }
