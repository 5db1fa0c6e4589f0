"""The steps of a game: moves, undos and restarts. A batch is one replay and one write."""

from collections.abc import Sequence
from datetime import timedelta
from enum import StrEnum
from itertools import pairwise
from operator import attrgetter

from django.utils import timezone

from cardrules.errors import BadMove
from cardrules.replay import Game
from cardrules.ruleset import Move, Ruleset
from common.db.sql import run_sql
from common.problems import Conflict, Problem, Unprocessable
from games.attempts import announce_progress, game_of, require_version
from games.models import Attempt

LONGEST_BATCH = 200

_RECORD_STEPS = """
    UPDATE games_attempt
    SET moves = %(moves)s, score = %(score)s, undos = %(undos)s, version = %(version)s,
        last_steps = %(steps)s, batched = batched OR %(batched)s,
        best_score = %(best_score)s, best_moves = %(best_moves)s, score_times = %(score_times)s,
        played_at = %(now)s, scored_at = %(scored_at)s
    WHERE id = %(id)s
"""


class Back(StrEnum):
    """The steps that are not moves. As plain text, these words are malformed moves."""

    UNDO = "undo"
    RESTART = "restart"  # undo as much as the rules allow


def record_steps(attempt: Attempt, version: int, steps: Sequence[str]) -> list[Game]:
    """On a locked attempt, in a transaction. Gives the game before them, and after each new one."""
    rules, games = attempt.deal.rules, [game_of(attempt)]
    if _is_repeat(attempt, version, steps):
        return games
    require_version(attempt, version)
    for index, step in enumerate(steps):
        try:
            if not index:
                _require_playable(attempt)
            elif ends_the_game(attempt, games[-1]):
                raise _finished()
            games.append(after_step(games[-1], step, attempt.start_ply))
            # Or a refused batch would tell, at no cost, which card is next in the stock.
            if index + 1 < len(steps) and rules.reveals_card(_written(rules, step)):
                raise Unprocessable("deal_not_last", "A deal must be the last step of its batch.")
        except Problem as refusal:
            refusal.extra["step"] = index
            raise
        except BadMove as refusal:
            refusal.step = index
            raise
    _write(attempt, tuple(_written(rules, step) for step in steps), games)
    announce_progress(attempt)
    return games


def after_step(game: Game, step: str, start_ply: int) -> Game:
    if not isinstance(step, Back):
        return game.play(step)
    if not can_undo(game, start_ply):
        has_moved = len(game.moves) > start_ply
        reason = "A dealt card cannot be put back." if has_moved else "There is no move to undo."
        raise Unprocessable("cannot_undo", reason)
    game = game.undo()
    while step == Back.RESTART and can_undo(game, start_ply):
        game = game.undo()
    return game


def can_undo(game: Game, start_ply: int) -> bool:
    return game.can_undo and len(game.moves) > start_ply


def ends_the_game(attempt: Attempt, game: Game) -> bool:
    """A win, a puzzle's target, or in a round a proven par: nothing better exists."""
    in_round = attempt.ranked and attempt.challenge is not None and not attempt.challenge.is_daily
    made_par = in_round and attempt.deal.par_proven and game.score == attempt.deal.par
    return game.won or game.score == attempt.target or made_par


def _written(rules: Ruleset, step: str) -> Move:
    return step.value if isinstance(step, Back) else rules.parse_move(step)


def _is_repeat(attempt: Attempt, version: int, steps: Sequence[str]) -> bool:
    """The last batch again, as when its reply was lost."""
    if version + len(steps) != attempt.version:
        return False
    try:
        return tuple(_written(attempt.deal.rules, step) for step in steps) == attempt.last_steps
    except BadMove:
        return False


def _finished() -> Conflict:
    return Conflict("attempt_finished", "This game is finished.")


def _require_playable(attempt: Attempt) -> None:
    if attempt.finished:
        raise _finished()
    if attempt.has_lapsed:
        attempt.continue_as_practice()
    elif attempt.is_out_of_time:
        raise Conflict("challenge_closed", "The time is up. Your best position counts.")


def _write(attempt: Attempt, steps: tuple[str, ...], games: list[Game]) -> None:
    now, last = timezone.now(), games[-1]
    attempt.moves, attempt.last_steps = last.moves, steps
    attempt.version += len(steps)
    attempt.undos += sum(max(0, len(a.moves) - len(b.moves)) for a, b in pairwise(games))
    if attempt.best_score is None:
        attempt.best_score, attempt.best_moves = games[0].score, games[0].moves
    best = min(games, key=attrgetter("score"))  # the first, of those that tie
    if (gain := attempt.best_score - best.score) > 0:
        attempt.best_score, attempt.best_moves = best.score, best.moves
        attempt.score_times += (
            str((now - attempt.started_at) // timedelta(milliseconds=1)),
        ) * gain
    run_sql(
        _RECORD_STEPS,
        id=attempt.pk,
        moves=" ".join(last.moves),
        score=last.score,
        undos=attempt.undos,
        version=attempt.version,
        steps=" ".join(steps),
        batched=len(steps) > 1,
        now=now,
        best_score=attempt.best_score,
        best_moves=" ".join(attempt.best_moves),
        score_times=" ".join(attempt.score_times),
        scored_at=attempt.first_reached(attempt.best_score),
    )
