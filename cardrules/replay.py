"""A game is its deck plus its moves. Everything else is found by replaying them."""

from collections.abc import Iterable
from dataclasses import dataclass

from cardrules.cards import Deck
from cardrules.errors import BadMove
from cardrules.ruleset import Move, Position, Ruleset


@dataclass(frozen=True)
class Game:
    ruleset: Ruleset
    moves: tuple[Move, ...]
    positions: tuple[Position, ...]  # the deal, then one after each move

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def score(self) -> int:
        return self.position.score

    @property
    def won(self) -> bool:
        return self.score == self.ruleset.winning_score

    @property
    def can_undo(self) -> bool:
        return bool(self.moves) and not self.ruleset.reveals_card(self.moves[-1])

    def play(self, text: str) -> "Game":
        move = self.ruleset.parse_move(text)
        return Game(self.ruleset, (*self.moves, move), (*self.positions, self.position.play(move)))

    def undo(self) -> "Game":
        return Game(self.ruleset, self.moves[:-1], self.positions[:-1])


def replay(ruleset: Ruleset, deck: Deck, transcript: Iterable[str] = ()) -> Game:
    """Play a transcript from the deal. Raises `BadMove` at the first bad move, with its `ply`."""
    moves: list[Move] = []
    positions = [ruleset.start(deck)]
    try:
        for text in transcript:
            move = ruleset.parse_move(text)
            positions.append(positions[-1].play(move))
            moves.append(move)
    except BadMove as error:
        error.ply = len(moves)
        raise
    return Game(ruleset, tuple(moves), tuple(positions))
