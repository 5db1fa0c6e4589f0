from django.db import models
from django.db.models import Q
from django.utils import timezone

from common.codes import random_code
from common.language import translate_lazy as _
from league.webhooks import models as webhook_models  # noqa: F401  (so that Django finds them)

DEFAULT_NAME = "Patience League"
MAX_STYLESHEET = 20_000


class Joining(models.TextChoices):
    OPEN = "open", _("Anyone")
    INVITATION = "invitation", _("Only those who are invited")
    CLOSED = (
        "closed",
        _("Only those who sign in through your site or provider, or are on the roster"),
    )


class Reading(models.TextChoices):
    PUBLIC = "public", _("Anyone")
    MEMBERS = "members", _("Only members")


def new_invitation() -> str:
    return random_code(12)


class Provider(models.Model):
    """An OpenID Connect provider, such as a school's, and this league as its client."""

    name = models.CharField(max_length=40)
    issuer = models.CharField(max_length=255)
    client_id = models.CharField(max_length=255)
    client_secret = models.CharField(max_length=1000)
    domain = models.CharField(max_length=253, blank=True, help_text="Of a verified email.")
    group = models.CharField(max_length=255, blank=True)
    metadata = models.JSONField(help_text="Its discovery document, as of the last save.")

    def __str__(self) -> str:
        return self.name


class League(models.Model):
    """The organiser's choices. There is one row at most; read it with `settings.current`."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=40, default=DEFAULT_NAME)
    welcome = models.TextField(max_length=1000, blank=True)
    accent = models.CharField(max_length=7, blank=True, help_text="As #1a6b4a.")
    language = models.CharField(max_length=8, blank=True, help_text="Else each browser's own.")
    contact = models.CharField(max_length=200, blank=True, help_text="An https: or mailto: link.")
    logo = models.BinaryField(null=True, help_text="A square PNG.")
    logo_digest = models.CharField(max_length=16, blank=True)
    links = models.JSONField(default=list, blank=True, help_text="For the header.")
    stylesheet = models.TextField(max_length=MAX_STYLESHEET, blank=True)
    sites = models.JSONField(default=list, blank=True, help_text="Origins that may frame the game.")

    time_zone = models.CharField(max_length=64, blank=True)
    ruleset_order = models.JSONField(default=list, blank=True)
    has_divisions = models.BooleanField(default=True)

    joining = models.CharField(max_length=10, choices=Joining, default=Joining.OPEN)
    reading = models.CharField(max_length=7, choices=Reading, default=Reading.PUBLIC)
    invitation = models.CharField(max_length=12, default=new_invitation)
    sign_in_url = models.URLField(
        max_length=500, blank=True, help_text="The host site's page that makes an assertion."
    )
    provider = models.OneToOneField(Provider, models.SET_NULL, null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(id=1), name="one_league"),
            # Or anyone could read it by becoming a guest.
            models.CheckConstraint(
                condition=Q(reading=Reading.PUBLIC) | ~Q(joining=Joining.OPEN),
                name="members_are_invited",
                violation_error_message=_(
                    "If only members may read, joining must be by invitation."
                ),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_members_only(self) -> bool:
        return self.reading == Reading.MEMBERS


class FeedType(models.TextChoices):
    RESULT_RANKED = "result.ranked"
    RESULT_WITHDRAWN = "result.withdrawn"
    DAY_OPENED = "day.opened"
    DAY_CLOSED = "day.closed"
    EVENT_OPENED = "event.opened"
    EVENT_ENDED = "event.ended"
    MATCH_DECIDED = "match.decided"
    DIVISION_ENDED = "division.ended"
    CUP_STARTED = "cup.started"
    CUP_ENDED = "cup.ended"
    TEAMS_SCORED = "teams.scored"


class FeedEntry(models.Model):
    """Something that happened. It holds no name or score: those are looked up for each reader."""

    type = models.CharField(max_length=20, choices=FeedType)
    at = models.DateTimeField(default=timezone.now)
    about = models.JSONField(help_text="The ids of what it is about.")

    class Meta:
        indexes = [models.Index(fields=["type", "id"], name="feed_by_type")]

    def __str__(self) -> str:
        return f"{self.type} {self.pk}"
