"""Practice on a deal that is as good as a daily, and finding finished practice again."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from cardrules.ruleset import Ruleset
from games.attempts import start_at
from games.models import Attempt, Difficulty
from games.solving import secret_rng
from leaderboards.boards.places import with_places
from leaderboards.models import Submission
from players.locks import lock_player
from players.models import Player
from training.models import StockDeal, StockKind
from training.stock import StockEmpty, keep_ahead


@transaction.atomic
def start_from_stock(player: Player, ruleset: Ruleset, difficulty: str | None = None) -> Attempt:
    """On a deal that is new to the player: of that difficulty, or else of any that is ready."""
    lock_player(player)
    levels = [difficulty] if difficulty else secret_rng().sample(Difficulty.values, len(Difficulty))
    played = Attempt.objects.filter(player=player, deal=OuterRef("deal"))
    for level in levels:
        stocked = StockDeal.objects.filter(ruleset=ruleset.id, difficulty=level)
        size, unseen = stocked.count(), stocked.filter(~Exists(played))
        if left := unseen.count():
            chosen = unseen.select_related("deal").order_by("pk")[secret_rng().randrange(left)]
            keep_ahead(StockKind.DEALS, ruleset.id, size, left - 1)
            return start_at(player, chosen.deal)
    raise StockEmpty(StockKind.DEALS, ruleset.id, size)


def finished_practice(player: Player, ruleset: str | None = None) -> QuerySet[Submission]:
    """Unranked games, on any deal. Puzzles are not games."""
    games = player.submissions.filter(ranked=False, attempt__target=None)
    if ruleset:
        games = games.filter(deal__ruleset=ruleset)
    return with_places(games).select_related("attempt")
