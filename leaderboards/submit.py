"""How a game becomes a pending result. The row is committed before the player gets a reply."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from cardrules.replay import Game, replay
from common.doorbell import Bell
from common.problems import Conflict, Unprocessable
from games.models import Attempt, Challenge, Deal
from games.play import find_attempt, game_of, is_out_of_time, play_move, require_version
from leaderboards.models import Submission
from players.models import Player


@transaction.atomic
def enter_challenge(player: Player, challenge: Challenge) -> tuple[Attempt, bool]:
    """The player's game on this challenge, and whether it is new. Only their first can rank."""
    attempt = _lock_entry(player, challenge)
    if attempt and is_out_of_time(attempt):
        _stop_the_clock(attempt)
    if attempt and not attempt.finished:
        return attempt, False
    ranked = not (
        challenge.has_ended
        or _ranked_result(player, challenge)
        or _has_seen(player.pk, challenge.deal)
    )
    attempt = Attempt(player=player, challenge=challenge, deal=challenge.deal, ranked=ranked)
    attempt.save(force_insert=True)
    return attempt, True


@transaction.atomic
def move_and_finish_if_won(
    player: Player, attempt_id: UUID, version: int, move: str
) -> tuple[Attempt, Game]:
    attempt = find_attempt(player, attempt_id, lock=True)
    game = play_move(attempt, version, move)
    if game.won and not attempt.finished:
        _finish(attempt, game)
    return attempt, game


@transaction.atomic
def finish_attempt(player: Player, attempt_id: UUID, version: int) -> Submission:
    attempt = find_attempt(player, attempt_id, lock=True)
    if is_out_of_time(attempt):
        _stop_the_clock(attempt)
    if attempt.finished:
        return attempt.submission
    require_version(attempt, version)
    return _finish(attempt, game_of(attempt))


def finish_overdue_games(limit: int) -> int:
    """Nobody loses a result or a streak for want of a button."""
    overdue = Attempt.objects.filter(
        ranked=True, finished=False, challenge__closes_at__lte=timezone.now()
    ).select_related("deal", "challenge")
    with transaction.atomic():
        attempts = overdue.select_for_update(skip_locked=True, of=["self"])[:limit]
        for attempt in attempts:
            _stop_the_clock(attempt)
    return len(attempts)


def _stop_the_clock(attempt: Attempt) -> None:
    """At closing a ranked game counts as it stands. With no move made, it is no result."""
    if attempt.moves:
        _finish(attempt, game_of(attempt))
    else:
        _go_on_as_practice(attempt)


def submit_transcript(
    player: Player, challenge: Challenge, moves: Sequence[str], score: int | None = None
) -> Submission:
    game = _replay_transcript(challenge, moves, score)
    with transaction.atomic():
        attempt = _lock_entry(player, challenge)
        if earlier := _ranked_result(player, challenge):
            if earlier.moves == game.moves:
                return earlier
            raise Conflict(
                "already_submitted",
                "You already have a ranked result on this challenge.",
                submission=earlier.pk,
            )
        begun_in_time = attempt is not None and attempt.ranked and not challenge.has_closed
        if (challenge.has_ended and not begun_in_time) or _has_seen(player.pk, challenge.deal):
            practice = player.submissions.filter(challenge=challenge, moves=game.moves).first()
            return practice or _record(game, player.pk, challenge, ranked=False)
        if attempt and attempt.moves == game.moves:
            return _finish(attempt, game)
        if attempt:  # the transcript takes the ranked result
            _go_on_as_practice(attempt)
        return _record(game, player.pk, challenge, ranked=True)


def _replay_transcript(challenge: Challenge, moves: Sequence[str], score: int | None) -> Game:
    if challenge.rules.hidden_cards:
        raise Unprocessable(
            "live_play_required", "This ruleset has secret cards. Play it move by move."
        )
    game = replay(challenge.rules, challenge.deal.deck, moves)
    if score is not None and score != game.score:
        raise Unprocessable("score_mismatch", f"These moves score {game.score}, not {score}.")
    return game


def _lock_entry(player: Player, challenge: Challenge) -> Attempt | None:
    """Make one player's requests take turns, and return their game under way."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()
    return challenge.attempts.select_for_update().filter(player=player, finished=False).first()


def _ranked_result(player: Player, challenge: Challenge) -> Submission | None:
    return challenge.submissions.filter(player=player, ranked=True).first()


def _has_seen(player_id: int, deal: Deal) -> bool:
    """Staff who were shown a deal ahead of the players do not rank on it."""
    return deal.seen_by.filter(pk=player_id).exists()


def _go_on_as_practice(attempt: Attempt) -> None:
    attempt.ranked = False
    attempt.save(update_fields=["ranked"])


def _finish(attempt: Attempt, game: Game) -> Submission:
    if attempt.ranked and _has_seen(attempt.player_id, attempt.deal):
        attempt.ranked = False
    attempt.finished = True
    attempt.save(update_fields=["ranked", "finished"])
    return _record(game, attempt.player_id, attempt, ranked=attempt.ranked)


def _record(game: Game, player_id: int, source: Attempt | Challenge, *, ranked: bool) -> Submission:
    attempt, challenge = (
        (source, source.challenge) if isinstance(source, Attempt) else (None, source)
    )
    now = timezone.now()
    submission = Submission.objects.create(
        player_id=player_id,
        deal=source.deal,
        challenge=challenge,
        attempt=attempt,
        ranked=ranked,
        moves=game.moves,
        score=game.score,
        submitted_at=min(now, challenge.closes_at) if ranked and challenge else now,
    )
    Bell.VERIFY.ring()
    return submission
