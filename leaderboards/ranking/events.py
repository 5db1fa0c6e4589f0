"""The one writer of an event's board. It works out each entrant's figures from their results.

The board shows over par but is sorted by total score. Everyone plays the same rounds, so the order
is the same, and nothing has to be rewritten when a par falls.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from datetime import datetime, timedelta
from functools import cache
from itertools import starmap
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from cardrules.cards import FULL_DECK
from cardrules.registry import RULESETS
from common.db.prepared import Prepared
from common.db.sql import insert, update_rows
from events.models import (
    NEVER_MOVED,
    Entrant,
    EntrantCount,
    Event,
    EventTally,
    TieBreak,
    read_event,
)
from leaderboards.models import Status, Submission
from leaderboards.ranking import ratings
from leaderboards.ranking.locks import locked_event
from leaderboards.ranking.rank_counts import RankCounts
from players.models import Player

_TIE_BITS = 36  # enough for the longest time: twenty rounds of 31 days, in milliseconds
_BATCH = 2000
_FLAGS = ("is_hidden", "is_banned", "is_house", "is_bot")

# A level takes six bits of `as_points`: six levels cover the tie-break, and the last the total.
COUNTS = RankCounts(EntrantCount, "tally_id", levels=7, points_below=1 << 47)


class Game(NamedTuple):
    round: int
    score: int
    submission: int
    started_at: datetime
    scored_at: datetime | None
    undos: int

    @property
    def milliseconds(self) -> int:
        return ((self.scored_at or self.started_at) - self.started_at) // timedelta(milliseconds=1)

    @property
    def moved(self) -> bool:
        return self.scored_at is not None


class KeptGame(NamedTuple):
    """A deleted account's game. Its figures are kept, since staff may still void its round."""

    round: int
    score: int
    milliseconds: int
    undos: int
    moved: bool
    submission: None = None


class Figures(NamedTuple):
    """The fields of an `Entrant` that the board reads."""

    total: int | None
    tie: int
    milliseconds: int
    undos: int
    results: list[list[Any]]
    is_bot: bool = False


def as_points(total: int, tie: int) -> int:
    """Packs both into one number. They are inverted, since `COUNTS` ranks the highest first."""
    return (NEVER_MOVED + 1 - total << _TIE_BITS) - 1 - tie


def _points(row: Entrant | Figures) -> int | None:
    return None if row.total is None else as_points(row.total, row.tie)


@cache
def untouched_score(ruleset: str) -> int:
    return RULESETS[ruleset].start(FULL_DECK).score


def scores_of(rulesets: Sequence[str], results: Sequence[Sequence[int]]) -> list[int]:
    """A round with no verified result counts as its untouched deal."""
    scores = [untouched_score(ruleset) for ruleset in rulesets]
    for number, score, *_ in results:
        scores[number - 1] = score
    return scores


def figures_for(event: Event, games: Sequence[Game | KeptGame]) -> Figures:
    results: list[list[Any]] = sorted([each.round, each.score, each.submission] for each in games)
    if not any(game.moved for game in games):
        return Figures(NEVER_MOVED, 0, 0, 0, results)
    milliseconds = sum(game.milliseconds for game in games)
    undos = sum(game.undos for game in games)
    tie = {TieBreak.TIME.value: milliseconds, TieBreak.UNDOS.value: undos}.get(event.tie_break, 0)
    total = sum(scores_of(event.rulesets, results))
    return Figures(total, min(tie, (1 << _TIE_BITS) - 1), milliseconds, undos, results)


def games_in(submissions: QuerySet[Submission]) -> dict[int, list[Game]]:
    """The verified ones, by player."""
    rows = submissions.filter(status=Status.VERIFIED).values_list(
        *("player", "ranked", "challenge__closes_at", "challenge__round", "score", "id"),
        *("attempt__started_at", "attempt__scored_at", "attempt__undos"),
    )
    games = defaultdict(list)
    for player, ranked, closes_at, *facts in rows.order_by("id"):
        game = Game._make(facts)
        # A move accepted just as the host ended the event is timed at the end, not after it.
        if ranked and game.scored_at:
            game = game._replace(scored_at=max(game.started_at, min(game.scored_at, closes_at)))
        games[player].append(game)
    return games


def ranked_games(event: Event, players: Sequence[int]) -> dict[int, list[Game]]:
    return games_in(ranked_results(event, players).filter(challenge__is_void=False))


def ranked_results(event: Event, players: Sequence[int]) -> QuerySet[Submission]:
    return Submission.objects.filter(challenge__event_id=event.pk, player__in=players, ranked=True)


def rerank(event_id: UUID, players: set[int]) -> None:
    """After a change to these players' results in an event."""
    with locked_event(event_id) as event:
        count_entrants(event, players)


def count_entrants(event: Event, players: set[int]) -> None:
    """Update these players' rows, and those of deleted accounts. Call it in `locked_event`."""
    whose = Q(player__in=players) | Q(player=None) if event.is_final else Q(player__in=players)
    changed = list(_outdated(event, event.entrants.filter(whose)))
    _save(changed)
    _move(event, [(_points(old), _points(new)) for old, new in changed])
    if changed and event.is_race and event.is_final:
        ratings.rate_again(event)


def add_entrant(event: Event, player_id: int) -> Entrant:
    """Inside `locked_event`. A newcomer has no games, so there are none to read."""
    [player] = _flags_of(player_id)
    row = figures_for(event, [])._replace(is_bot=player.is_bot)
    if not _is_listed(player):
        row = row._replace(total=None)
    insert(entrant := event.new_entrant(player_id=player_id, **row._asdict()))
    _move(event, [(None, _points(row))])
    return entrant


@Prepared
def _flags_of(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id).only(*_FLAGS)


def _is_listed(player: Player) -> bool:
    return player.is_listed or player.is_house


def _move(event: Event, points: list[tuple[int | None, int | None]]) -> None:
    if more := COUNTS.move(event.tally.pk, points):
        update_rows(EventTally, ["players"], [(more, event.tally.pk)], add=True)


def keep_places(player_id: int, event_ids: Iterable[UUID | None]) -> None:
    """Before an account is deleted: its rows in final events stay, with no player."""
    entrants = Entrant.objects.filter(player=player_id, event__in=event_ids, total__isnull=False)
    for entrant in entrants.filter(event__is_final=True, event__is_cancelled=False):
        with locked_event(entrant.event_id) as event:
            entrant.player = None
            entrant.results = [[number, score, None] for number, score, _ in entrant.results]
            entrant.kept_games = [
                [game.round, game.score, game.milliseconds, game.undos, game.moved]
                for game in games_in(ranked_results(event, [player_id]))[player_id]
            ]
            entrant.save(update_fields=["player", "results", "kept_games"])


def check(event_id: UUID, repair: bool) -> list[str]:
    """For `rebuild_boards`: where the stored board differs from the results."""
    with locked_event(event_id) if repair else nullcontext(read_event(event_id)) as event:
        ids, wrong = list(event.entrants.values_list("pk", flat=True)), 0
        for start in range(0, len(ids), _BATCH):
            batch = Entrant.objects.filter(pk__in=ids[start : start + _BATCH])
            changed = list(_outdated(event, batch))
            wrong += len(changed)
            if repair:
                _save(changed)
        listed: Any = event.entrants.exclude(total=None).values_list("total", "tie")
        wrong += COUNTS.check(event.tally, [as_points(*row) for row in listed], repair)
        if event.is_race and event.is_final:
            wrong += ratings.differences(event, repair)
    return [f"Event {event.pk}: {wrong} figures differed."] if wrong else []


def _outdated(event: Event, entrants: QuerySet[Entrant]) -> Iterator[tuple[Entrant, Figures]]:
    """The entrants whose stored figures are wrong, each with the right ones."""
    flags = (f"player__{name}" for name in _FLAGS)
    entrants = entrants.select_related("player").only(
        "event", "is_removed", "kept_games", *Figures._fields, *flags
    )
    players = [each.player_id for each in entrants if each.player_id]
    games = ranked_games(event, players)
    voided = _with_only_void_results(event, [each for each in players if each not in games])
    void_rounds = event.rounds.filter(is_void=True)  # lazy: only a deleted account needs it
    for entrant in entrants:
        if player := entrant.player:
            row = figures_for(event, games.get(player.pk, []))
            if entrant.is_removed or player.pk in voided or not _is_listed(player):
                row = row._replace(total=None)
        else:
            kept, void = starmap(KeptGame, entrant.kept_games), {each.round for each in void_rounds}
            row = figures_for(event, [game for game in kept if game.round not in void])
        is_bot = player.is_bot if player and not event.is_final else entrant.is_bot
        row = row._replace(is_bot=is_bot)
        if row != tuple(getattr(entrant, name) for name in Figures._fields):
            yield entrant, row


def _with_only_void_results(event: Event, players: Sequence[int]) -> set[int]:
    results = list(ranked_results(event, players).values_list("player", "status"))
    with_others = {player for player, status in results if status != Status.VOID}
    return {player for player, _ in results} - with_others


def _save(changed: list[tuple[Entrant, Figures]]) -> None:
    rows = [(*row[:-2], json.dumps(row.results), row.is_bot, old.pk) for old, row in changed]
    update_rows(Entrant, Figures._fields, rows)
