from datetime import date, datetime
from typing import Any, TypedDict

from rest_framework import serializers

from api.attempts import AttemptJson, attempt_json
from api.base.idempotency import idempotent
from api.base.lists import PagedById, PageJson, newest_first
from api.base.requests import Request, Valid
from api.base.views import CodePreviewView, Created, PlayView
from api.events.forms import Code
from common.db.ids import LARGEST_ID
from common.deleted import PlayerOrDeletedJson
from common.urls import public_url
from leaderboards.results.sharing import share_key
from matches.describing import shown_players
from matches.duels import links
from matches.duels.describing import DuelJson, describe_duels, duelled_deal, find_side, sides_of
from matches.duels.models import DuelLink
from play.duels import Turn, join_duel, play_rematch, take_turn
from players.models import Player


class NewDuel(serializers.Serializer[Any]):
    submission = serializers.IntegerField(
        min_value=1, max_value=LARGEST_ID, help_text="My first game on its deal, with no hint."
    )


class DuelsQuery(PagedById):
    submission = serializers.IntegerField(
        min_value=1, max_value=LARGEST_ID, required=False, help_text="Those on this game's deal."
    )


class DuelLinkJson(TypedDict):
    id: int
    code: str
    url: str
    expires_at: datetime


class DuelPreviewJson(TypedDict):
    """`match` is mine, if I have answered. `ranked` says that a game begun now would rank."""

    player: PlayerOrDeletedJson
    score: int
    ruleset: str
    date: date | None
    ranked: bool
    expires_at: datetime
    match: int | None


class DuelTurnJson(TypedDict):
    """`attempt` is null if my game on that deal already counts."""

    match: DuelJson
    attempt: AttemptJson | None


def link_json(link: DuelLink, request: Request) -> DuelLinkJson:
    url = public_url(f"/d?share={share_key(link.result)}#{link.code}", request)
    return {"id": link.pk, "code": link.code, "url": url, "expires_at": link.expires_at}


def _duel_json(player: Player, match_id: int) -> DuelJson:
    return describe_duels([find_side(player, match_id)], player)[0]


def _turn_json(player: Player, turn: Turn) -> DuelTurnJson:
    duel, attempt = turn
    return {
        "match": _duel_json(player, duel.match_id),
        "attempt": attempt_json(attempt) if attempt else None,
    }


class DuelsView(PlayView):
    @idempotent
    def post(self, request: Request, body: Valid[NewDuel]) -> Created[DuelLinkJson]:
        """Make a link with which friends play a deal against my game."""
        link = links.make_link(request.caller, body["submission"])
        return Created(link_json(link, request))


class PreviewView(CodePreviewView):
    def post(self, request: Request, body: Valid[Code]) -> DuelPreviewJson:
        """What a duel's code is for. A POST, so that the code stays out of addresses and logs."""
        viewer = request.visitor
        link = links.find_link(body["code"], viewer, request.address)
        if not (duel := links.duel_through(link, viewer) if viewer else None):
            links.require_usable(link)
        result, daily = link.result, link.result.challenge
        return {
            "player": shown_players([result.player_id], viewer)[result.player_id],
            "score": result.score,
            "ruleset": result.deal.ruleset,
            "date": daily.date if daily else None,
            "ranked": bool(daily and not daily.has_ended),
            "expires_at": link.expires_at,
            "match": duel.match_id if duel else None,
        }


class JoinView(PlayView):
    def post(self, request: Request, body: Valid[Code]) -> DuelTurnJson:
        """Answer a duel's link. Asking again gives the same match and the same game."""
        link = links.find_link(body["code"], request.caller, request.address)
        return _turn_json(request.caller, join_duel(request.caller, link.code))


class MyDuelsView(PlayView):
    def get(self, request: Request, query: Valid[DuelsQuery]) -> PageJson[DuelJson]:
        """My duels, newest first."""
        mine = sides_of(request.caller)
        if "submission" in query:
            if not (deal := duelled_deal.first(request.caller.pk, query["submission"])):
                return {"results": [], "next": None}  # the usual answer, for every result's page
            mine = mine.filter(deal__in=deal)
        page, link = newest_first(request, mine, query)
        return {"results": describe_duels(page, request.caller), "next": link}


class DuelView(PlayView):
    def get(self, request: Request, id: int) -> DuelJson:
        """A duel of mine, with its deal, its games and our tally."""
        return _duel_json(request.caller, id)


class TurnView(PlayView):
    def post(self, request: Request, id: int) -> DuelTurnJson:
        """Start or resume my game in a duel, such as a rematch that my rival began."""
        player = request.caller
        return _turn_json(player, take_turn(player, find_side(player, id).duel_id))


class RematchView(PlayView):
    def post(self, request: Request, id: int) -> DuelTurnJson:
        """Duel the same rival on a new practice deal. Both of us get the same rematch."""
        player = request.caller
        return _turn_json(player, play_rematch(player, find_side(player, id)))
