"""Web Push. A subscription belongs to the token that made it, and ends with it."""

from typing import Any, TypedDict
from zoneinfo import ZoneInfo

from rest_framework import serializers

from api.base.requests import Request, Valid
from api.base.views import ApiView
from notifications.models import Language, Subscription
from notifications.push.messages import KINDS
from notifications.push.subscriptions import sender, subscribe, unsubscribe


class PushKeys(serializers.Serializer[Any]):
    p256dh = serializers.RegexField(r"^[A-Za-z0-9_-]{87}=?$")
    auth = serializers.RegexField(r"^[A-Za-z0-9_-]{22}(==)?$")


class NewSubscription(serializers.Serializer[Any]):
    """`endpoint` and `keys` are as a browser's `PushSubscription.toJSON()` gives them."""

    endpoint = serializers.CharField(max_length=2000)
    keys = PushKeys()
    kinds = serializers.ListField(child=serializers.ChoiceField(list(KINDS)), max_length=50)
    language = serializers.ChoiceField(Language.values, default=Language.ENGLISH.value)
    time_zone = serializers.CharField(max_length=64, default="UTC")
    hour = serializers.IntegerField(
        min_value=0, max_value=23, default=18, help_text="Of the reminder, in `time_zone`."
    )

    def validate_kinds(self, kinds: list[str]) -> dict[str, bool]:
        return dict.fromkeys(kinds, True)

    def validate_time_zone(self, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (KeyError, ValueError, OSError):
            raise serializers.ValidationError("Give a zone such as Europe/London.") from None


class SubscriptionJson(TypedDict):
    endpoint: str
    kinds: list[str]
    language: str
    time_zone: str
    hour: int


class PushJson(TypedDict):
    """`public_key` is a browser's `applicationServerKey`. `kinds` are all that there are."""

    public_key: str
    kinds: list[str]
    subscription: SubscriptionJson | None


def subscriptions_json(**whose: object) -> list[SubscriptionJson]:
    return [
        {
            "endpoint": each.endpoint,
            "kinds": [kind for kind in KINDS if kind in each.kinds],
            "language": each.language,
            "time_zone": each.time_zone,
            "hour": each.hour,
        }
        for each in Subscription.objects.filter(**whose).order_by("id")
    ]


class PushView(ApiView):
    def get(self, request: Request) -> PushJson:
        """The notifications that this token's browser gets."""
        mine = next(iter(subscriptions_json(token=request.token)), None)
        return {"public_key": sender().public_key, "kinds": list(KINDS), "subscription": mine}

    def put(self, request: Request, body: Valid[NewSubscription]) -> PushJson:
        """Ask for notifications, or change which."""
        subscribe(Subscription(token=request.token, **body))
        return self.get(request)

    def delete(self, request: Request) -> None:
        """Stop them."""
        unsubscribe(request.token)
