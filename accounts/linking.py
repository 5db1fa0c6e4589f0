"""Adding a way in to an account that exists, and taking one away. Only its owner does either."""

from django.db import transaction

from common.problems import Conflict, Problem, or_not_found
from players.codes import IssuedCode, sign_out_others
from players.identities import Claims, add_identity, remove_identity
from players.locks import lock_player
from players.models import Identity, Player, Token
from players.tokens import require_recent_sign_in


@transaction.atomic
def link_identity(player: Player, claims: Claims) -> Identity:
    if player.is_guest and not player.is_on_roster:  # whom the next to sign in could take over
        raise Problem("invalid_request", "A guest links nothing. Sign in, with guest_token.")
    lock_player(player)
    if identity := claims.identity().first():
        if identity.player != player:
            detail = "That identity has an account of its own here. Delete that one first."
            raise Conflict("identity_taken", detail)
        return identity
    if player.identities.filter(kind=claims.kind, issuer=claims.issuer).exists():
        raise Conflict("issuer_linked", "This account is linked to another user of that issuer.")
    return add_identity(player, claims, is_linked=True)


@transaction.atomic
def unlink_identity(token: Token, identity_id: int) -> IssuedCode | None:
    """A new recovery code, if this cancels the last."""
    lock_player(player := token.player)
    identity = or_not_found(player.identities.filter(pk=identity_id).first(), "identity")
    require_recent_sign_in(token)
    if not (player.has_usable_password() or player.is_on_roster or player.identities.count() > 1):
        raise Conflict("last_sign_in", "This is the only way to sign in to this account.")
    remove_identity(identity)
    return sign_out_others(token)
