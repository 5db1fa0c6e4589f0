"""Who may look at cards and lines, and what looking costs.

Nothing is secret once a challenge has closed. Before that, a staff member has to ask to be shown,
and from then on their own result on that deal does not rank.
"""

from enum import StrEnum

from common.problems import Forbidden, NotFound
from games.challenges import sealed_until
from games.models import Challenge, Deal, Origin
from leaderboards.models import Submission
from players.models import Player
from staff.roles import Role, has_role


class Sight(StrEnum):
    SHOWN = "shown"
    ON_REQUEST = "on request"
    WITHHELD = "withheld"


def challenge_of(deal: Deal) -> Challenge | None:
    return getattr(deal, "challenge", None)


def league_deal(deal_id: int) -> Deal:
    """Practice deals are the players' own business."""
    deals = Deal.objects.exclude(origin=Origin.PRACTICE).select_related("challenge", "approved_by")
    if not (deal := deals.filter(pk=deal_id).first()):
        raise NotFound("deal")
    return deal


def sight_of_deal(viewer: Player, deal: Deal) -> Sight:
    """Of its whole deck and the solver's line."""
    return _sight(viewer, deal, may_ask=has_role(viewer, Role.CURATOR))


def sight_of_game(viewer: Player, result: Submission) -> Sight:
    """Of a player's moves. Where cards are secret, they show some that others have yet to deal."""
    deal = result.deal
    if deal.origin == Origin.PRACTICE:
        return Sight.WITHHELD if sealed_until(deal) else Sight.SHOWN
    may_ask = has_role(viewer, Role.CURATOR) or not deal.rules.hidden_cards
    return _sight(viewer, deal, may_ask=may_ask)


def _sight(viewer: Player, deal: Deal, *, may_ask: bool) -> Sight:
    if (challenge := challenge_of(deal)) and challenge.has_closed:
        return Sight.SHOWN
    if not may_ask:
        return Sight.WITHHELD
    return Sight.SHOWN if deal.seen_by.filter(pk=viewer.pk).exists() else Sight.ON_REQUEST


def reveal(viewer: Player, deal: Deal, sight: Sight) -> None:
    if sight == Sight.WITHHELD:
        raise Forbidden("secret", "This stays secret until its challenge has closed.")
    if sight == Sight.ON_REQUEST:
        note_seen(viewer, [deal])


def note_seen(viewer: Player | None, deals: list[Deal]) -> None:
    if viewer:
        viewer.deals_seen.add(*deals)
