"""Starting a game: on a challenge, or as practice."""

from django.db import transaction

from cardrules.registry import RULESETS
from common import throttling
from common.db.sql import insert
from events.entrants import start_round
from games.attempts import announce_progress, start_practice
from games.challenges import find_challenge, has_seen
from games.models import Attempt, Challenge
from leaderboards.models import Submission
from leaderboards.results.lookup import find_submission
from leaderboards.results.submit import has_history
from play.finishing import finish_if_overdue
from players.locks import lock_player
from players.models import Player
from training.practice import start_from_stock
from training.studying import play_from


def start_unranked(
    player: Player,
    *,
    ruleset: str = "",
    number: int | None = None,
    like_daily: bool = False,
    difficulty: str | None = None,
    submission: int | None = None,
    solver: bool = False,
    challenge: str | None = None,
    ply: int = 0,
) -> Attempt:
    if submission:
        result = find_submission(submission, player)
        return play_from(player, result.deal, None if solver else result.moves, ply)
    if challenge:
        return play_from(player, find_challenge(challenge, player).deal, None, ply)
    if like_daily or difficulty:
        return start_from_stock(player, RULESETS[ruleset], difficulty)
    return start_practice(player, RULESETS[ruleset], number)


@transaction.atomic
def enter_challenge(player: Player, challenge: Challenge) -> tuple[Attempt, bool]:
    """The player's game on this challenge, and whether it is new. Only their first can rank."""
    lock_player(player)
    ranked = not challenge.has_ended
    if has_history(player.pk, challenge):  # one query spares most starts the three below
        if attempt := lock_attempt(player, challenge):
            finish_if_overdue(attempt)
            if not attempt.finished:
                return attempt, False
        if ranked_result(player, challenge) or has_seen(player.pk, challenge.deal):
            ranked = False
    if not ranked:
        throttling.PRACTICE_GAMES.spend(player.pk)
    attempt = Attempt(player=player, challenge=challenge, deal=challenge.deal, ranked=ranked)
    if not challenge.is_daily and not challenge.has_closed:
        start_round(attempt, challenge)
    insert(attempt)
    announce_progress(attempt)
    return attempt, True


def lock_attempt(player: Player, challenge: Challenge) -> Attempt | None:
    """Their game under way. Lock the player first."""
    return challenge.attempts.select_for_update().filter(player=player, finished=False).first()


def ranked_result(player: Player, challenge: Challenge) -> Submission | None:
    return challenge.submissions.filter(player=player, ranked=True).first()
