"""How a game becomes a pending result. The row is committed before the player gets a reply."""

from django.utils import timezone

from cardrules.replay import Game
from common.db.sql import insert
from games.models import Attempt, Challenge
from leaderboards.models import Submission
from leaderboards.queues import VERIFY


def submit_game(
    game: Game, player_id: int, source: Attempt | Challenge, *, ranked: bool
) -> Submission:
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
    insert(submission)
    VERIFY.enqueue_in_batches()
    return submission
