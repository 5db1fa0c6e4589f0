"""Choosing a player's next puzzle, and starting it."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Abs

from cardrules.ruleset import Ruleset
from common.problems import Unprocessable
from games.attempts import practice_deal, start_at
from games.challenges import duelling_decks, require_unsealed, sealed_decks
from games.models import Attempt
from games.schedule import running_rulesets
from games.solving import secret_rng
from players.locks import lock_player
from players.models import Player
from training.models import Puzzle, PuzzleRating, PuzzleTry, StockKind
from training.stock import StockEmpty, keep_ahead

EASIER_BY = 3  # than the player, in mu: 90 rating points, so that most tries succeed


def puzzle_rulesets() -> list[Ruleset]:
    return [ruleset for ruleset in running_rulesets() if not ruleset.hidden_cards]


def puzzles_in_stock(ruleset: str) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(ruleset=ruleset, daily_on=None)


@transaction.atomic
def start_next_puzzle(player: Player, ruleset: Ruleset | None = None) -> Attempt:
    """Of that ruleset, or else of any that the league runs."""
    if ruleset and ruleset.hidden_cards:
        raise Unprocessable("secret_cards", f"{ruleset.name} has secret cards, so no puzzles.")
    if not (rulesets := [ruleset] if ruleset else puzzle_rulesets()):
        raise Unprocessable("secret_cards", "All games here have secret cards. Name a ruleset.")
    lock_player(player)
    tried = PuzzleTry.objects.filter(player=player, puzzle=OuterRef("pk"))
    sealed = Q(deck__in=sealed_decks()) | Q(deck__in=duelling_decks(player.pk))
    for each in secret_rng().sample(rulesets, len(rulesets)):
        stocked = puzzles_in_stock(each.id)
        size, unseen = stocked.count(), stocked.filter(~Exists(tried))
        suitable = _rating_of(player, each).mu - EASIER_BY
        if puzzle := unseen.exclude(sealed).order_by(Abs(F("mu") - suitable), "pk").first():
            keep_ahead(StockKind.PUZZLES, each.id, size, unseen.count() - 1)
            return start_puzzle(player, puzzle)
    raise StockEmpty(StockKind.PUZZLES, each.id, size)


def start_puzzle(player: Player, puzzle: Puzzle) -> Attempt:
    """The caller holds the player's lock."""
    deal = practice_deal(puzzle.rules, puzzle.deck, asked_by=player.pk)
    require_unsealed(deal)
    attempt = start_at(player, deal, puzzle.moves, puzzle.target)
    rating = _rating_of(player, puzzle.rules).skill.shown
    PuzzleTry.objects.create(player=player, puzzle=puzzle, attempt=attempt, rating_before=rating)
    return attempt


def _rating_of(player: Player, ruleset: Ruleset) -> PuzzleRating:
    return player.puzzle_ratings.filter(game=ruleset.game).first() or PuzzleRating()
