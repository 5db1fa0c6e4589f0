from events.entrants import transfer_events
from leaderboards.ranking import ledger
from matches.cups import transfer_cups
from matches.duels.guests import transfer_duels
from matches.teams.members import transfer_team
from players.groups import transfer_groups
from players.locks import lock_player
from players.models import Player, Scope
from players.tokens import find_token


def take_over_from_guest(guest_secret: str, account: Player) -> None:
    """A guest who signs in leaves that token behind, but not what they take part in.

    A roster member can come back, and whoever signs in after them is somebody else.
    """
    token = find_token(guest_secret)
    guest = token.player if token and token.scope == Scope.ALL else None
    if guest and guest.is_guest and guest.is_active and not guest.is_on_roster and guest != account:
        with ledger.exclusive():  # so neither account changes meanwhile
            lock_player(guest)
            transfer_groups(guest, account)
            transfer_events(guest, account)
            transfer_duels(guest, account)
            transfer_cups(guest, account)
            transfer_team(guest, account)
