from events.entrants import transfer_events
from leaderboards.ranking import ledger
from matches.cups import transfer_cups
from matches.duels.guests import transfer_duels
from matches.teams.members import transfer_team
from players.groups import transfer_groups
from players.locks import lock_player
from players.models import Player, Scope, Token
from players.tokens import find_token


def guest_token(secret: str) -> Token | None:
    """A roster member can come back, and whoever signs in after them is somebody else."""
    token = find_token(secret)
    if not token or token.scope != Scope.ALL:
        return None
    guest = token.player
    return token if guest.is_guest and guest.is_active and not guest.is_on_roster else None


def take_over_from_guest(guest_secret: str, account: Player) -> None:
    """A guest who signs in leaves that token behind, but not what they take part in."""
    if (token := guest_token(guest_secret)) and (guest := token.player) != account:
        with ledger.exclusive():  # so neither account changes meanwhile
            lock_player(guest)
            transfer_groups(guest, account)
            transfer_events(guest, account)
            transfer_duels(guest, account)
            transfer_cups(guest, account)
            transfer_team(guest, account)
