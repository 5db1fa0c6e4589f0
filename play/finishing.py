"""Every way in which a game played move by move ends: a win, a request, or the clock."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from cardrules.replay import Game
from games.attempts import (
    continue_as_practice,
    find_attempt,
    game_of,
    is_out_of_time,
    play_move,
    require_version,
)
from games.challenges import has_seen
from games.models import Attempt
from leaderboards.models import Submission
from leaderboards.results.submit import submit_game
from players.models import Player


@transaction.atomic
def move_and_finish_if_won(
    player: Player, attempt_id: UUID, version: int, move: str
) -> tuple[Attempt, Game]:
    attempt = find_attempt(player, attempt_id, lock=True)
    game = play_move(attempt, version, move)
    if game.won and not attempt.finished:
        finish(attempt, game)
    return attempt, game


@transaction.atomic
def finish_attempt(player: Player, attempt_id: UUID, version: int) -> Submission:
    attempt = find_attempt(player, attempt_id, lock=True)
    if is_out_of_time(attempt):
        finish_overdue(attempt)
    if attempt.finished:
        return attempt.submission
    require_version(attempt, version)
    return finish(attempt, game_of(attempt))


def finish_overdue_games(limit: int) -> int:
    """Nobody loses a result or a streak for want of a button."""
    overdue = Attempt.objects.filter(
        ranked=True, finished=False, challenge__closes_at__lte=timezone.now()
    ).select_related("deal", "challenge")
    with transaction.atomic():
        attempts = overdue.select_for_update(skip_locked=True, of=["self"])[:limit]
        for attempt in attempts:
            finish_overdue(attempt)
    return len(attempts)


def finish_overdue(attempt: Attempt) -> None:
    """At closing a ranked game counts as it stands. With no move made, it is no result."""
    if attempt.moves:
        finish(attempt, game_of(attempt))
    else:
        continue_as_practice(attempt)


def finish(attempt: Attempt, game: Game) -> Submission:
    if attempt.ranked and has_seen(attempt.player_id, attempt.deal):
        attempt.ranked = False
    attempt.finished = True
    attempt.save(update_fields=["ranked", "finished"])
    return submit_game(game, attempt.player_id, attempt, ranked=attempt.ranked)
