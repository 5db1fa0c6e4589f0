from datetime import date, datetime
from typing import Any, TypedDict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from api.attempts import AttemptJson, attempt_json
from api.base.access import caller, visitor
from api.base.idempotency import idempotent
from api.base.lists import PagedById, PageJson, newest_first
from api.base.schema import shape
from api.base.views import ApiView, PlayView, query_of, validated
from api.events.forms import Code
from common.db.ids import LARGEST_ID
from common.deleted import PlayerOrDeletedJson
from common.throttling import client_address
from common.urls import public_url
from games.attempts import game_of
from leaderboards.results.sharing import share_key
from matches.describing import shown_players
from matches.duels import links
from matches.duels.describing import DuelJson, describe_duels, find_side, sides_of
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
        "attempt": attempt_json(attempt, game_of(attempt)) if attempt else None,
    }


def _find_link(request: Request) -> DuelLink:
    code = validated(Code, request.data)["code"]
    return links.find_link(code, visitor(request), client_address(request))


class DuelsView(PlayView):
    @extend_schema(request=NewDuel, responses={201: shape(DuelLinkJson)})
    @idempotent
    def post(self, request: Request) -> Response:
        """Make a link with which friends play a deal against my game."""
        link = links.make_link(caller(request), validated(NewDuel, request.data)["submission"])
        return Response(link_json(link, request), status=201)


class PreviewView(ApiView):
    scope_to_write = "read"
    permission_classes = [AllowAny]

    @extend_schema(request=Code)
    def post(self, request: Request) -> DuelPreviewJson:
        """What a duel's code is for. A POST, so that the code stays out of addresses and logs."""
        link, viewer = _find_link(request), visitor(request)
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
    @extend_schema(request=Code)
    def post(self, request: Request) -> DuelTurnJson:
        """Answer a duel's link. Asking again gives the same match and the same game."""
        player = caller(request)
        return _turn_json(player, join_duel(player, _find_link(request).code))


class MyDuelsView(PlayView):
    @extend_schema(parameters=[DuelsQuery])
    def get(self, request: Request) -> PageJson[DuelJson]:
        """My duels, newest first."""
        player, query = caller(request), query_of(request, DuelsQuery)
        mine = sides_of(player)
        if "submission" in query:
            mine = mine.filter(
                deal__in=player.submissions.filter(pk=query["submission"]).values("deal")
            )
        page, link = newest_first(request, mine, query)
        return {"results": describe_duels(page, player), "next": link}


class DuelView(PlayView):
    def get(self, request: Request, id: int) -> DuelJson:
        """A duel of mine, with its deal, its games and our tally."""
        return _duel_json(caller(request), id)


class TurnView(PlayView):
    def post(self, request: Request, id: int) -> DuelTurnJson:
        """Start or resume my game in a duel, such as a rematch that my rival began."""
        player = caller(request)
        return _turn_json(player, take_turn(player, find_side(player, id).duel_id))


class RematchView(PlayView):
    def post(self, request: Request, id: int) -> DuelTurnJson:
        """Duel the same rival on a new practice deal. Both of us get the same rematch."""
        player = caller(request)
        return _turn_json(player, play_rematch(player, find_side(player, id)))
