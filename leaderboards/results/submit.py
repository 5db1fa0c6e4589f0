"""How a game becomes a pending result. The row is committed before the player gets a reply."""

from django.utils import timezone

from cardrules.replay import Game
from common.db.sql import insert, run_sql
from games.models import Attempt, Challenge
from leaderboards.models import Submission
from leaderboards.queues import VERIFY
from players.locks import lock_within_statement

_ANY_HISTORY = """
    SELECT 1 FROM leaderboards_submission
    WHERE challenge_id = %(challenge_id)s AND player_id = %(player_id)s AND ranked
    UNION ALL SELECT 1 FROM games_attempt
    WHERE challenge_id = %(challenge_id)s AND player_id = %(player_id)s AND NOT finished
    UNION ALL SELECT 1 FROM games_deal_seen_by
    WHERE deal_id = %(deal_id)s AND player_id = %(player_id)s
"""


def has_history(player_id: int, challenge: Challenge) -> bool:
    """A ranked result or a game under way there, or having been shown the deal early."""
    ids = {"challenge_id": challenge.pk, "deal_id": challenge.deal_id, "player_id": player_id}
    return bool(run_sql(_ANY_HISTORY, **ids))


def submit_first_game(game: Game, player_id: int, challenge: Challenge) -> Submission | None:
    """The usual transcript, in one statement.

    None where `has_history` is true, or another request of the player's got in first.
    """
    unless = f"{_ANY_HISTORY} UNION ALL SELECT 1 WHERE NOT EXISTS ({lock_within_statement()})"
    submission = submit_game(game, player_id, challenge, ranked=True, unless=unless)
    return submission if submission.pk else None


def submit_game(
    game: Game, player_id: int, source: Attempt | Challenge, *, ranked: bool, unless: str = ""
) -> Submission:
    """It stays unsaved if the SELECT given as `unless` finds a row."""
    attempt, challenge = (
        (source, source.challenge) if isinstance(source, Attempt) else (None, source)
    )
    now = timezone.now()
    submission = Submission(
        player_id=player_id,
        deal=source.deal,
        challenge=challenge,
        attempt=attempt,
        ranked=ranked,
        moves=game.moves,
        score=game.score,
        submitted_at=min(now, challenge.closes_at) if ranked and challenge else now,
    )
    if insert(submission, unless):
        VERIFY.enqueue_in_batches()
    return submission
