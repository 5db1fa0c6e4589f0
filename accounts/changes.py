"""A player's own changes to their account. They live here because they show on the boards."""

from typing import Any

from django.db import transaction

from common.problems import Conflict, Forbidden, Problem
from leaderboards.ranking import ledger
from players.models import Player, Token
from players.names import clean_name
from players.registration import counting_password_try, hash_password, refusing_taken_name


def update_account(
    token: Token,
    address: str,
    *,
    name: str | None = None,
    password: str | None = None,
    current_password: str | None = None,
    bot: bool | None = None,
) -> None:
    """A guest who takes a name and a password is the same player still, and keeps everything."""
    player = token.player
    fields: dict[str, Any] = {}
    if player.is_guest and (name or password or bot):
        if not (name and password):
            raise Problem("invalid_request", "A guest needs both a name and a password.")
        fields["is_guest"] = False
    elif password:
        _confirm_password(player, current_password, address)
    if bot is False and player.is_bot:
        raise Conflict("bot_stays_bot", "A declared bot cannot return to the people's board.")
    if bot:
        fields["is_bot"] = True
    if name:
        fields["name"] = clean_name(name)
    if password:
        fields["password"] = hash_password(password)

    with transaction.atomic():
        if password and not player.is_guest:  # whoever knew the old one is signed out
            player.tokens.exclude(pk=token.pk).delete()
        change_player(player, **fields)


def _confirm_password(player: Player, password: str | None, address: str) -> None:
    if not password:
        raise Problem("invalid_request", "Send current_password to change the password.")
    with counting_password_try(player.name, address):
        if not player.check_password(password):
            raise Forbidden("wrong_password", "The current password is wrong.")


def change_player(player: Player, **fields: Any) -> None:
    """Rename, hide, ban, restore, or move to the bots' board."""
    with ledger.changing(player.submissions.all()), refusing_taken_name():
        for field, value in fields.items():
            setattr(player, field, value)
        player.save(update_fields=list(fields))
