"""A roster member's card: a printed code that signs them in until staff replace it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from common.language import translate_lazy as _
from players.codes import IssuedCode, issue_codes
from players.locks import lock_player
from players.models import CodeKind, Player, SignInCode
from staff import log
from staff.models import Category


class Card(NamedTuple):
    player: Player
    issued: IssuedCode


def card_holders() -> QuerySet[Player]:
    """Who may be given a card, each with `has_card`. One must never lead to the admin."""
    cards = SignInCode.objects.filter(player=OuterRef("pk"), kind=CodeKind.ROSTER)
    members = Player.objects.filter(
        is_on_roster=True, is_staff=False, is_banned=False, left_at=None
    )
    return members.annotate(has_card=Exists(cards)).order_by("id")


def issue_cards(members: Sequence[Player]) -> list[Card]:
    """They can be shown only now."""
    return list(map(Card, members, issue_codes(members, CodeKind.ROSTER)))


@transaction.atomic
def replace_cards(members: Sequence[Player], by: Player | None) -> list[Card]:
    """Whoever found an old card loses every way in that it gave them, a password included."""
    for member in members:
        lock_player(member)
        if member.codes.filter(kind=CodeKind.ROSTER).exists():
            member.is_guest = True
            member.set_unusable_password()
            member.save(update_fields=["is_guest", "password"])
            member.sign_out_everywhere()
            member.unlink_added_identities()
        log.record(by, Category.LEAGUE, _("Given a new card"), player=member)
    return issue_cards(members)
