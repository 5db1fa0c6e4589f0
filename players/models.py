import secrets
import uuid
from datetime import date
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import TruncDate
from django.utils import timezone

from common.names import (
    MAX_KEY_LENGTH,
    MAX_NAME_LENGTH,
    clean_label,
    clean_name,
    is_guest_name,
    name_key,
    skeleton,
    spelling_key,
)
from common.problems import Problem


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        try:
            name = clean_label(username or "")
        except Problem:
            raise self.model.DoesNotExist from None
        exact = self.filter(name_key=name_key(name)).first()
        return exact or self.get(spelling_key=spelling_key(name))

    def alike(self, name: str) -> models.QuerySet["Player"]:
        return self.filter(
            models.Q(name_key=name_key(name))
            | models.Q(spelling_key=spelling_key(name))
            | models.Q(skeleton=skeleton(name))
        )

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(name=name, **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        return self.create_user(name, password, is_staff=True, is_superuser=True)


def validate_name(name: str) -> None:
    try:
        clean_name(name)
    except Problem as problem:
        raise ValidationError(problem.detail) from None


def utc_date() -> date:
    return timezone.now().date()


class Player(AbstractBaseUser, PermissionsMixin):
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    name_key = models.CharField(max_length=MAX_KEY_LENGTH, unique=True, editable=False)
    # Null for a guest's given name, and for the later of two alike names that 1.0.0 let in.
    spelling_key = models.CharField(
        max_length=MAX_KEY_LENGTH, unique=True, null=True, editable=False
    )
    skeleton = models.CharField(max_length=MAX_KEY_LENGTH, unique=True, null=True, editable=False)
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False, help_text="Ranked on the bots' board.")
    is_hidden = models.BooleanField(default=False, help_text="May play, but is on no board.")
    is_banned = models.BooleanField(default=False, help_text="May not play, and is on no board.")
    is_house = models.BooleanField(
        default=False, db_default=False, help_text="A simulated rival in races. It is hidden too."
    )
    is_staff = models.BooleanField(default=False, help_text="May sign in to the admin.")
    is_on_roster = models.BooleanField(
        default=False, db_default=False, help_text="Only staff rename or delete them."
    )
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(
        null=True, blank=True, help_text="A former member is shut out, and their results stand."
    )
    last_seen_on = models.DateField(default=utc_date)

    objects: ClassVar[PlayerManager] = PlayerManager()
    USERNAME_FIELD = "name"

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(is_guest=False) | models.Q(is_staff=False),
                name="guests_are_not_staff",
            )
        ]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_house=True), name="house_players")
        ]

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if self.name_key != name_key(self.name) if fields is None else "name" in fields:
            self.set_name_keys()
            if fields:
                options["update_fields"] = [*fields, "name_key", "spelling_key", "skeleton"]
        super().save(**options)

    def set_name_keys(self) -> None:
        self.name_key = name_key(self.name)
        is_chosen = not is_guest_name(self.name)
        self.spelling_key = spelling_key(self.name) if is_chosen else None
        self.skeleton = skeleton(self.name) if is_chosen else None

    def sign_out_everywhere(self, but: "Token | None" = None) -> None:
        """Codes go too, since a thief may have made one. Only staff make a card, so it stays."""
        self.tokens.exclude(pk__in=[but.pk] if but else []).delete()
        self.codes.exclude(kind=CodeKind.ROSTER).delete()

    def unlink_added_identities(self) -> None:
        """After the account may have been in the wrong hands, which could link their own."""
        self.identities.filter(is_linked=True).delete()

    def is_established(self) -> bool:
        """Known to the staff, or with ranked results on three days: more than a new guest."""
        if self.is_on_roster or self.is_staff:
            return True
        ranked = self.submissions.filter(ranked=True).annotate(day=TruncDate("submitted_at"))
        days = ranked.order_by("id").values_list("day", flat=True)
        first, last = days.first(), days.last()
        return bool(first and last and days.filter(day__gt=first, day__lt=last).exists())

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return not (self.is_banned or self.has_left)

    @property
    def has_left(self) -> bool:
        return self.left_at is not None

    @property
    def is_listed(self) -> bool:
        return not (self.is_hidden or self.is_banned)


class BlockedName(models.Model):
    """The name or identity of a sanctioned player who deleted their account, only as hashes."""

    digest = models.CharField(primary_key=True, max_length=64)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.digest


class IdentityKind(models.TextChoices):
    HOST = "host"
    OPENID = "openid"


class Identity(models.Model):
    """An account elsewhere. A host chooses its own `issuer`, so the two kinds are kept apart."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="identities", db_index=False)
    kind = models.CharField(max_length=6, choices=IdentityKind)
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="As last given.")
    is_linked = models.BooleanField(default=False, help_text="The account was there before it.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "issuer", "subject"], name="one_player_each"),
            models.UniqueConstraint(fields=["player", "kind", "issuer"], name="one_an_issuer"),
        ]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"


class SpentProof(models.Model):
    """The hash of an assertion's `jti`, so that it works once."""

    digest = models.CharField(primary_key=True, max_length=64)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest


class IdempotencyKey(models.Model):
    """The reply to a request that created something, for when the request is sent again."""

    player = models.ForeignKey(Player, models.CASCADE, "+", db_index=False)
    key = models.CharField(max_length=255)
    path = models.CharField(max_length=255)
    status = models.PositiveSmallIntegerField()
    reply = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_reply_a_key")]

    def __str__(self) -> str:
        return self.key


class Scope(models.TextChoices):
    """Each includes those before it."""

    READ = "read"
    PLAY = "play"
    ALL = "all"


class Token(models.Model):
    """Only the hash is stored, so a copy of the database signs nobody in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    scope = models.CharField(max_length=4, choices=Scope, default=Scope.ALL, db_default="all")
    proves_owner = models.BooleanField(
        default=False, db_default=False, help_text="No other token could have led to it."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label or f"Token {self.pk}"


class CodeKind(models.TextChoices):
    DEVICE = "device", "For a second device"
    RECOVERY = "recovery", "Kept by the player"
    ROSTER = "roster", "Printed on a roster"
    RESET = "reset", "Given by staff"


class SignInCode(models.Model):
    """Good for one sign-in, except a card, which lasts until replaced. Only the hash is stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="codes", db_index=False)
    kind = models.CharField(max_length=8, choices=CodeKind)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="one_code_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} code of {self.player}"

    @property
    def proves_owner(self) -> bool:
        """Any token can make a second device's code, or a guest's recovery code."""
        if self.kind == CodeKind.ROSTER:
            return not self.player.has_usable_password()
        if self.kind == CodeKind.RECOVERY:
            return not self.player.is_guest
        return self.kind == CodeKind.RESET


def new_invite() -> str:
    return secrets.token_urlsafe(16)


class Group(models.Model):
    """A private league. Its owner is its longest-standing member who can still act."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    invite = models.CharField(max_length=32, unique=True, default=new_invite)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="join_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.group}"
