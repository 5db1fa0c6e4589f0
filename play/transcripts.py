"""A whole game sent at once."""

from collections.abc import Sequence

from django.db import transaction

from cardrules.replay import Game, replay
from common import throttling
from common.problems import Conflict, Unprocessable
from games.challenges import has_seen
from games.models import Challenge
from leaderboards.models import Submission
from leaderboards.results.submit import submit_first_game, submit_game
from play.finishing import finish
from play.starting import lock_attempt, ranked_result
from players.locks import lock_player
from players.models import Player


def submit_transcript(
    player: Player, challenge: Challenge, moves: Sequence[str], score: int | None = None
) -> Submission:
    game = _replay_transcript(challenge, moves, score)
    if not challenge.has_ended and (first := submit_first_game(game, player.pk, challenge)):
        return first
    with transaction.atomic():
        lock_player(player)
        attempt = lock_attempt(player, challenge)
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
            throttling.PRACTICE_GAMES.spend(player.pk)
            practice = player.submissions.filter(challenge=challenge, moves=game.moves).first()
            return practice or submit_game(game, player.pk, challenge, ranked=False)
        if attempt and attempt.moves == game.moves:
            return finish(attempt, game)
        if attempt:  # the transcript takes the ranked result
            attempt.continue_as_practice()
        return submit_game(game, player.pk, challenge, ranked=True)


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
