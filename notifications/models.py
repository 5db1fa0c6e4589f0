from django.db import models
from django.db.models import Q

from players.models import Token


class Language(models.TextChoices):
    ENGLISH = "en"
    RUSSIAN = "ru"


class PushSender(models.Model):
    """The league as push services know it. It is a row so that backups hold its key."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    private_key = models.TextField()
    public_key = models.TextField()
    cursor = models.BigIntegerField(help_text="The last feed entry that it has seen.")

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_push_sender")]

    def __str__(self) -> str:
        return "push sender"


class SubscriptionQuerySet(models.QuerySet["Subscription"]):
    def wanting(self, kind: str) -> "SubscriptionQuerySet":
        """A banned or former member's are silent, until they are let back."""
        return self.filter(
            kinds__has_key=kind, token__player__is_banned=False, token__player__left_at=None
        )


class Subscription(models.Model):
    """A browser that has asked for notifications. It ends with that browser's sign-in."""

    token = models.OneToOneField(Token, models.CASCADE, related_name="subscription")
    endpoint = models.CharField(max_length=2000, unique=True)
    keys = models.JSONField(help_text="The browser's `p256dh` and `auth`.")
    # Both databases can look for a key, and only Postgres for an item of a list.
    kinds = models.JSONField(help_text="An object with a key for each kind that is on.")
    language = models.CharField(max_length=8, choices=Language)
    time_zone = models.CharField(max_length=64)
    hour = models.PositiveSmallIntegerField(help_text="Of the reminder, in that zone.")
    remind_at = models.DateTimeField(db_index=True, help_text="When that hour next comes.")

    objects = SubscriptionQuerySet.as_manager()

    def __str__(self) -> str:
        """Without its endpoint, which is a credential."""
        return f"subscription {self.pk}"
