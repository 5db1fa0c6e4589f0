"""A whole game sent at once."""

from collections.abc import Sequence

from django.db import transaction

from cardrules.replay import Game, replay
from common.db.sql import run_sql
from common.problems import Conflict, Unprocessable
from games.attempts import continue_as_practice
from games.challenges import has_seen
from games.models import Challenge
from leaderboards.models import Submission
from leaderboards.results.submit import submit_game
from play.finishing import finish
from play.starting import lock_entry, ranked_result
from players.locks import lock_player
from players.models import Player

_ANY_HISTORY = """
    SELECT 1 FROM leaderboards_submission
    WHERE challenge_id = %(challenge)s AND player_id = %(player)s AND ranked
    UNION ALL SELECT 1 FROM games_attempt
    WHERE challenge_id = %(challenge)s AND player_id = %(player)s AND NOT finished
    UNION ALL SELECT 1 FROM games_deal_seen_by WHERE deal_id = %(deal)s AND player_id = %(player)s
"""


def submit_transcript(
    player: Player, challenge: Challenge, moves: Sequence[str], score: int | None = None
) -> Submission:
    game = _replay_transcript(challenge, moves, score)
    with transaction.atomic():
        lock_player(player)
        if not challenge.has_ended and _is_new_to(player, challenge):
            return submit_game(game, player.pk, challenge, ranked=True)
        attempt = lock_entry(player, challenge)
        if earlier := ranked_result(player, challenge):
            if earlier.moves == game.moves:
                return earlier
            raise Conflict(
                "already_submitted",
                "You already have a ranked result on this challenge.",
                submission=earlier.pk,
            )
        begun_in_time = attempt is not None and attempt.ranked and not challenge.has_closed
        if (challenge.has_ended and not begun_in_time) or has_seen(player.pk, challenge.deal):
            practice = player.submissions.filter(challenge=challenge, moves=game.moves).first()
            return practice or submit_game(game, player.pk, challenge, ranked=False)
        if attempt and attempt.moves == game.moves:
            return finish(attempt, game)
        if attempt:  # the transcript takes the ranked result
            continue_as_practice(attempt)
        return submit_game(game, player.pk, challenge, ranked=True)


def _is_new_to(player: Player, challenge: Challenge) -> bool:
    """The usual case, in one statement: no ranked result, no game under way, no early look."""
    return not run_sql(
        _ANY_HISTORY, challenge=challenge.pk, deal=challenge.deal_id, player=player.pk
    )


def _replay_transcript(challenge: Challenge, moves: Sequence[str], score: int | None) -> Game:
    if not challenge.is_daily:
        raise Unprocessable("live_play_required", "A round of an event is played move by move.")
    if challenge.rules.hidden_cards:
        raise Unprocessable(
            "live_play_required", "This ruleset has secret cards. Play it move by move."
        )
    game = replay(challenge.rules, challenge.deal.deck, moves)
    if score is not None and score != game.score:
        raise Unprocessable("score_mismatch", f"These moves score {game.score}, not {score}.")
    return game
