"""Re-verify an exported board with nothing but the rules.

The file is JSON Lines: the challenge, then each result in board order, then a count of them.
"""

import io
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any, TypeVar

from cardrules.cards import FULL_DECK, Deck
from cardrules.commitment import commit_to
from cardrules.errors import BadMove, RulesError, quoted
from cardrules.registry import RULESETS
from cardrules.replay import replay
from cardrules.ruleset import Ruleset
from cardrules.text import detect_unicode_encoding

FORMAT = "patience-league-board"
VERSION = 1
MAX_LINE_LENGTH = 64 * 1024

Record = dict[str, Any]
T = TypeVar("T")


class AuditFailure(RulesError):
    """The file is not a true export."""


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

    def check_result(self, result: Record) -> None:
        player = _field(result, "player", dict)
        try:
            self._check_place(result, _field(player, "id", int))
        except AuditFailure as failure:
            name = quoted(_field(player, "name", str), limit=40)
            raise AuditFailure(f"row {self.results + 1}, player {name}: {failure}") from None
        self.results += 1

    def _check_place(self, result: Record, player_id: int) -> None:
        score = self.score_of(_words(result, "moves"))
        if score != (claimed := _field(result, "score", int)):
            raise AuditFailure(f"the moves score {score}, not {claimed}.")
        board = self._boards.setdefault(_field(result, "board", str), _Board())
        if player_id in board.players:
            raise AuditFailure("the player is on this board twice.")
        if score < board.last_score:
            raise AuditFailure(f"a score of {score} is listed below one of {board.last_score}.")
        board.players.add(player_id)
        if score != board.last_score:
            board.last_score, board.last_rank = score, len(board.players)
        if board.last_rank != (claimed := _field(result, "rank", int)):
            raise AuditFailure(f"the rank is {board.last_rank}, not {claimed}.")

    def score_of(self, moves: list[str]) -> int:
        try:
            return replay(self.ruleset, self.deck, moves).score
        except BadMove as error:
            raise AuditFailure(f"move {(error.ply or 0) + 1}: {error}") from None


def audit(file: IO[bytes]) -> Audit:
    """Reads the file once, as a stream. Raises `AuditFailure` with the first line at fault."""
    found: Audit | None = None
    counted = False
    for number, line in _lines(file):
        try:
            record = _parse(line)
            if found is None:
                found = _check_challenge(record)
            elif counted:
                raise AuditFailure("nothing may follow the count of results.")
            elif counted := "results" in record:
                if found.results != (claimed := _field(record, "results", int)):
                    raise AuditFailure(f"the file holds {found.results} results, not {claimed}.")
            else:
                found.check_result(record)
        except AuditFailure as failure:
            raise AuditFailure(f"Line {number}: {failure}") from None
    if found is None or not counted:
        raise AuditFailure("The file is cut short: its last line must count the results.")
    return found


def _check_challenge(header: Record) -> Audit:
    if header.get("format") != FORMAT:
        raise AuditFailure("this is not a Patience League board export.")
    if (version := _field(header, "version", int)) != VERSION:
        raise AuditFailure(f"this program reads version {VERSION}, not {version}. Upgrade it.")
    if not (ruleset := RULESETS.get(name := _field(header, "ruleset", str))):
        raise AuditFailure(f"the ruleset {quoted(name)} is unknown.")
    challenge = _field(header, "challenge", str)
    if challenge[len("2026-12-25-") :] != name:
        raise AuditFailure(f"{quoted(challenge, limit=40)} is not a challenge of {name}.")
    deck, commitment = tuple(_words(header, "deck")), _field(header, "commitment", str)
    if sorted(deck) != sorted(FULL_DECK):
        raise AuditFailure("the deck is not the 52 cards, so it cannot match the commitment.")
    salt = _field(header, "salt", str)
    if not salt.isascii() or commit_to(deck, salt) != commitment:
        raise AuditFailure("the deck and salt do not match the commitment.")
    found = Audit(challenge, commitment, ruleset, deck, _field(header, "par", int))
    if (score := found.score_of(_words(header, "line"))) != found.par:
        raise AuditFailure(f"the solver's line scores {score}, not par {found.par}.")
    return found


def _lines(file: IO[bytes]) -> Iterator[tuple[int, str]]:
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = detect_unicode_encoding(buffered.peek()[:256])
    text = io.TextIOWrapper(buffered, encoding, errors="replace")
    try:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH), ""), start=1):
            if len(line) == MAX_LINE_LENGTH:
                raise AuditFailure(f"Line {number}: longer than {MAX_LINE_LENGTH} characters.")
            if line.strip(" \t\n\x1a"):
                yield number, line
    except UnicodeError:
        raise AuditFailure(f"The file is damaged {encoding.upper()} text.") from None


def _parse(line: str) -> Record:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise AuditFailure("each line of an export must be one whole JSON object.")
    return record


def _field(record: Record, name: str, kind: type[T]) -> T:
    if type(value := record.get(name)) is not kind:
        raise AuditFailure(f"{name} is missing or of the wrong type.")
    return value


def _words(record: Record, name: str) -> list[str]:
    words = _field(record, name, list)
    if not all(isinstance(word, str) for word in words):
        raise AuditFailure(f"{name} must be a list of strings.")
    return words
