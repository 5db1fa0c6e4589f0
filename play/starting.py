"""Starting a game on a challenge."""

from django.db import transaction

from events.entrants import start_round
from games.attempts import announce_progress, is_out_of_time
from games.challenges import has_seen
from games.models import Attempt, Challenge
from leaderboards.models import Submission
from play.finishing import finish_overdue
from players.locks import lock_player
from players.models import Player


@transaction.atomic
def enter_challenge(player: Player, challenge: Challenge) -> tuple[Attempt, bool]:
    """The player's game on this challenge, and whether it is new. Only their first can rank."""
    attempt = lock_entry(player, challenge)
    if attempt and is_out_of_time(attempt):
        finish_overdue(attempt)
    if attempt and not attempt.finished:
        return attempt, False
    ranked = not (
        challenge.has_ended
        or ranked_result(player, challenge)
        or has_seen(player.pk, challenge.deal)
    )
    attempt = Attempt(player=player, challenge=challenge, deal=challenge.deal, ranked=ranked)
    if not challenge.is_daily and not challenge.has_closed:
        start_round(attempt, challenge)
    attempt.save(force_insert=True)
    announce_progress(attempt)
    return attempt, True


def lock_entry(player: Player, challenge: Challenge) -> Attempt | None:
    """Make one player's requests take turns, and return their game under way."""
    lock_player(player)
    return challenge.attempts.select_for_update().filter(player=player, finished=False).first()


def ranked_result(player: Player, challenge: Challenge) -> Submission | None:
    return challenge.submissions.filter(player=player, ranked=True).first()
