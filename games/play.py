"""Move-by-move play. Every step is checked by the rules, under the attempt's row lock."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from cardrules.numbered import numbered_deck
from cardrules.replay import Game, replay
from cardrules.ruleset import Ruleset
from common.doorbell import Bell
from common.problems import Conflict, NotFound, Unprocessable
from games.models import Attempt, Deal, Origin
from games.solving import secret_rng
from players.models import Player

UNDO = "undo"
RANDOM_NUMBERS = range(1, 1_000_000_000)


def game_of(attempt: Attempt) -> Game:
    return replay(attempt.deal.rules, attempt.deal.deck, attempt.moves)


@transaction.atomic
def start_practice(player: Player, ruleset: Ruleset, number: int | None = None) -> Attempt:
    """A random deal is a random number where it can be, so that it can be shared and replayed."""
    if number is None and ruleset.shuffles_play_well:
        number = secret_rng().choice(RANDOM_NUMBERS)
    deck = ruleset.random_deck(secret_rng()) if number is None else numbered_deck(number)
    deal, is_new = Deal.objects.get_or_create(
        origin=Origin.PRACTICE, ruleset=ruleset.id, deck=deck, defaults={"number": number}
    )
    if is_new:
        Bell.SOLVE.ring()
    return Attempt.objects.create(player=player, deal=deal)


def find_attempt(player: Player, attempt_id: UUID, *, lock: bool = False) -> Attempt:
    attempts = Attempt.objects.select_related("deal", "challenge")
    if lock:
        attempts = attempts.select_for_update(of=["self"])
    try:
        return attempts.get(pk=attempt_id, player=player)
    except Attempt.DoesNotExist:
        raise NotFound("attempt") from None


def play_move(attempt: Attempt, version: int, text: str) -> Game:
    """Play on a locked attempt."""
    game = game_of(attempt)
    move = game.ruleset.parse_move(text)
    if _is_repeat(attempt, version, move):
        return game
    _require_playable(attempt, version)
    return _record(attempt, move, game.play(move))


@transaction.atomic
def undo_move(player: Player, attempt_id: UUID, version: int) -> tuple[Attempt, Game]:
    attempt = find_attempt(player, attempt_id, lock=True)
    game = game_of(attempt)
    if _is_repeat(attempt, version, UNDO):
        return attempt, game
    _require_playable(attempt, version)
    if not game.can_undo:
        reason = "A dealt card cannot be put back." if game.moves else "There is no move to undo."
        raise Unprocessable("cannot_undo", reason)
    return attempt, _record(attempt, UNDO, game.undo())


def require_version(attempt: Attempt, version: int) -> None:
    if version != attempt.version:
        raise Conflict(
            "stale_version",
            f"The game is at version {attempt.version}, not {version}. Fetch it again.",
            version=attempt.version,
        )


def is_out_of_time(attempt: Attempt) -> bool:
    return attempt.ranked and attempt.challenge is not None and attempt.challenge.has_closed


def _is_repeat(attempt: Attempt, version: int, step: str) -> bool:
    """The last request again, as when its reply was lost."""
    return (version + 1, step) == (attempt.version, attempt.last_step)


def _require_playable(attempt: Attempt, version: int) -> None:
    require_version(attempt, version)
    if attempt.finished:
        raise Conflict("attempt_finished", "This game is finished.")
    if is_out_of_time(attempt):
        raise Conflict(
            "challenge_closed", "The challenge has closed. The game counts as it stands."
        )


def _record(attempt: Attempt, step: str, game: Game) -> Game:
    attempt.moves, attempt.last_step, attempt.played_at = game.moves, step, timezone.now()
    attempt.version += 1
    attempt.save(update_fields=["moves", "last_step", "played_at", "version"])
    return game
