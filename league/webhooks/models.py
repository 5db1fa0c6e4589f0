import base64
import secrets
import uuid
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from common.jobs.leases import Job

TEST_TYPE = "webhook.test"


class Format(models.TextChoices):
    JSON = "json", gettext_lazy("Signed JSON")
    SLACK = "slack", "Slack"
    DISCORD = "discord", "Discord"
    TELEGRAM = "telegram", "Telegram"


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def validate_address(address: str) -> None:
    """Django's own check refuses a host with no dot, such as a Compose service."""
    try:
        url = urlsplit(address)
        is_whole = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or " " in address or not address.isprintable():
        raise ValidationError(gettext("Give a whole address, such as https://example.org/hook."))


class Webhook(Job):
    """It is due while it has a delivery to send. Its lease keeps those to one at a time."""

    address = models.CharField(max_length=1000, validators=[validate_address])
    secret = models.CharField(max_length=50, default=new_secret)
    format = models.CharField(max_length=8, choices=Format, default=Format.JSON)
    # Only for Telegram, whose address is that of its Bot API.
    bot_token = models.CharField(max_length=200, blank=True, default="")
    chat = models.CharField(max_length=50, blank=True, default="", help_text="Or chat/topic.")
    types = models.JSONField(help_text="Those of the feed's types that it sends.")
    names_members = models.BooleanField(default=False, help_text="Of a members-only league.")
    is_on = models.BooleanField(default=True)
    stopped_by = models.TextField(blank=True, help_text="The reply that switched it off.")
    cursor = models.BigIntegerField(default=0, help_text="The last feed entry that it has seen.")

    DESTINATION = ("address", "bot_token", "chat")

    def __str__(self) -> str:
        """Without its address, which for Slack and Discord is a credential."""
        words = gettext("webhook {number} ({format})")
        return words.format(number=self.pk, format=self.get_format_display())

    @property
    def host(self) -> str:
        return urlsplit(self.address).hostname or ""


class Delivery(Job):
    """One feed entry for one webhook, or one notification for one browser.

    Its body is made anew for each try, and never stored.
    """

    class Status(models.TextChoices):
        PENDING = "pending", pgettext_lazy("delivery", "Pending")
        DELIVERED = "delivered", pgettext_lazy("delivery", "Delivered")
        FAILED = "failed", pgettext_lazy("delivery", "Failed")
        # By then there was nothing that it could show.
        SKIPPED = "skipped", pgettext_lazy("delivery", "Skipped")

    webhook = models.ForeignKey(Webhook, models.CASCADE, "deliveries", null=True, blank=True)
    entry = models.ForeignKey(
        "league.FeedEntry", models.CASCADE, "+", null=True, blank=True, help_text="None in a test."
    )

    subscription = models.ForeignKey(
        "notifications.Subscription", models.CASCADE, "+", null=True, blank=True, db_index=False
    )
    kind = models.CharField(max_length=20, blank=True, default="")
    about = models.CharField(max_length=80, blank=True, default="", help_text="Ids, no names.")
    expires_at = models.DateTimeField(null=True, blank=True)

    key = models.UUIDField(default=uuid.uuid4, editable=False)
    status = models.CharField(max_length=9, choices=Status, default=Status.PENDING)
    queued_at = models.DateTimeField(default=timezone.now, db_index=True)
    tried_at = models.DateTimeField(null=True, blank=True)
    reply = models.TextField(blank=True, help_text="To the last try, or why there was none.")

    class Meta:
        indexes = [
            models.Index(
                fields=["webhook", "due_at", "id"],
                condition=Q(due_at__isnull=False),
                name="deliveries_due",
            ),
            models.Index(
                fields=["due_at"],
                condition=Q(webhook=None, due_at__isnull=False),
                name="notifications_due",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["webhook", "entry"], name="one_delivery_an_entry"),
            models.UniqueConstraint(fields=["subscription", "kind", "about"], name="notify_once"),
            models.CheckConstraint(
                condition=Q(webhook__isnull=False, subscription=None)
                | Q(webhook=None, subscription__isnull=False, expires_at__isnull=False),
                name="one_recipient",
            ),
            models.CheckConstraint(
                condition=Q(status="pending", due_at__isnull=False)
                | (~Q(status="pending") & Q(due_at__isnull=True)),
                name="pending_deliveries_are_due",
            ),
        ]

    def __str__(self) -> str:
        return self.message_id

    def end(self, status: Status, reply: str = "") -> None:
        Delivery.objects.filter(pk=self.pk).update(status=status, reply=reply, due_at=None)

    def give_up(self) -> None:
        self.end(self.Status.FAILED, self.reply)

    @property
    def message_id(self) -> str:
        return f"msg_{self.key.hex}"

    @property
    def type(self) -> str:
        return self.entry.type if self.entry else TEST_TYPE
