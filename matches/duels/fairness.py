"""Who may duel, and with which game: their first on the deal, played with no help."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from common.problems import Conflict, Forbidden, Unprocessable
from games.challenges import has_seen, require_unsealed
from games.models import Attempt, Challenge, Deal, Hint, Origin
from leaderboards.models import Submission
from players.models import Player

EARLIER_GAME = "You have played this deal before, and only a first game counts in a duel."


class NotFirstGame(Conflict):
    def __init__(self, detail: str = EARLIER_GAME) -> None:
        super().__init__("not_first_game", detail)


def may_duel(player: Player) -> bool:
    return player.is_active and player.is_listed


def require_duellist(player: Player) -> None:
    if not may_duel(player):
        raise Forbidden("hidden_player", "You are hidden from the boards, so you cannot duel.")


def require_fair(result: Submission) -> None:
    """Refuse a game that may not be offered to others in a duel."""
    if result.challenge and not result.challenge.is_daily:
        raise Unprocessable(
            "not_for_duels", "A duel is on a daily or a practice deal, not a round."
        )
    if result.ranked:
        return
    first = first_game(result.player, result.deal)
    if not first or first.pk != result.attempt_id:
        raise NotFirstGame
    require_unsealed(result.deal)  # or the link would be a rehearsal for a ranked game
    as_challenge = Challenge.objects.opened().filter(deal__in=_same_cards(result.deal))
    if not result.challenge and as_challenge.exists():
        raise NotFirstGame("This deal has been a challenge, so others' moves on it can be seen.")


def first_game(player: Player, deal: Deal) -> Attempt | None:
    """Their first unranked game on it, finished or not. Refused if it cannot count."""
    require_unseen(player, deal)
    games = list(games_on(player, deal).order_by("started_at")[:2])
    transcripts = player.submissions.filter(deal__in=_same_cards(deal), attempt=None)
    if not games:
        if transcripts.exists():
            raise NotFirstGame
        return None
    first, *later = games
    if first.start_ply:
        raise NotFirstGame("That game did not begin at the deal, so it cannot count in a duel.")
    if first.hints.filter(during_game=True).exists():
        raise NotFirstGame("You had a hint on this deal, so that game cannot count in a duel.")
    ended_at = first.submission.submitted_at if first.finished else timezone.now()
    if (
        first.deal_id != deal.pk
        or any(each.started_at < ended_at for each in later)
        or transcripts.filter(submitted_at__lt=ended_at).exists()
    ):
        raise NotFirstGame
    return first


def require_unseen(player: Player, deal: Deal) -> None:
    if has_seen(player.pk, deal):
        raise NotFirstGame(
            "You were shown this deal ahead of the players, so you cannot duel on it."
        )


def games_on(player: Player, deal: Deal) -> QuerySet[Attempt]:
    """Without those that were only opened."""
    hinted = Exists(Hint.objects.filter(attempt=OuterRef("pk")))
    begun = Q(version__gt=0) | Q(finished=True) | Q(start_ply__gt=0) | Q(in_duel=True) | hinted
    return player.attempts.filter(begun, deal__in=_same_cards(deal))


def _same_cards(deal: Deal) -> list[int]:
    """Practice has its own row for a challenge's deal. Each kind has its own index."""
    alike = Deal.objects.filter(deck=deal.deck, ruleset=deal.ruleset).values_list("pk", flat=True)
    return [*alike.filter(origin=Origin.PRACTICE), *alike.exclude(origin=Origin.PRACTICE)]
