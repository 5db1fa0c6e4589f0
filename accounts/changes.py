"""Changes to an account, by its player or by staff, and what they do to the boards."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.db import transaction

from accounts.history import begin_change
from common.problems import Conflict, Forbidden, Problem
from events.hosts import give_up_events
from leaderboards.ranking import ledger
from matches.duels.models import Duel
from matches.teams.members import follow_account
from players.codes import IssuedCode, sign_out_others
from players.locks import lock_player
from players.membership import require_sign_up
from players.models import Player, Token
from players.registration import (
    choose_name,
    counting_password_try,
    hash_password,
    refusing_taken_name,
)
from players.tokens import require_recent_sign_in

_DECIDE_THE_BOARD = {"is_bot", "is_hidden", "is_banned"}


def update_account(
    token: Token,
    address: str,
    *,
    name: str | None = None,
    password: str | None = None,
    current_password: str | None = None,
    bot: bool | None = None,
    as_guest: bool = False,
) -> IssuedCode | None:
    """A new recovery code, if a new password cancels the last.

    A guest who takes a name and a password is the same player still, and keeps everything.
    """
    player = token.player
    if player.is_on_roster:
        if bot or name not in (None, player.name):
            raise Forbidden("roster_member", "Only the league's staff can change who this is.")
        name = None
    elif (password or name not in (None, player.name)) and not player.has_usable_password():
        require_sign_up()
    fields: dict[str, Any] = {}
    if player.is_guest and (name or password or bot) and not as_guest:
        if not (password and (name or player.is_on_roster)):
            raise Problem("invalid_request", "A guest needs both a name and a password.")
        fields["is_guest"] = False
    elif password and player.has_usable_password():
        confirm_password(player, current_password, address)
    elif password:
        require_recent_sign_in(token)
    if bot is False and player.is_bot:
        raise Conflict("bot_stays_bot", "A declared bot cannot return to the people's board.")
    if bot and not player.is_bot:
        fields["is_bot"] = True
    if name and (player.is_guest or name != player.name):
        fields["name"] = choose_name(name)
    if password:
        fields["password"] = hash_password(password)

    with transaction.atomic():
        change_player(player, **fields)
        if not password or "is_guest" in fields:
            return None
        return sign_out_others(token)  # whoever knew the old password


def confirm_password(player: Player, password: str | None, address: str) -> None:
    if not password:
        raise Problem("invalid_request", "Send current_password as well.")
    with counting_password_try(player.name, address):
        if not player.check_password(password):
            raise Forbidden("wrong_password", "The current password is wrong.")


def change_player(player: Player, **fields: Any) -> None:
    """Rename, hide, ban, shut out, restore, or declare a bot. Only some touch the boards."""
    moves_results = bool(fields.keys() & _DECIDE_THE_BOARD)
    lock: AbstractContextManager[None] = nullcontext()
    if "name" in fields:
        lock = ledger.relabelling(player.submissions.all())
    elif moves_results or "left_at" in fields:
        lock = ledger.exclusive()
    with lock, refusing_taken_name():
        lock_player(player)
        for field, value in fields.items():
            setattr(player, field, value)
        player.save(update_fields=list(fields))
        if any(fields.get(each) for each in ("is_hidden", "is_banned", "left_at")):
            give_up_events(player)
            Duel.objects.open_for(player).reconsider()
        if moves_results or "left_at" in fields:
            follow_account(player)
        if moves_results or fields.keys() & {"name", "left_at"}:
            begin_change(player, with_results=moves_results)
