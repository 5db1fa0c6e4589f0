"""Re-verify an exported board with nothing but the rules.

The file is JSON Lines: the challenge, then each result in board order, then a count of them.
Ranking is stated here a second time on purpose, so that a fault in the server's would show.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardrules.cards import FULL_DECK, Deck
from cardrules.commitment import commit_to
from cardrules.errors import BadMove, quoted
from cardrules.files.records import (
    AuditFailure,
    Record,
    failing_at,
    field_of,
    require_version,
    strings_of,
)
from cardrules.registry import RULESETS
from cardrules.replay import replay
from cardrules.ruleset import Ruleset

FORMAT = "patience-league-board"
VERSION = 1


class Board:
    """Its rows so far. Those with equal standings share a rank."""

    def __init__(self) -> None:
        self.last_standing: Any = None
        self._players: set[int] = set()
        self._rows = self._rank = 0

    def check_player(self, player_id: int) -> None:
        if player_id in self._players:
            raise AuditFailure("the player is on this board twice.")
        self._players.add(player_id)

    def check_rank(self, row: Record, standing: Any, if_out_of_order: str) -> None:
        if self._rows and standing < self.last_standing:
            raise AuditFailure(if_out_of_order)
        self._rows += 1
        if standing != self.last_standing:
            self.last_standing, self._rank = standing, self._rows
        if self._rank != (claimed := field_of(row, "rank", int)):
            raise AuditFailure(f"the rank is {self._rank}, not {claimed}.")


class Audit:
    def __init__(self, header: Record) -> None:
        if header.get("format") != FORMAT:
            raise AuditFailure("this is not a Patience League board export.")
        require_version(header, VERSION)
        self.challenge, name = field_of(header, "challenge", str), field_of(header, "ruleset", str)
        if name in RULESETS and self.challenge[len("2026-12-25-") :] != name:
            raise AuditFailure(f"{quoted(self.challenge, limit=40)} is not a challenge of {name}.")
        self.ruleset, self.deck, self.par = check_deal(header)
        self.commitment: str = header["commitment"]
        self.results = 0
        self._boards: dict[str, Board] = defaultdict(Board)

    def check_result(self, result: Record) -> None:
        self.results += 1
        with checking_row(self.results, result) as player_id:
            score = check_game(self.ruleset, self.deck, result)
            board = self._boards[field_of(result, "board", str)]
            board.check_player(player_id)
            out_of_order = f"a score of {score} is listed below one of {board.last_standing}."
            board.check_rank(result, score, out_of_order)


@contextmanager
def checking_row(number: int, row: Record) -> Iterator[int]:
    """Gives the id of the row's player, and names them in any failure."""
    player = field_of(row, "player", dict)
    name, player_id = field_of(player, "name", str), field_of(player, "id", int)
    with failing_at(f"row {number}, player {quoted(name, limit=40)}"):
        yield player_id


def check_deal(header: Record) -> tuple[Ruleset, Deck, int]:
    """The ruleset, the deck that was committed to, and the par that the solver's line reaches."""
    if not (ruleset := RULESETS.get(name := field_of(header, "ruleset", str))):
        raise AuditFailure(f"the ruleset {quoted(name)} is unknown.")
    deck, salt = tuple(strings_of(header, "deck")), field_of(header, "salt", str)
    if sorted(deck) != sorted(FULL_DECK):
        raise AuditFailure("the deck is not the 52 cards, so it cannot match the commitment.")
    if not salt.isascii() or commit_to(deck, salt) != field_of(header, "commitment", str):
        raise AuditFailure("the deck and salt do not match the commitment.")
    par = field_of(header, "par", int)
    if (score := _score(ruleset, deck, strings_of(header, "line"))) != par:
        raise AuditFailure(f"the solver's line scores {score}, not par {par}.")
    return ruleset, deck, par


def check_game(ruleset: Ruleset, deck: Deck, game: Record) -> int:
    """The game's score, once its moves have given it."""
    score = _score(ruleset, deck, strings_of(game, "moves"))
    if score != (claimed := field_of(game, "score", int)):
        raise AuditFailure(f"the moves score {score}, not {claimed}.")
    return score


def _score(ruleset: Ruleset, deck: Deck, moves: list[str]) -> int:
    try:
        return replay(ruleset, deck, moves).score
    except BadMove as error:
        raise AuditFailure(f"move {(error.ply or 0) + 1}: {error}") from None
