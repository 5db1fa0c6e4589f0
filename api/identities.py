"""Accounts elsewhere: proving one, and linking it to an account here."""

from datetime import datetime
from typing import Annotated, Any, TypedDict

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny

from accounts.linking import link_identity, unlink_identity
from api.base.requests import Request, Valid, validated
from api.base.schema import Component
from api.base.views import ApiView, Created, OwnAccountView
from api.tokens import Proof, RecoveryJson, claims_in, recovery_json
from common import throttling
from common.problems import Problem
from common.urls import public_url
from players.models import Identity, IdentityKind, Player
from players.openid import REDIRECT_PATH, OpenIdRequestJson, begin_sign_in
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

    def post(self, request: Request, body: Valid[NewOpenIdRequest]) -> Created[OpenIdRequestJson]:
        """Begin to sign in at the league's OpenID provider."""
        return Created(begin_sign_in(public_url(REDIRECT_PATH, request), **body))


class IdentitiesView(OwnAccountView):
    def get(self, request: Request) -> IdentityListJson:
        """The ways that I can sign in."""
        return {
            "results": identities_json(request.caller),
            "has_password": request.caller.has_usable_password(),
            "recent_sign_in": is_recent_sign_in(request.token),
            "accepts_assertions": bool(settings.HOST_SECRET),
        }

    @extend_schema(request=Proof)
    def post(self, request: Request) -> Created[IdentityJson]:
        """Link an identity to my account, which it then signs in to."""
        refuse_inactive(request.caller)
        body = validated(Proof, request.data)
        throttling.ACCOUNT_CHANGES.spend(request.caller.pk)
        require_recent_sign_in(request.token)  # before the proof is spent
        if not (claims := claims_in(body, request)):
            raise Problem("invalid_request", "Send assertion or openid.")
        return Created(identity_json(link_identity(request.caller, claims)))


class IdentityView(ApiView):
    def delete(self, request: Request, id: int) -> RecoveryJson:
        """Unlink an identity, which revokes my other tokens."""
        return recovery_json(unlink_identity(request.token, id), request)
