"""Judging a puzzle from its stored answers. The first try is a game between player and puzzle."""

from collections.abc import Sequence
from typing import TypedDict

from django.db import transaction

from cardrules.replay import Game
from cardrules.ruleset import Move
from common.skill import after_race
from games.models import Attempt
from training.models import Puzzle, PuzzleRating, PuzzleTry, TryStatus


class MistakeJson(TypedDict):
    """`ply` is its index in `moves`, and `best` the best score that it leaves in reach."""

    ply: int
    move: Move
    best: int


def try_of(attempt: Attempt) -> PuzzleTry:
    return PuzzleTry.objects.select_related("puzzle").get(attempt=attempt)


def first_mistake(puzzle: Puzzle, moves: tuple[Move, ...]) -> MistakeJson | None:
    start = len(puzzle.moves)
    for ply in range(start, len(moves)):
        best = puzzle.outcomes[" ".join(moves[start : ply + 1])]
        if best > puzzle.target:
            return MistakeJson(ply=ply, move=moves[ply], best=best)
    return None


def judge_steps(attempt: Attempt, games: Sequence[Game]) -> None:
    """Judge each position that a locked attempt has just had, if it is a puzzle."""
    if attempt.target is None or (tried := try_of(attempt)).status != TryStatus.OPEN:
        return
    if any(first_mistake(tried.puzzle, game.moves) for game in games):
        _settle(tried, TryStatus.FAILED)
    elif games[-1].score == attempt.target:
        _settle(tried, TryStatus.SOLVED)


def give_up(attempt: Attempt) -> None:
    """A hint, or stopping short of the target, fails a puzzle. Other games are left alone."""
    if attempt.target is None:
        return
    with transaction.atomic():
        Attempt.objects.select_for_update().filter(pk=attempt.pk).exists()
        if (tried := try_of(attempt)).status == TryStatus.OPEN:
            _settle(tried, TryStatus.FAILED)


def _settle(tried: PuzzleTry, status: TryStatus) -> None:
    puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=tried.puzzle_id)
    rating, _ = PuzzleRating.objects.select_for_update().get_or_create(
        player_id=tried.player_id, game=puzzle.rules.game
    )
    solved = status == TryStatus.SOLVED
    mine, its = after_race([rating.skill, puzzle.skill], [1, 2] if solved else [2, 1])

    tried.status, tried.rating_before, tried.rating_after = status, rating.skill.shown, mine.shown
    tried.save()
    rating.mu, rating.sigma = mine
    rating.solved, rating.failed = rating.solved + solved, rating.failed + (not solved)
    rating.save()
    if not tried.player.is_bot:  # a program's tries say nothing of how hard people find it
        Puzzle.objects.filter(pk=puzzle.pk).update(mu=its.mu, sigma=its.sigma)
