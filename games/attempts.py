"""A game played on the server: starting it, finding it and its time. `steps.py` plays it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from cardrules.cards import Deck
from cardrules.replay import Game, replay
from cardrules.ruleset import Move, Ruleset
from common.db.sql import Columns, run_sql
from common.notices import notify
from common.problems import Conflict, Forbidden, NotFound
from games.models import Attempt, Challenge, Deal, Origin
from games.queues import SOLVE_DEALS
from games.solving import draw_practice_deck
from players.models import Player

MILLISECOND = timedelta(milliseconds=1)

_ATTEMPT = Columns(
    Attempt,
    "a",
    "player deal challenge ranked moves version last_steps undos start_ply target "
    "best_score best_moves score_times started_at deadline finished in_duel",
)
_DEAL = Columns(Deal, "d", "ruleset deck number par floor difficulty")
_CHALLENGE = Columns(Challenge, "c", "slug date closes_at is_void event round")
_FIND_ATTEMPT = f"""
    SELECT {_ATTEMPT}, {_DEAL}, {_CHALLENGE}, e.is_removed
    FROM games_attempt a JOIN games_deal d ON d.id = a.deal_id
    LEFT JOIN games_challenge c ON c.id = a.challenge_id
    LEFT JOIN events_entrant e ON e.event_id = c.event_id AND e.player_id = a.player_id
    WHERE a.id = %(id)s AND a.player_id = %(player)s
"""
_LOCK_ATTEMPT = f"{_FIND_ATTEMPT} FOR UPDATE OF a"


def game_of(attempt: Attempt) -> Game:
    return replay(attempt.deal.rules, attempt.deal.deck, attempt.moves)


def best_game_of(attempt: Attempt) -> Game:
    """The line that first reached the best score, though it may since have been taken back."""
    moves = attempt.moves if attempt.best_score is None else attempt.best_moves
    return replay(attempt.deal.rules, attempt.deal.deck, moves)


def first_reached(attempt: Attempt, score: int) -> datetime | None:
    """When the game first stood at this score. None if no move has been made in it."""
    if attempt.best_score is None or not attempt.version:
        return None
    times = ("0", *attempt.score_times)
    return attempt.started_at + int(times[attempt.best_score - score - 1]) * MILLISECOND


@transaction.atomic
def start_practice(player: Player, ruleset: Ruleset, number: int | None = None) -> Attempt:
    """On the deal with that number, or on a random one."""
    if number is None:
        deck, number = draw_practice_deck(ruleset)
    else:
        deck = ruleset.numbered_deck(number)
    return start_at(player, practice_deal(ruleset, deck, number=number, asked_by=player.pk))


def start_at(
    player: Player, deal: Deal, moves: Sequence[Move] = (), target: int | None = None
) -> Attempt:
    """A practice game with these moves already made."""
    return Attempt.objects.create(
        player=player, deal=deal, moves=tuple(moves), start_ply=len(moves), target=target
    )


def practice_deal(ruleset: Ruleset, deck: Deck, **known: object) -> Deal:
    deal, is_new = Deal.objects.get_or_create(
        origin=Origin.PRACTICE, ruleset=ruleset.id, deck=deck, defaults=known
    )
    if is_new and deal.par is None:
        SOLVE_DEALS.enqueue()
    return deal


def practice_copy(deal: Deal) -> Deal:
    """Practice has rows of its own, so that it cannot move a challenge's par behind its board."""
    known = ("number", "par", "floor", "line", "difficulty", "simulated_scores", "due_at")
    return practice_deal(deal.rules, deal.deck, **{name: getattr(deal, name) for name in known})


def find_attempt(player: Player, attempt_id: UUID, *, lock: bool = False) -> Attempt:
    """With `lock`, in order to play it, which one who was removed from its event may not."""
    sql = _LOCK_ATTEMPT if lock and connection.features.has_select_for_update_of else _FIND_ATTEMPT
    if not (rows := run_sql(sql, id=attempt_id, player=player.pk)):
        raise NotFound("attempt")
    row = iter(rows[0])
    attempt = _ATTEMPT.take(row)
    attempt.deal = _DEAL.take(row)
    attempt.challenge = _CHALLENGE.take(row) if attempt.challenge_id else None
    is_removed = rows[0][-1]
    if lock and is_removed and not attempt.finished:
        raise Forbidden("removed", "You have been removed from this event.")
    return attempt


def require_version(attempt: Attempt, version: int) -> None:
    if version != attempt.version:
        raise Conflict(
            "stale_version",
            f"The game is at version {attempt.version}, not {version}. Fetch it again.",
            version=attempt.version,
        )


def is_out_of_time(attempt: Attempt) -> bool:
    closes_at = attempt.closes_at if attempt.ranked and not attempt.finished else None
    return closes_at is not None and closes_at <= timezone.now()


def has_lapsed(attempt: Attempt) -> bool:
    """With no move made by closing, a ranked game is no result."""
    return is_out_of_time(attempt) and not attempt.version


def continue_as_practice(attempt: Attempt) -> None:
    attempt.ranked = False
    attempt.save(update_fields=["ranked"])


def announce_progress(attempt: Attempt) -> None:
    """Rivals and spectators follow the score of a ranked round."""
    if attempt.ranked and attempt.challenge and attempt.challenge.event_id:
        notify(f"events/{attempt.challenge.event_id}")


def attempts_under_way(player: Player) -> QuerySet[Attempt]:
    """Ranked ones first, then the most recently played. No puzzles."""
    removed = player.entrants.filter(event=OuterRef("challenge__event_id"), is_removed=True)
    under_way = player.attempts.filter(~Exists(removed), finished=False, target=None)
    return under_way.select_related("deal", "challenge").order_by("-ranked", "-played_at")
