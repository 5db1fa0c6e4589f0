"""What the event routes take."""

from datetime import datetime
from typing import Any

from django.utils import timezone
from rest_framework import serializers

from api.challenges import DifficultyField, RulesetField
from api.players import TypedText
from common.names import clean_label
from common.problems import Problem
from events.hosting import MAX_MINUTES, MAX_ROUNDS, faults_in_times
from events.models import MAX_NAME_LENGTH, TieBreak


class Minutes(serializers.IntegerField):
    def __init__(self, most: int = MAX_MINUTES, **options: Any) -> None:
        super().__init__(min_value=1, max_value=most, **options)


class ZonedTime(serializers.DateTimeField):
    """The league's zone may not be the sender's, so a time without one is not guessed at."""

    def enforce_timezone(self, value: datetime) -> datetime:
        if timezone.is_naive(value):
            raise serializers.ValidationError("Name the zone, as in 2027-01-08T19:00:00+01:00.")
        return super().enforce_timezone(value)


class DealSettings(serializers.Serializer[Any]):
    difficulty = DifficultyField(help_text="Any, by default.")
    allows_bots = serializers.BooleanField(required=False)

    def validate_difficulty(self, difficulty: str | None) -> str:
        return difficulty or ""


class NewEvent(DealSettings):
    name = TypedText()
    rulesets = serializers.ListField(
        child=RulesetField(),
        min_length=1,
        max_length=MAX_ROUNDS,
        help_text="One for each round.",
    )
    minutes = Minutes(help_text="How long it is open.")
    opens_at = ZonedTime(required=False, allow_null=True, help_text="Else it waits for the host.")
    tie_break = serializers.ChoiceField(TieBreak.values, default=TieBreak.TIME.value)
    group = serializers.UUIDField(
        required=False, allow_null=True, help_text="For the members of a group of mine only."
    )
    player_minutes = Minutes(
        required=False,
        allow_null=True,
        help_text="Each player's own clock, from their first round.",
    )

    def validate_name(self, name: str) -> str:
        try:
            return clean_label(name, MAX_NAME_LENGTH)
        except Problem as problem:
            raise serializers.ValidationError(problem.detail) from None

    def validate_opens_at(self, opens_at: datetime | None) -> datetime | None:
        """Here too, since `validate` does not run when another field is wrong."""
        if faults := faults_in_times({"opens_at": opens_at}):
            raise serializers.ValidationError(faults["opens_at"])
        return opens_at

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if faults := faults_in_times(attrs):
            raise serializers.ValidationError(faults)
        return attrs


class EditedEvent(NewEvent):
    """All of its settings: one that is left out returns to its default. Its audience stays."""

    group = None  # type: ignore[assignment]  # which is how a serializer drops a field

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        defaults = {"difficulty": "", "allows_bots": False, "player_minutes": None}
        return super().validate(defaults | attrs)


class Code(serializers.Serializer[Any]):
    code = serializers.CharField(max_length=64)


class Lock(serializers.Serializer[Any]):
    locked = serializers.BooleanField()


class MoreTime(serializers.Serializer[Any]):
    minutes = Minutes()
