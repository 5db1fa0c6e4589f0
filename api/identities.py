"""Accounts elsewhere: proving one, and linking it to an account here."""

from datetime import datetime
from typing import Annotated, Any, TypedDict, cast

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.linking import link_identity, unlink_identity
from api.base.access import SignedIn, caller
from api.base.schema import Component, shape
from api.base.views import ApiView, validated
from api.tokens import Proof, RecoveryJson, claims_in, recovery_json
from common import throttling
from common.problems import Problem
from common.urls import public_url
from players.models import Identity, IdentityKind, Player, Token
from players.openid import REDIRECT_PATH, begin_sign_in
from players.registration import refuse_inactive
from players.tokens import is_recent_sign_in, require_recent_sign_in


class IdentityJson(TypedDict):
    id: int
    kind: Annotated[str, Component("IdentityKind", IdentityKind)]
    issuer: str
    subject: str
    name: str
    created_at: datetime


class IdentityListJson(TypedDict):
    """Linking, unlinking and a first password need a `recent_sign_in`."""

    results: list[IdentityJson]
    has_password: bool
    recent_sign_in: bool
    accepts_assertions: bool


class NewOpenIdRequest(serializers.Serializer[Any]):
    afresh = serializers.BooleanField(
        default=False, help_text="The provider should ask who this is, even if it knows."
    )


class OpenIdRequestJson(TypedDict):
    """Keep `secret` and go to `url`, which comes back to `/signin` with a `code` and a `state`."""

    url: str
    secret: str


def identity_json(identity: Identity) -> IdentityJson:
    return {
        "id": identity.pk,
        "kind": identity.kind,
        "issuer": identity.issuer,
        "subject": identity.subject,
        "name": identity.name,
        "created_at": identity.created_at,
    }


def identities_json(player: Player) -> list[IdentityJson]:
    return [identity_json(identity) for identity in player.identities.order_by("id")]


class OpenIdView(ApiView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=NewOpenIdRequest, responses={201: shape(OpenIdRequestJson)})
    def post(self, request: Request) -> Response:
        """Begin to sign in at the league's OpenID provider."""
        form = validated(NewOpenIdRequest, request.data)
        begun = begin_sign_in(public_url(REDIRECT_PATH, request), **form)
        return Response(begun._asdict(), status=201)


class IdentitiesView(ApiView):
    permission_classes = [SignedIn]
    open_to_outsiders = True

    def get(self, request: Request) -> IdentityListJson:
        """The ways that I can sign in."""
        return {
            "results": identities_json(caller(request)),
            "has_password": caller(request).has_usable_password(),
            "recent_sign_in": is_recent_sign_in(cast(Token, request.auth)),
            "accepts_assertions": bool(settings.HOST_SECRET),
        }

    @extend_schema(request=Proof, responses={201: shape(IdentityJson)})
    def post(self, request: Request) -> Response:
        """Link an identity to my account, which it then signs in to."""
        refuse_inactive(caller(request))
        form = validated(Proof, request.data)
        throttling.ACCOUNT_CHANGES.spend(caller(request).pk)
        require_recent_sign_in(cast(Token, request.auth))  # before the proof is spent
        if not (claims := claims_in(form, request)):
            raise Problem("invalid_request", "Send assertion or openid.")
        return Response(identity_json(link_identity(caller(request), claims)), status=201)


class IdentityView(ApiView):
    def delete(self, request: Request, id: int) -> RecoveryJson:
        """Unlink an identity, which revokes my other tokens."""
        return recovery_json(unlink_identity(cast(Token, request.auth), id), request)
