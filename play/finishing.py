"""Every way in which a game played move by move ends: a win, a request, or the clock."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from cardrules.replay import Game
from common.jobs.failures import for_each
from games.attempts import announce_progress, find_attempt, game_of, require_version
from games.challenges import has_seen
from games.models import Attempt, Challenge
from games.steps import ends_the_game, record_steps
from leaderboards.models import Submission
from leaderboards.results.submit import submit_game
from players.models import Player
from training.judging import give_up, judge_steps


@transaction.atomic
def take_steps(
    player: Player, attempt_id: UUID, version: int, steps: Sequence[str]
) -> tuple[Attempt, Game]:
    """All of them or none. The last may finish the game."""
    attempt = find_attempt(player, attempt_id, lock=True)
    games = record_steps(attempt, version, steps)
    judge_steps(attempt, games)
    if ends_the_game(attempt, games[-1]) and not attempt.finished:
        finish(attempt, games[-1])
    return attempt, games[-1]


@transaction.atomic
def finish_attempt(
    player: Player, attempt_id: UUID, version: int, *, best: bool = False
) -> Submission:
    """At the present position, or with `best` at the best one reached."""
    attempt = find_attempt(player, attempt_id, lock=True)
    finish_if_overdue(attempt)
    if attempt.finished:
        return attempt.submission
    require_version(attempt, version)
    give_up(attempt)
    return finish(attempt, game_of(attempt, best=best))


def finish_overdue_games(limit: int, among: QuerySet[Challenge] | None = None) -> int:
    """Finish the ranked games whose time is up, so that they count though nobody pressed Finish."""
    now = timezone.now()
    overdue = Attempt.objects.filter(
        Q(challenge__closes_at__lte=now) | Q(deadline__lte=now), ranked=True, finished=False
    ).select_related("deal", "challenge")
    if among is not None:
        overdue = overdue.filter(challenge__in=among)
    if not overdue.exists():  # the usual answer, and it takes no write lock
        return 0
    with transaction.atomic():
        attempts = overdue.select_for_update(skip_locked=True, of=["self"])
        return for_each(attempts, finish_if_overdue, limit)


def finish_if_overdue(attempt: Attempt) -> None:
    """At closing a ranked game counts at its best position. With no move made, it is no result."""
    if attempt.has_lapsed:
        attempt.continue_as_practice()
    elif attempt.is_out_of_time:
        finish(attempt, game_of(attempt, best=True))


def finish(attempt: Attempt, game: Game) -> Submission:
    """`game` is the line that counts, which the attempt shows from then on."""
    if attempt.ranked and has_seen(attempt.player_id, attempt.deal):
        attempt.ranked = False
    attempt.finished, attempt.moves, attempt.score = True, game.moves, game.score
    attempt.scored_at = attempt.first_reached(game.score)
    attempt.save(update_fields=["ranked", "finished", "moves", "score", "scored_at"])
    announce_progress(attempt)
    return submit_game(game, attempt.player_id, attempt, ranked=attempt.ranked)
