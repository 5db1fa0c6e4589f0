"""Becoming a player, and proving to be one."""

import hashlib
import random
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from common import throttling
from common.db.sql import insert
from common.language import translate as _
from common.names import (
    MAX_NAME_LENGTH,
    clean_name,
    new_guest_name,
    refuse_reserved,
    skeleton,
    spelling_key,
)
from common.problems import Conflict, Forbidden, Problem, Unauthorized
from league.settings import current, in_league_language, league_language
from players.models import BlockedName, Player

NAME_BLOCKED_FOR = timedelta(days=365)
_STEM = MAX_NAME_LENGTH - len(" 1234")


def create_guest(name: str | None = None, *, on_roster: bool = False) -> Player:
    """Without the ORM's `save`, since guests arrive in crowds."""
    chosen = new_guest_name(league_language()) if name is None else choose_name(name)
    guest = Player(
        name=chosen, password=UNUSABLE_PASSWORD_PREFIX, is_guest=True, is_on_roster=on_roster
    )
    guest.set_name_keys()
    with refusing_taken_name():
        insert(guest)
    return guest


def register(name: str, password: str, *, bot: bool = False, by_staff: bool = False) -> Player:
    name = clean_name(name) if by_staff else choose_name(name)
    player = Player(name=name, password=hash_password(password), is_bot=bot)
    with refusing_taken_name():
        player.save()
    return player


def choose_name(text: str) -> str:
    """A name that a player may take, unless another has it."""
    name = clean_name(text)
    refuse_reserved(name)
    if BlockedName.objects.filter(digest__in=_digests(name), until__gt=timezone.now()).exists():
        raise _name_taken()
    return name


def variants_of(name: str) -> list[str]:
    """A name from elsewhere, then what to try if it is taken, and then if it is unusable."""
    numbered = [f"{name[:_STEM].rstrip()} {number}" for number in _numbers(2, 3, 4, 4)]
    nameless = gettext_noop("Player {number}")
    plain = [in_league_language(nameless, number=number) for number in _numbers(4, 6, 9)]
    return [name, *numbered, *plain] if name else plain


def _numbers(*lengths: int) -> list[int]:
    """At random, since the low ones go first."""
    return [random.randrange(10 ** (length - 1), 10**length) for length in lengths]


def is_variant(name: str, of: str) -> bool:
    stem, _, number = name.rpartition(" ")
    return number.isdecimal() and stem == of[:_STEM].rstrip()


def block_name(name: str) -> None:
    for digest in _digests(name):
        BlockedName(digest, until=timezone.now() + NAME_BLOCKED_FOR).save()


def _digests(name: str) -> set[str]:
    return {hashlib.sha256(key(name).encode()).hexdigest() for key in (spelling_key, skeleton)}


def hash_password(password: str) -> str:
    try:
        validate_password(unicodedata.normalize("NFKC", password))
    except ValidationError as error:
        raise Problem("weak_password", " ".join(error.messages)) from None
    return make_password(password)


@contextmanager
def refusing_taken_name() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise _name_taken() from None


def _name_taken() -> Conflict:
    return Conflict(
        "name_taken",
        _(
            "That name is taken. Names that look alike, or differ only by case, width or invisible "
            "characters, count as the same."
        ),
    )


@contextmanager
def counting_password_try(name: str, address: str) -> Iterator[None]:
    """Wrap a password check. Leaving without an exception counts as the right password."""
    # By name and address together, so that nobody can lock another player out.
    throttling.WRONG_PASSWORDS.require_room(spelling_key(name), address)
    # Where names are secret, the allowance that a try draws on must not give one away.
    named = Player.objects.filter(spelling_key=spelling_key(name))
    throttling.SIGN_INS.spend(address, None if current().is_members_only else named.first())
    throttling.WRONG_PASSWORDS.spend(spelling_key(name), address)
    yield
    throttling.WRONG_PASSWORDS.forgive(spelling_key(name), address)


def sign_in(name: str, password: str, address: str) -> Player:
    with counting_password_try(name, address):
        try:
            player = Player.objects.get_by_natural_key(name)
        except Player.DoesNotExist:
            player = Player(password=make_password(None))  # checking it takes as long
        if not player.check_password(password):
            raise Unauthorized("wrong_credentials", _("The name or the password is wrong."))
    refuse_inactive(player)
    return player


def refuse_inactive(player: Player) -> None:
    if player.is_banned:
        raise Forbidden("banned", _("This account is banned. Ask the league's staff."))
    if player.has_left:
        raise Forbidden("membership_ended", _("This membership has ended. Ask the league's staff."))
