"""Re-verify an exported event: its rounds, then each entrant's games, totals and rank.

Ranking is stated here a second time on purpose, so that a fault in the server's would show.
"""

from datetime import timedelta
from typing import Any, NamedTuple

from cardrules.cards import Deck
from cardrules.files.audit import Board, check_deal, check_game, checking_row
from cardrules.files.records import (
    AuditFailure,
    Record,
    choice_of,
    failing_at,
    field_of,
    require_version,
    time_of,
)
from cardrules.ruleset import Ruleset

FORMAT = "patience-league-event"
VERSION = 2
DELETED = {"id": None, "name": None, "deleted": True}
_MILLISECOND = timedelta(milliseconds=1)


class Round(NamedTuple):
    ruleset: Ruleset
    deck: Deck
    par: int
    par_proven: bool
    commitment: str

    @property
    def untouched_score(self) -> int:
        return self.ruleset.start(self.deck).score

    def check_score(self, score: int) -> None:
        if self.par_proven and score < self.par:
            raise AuditFailure(f"a score of {score} beats par {self.par}, which is called proven.")


class _Figures(NamedTuple):
    """Of one game, or the sum of an entrant's. An entrant's row has fields of the same names."""

    over_par: int
    milliseconds: int = 0
    undos: int = 0


class _Standing(NamedTuple):
    """Less is better, field by field."""

    never_moved: bool
    over_par: int
    tie: int


class EventAudit:
    def __init__(self, header: Record) -> None:
        self.version = require_version(header, VERSION)
        field_of(header, "event", str)
        self.name = field_of(header, "name", str)
        self.is_race = choice_of(header, "kind", ("event", "race")) == "race"
        self.tie_break = choice_of(header, "tie_break", ("time", "undos", "none"))
        self.opens_at = time_of(header, "opens_at")
        self.closes_at = time_of(header, "closes_at")
        self.rounds = _check_rounds(field_of(header, "rounds", list))
        if self.closes_at <= self.opens_at:
            raise AuditFailure("closes_at is not after opens_at.")
        if self.is_race and (len(self.rounds), self.tie_break) != (1, "time"):
            raise AuditFailure("a race has one round, and time as its tie-break.")
        self.results = 0
        self.deleted = 0  # of those, the accounts that have no games to replay
        self._board = Board()

    @property
    def _timed_to(self) -> str:
        """The field that ends a game's time. In version 1, time ran to the last move."""
        return "moved_at" if self.version == 1 else "scored_at"

    def check_result(self, result: Record) -> None:
        self.results += 1
        if self.version > 1 and result.get("player") == DELETED:
            self.deleted += 1
            with failing_at(f"row {self.results}, a deleted account"):
                self._check_rank(result, self._check_kept_figures(result))
            return
        with checking_row(self.results, result) as player_id:
            self._check_player(result, player_id)
            self._check_rank(result, self._check_totals(result))

    def _check_player(self, row: Record, player_id: int) -> None:
        self._board.check_player(player_id)
        is_bot = field_of(row, "bot", bool)
        if field_of(row, "house", bool) and not (is_bot and self.is_race):
            raise AuditFailure("a house player is always a bot, and plays only in races.")

    def _check_totals(self, row: Record) -> _Standing:
        games = field_of(row, "games", list)
        if len(games) != len(self.rounds):
            raise AuditFailure(f"games has {len(games)} items, not one for each round.")
        figures = []
        for number, (deal, game) in enumerate(zip(self.rounds, games, strict=True), start=1):
            with failing_at(f"round {number}"):
                figures.append(self._check_game(deal, game))
        total = _Figures(*map(sum, zip(*figures, strict=True)))
        for name, value in total._asdict().items():
            if value != (claimed := field_of(row, name, int)):
                raise AuditFailure(f"the games give {name} {value}, not {claimed}.")
        return self._standing(total, moved=any(game and game[self._timed_to] for game in games))

    def _check_kept_figures(self, row: Record) -> _Standing:
        """With no games to replay, they need only be possible and add up."""
        scores, moved = field_of(row, "scores", list), field_of(row, "moved", bool)
        if len(scores) != len(self.rounds):
            raise AuditFailure(f"scores has {len(scores)} items, not one for each round.")
        for number, (deal, score) in enumerate(zip(self.rounds, scores, strict=True), start=1):
            with failing_at(f"round {number}"):
                least = deal.ruleset.winning_score if moved else deal.untouched_score
                if type(score) is not int or not least <= score <= deal.untouched_score:
                    raise AuditFailure(f"the score must be from {least} to {deal.untouched_score}.")
                deal.check_score(score)
        total = _Figures(*(field_of(row, name, int) for name in _Figures._fields))
        if total.over_par != (over_par := sum(scores) - sum(deal.par for deal in self.rounds)):
            raise AuditFailure(f"the scores give over_par {over_par}, not {total.over_par}.")
        longest = len(self.rounds) * (self.closes_at - self.opens_at) // _MILLISECOND
        if not 0 <= total.milliseconds <= longest or total.undos < 0:
            raise AuditFailure("milliseconds or undos is negative, or more than the event allows.")
        if not moved and (total.milliseconds or total.undos):
            raise AuditFailure("one who never moved has no time and no undos.")
        return self._standing(total, moved=moved)

    def _standing(self, total: _Figures, *, moved: bool) -> _Standing:
        tie = {"time": total.milliseconds, "undos": total.undos, "none": 0}[self.tie_break]
        return _Standing(not moved, total.over_par, tie)

    def _check_game(self, deal: Round, game: Any) -> _Figures:
        if game is None:
            return _Figures(deal.untouched_score - deal.par)
        if not isinstance(game, dict):
            raise AuditFailure("a game must be an object, or null.")
        score = check_game(deal.ruleset, deal.deck, game)
        deal.check_score(score)
        if (undos := field_of(game, "undos", int)) < 0:
            raise AuditFailure("undos is negative.")
        time = self._check_time(game, deal.ruleset)
        return _Figures(score - deal.par, time // _MILLISECOND, undos)

    def _check_time(self, game: Record, ruleset: Ruleset) -> timedelta:
        started_at = time_of(game, "started_at")
        if not self.opens_at <= started_at <= self.closes_at:
            raise AuditFailure("started_at is outside the time when the event was open.")
        if self.is_race and started_at != self.opens_at:
            raise AuditFailure("started_at is not the opening, from which a race is timed.")
        name = self._timed_to
        if not (game["moves"] or game["undos"]):
            # A player who only turned cards has moved, though their best line is the empty one.
            may_have_dealt = ruleset.hidden_cards and self.version > 1
            if game.get(name, "missing") is None or (
                may_have_dealt and time_of(game, name) == started_at
            ):
                return timedelta(0)
            raise AuditFailure(f"{name} must be null in a game with no moves and no undos.")
        if not started_at <= (ended_at := time_of(game, name)) <= self.closes_at:
            raise AuditFailure(f"{name} is before the game's start or after the event's close.")
        return ended_at - started_at

    def _check_rank(self, row: Record, standing: _Standing) -> None:
        self._board.check_rank(row, standing, "the result is better than the one listed above it.")


def _check_rounds(records: list[Any]) -> list[Round]:
    if not records or not all(isinstance(record, dict) for record in records):
        raise AuditFailure("rounds must be a list of one or more objects.")
    rounds: list[Round] = []
    for number, record in enumerate(records, start=1):
        with failing_at(f"round {number}"):
            field_of(record, "challenge", str)
            ruleset, deck, par = check_deal(record)
            commitment = record["commitment"]
            if any(commitment == earlier.commitment for earlier in rounds):
                raise AuditFailure("it repeats the commitment of an earlier round.")
            rounds.append(
                Round(ruleset, deck, par, field_of(record, "par_proven", bool), commitment)
            )
    return rounds
