"""Who may join the league, and who may read it."""

import secrets

from common import throttling
from common.names import plain_code
from common.problems import Forbidden, Unauthorized
from league.models import Joining
from league.settings import current
from players.models import Player
from players.registration import refuse_inactive


def require_sign_up() -> None:
    if current().joining == Joining.CLOSED:
        raise Forbidden(
            "sign_up_closed",
            "This league takes its players and their names from its own site, provider or roster. "
            "Sign in there. For another device or a program, make a code or token on /account.",
        )


def require_invitation(typed: str | None, address: str) -> None:
    require_sign_up()
    league = current()
    if league.joining == Joining.OPEN:
        return
    if not typed:
        raise Forbidden("invitation_required", "This league is by invitation. Ask its organiser.")
    with throttling.counting_wrong_code(address):
        if not secrets.compare_digest(plain_code(typed).encode(), league.invitation.encode()):
            raise Forbidden("wrong_invitation", "This invitation is wrong, or has been replaced.")


def require_reader(player: Player | None) -> None:
    """Every route and every socket asks this. A banned or former member is an outsider."""
    if not current().is_members_only:
        return
    if player is None:
        raise Unauthorized("members_only", "This league is for its members only. Sign in.")
    refuse_inactive(player)
