"""Signing in as whoever a host site or an OpenID provider has vouched for."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, Q

from accounts.changes import change_player
from accounts.deletion import delete_player
from accounts.signing_in import guest_token
from common.names import is_guest_name, nearest_label, spelling_key
from common.problems import Conflict, Problem
from leaderboards.ranking import ledger
from matches.models import Kind, Match
from matches.teams.members import set_team_by_name
from matches.teams.models import TeamMember
from players.identities import Claims, add_identity, take_sanctions
from players.locks import lock_player
from players.models import Identity, Player, Token
from players.registration import (
    choose_name,
    is_variant,
    refuse_inactive,
    refusing_taken_name,
    variants_of,
)

logger = logging.getLogger(__name__)


def sign_in_as(claims: Claims, guest_secret: str | None) -> Player:
    """The first time, a guest becomes that player in place, and so keeps their games."""
    name = nearest_label(claims.name)
    if guest_secret:
        _make_way_for_guest(claims, guest_secret)
    if not (identity := claims.identity().first()):
        try:
            identity = _first_sign_in(claims, name, guest_secret)
        except IntegrityError:  # another tab was first
            identity = claims.identity().get()
    player = identity.player
    refuse_inactive(player)
    _follow_name(identity, name)
    _follow_team(player, claims.team)
    return player


@ledger.exclusive()
def _make_way_for_guest(claims: Claims, guest_secret: str) -> None:
    """A mere view of the host's page makes a player, which must not cost a guest their games."""
    identity, token = claims.identity().first(), guest_token(guest_secret)
    if identity and not identity.is_linked and token and token.player.attempts.exists():
        lock_player(identity.player)
        if _is_unused(identity.player, claims):
            delete_player(identity.player)


def _is_unused(player: Player, claims: Claims) -> bool:
    """Whether it has nothing that signing in with these claims would not make again."""
    remade = {Identity, Token, Match, *([TeamMember] if claims.team else [])}
    belongings = [
        player.identities.exclude(kind=claims.kind, issuer=claims.issuer),
        player.tokens.exclude(label=""),
        # A newcomer has a division match as soon as they see Today.
        Match.objects.filter(Q(first=player) | Q(second=player)).exclude(kind=Kind.DIVISION),
        *(
            each.field.model._base_manager.filter(**{each.field.name: player})
            for each in Player._meta.get_fields(include_hidden=True)
            if isinstance(each, ManyToOneRel) and each.field.model not in remade
        ),
    ]
    is_as_made = player.is_listed and player.is_active and not player.has_usable_password()
    return is_as_made and not any(rows.exists() for rows in belongings)


def _first_sign_in(claims: Claims, name: str, guest_secret: str | None) -> Identity:
    with ledger.exclusive() if guest_secret else transaction.atomic():
        sanctions = take_sanctions(claims)
        if guest_secret and not sanctions and (token := guest_token(guest_secret)):
            player = token.player
            change_player(player, is_guest=False)
            player.sign_out_everywhere(but=token)  # whoever else could play as that guest
            if name or is_guest_name(player.name):
                _with_free_name(name, partial(_rename, player))
        else:
            player = _with_free_name(name, partial(_create, **sanctions))
        return add_identity(player, claims)


def _with_free_name(name: str, take: Callable[[str], Player]) -> Player:
    *candidates, last = variants_of(name)
    for candidate in candidates:
        with suppress(Problem):
            return take(candidate)
    return take(last)


def _create(name: str, **fields: object) -> Player:
    with refusing_taken_name():
        return Player.objects.create_user(choose_name(name), None, **fields)


def _rename(player: Player, name: str) -> Player:
    if name != player.name:
        # Asked first, since a rename stops the boards for a moment.
        if Player.objects.alike(name := choose_name(name)).exclude(pk=player.pk).exists():
            raise Conflict("name_taken", "That name is taken.")
        change_player(Player.objects.get(pk=player.pk), name=name)
        player.name = name
    return player


def _follow_name(identity: Identity, name: str) -> None:
    """A name that staff or the player chose stands until the issuer's changes."""
    player = identity.player
    if not name or player.is_on_roster or player.is_staff:  # the admin knows them by that name
        return
    if name != identity.name:
        _with_free_name(name, partial(_rename, player))
        Identity.objects.filter(pk=identity.pk).update(name=name)
    elif is_variant(player.name, name):
        with suppress(Problem):  # it may have become free
            _rename(player, name)


def _follow_team(player: Player, team: str) -> None:
    chosen = TeamMember.objects.chosen().filter(player=player, team__name_key=spelling_key(team))
    if team and not chosen.exists():
        try:
            set_team_by_name(player, team)
        except Conflict as refusal:  # no reason to keep them from playing
            logger.warning("Player %s was put in no team. %s", player.pk, refusal.detail)
