from datetime import datetime
from typing import Annotated, Any, NotRequired, TypedDict, cast

from rest_framework import serializers
from rest_framework.permissions import AllowAny

from accounts.changes import confirm_password
from accounts.identities import sign_in_as
from accounts.signing_in import take_over_from_guest
from api.base.requests import Request, Valid, validated
from api.base.schema import Component
from api.base.views import ApiView, Created, OwnAccountView
from api.players import (
    Credentials,
    InvitationJson,
    SignedInPlayerJson,
    TypedText,
    invitation_json,
    signed_in,
)
from common import throttling
from common.names import clean_label
from common.problems import NotFound, Unauthorized
from common.urls import public_url
from players.assertions import redeem_assertion
from players.codes import IssuedCode, find_code, issue_code, recovery_code_until, redeem_code
from players.identities import Claims
from players.models import CodeKind, Scope, Token
from players.openid import REDIRECT_PATH, finish_sign_in
from players.registration import sign_in
from players.tokens import issue_token


class NewToken(serializers.Serializer[Any]):
    label = TypedText()  # type: ignore[assignment]
    scope = serializers.ChoiceField(
        Scope.values,
        default=Scope.ALL.value,
        help_text="`read` changes nothing. `play` adds games, events and races.",
    )


class NewCode(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(
        [CodeKind.DEVICE.value, CodeKind.RECOVERY.value], default=CodeKind.DEVICE.value
    )
    current_password = TypedText(required=False, help_text="For an account's recovery code.")


class SignInCodeJson(InvitationJson):
    expires_at: datetime


class RecoveryJson(TypedDict):
    recovery_code: NotRequired[SignInCodeJson]


class TokenJson(TypedDict):
    id: int
    label: str
    scope: Annotated[str, Component("Scope", Scope)]
    created_at: datetime
    current: bool


class IssuedTokenJson(TokenJson):
    token: str


class TokenListJson(TypedDict):
    """`recovery_code_until` is null unless I have a recovery code."""

    results: list[TokenJson]
    recovery_code_until: datetime | None


def code_json(issued: IssuedCode, request: Request) -> SignInCodeJson:
    link = invitation_json(request, issued.path, issued.code)
    return {**link, "expires_at": cast(datetime, issued.expires_at)}


def recovery_json(issued: IssuedCode | None, request: Request) -> RecoveryJson:
    return {"recovery_code": code_json(issued, request)} if issued else {}


def token_json(token: Token, request: Request) -> TokenJson:
    return {
        "id": token.pk,
        "label": token.label,
        "scope": token.scope,
        "created_at": token.created_at,
        "current": token == request.token,
    }


class TokensView(ApiView):
    def get(self, request: Request) -> TokenListJson:
        """My tokens, without their secrets."""
        tokens = request.caller.tokens.order_by("id")
        results = [token_json(token, request) for token in tokens]
        return {"results": results, "recovery_code_until": recovery_code_until(request.caller)}

    def post(self, request: Request, body: Valid[NewToken]) -> Created[IssuedTokenJson]:
        """Make a token for a program. Its secret is shown only this once."""
        label = clean_label(body["label"])
        throttling.ACCOUNT_CHANGES.spend(request.caller.pk)
        token, secret = issue_token(request.caller, label, body["scope"])
        return Created(IssuedTokenJson(**token_json(token, request), token=secret))


class TokenView(ApiView):
    def delete(self, request: Request, id: int) -> None:
        """Revoke a token."""
        revoked, _ = request.caller.tokens.filter(pk=id).delete()
        if not revoked:
            raise NotFound("token")


class SignOutView(OwnAccountView):
    scope_to_write = Scope.READ

    def delete(self, request: Request) -> None:
        """Sign out: revoke the token that this request carries."""
        request.token.delete()


class CodesView(ApiView):
    def post(self, request: Request, body: Valid[NewCode]) -> Created[SignInCodeJson]:
        """Make a code for one sign-in: on a second device within ten minutes, or to keep."""
        player = request.caller
        throttling.ACCOUNT_CHANGES.spend(player.pk)
        if body["kind"] == CodeKind.RECOVERY and not player.is_guest:  # it can set a password
            confirm_password(player, body.get("current_password"), request.address)
        return Created(code_json(issue_code(player, body["kind"]), request))


class OpenIdReply(serializers.Serializer[Any]):
    """What the provider sent back, and the `secret` of `POST /tokens/openid`."""

    code = serializers.CharField(max_length=4096)
    state = TypedText()
    secret = TypedText()


class Proof(serializers.Serializer[Any]):
    """One of the two."""

    assertion = serializers.CharField(
        required=False, allow_blank=True, help_text="A JWT from the host site. It works once."
    )
    openid = OpenIdReply(required=False)


def claims_in(form: dict[str, Any], request: Request) -> Claims | None:
    if "assertion" in form:
        return redeem_assertion(form["assertion"])
    if "openid" in form:
        # Each try is a request to the provider.
        throttling.WRONG_CODES.require_room(request.address, None)
        try:
            return finish_sign_in(public_url(REDIRECT_PATH, request), **form["openid"])
        except Unauthorized:
            throttling.WRONG_CODES.spend(request.address, None)
            raise
    return None


class SignIn(Proof):
    """One of: `name` and `password`; a `code`; an `assertion`; `openid`."""

    name = TypedText(required=False)
    password = TypedText(required=False)
    code = TypedText(required=False)
    new_password = TypedText(required=False, help_text="With an account's recovery or reset code.")
    guest_token = TypedText(
        required=False,
        help_text="That guest's groups, events and duels pass on. A new identity gets all.",
    )


class SignInJson(SignedInPlayerJson, RecoveryJson):
    """`recovery_code` replaces one that this has spent or cancelled."""


class SignInView(ApiView):
    authentication_classes = []
    permission_classes = [AllowAny]

    def post(self, request: Request, body: Valid[SignIn]) -> Created[SignInJson]:
        """Sign in."""
        guest_secret, recovery, proves_owner = body.get("guest_token"), None, True
        if claims := claims_in(body, request):
            player = sign_in_as(claims, guest_secret)
            proves_owner = not player.has_usable_password()  # or its issuer could replace that
        elif "code" in body:
            code = find_code(body["code"], request.address)
            player, recovery = code.player, redeem_code(code, body.get("new_password"))
            proves_owner = code.proves_owner
        else:
            player = sign_in(**validated(Credentials, body), address=request.address)
        if guest_secret:
            take_over_from_guest(guest_secret, player)
        reply = signed_in(player, proves_owner=proves_owner)
        return Created({**reply, **recovery_json(recovery, request)})
