"""Becoming a player, and proving to be one."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from common import throttling
from common.problems import Conflict, Problem, Unauthorized
from players.models import Player
from players.names import clean_name, name_key, new_guest_name


def create_guest() -> Player:
    return Player.objects.create_user(new_guest_name(), is_guest=True)


def register(name: str, password: str, *, bot: bool = False) -> Player:
    player = Player(name=clean_name(name), password=hash_password(password), is_bot=bot)
    with refusing_taken_name():
        player.save()
    return player


def hash_password(password: str) -> str:
    try:
        validate_password(password)
    except ValidationError as error:
        raise Problem("weak_password", " ".join(error.messages)) from None
    return make_password(password)


@contextmanager
def refusing_taken_name() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Conflict(
            "name_taken",
            "That name is taken. Names that differ only by case, width or invisible characters "
            "count as the same.",
        ) from None


@contextmanager
def counting_password_try(name: str, address: str) -> Iterator[None]:
    """Wrap a password check. Leaving without an exception counts as the right password."""
    throttling.SIGN_INS.spend(address)
    # By name and address together, so that nobody can lock another player out.
    throttling.WRONG_PASSWORDS.spend(name_key(name), address)
    yield
    throttling.WRONG_PASSWORDS.forgive(name_key(name), address)


def sign_in(name: str, password: str, address: str) -> Player:
    with counting_password_try(name, address):
        player = authenticate(username=name, password=password)
        if not isinstance(player, Player):
            raise Unauthorized("wrong_credentials", "The name or the password is wrong.")
    return player
