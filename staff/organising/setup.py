"""The one-time link by which a league with no staff gets its first administrator."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from cardrules.ruleset import Ruleset
from common import throttling
from common.codes import random_code
from common.language import translate_lazy as _
from common.names import clean_name, plain_code
from common.problems import Forbidden
from players.models import Player
from players.registration import hash_password, refusing_taken_name
from players.tokens import digest_of
from staff import log
from staff.curation.rulesets import set_running
from staff.models import Category, SetupLink
from staff.organising.choices import save_choices

LASTS_HOURS = 24


def issue_setup_code() -> str | None:
    """It replaces the last one. None once there is a staff account."""
    if _has_staff():
        SetupLink.objects.all().delete()
        return None
    code, expires_at = random_code(24), timezone.now() + timedelta(hours=LASTS_HOURS)
    SetupLink.objects.update_or_create(
        defaults={"digest": digest_of(code), "expires_at": expires_at}
    )
    return code


def can_set_up() -> bool:
    return SetupLink.objects.exists() and not _has_staff()


def set_up(
    code: str,
    address: str,
    account: str,
    password: str,
    running: Collection[Ruleset],
    **choices: Any,
) -> Player:
    """All or nothing: a refusal leaves the link unused."""
    find_link(code, address)  # before the password is hashed, which is slow
    organiser = Player(
        name=clean_name(account), password=hash_password(password), is_staff=True, is_superuser=True
    )
    with transaction.atomic():
        # Of two requests at once, the second waits here and then finds no link.
        SetupLink.objects.select_for_update().first()
        find_link(code, address).delete()
        with refusing_taken_name():
            organiser.save()
        log.record(organiser, Category.ROLES, _("Made administrator by set-up"), player=organiser)
        set_running(running, organiser)
        save_choices(organiser, **choices)
    return organiser


def find_link(code: str, address: str) -> SetupLink:
    """Using it up is the caller's job."""
    valid = SetupLink.objects.filter(
        digest=digest_of(plain_code(code)), expires_at__gt=timezone.now()
    )
    with throttling.counting_wrong_code(address, is_long=True):
        if not (link := valid.first()) or _has_staff():
            detail = _(
                "This set-up link is wrong, used or out of date. Each start of the league "
                "prints a new one, and so does “patience manage setup_link”."
            )
            raise Forbidden("wrong_code", detail)
    return link


def _has_staff() -> bool:
    return Player.objects.filter(is_staff=True).exists()
