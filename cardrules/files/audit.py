"""Re-verify an exported board with nothing but the rules.

The file is JSON Lines: the challenge, then each result in board order, then a count of them.
Ranking is stated here a second time on purpose, so that a fault in the server's would show.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO, ClassVar

from cardrules.cards import FULL_DECK, Deck
from cardrules.commitment import commit_to
from cardrules.errors import BadMove, quoted
from cardrules.files.records import (
    AuditFailure,
    Record,
    check_file,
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


@dataclass
class _Board:
    players: set[int] = field(default_factory=set)
    last_score: int = -1
    last_rank: int = 0


@dataclass
class Audit:
    challenge: str
    commitment: str
    ruleset: Ruleset
    deck: Deck
    par: int
    results: int = 0
    _boards: dict[str, _Board] = field(default_factory=dict)

    counted_as: ClassVar[str] = "results"

    def check_result(self, result: Record) -> None:
        with checking_row(self.results + 1, result) as player_id:
            self._check_rank(result, player_id, check_game(self.ruleset, self.deck, result))
        self.results += 1

    def _check_rank(self, result: Record, player_id: int, score: int) -> None:
        board = self._boards.setdefault(field_of(result, "board", str), _Board())
        if player_id in board.players:
            raise AuditFailure("the player is on this board twice.")
        if score < board.last_score:
            raise AuditFailure(f"a score of {score} is listed below one of {board.last_score}.")
        board.players.add(player_id)
        if score != board.last_score:
            board.last_score, board.last_rank = score, len(board.players)
        if board.last_rank != (claimed := field_of(result, "rank", int)):
            raise AuditFailure(f"the rank is {board.last_rank}, not {claimed}.")

    def score_of(self, moves: list[str]) -> int:
        return _score(self.ruleset, self.deck, moves)


def audit(file: IO[bytes]) -> Audit:
    """Reads the file once, as a stream. Raises `AuditFailure` with the first line at fault."""
    return check_file(file, check_challenge)


def check_challenge(header: Record) -> Audit:
    if header.get("format") != FORMAT:
        raise AuditFailure("this is not a Patience League board export.")
    require_version(header, VERSION)
    challenge, name = field_of(header, "challenge", str), field_of(header, "ruleset", str)
    if name in RULESETS and challenge[len("2026-12-25-") :] != name:
        raise AuditFailure(f"{quoted(challenge, limit=40)} is not a challenge of {name}.")
    ruleset, deck, par = check_deal(header)
    return Audit(challenge, header["commitment"], ruleset, deck, par)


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
