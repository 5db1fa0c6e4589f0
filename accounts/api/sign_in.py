from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.signing_in import take_over_from_guest
from common import throttling
from common.api.schema import shape
from common.api.views import ApiView, validated
from players.api.accounts import Credentials, SignedInPlayerJson, TypedText, signed_in
from players.codes import redeem_code
from players.registration import sign_in


class SignIn(serializers.Serializer[Any]):
    """Either `name` and `password`, or a one-time `code`."""

    name = TypedText(required=False)
    password = TypedText(required=False)
    code = TypedText(required=False)
    new_password = TypedText(required=False, help_text="With a recovery code or a reset link's.")
    guest_token = TypedText(required=False, help_text="That guest's groups and events pass on.")


class SignInView(ApiView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=SignIn, responses={201: shape(SignedInPlayerJson)})
    def post(self, request: Request) -> Response:
        """Sign in."""
        form, address = validated(SignIn, request.data), throttling.client_address(request)
        if "code" in form:
            player = redeem_code(form["code"], address, form.get("new_password"))
        else:
            player = sign_in(**validated(Credentials, form), address=address)
        if "guest_token" in form:
            take_over_from_guest(form["guest_token"], player)
        return signed_in(player)
