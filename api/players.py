from datetime import datetime
from typing import Any, TypedDict

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import AllowAny

from api.base.lists import ListJson, PagedById, PageJson, newest_first
from api.base.requests import Request, Valid, validated
from api.base.views import ApiView, Created, PublicView
from api.submissions import ResultJson, result_json
from common import throttling
from common.deleted import PlayerNameJson
from common.http import NEWCOMER_KEY
from common.names import MAX_NAME_LENGTH
from common.qr import qr_rows
from common.urls import public_url
from leaderboards.boards.profiles import Record, find_player, history_of, profile_of
from players.membership import require_invitation
from players.models import Player
from players.registration import create_guest, register
from players.search import players_named
from players.tokens import issue_token


class TypedText(serializers.CharField):
    """A name or a password, exactly as typed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=256, trim_whitespace=False, **options)


class Credentials(serializers.Serializer[Any]):
    name = TypedText()
    password = TypedText()


class NewPlayer(serializers.Serializer[Any]):
    """Empty for a guest."""

    name = TypedText(required=False)
    password = TypedText(required=False)
    bot = serializers.BooleanField(required=False)
    guest = serializers.BooleanField(
        required=False, help_text="With `name` alone: take the name, and stay a guest."
    )


class Newcomer(NewPlayer):
    """Empty for a guest."""

    invite = TypedText(required=False, help_text="The league's invitation, if it needs one.")


class NameQuery(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, help_text="How the name begins.")


def wants_no_password(form: dict[str, Any]) -> bool:
    """Takes `guest` out of a `NewPlayer` form."""
    return form.pop("guest", False) and not (form.get("password") or form.get("bot"))


class PlayerJson(PlayerNameJson):
    """Only staff rename or delete a `roster` member. A `former` member is shut out."""

    guest: bool
    bot: bool
    banned: bool
    roster: bool
    former: bool
    joined_at: datetime


class SignedInPlayerJson(PlayerJson):
    token: str


class FoundPlayerJson(PlayerNameJson):
    bot: bool


class InvitationJson(TypedDict):
    """`qr` is `url` as a QR code: a string for each row, with 1 for a dark square."""

    url: str
    code: str
    qr: list[str]


def invitation_json(request: Request, path: str, code: str) -> InvitationJson:
    url = public_url(path, request)
    return {"url": url, "code": code, "qr": qr_rows(url)}


def player_json(player: Player) -> PlayerJson:
    return {
        "id": player.pk,
        "name": player.name,
        "guest": player.is_guest,
        "bot": player.is_bot,
        "banned": player.is_banned,
        "roster": player.is_on_roster,
        "former": player.has_left,
        "joined_at": player.joined_at,
    }


def signed_in(player: Player, *, proves_owner: bool = False) -> SignedInPlayerJson:
    _, secret = issue_token(player, proves_owner=proves_owner)
    return {**player_json(player), "token": secret}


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


class PlayersView(ApiView):
    permission_classes = [AllowAny]

    def get_authenticators(self) -> list[BaseAuthentication]:
        """Joining ignores any token, even one that has been revoked."""
        is_joining = getattr(self.request, "method", None) == "POST"
        return [] if is_joining else super().get_authenticators()

    @extend_schema(operation_id="players_list")
    def get(self, request: Request, query: Valid[NameQuery]) -> ListJson[FoundPlayerJson]:
        """The first 20 players whose names begin with some text."""
        found = players_named(query["name"])
        results = [FoundPlayerJson(id=each.pk, name=each.name, bot=each.is_bot) for each in found]
        return {"results": results}

    def post(self, request: Request, body: Valid[Newcomer]) -> Created[SignedInPlayerJson]:
        """Become a guest, or register with a name and a password."""
        require_invitation(body.pop("invite", None), request.address)
        throttling.NEW_PLAYERS.spend(request.address)
        if wants_no_password(body) or not any(body.values()):
            with transaction.atomic():  # one commit, since a crowd may be arriving
                reply = signed_in(create_guest(body.get("name")))
        else:
            reply = signed_in(register(**validated(Credentials, body), bot=body.get("bot", False)))
        request.META[NEWCOMER_KEY] = f"Bearer {reply['token']}", reply["id"]
        return Created(reply)


class ProfileView(PublicView):
    def get(self, request: Request, id: int) -> ProfileJson:
        """A player's streaks and record."""
        player = find_player(id, request.visitor)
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
    def get(self, request: Request, id: int, query: Valid[HistoryQuery]) -> PageJson[ResultJson]:
        """A player's daily results, newest first. Only they see those that are on no board."""
        viewer = request.visitor
        dates = {name: query[name] for name in ("since", "until") if name in query}
        history = history_of(find_player(id, viewer), viewer, **dates)
        found, link = newest_first(request, history, query)
        return {"results": [result_json(each) for each in found], "next": link}
