"""Reading and changing the organiser's choices."""

from datetime import date, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django_stubs_ext import StrOrPromise

from cardrules.registry import RULESETS
from common.caching import CachedForASecond
from common.language import speaking, translate
from league.models import League


@CachedForASecond
def current() -> League:
    """Shared between requests, so do not change it. It has the defaults until one is saved."""
    return League.objects.defer("logo").select_related("provider").first() or League()


@transaction.atomic
def change_league(**fields: Any) -> League:
    league, _ = League.objects.select_for_update().get_or_create()
    for name, value in fields.items():
        setattr(league, name, value)
    league.full_clean(exclude=["logo"])
    league.save()
    current.clear()
    transaction.on_commit(current.clear)  # another thread may have read it meanwhile
    return league


def time_zone() -> tzinfo:
    """`PATIENCE_TIME_ZONE` wins over the organiser's choice."""
    chosen = "" if settings.TIME_ZONE_IS_SET else current().time_zone
    return ZoneInfo(chosen) if chosen else timezone.get_default_timezone()


def local_time(moment: datetime | None = None) -> datetime:
    return (moment or timezone.now()).astimezone(time_zone())


def local_date(moment: datetime | None = None) -> date:
    """Today in the league, by default."""
    return local_time(moment).date()


def league_language() -> str:
    """That of the words which have no one reader, such as chat posts and guests' names."""
    return current().language or settings.LANGUAGE_CODE


def in_league_language(message: StrOrPromise, /, **values: object) -> str:
    """For what a worker stores, to be read by any of the staff."""
    with speaking(league_language()):
        return translate(message, **values)


def ruleset_order() -> list[str]:
    """Those that the organiser has put in order, then the rest."""
    return [
        each for each in dict.fromkeys([*current().ruleset_order, *RULESETS]) if each in RULESETS
    ]
