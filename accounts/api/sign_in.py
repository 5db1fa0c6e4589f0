from typing import Any, NotRequired

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.tokens import CodeJson, recovery_json
from accounts.signing_in import take_over_from_guest
from common import throttling
from common.api.schema import shape
from common.api.views import ApiView, validated
from players.api.accounts import Credentials, SignedInPlayerJson, TypedText, signed_in
from players.codes import find_code, redeem_code
from players.registration import sign_in


class SignIn(serializers.Serializer[Any]):
    """Either `name` and `password`, or a `code`."""

    name = TypedText(required=False)
    password = TypedText(required=False)
    code = TypedText(required=False)
    new_password = TypedText(required=False, help_text="With an account's recovery or reset code.")
    guest_token = TypedText(required=False, help_text="That guest's groups and events pass on.")


class SignInJson(SignedInPlayerJson):
    """`recovery_code` replaces one that this has spent or cancelled."""

    recovery_code: NotRequired[CodeJson]


class SignInView(ApiView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=SignIn, responses={201: shape(SignInJson)})
    def post(self, request: Request) -> Response:
        """Sign in."""
        form, address = validated(SignIn, request.data), throttling.client_address(request)
        if "code" in form:
            code = find_code(form["code"], address)
            player, recovery = code.player, redeem_code(code, form.get("new_password"))
        else:
            player, recovery = sign_in(**validated(Credentials, form), address=address), None
        if "guest_token" in form:
            take_over_from_guest(form["guest_token"], player)
        return signed_in(player, **recovery_json(recovery, request))
