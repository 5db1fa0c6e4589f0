"""Making a duel's link, finding it by its code, and the match that it gives each friend."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from common import throttling
from common.names import plain_code
from common.problems import Conflict, Forbidden, or_not_found
from games.models import Deal
from leaderboards.models import Status, Submission
from leaderboards.results.lookup import find_submission
from league.settings import local_date
from matches.duels.fairness import may_duel, require_duellist, require_fair
from matches.duels.models import LASTS, Duel, DuelLink, DuelSide
from matches.models import Kind, Match
from players.locks import lock_player
from players.models import Player

MOST_FRIENDS = 50


@transaction.atomic
def make_link(player: Player, submission_id: int) -> DuelLink:
    """A game keeps its link for as long as that takes more friends."""
    lock_player(player)
    result = find_submission(submission_id, player)
    if result.player_id != player.pk:
        raise Forbidden("not_your_game", "A duel's link is made from a game of your own.")
    require_duellist(player)
    if _is_void(result):
        raise Conflict("result_void", "This game has been voided, so it cannot be duelled.")
    require_fair(result)
    latest = result.duel_links.order_by("id").last()
    return latest if latest and not _obstacle(latest) else result.duel_links.create()


def find_link(typed: str, viewer: Player | None, address: str) -> DuelLink:
    with throttling.counting_wrong_code(address, viewer):
        return link_with(plain_code(typed))


def link_with(code: str) -> DuelLink:
    links = DuelLink.objects.select_related("result__player", "result__deal", "result__challenge")
    return or_not_found(links.filter(code=code).first(), "duel. Check the code")


def duel_through(link: DuelLink, player: Player) -> Duel | None:
    """Two players meet once on a deal, whichever of them made the link."""
    result = link.result
    mine = player.duel_sides.filter(deal=result.deal_id, rival=result.player_id)
    return side.duel if (side := mine.select_related("duel").first()) else None


def require_usable(link: DuelLink) -> None:
    if obstacle := _obstacle(link):
        raise obstacle


def _obstacle(link: DuelLink) -> Conflict | None:
    if _is_void(link.result) or not may_duel(link.result.player):
        return Conflict("duel_withdrawn", "This link's game no longer counts.")
    if link.expires_at <= timezone.now():
        return Conflict("duel_expired", f"This link has expired: one lasts {LASTS.days} days.")
    if link.duels.count() >= MOST_FRIENDS:
        return Conflict("duel_full", f"This link is full: one serves {MOST_FRIENDS} friends.")
    return None


def _is_void(result: Submission) -> bool:
    return result.status == Status.VOID or bool(result.challenge and result.challenge.is_void)


def accept(link: DuelLink, friend: Player) -> Duel:
    """The caller holds both players' locks."""
    require_usable(link)
    result = link.result
    duel = create_duel(
        result.player_id, friend.pk, result.deal, link=link, challenge=result.challenge
    )
    duel.sides.filter(player=result.player_id).update(result=result)
    return duel


def create_duel(first: int, second: int, deal: Deal, **fields: Any) -> Duel:
    match = Match.objects.create(kind=Kind.DUEL, day=local_date(), first_id=first, second_id=second)
    duel = Duel.objects.create(match=match, deal=deal, **fields)
    DuelSide.objects.bulk_create(
        DuelSide(duel=duel, deal=deal, player_id=player, rival_id=rival)
        for player, rival in ((first, second), (second, first))
    )
    return duel
