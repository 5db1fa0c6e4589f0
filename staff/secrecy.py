"""Who may look at cards and lines, and what looking costs.

Nothing is secret once a challenge has closed. Before that, a staff member has to ask to be shown,
and from then on their own result on that deal does not rank. A round that has not opened is
shown to nobody.
"""

from enum import StrEnum

from django.db.models import QuerySet

from common.language import translate as _
from common.problems import Forbidden, NotFound
from games.challenges import sealed_by
from games.models import Challenge, Deal, Origin
from leaderboards.models import Submission
from players.models import Player
from staff.events import events_for
from staff.roles import Role, has_role


class Visibility(StrEnum):
    SHOWN = "shown"
    ON_REQUEST = "on request"
    WITHHELD = "withheld"


def challenge_of(deal: Deal) -> Challenge | None:
    return getattr(deal, "challenge", None)


def deals_for_days() -> QuerySet[Deal]:
    """Those that are on the calendar, or could be."""
    return Deal.objects.exclude(origin__in=[Origin.PRACTICE, Origin.EVENT])


def deal_for(viewer: Player, deal_id: int) -> Deal:
    """A deal whose page they may open. Practice deals have none."""
    deals = Deal.objects.exclude(origin=Origin.PRACTICE).select_related("challenge")
    if not (deal := deals.filter(pk=deal_id).first()) or not _may_open(viewer, deal):
        raise NotFound("deal")
    return deal


def _may_open(viewer: Player, deal: Deal) -> bool:
    challenge = challenge_of(deal)
    if not (challenge and challenge.has_opened):
        return deal.origin != Origin.EVENT and has_role(viewer, Role.CURATOR)
    return challenge.event_id is None or events_for(viewer).filter(pk=challenge.event_id).exists()


def deal_visibility(viewer: Player, deal: Deal) -> Visibility:
    """Whether the whole deck and the solver's line are shown."""
    return _visibility(viewer, deal, may_ask=has_role(viewer, Role.CURATOR))


def game_visibility(viewer: Player, result: Submission) -> Visibility:
    """Whether a player's moves are shown. Where cards are secret, a replay gives some away."""
    deal = result.deal
    if deal.origin == Origin.PRACTICE:
        return Visibility.WITHHELD if sealed_by(deal) else Visibility.SHOWN
    may_ask = has_role(viewer, Role.CURATOR) or not deal.rules.hidden_cards
    return _visibility(viewer, deal, may_ask=may_ask)


def _visibility(viewer: Player, deal: Deal, *, may_ask: bool) -> Visibility:
    if (challenge := challenge_of(deal)) and challenge.has_closed:
        return Visibility.SHOWN
    if not may_ask:
        return Visibility.WITHHELD
    return Visibility.SHOWN if deal.seen_by.filter(pk=viewer.pk).exists() else Visibility.ON_REQUEST


def reveal_deal(viewer: Player, deal: Deal, visibility: Visibility) -> None:
    if visibility == Visibility.WITHHELD:
        raise Forbidden("secret", _("This stays secret until its challenge has closed."))
    if visibility == Visibility.ON_REQUEST:
        viewer.deals_seen.add(deal)


def is_secret(deal: Deal) -> bool:
    """Whether knowing its deck is knowing more than any player can."""
    challenge = challenge_of(deal)
    if not (challenge and challenge.has_opened):
        return True
    is_on_show = challenge.is_daily and not deal.rules.hidden_cards
    return not (is_on_show or challenge.has_closed)


def note_seen(viewer: Player | None, deals: list[Deal]) -> None:
    """For decks that they typed or imported."""
    if viewer:
        viewer.deals_seen.add(*filter(is_secret, deals))
