"""What becomes of a guest's duels when they sign in to an account."""

from django.db.models import Q

from games.models import Deal
from matches.duels.fairness import games_on
from matches.duels.models import Duel, DuelLink, DuelSide
from matches.models import Match
from players.models import Player


def transfer_duels(guest: Player, account: Player) -> None:
    """Under the ledger's lock. A duel passes only where the account still has just one try.

    On a practice deal it takes its games and links along. A game on a daily is on its board, and
    stays the guest's, so only a duel that they have yet to play passes.
    """
    linked = DuelLink.objects.filter(result__player=guest).values("result__deal")
    for deal in Deal.objects.filter(Q(pk__in=guest.duel_sides.values("deal")) | Q(pk__in=linked)):
        if account.duel_sides.filter(deal=deal).exists():
            continue
        games, results = guest.attempts.filter(deal=deal), guest.submissions.filter(deal=deal)
        if hasattr(deal, "challenge"):
            if results.exists() or games.filter(version__gt=0).exists():
                continue
            sides = guest.duel_sides.filter(deal=deal)
            sides.update(attempt=None)
            games.update(in_duel=False)
            # A guest who came late took it out of the tally, but the account's game may be ranked.
            Duel.objects.filter(pk__in=sides.values("duel")).update(in_tally=True)
        elif games_on(account, deal).exists():
            continue
        else:
            games.update(player=account)
            results.update(player=account)
        _change_sides(deal, guest, account)


def _change_sides(deal: Deal, guest: Player, account: Player) -> None:
    sides = DuelSide.objects.filter(deal=deal)
    duels = Duel.objects.filter(pk__in=sides.filter(player=guest).values("duel"))
    duels.reconsider()
    matches = Match.objects.filter(pk__in=duels.values("match"))
    matches.filter(first=guest).update(first=account)
    matches.filter(second=guest).update(second=account)
    sides.filter(rival=guest).update(rival=account)
    sides.filter(player=guest).update(player=account)
