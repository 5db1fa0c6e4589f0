"""Changing the organiser's choices, with each change in the log."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from common.jobs.failures import for_each
from common.language import translate_lazy as _
from games.models import Challenge
from games.queues import FILL_SCHEDULE
from games.schedule import update_hours
from league.logos import set_logo
from league.models import FeedEntry, FeedType, Joining, League, Reading, new_invitation
from league.settings import change_league, local_date
from matches.models import MatchDay
from players.models import Player
from staff import log
from staff.curation import days
from staff.curation.rulesets import drop_unplayed, is_new_league
from staff.models import Category

_LABELS = {
    "name": _("the name"),
    "accent": _("the accent colour"),
    "welcome": _("the welcome text"),
    "language": _("the league's language"),
    "contact": _("the contact link"),
    "time_zone": _("the time zone"),
    "joining": _("who may join"),
    "reading": _("who may read"),
    "sign_in_url": _("the site's sign-in page"),
}
_WORDS = dict([*Joining.choices, *Reading.choices, *settings.LANGUAGES])


def stored_league() -> League:
    """For a form. `current` may be a second behind a change that another process made."""
    return League.objects.defer("logo").first() or League()


@transaction.atomic
def save_choices(by: Player | None, **fields: Any) -> None:
    league = stored_league()
    changed = {name: value for name, value in fields.items() if getattr(league, name) != value}
    change_league(**changed)
    if (has_divisions := changed.pop("has_divisions", None)) is not None:
        summary = _("Switched divisions on") if has_divisions else _("Switched divisions off")
        log.record(by, Category.LEAGUE, summary)
    for name, value in changed.items():
        shown = _WORDS[value] if name in ("joining", "reading", "language") and value else value
        done = _("Set {setting} to “{value}”") if value else _("Cleared {setting}")
        log.record(by, Category.LEAGUE, _(done, setting=_LABELS[name], value=shown))
    if "time_zone" in changed:
        _withdraw_misdated()
        update_hours()
        FILL_SCHEDULE.enqueue()


def _withdraw_misdated() -> None:
    """A new league takes back the unplayed deals that opened or closed by the old zone's clock."""
    if not is_new_league():
        return
    today, now = local_date(), timezone.now()
    misdated = (
        Q(date__gt=today) | Q(date=today, ends_at__lte=now) | Q(date__lt=today, ends_at__gt=now)
    )
    unplayed = Challenge.objects.daily().opened().filter(submissions=None, deal__attempts=None)
    with days.locked_schedule():
        for_each(unplayed.filter(days.AUTOMATIC, misdated).select_related("deal"), drop_unplayed)
        # Today will close again, and must be announced then.
        FeedEntry.objects.filter(type=FeedType.DAY_CLOSED, about__date=today.isoformat()).delete()
        FeedEntry.objects.filter(type=FeedType.DAY_OPENED, about__date__gt=str(today)).delete()
        MatchDay.objects.filter(date__gte=today).delete()


@transaction.atomic
def save_logo(png: bytes | None, by: Player | None) -> None:
    set_logo(png)
    log.record(by, Category.LEAGUE, _("Removed the logo") if png is None else _("Changed the logo"))


@transaction.atomic
def replace_invitation(by: Player | None) -> None:
    change_league(invitation=new_invitation())
    log.record(by, Category.LEAGUE, _("Replaced the invitation"))
