import secrets
import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from common.problems import Problem
from players.names import MAX_KEY_LENGTH, MAX_NAME_LENGTH, clean_label, clean_name, name_key


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        try:
            return self.get(name_key=name_key(clean_label(username or "")))
        except Problem:
            raise self.model.DoesNotExist from None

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


class Player(AbstractBaseUser, PermissionsMixin):
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    name_key = models.CharField(max_length=MAX_KEY_LENGTH, unique=True, editable=False)
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False, help_text="Ranked on the bots' board.")
    is_hidden = models.BooleanField(default=False, help_text="May play, but is on no board.")
    is_banned = models.BooleanField(default=False, help_text="May not play, and is on no board.")
    is_staff = models.BooleanField(default=False, help_text="May sign in to the admin.")
    joined_at = models.DateTimeField(default=timezone.now)
    last_seen_on = models.DateField(default=timezone.localdate)

    objects: ClassVar[PlayerManager] = PlayerManager()
    USERNAME_FIELD = "name"
    _password: str | None  # Django keeps it here from `set_password` until `save`

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(is_guest=False) | models.Q(is_staff=False),
                name="guests_are_not_staff",
            )
        ]

    def save(self, **options: Any) -> None:
        self.name_key = name_key(self.name)
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "name_key"]
        was_reset = self._password is not None and not self._state.adding
        super().save(**options)
        if was_reset:  # as staff do for a stolen account, so its tokens must go too
            self.tokens.all().delete()

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return not self.is_banned

    @property
    def is_listed(self) -> bool:
        return not (self.is_hidden or self.is_banned)


class Token(models.Model):
    """Only the hash is stored, so a copy of the database signs nobody in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label or f"Token {self.pk}"


def new_invite() -> str:
    return secrets.token_urlsafe(16)


class Group(models.Model):
    """A private league. Its owner is whoever has been in it longest."""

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
