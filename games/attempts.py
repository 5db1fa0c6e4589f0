"""A game played on the server: starting it, finding it and its time. `steps.py` plays it."""

from collections.abc import Sequence
from typing import Any, cast
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from cardrules.cards import Deck
from cardrules.replay import Game, replay
from cardrules.ruleset import Move, Ruleset
from common.db.prepared import Prepared
from common.notices import notify
from common.problems import Conflict, Forbidden, or_not_found
from events.models import Entrant
from games.models import Attempt, Challenge, Deal, Origin
from games.queues import SOLVE_DEALS
from games.solving import draw_practice_deck
from games.visibility import may_see
from players.models import Player

_PLAYED_WITH = """
    player ranked moves version last_steps undos start_ply target best_score best_moves score_times
    started_at deadline finished in_duel
    deal__ruleset deal__deck deal__number deal__par deal__floor deal__difficulty deal__daily_date
    challenge__slug challenge__date challenge__closes_at challenge__is_void challenge__event
    challenge__round
"""


def game_of(attempt: Attempt, *, best: bool = False) -> Game:
    """With `best`, the line that first reached the best score, though it may have been undone."""
    moves = attempt.best_moves if best and attempt.best_score is not None else attempt.moves
    return replay(attempt.deal.rules, attempt.deal.deck, moves)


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
    copy = practice_deal(deal.rules, deal.deck, **{name: getattr(deal, name) for name in known})
    # A numbered deal is anybody's practice, and keeps its number for a name.
    if not copy.number and (daily := Challenge.objects.daily().filter(deal=deal).first()):
        copy.daily_date = daily.date
        copy.save(update_fields=["daily_date"])
    return copy


def _attempt_to_play(attempt_id: UUID, player_id: int) -> QuerySet[Any]:
    entrant = Entrant.objects.filter(event=OuterRef("challenge__event"), player=player_id)
    return (
        Attempt.objects.filter(pk=attempt_id, player=player_id)
        .select_related("deal", "challenge")
        .only(*_PLAYED_WITH.split())
        .annotate(is_removed=Exists(entrant.filter(is_removed=True)))
    )


_read_attempt = Prepared(_attempt_to_play)


@Prepared
def _lock_attempt(attempt_id: UUID, player_id: int) -> QuerySet[Any]:
    return _attempt_to_play(attempt_id, player_id).select_for_update(of=["self"])


def find_attempt(player: Player, attempt_id: UUID, *, lock: bool = False) -> Attempt:
    """With `lock`, in order to play it, which one who was removed from an open event may not."""
    find = _lock_attempt if lock else _read_attempt
    attempt = or_not_found(find.first(attempt_id, player.pk), "attempt")
    if lock and attempt.is_removed and not (attempt.finished or attempt.challenge.has_closed):
        raise Forbidden("removed", "You have been removed from this event.")
    return cast(Attempt, attempt)


def require_version(attempt: Attempt, version: int) -> None:
    if version != attempt.version:
        raise Conflict(
            "stale_version",
            f"The game is at version {attempt.version}, not {version}. Fetch it again.",
            version=attempt.version,
        )


def announce_progress(attempt: Attempt) -> None:
    """Rivals and spectators follow the score of a ranked round."""
    if attempt.ranked and attempt.challenge and attempt.challenge.event_id:
        notify(f"events/{attempt.challenge.event_id}")


def attempts_under_way(player: Player, most: int) -> list[Attempt]:
    """Ranked ones first, then the most recently played. No puzzles, and none that will not open."""
    removed = player.entrants.filter(event=OuterRef("challenge__event_id"), is_removed=True)
    under_way = player.attempts.filter(~Exists(removed), finished=False, target=None)
    recent = under_way.select_related("deal", "challenge").order_by("-ranked", "-played_at")
    return [
        each
        for each in recent[:most]
        if each.ranked or not each.challenge or may_see(each.challenge.event_id, player)
    ]
