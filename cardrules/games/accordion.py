"""Accordion: a stack goes onto a stack to its left whose top card shares its suit or rank."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from cardrules.cards import FULL_DECK, Card, Deck, parse_card, refuse_cyrillic
from cardrules.errors import IllegalMove, MalformedCard, MalformedMove, quoted
from cardrules.ruleset import DEAL, Effect, Move, Ruleset

_STACK_MOVES = frozenset(f"{card}-{target}" for card in FULL_DECK for target in FULL_DECK)
_JOINER = re.compile(r"->|[-‐‑‒–—−→]")


def matches(card: Card, other: Card) -> bool:
    return card[0] == other[0] or card[1] == other[1]


@dataclass(frozen=True, kw_only=True)
class Accordion(Ruleset):
    jumps: tuple[int, ...] = (1, 3)
    deals_only_when_stuck: bool = False

    game = "accordion"
    winning_score = 1
    longest_game = 2 * (len(FULL_DECK) - 1)  # every card but the first is dealt, then moved
    solver = "cardrules.solver.accordion.position:AccordionPosition"
    allows_partial_deck = True

    def start(self, deck: Deck) -> "Row":
        shown = 1 if self.hidden_cards else len(deck)
        return Row(self, tops=deck[:shown], heights=(1,) * shown, stock=deck[shown:])

    def parse_move(self, text: str) -> Move:
        if text in _STACK_MOVES:
            return text
        if text.strip().lower() == DEAL:
            return DEAL
        try:
            if len(cards := _JOINER.split(text)) == 2:
                return "-".join(map(parse_card, cards))
            refuse_cyrillic(text)
        except MalformedCard as error:
            raise MalformedMove(str(error)) from None
        raise MalformedMove(f"{quoted(text)} is not an Accordion move: write it as 7D-7C or deal.")


@dataclass(frozen=True, slots=True)
class Row:
    rules: Accordion
    tops: tuple[Card, ...]
    heights: tuple[int, ...]
    stock: tuple[Card, ...]

    @property
    def score(self) -> int:
        return len(self.tops) + len(self.stock)

    def legal_moves(self) -> list[Move]:
        moves = self._stack_moves()
        if self.stock and not (moves and self.rules.deals_only_when_stuck):
            moves.append(DEAL)
        return moves

    def play(self, move: Move) -> Self:
        return self._deal() if move == DEAL else self._move_stack(*move.split("-"))

    def effect(self, move: Move) -> Effect:
        if move == DEAL:
            return {"card": None, "to": "row", "score": self.score}
        card, target = move.split("-")
        return {"card": card, "to": target, "score": self.score - 1}

    def view(self) -> dict[str, Any]:
        stacks = zip(self.tops, self.heights, strict=True)
        return {
            "layout": "row",
            "stacks": [{"top": top, "height": height} for top, height in stacks],
            "stock": len(self.stock) if self.rules.hidden_cards else None,
        }

    def _stack_moves(self) -> list[Move]:
        return [
            f"{card}-{self.tops[index - jump]}"
            for index, card in enumerate(self.tops)
            for jump in self.rules.jumps
            if index >= jump and matches(card, self.tops[index - jump])
        ]

    def _deal(self) -> Self:
        if not self.stock:
            raise IllegalMove("There is no card left to deal.")
        if self.rules.deals_only_when_stuck and self._stack_moves():
            raise IllegalMove("A card may be dealt only when no stack can move.")
        tops, heights = (*self.tops, self.stock[0]), (*self.heights, 1)
        return replace(self, tops=tops, heights=heights, stock=self.stock[1:])

    def _move_stack(self, card: Card, target: Card) -> Self:
        source, landing = self._index_of(card), self._index_of(target)
        if source - landing not in self.rules.jumps:
            reach = " or ".join(map(str, self.rules.jumps))
            raise IllegalMove(f"{card} cannot reach {target}: a stack moves {reach} to the left.")
        if not matches(card, target):
            raise IllegalMove(f"{card} and {target} share neither suit nor rank.")
        tops, heights = list(self.tops), list(self.heights)
        tops[landing] = tops.pop(source)
        heights[landing] += heights.pop(source)
        return type(self)(self.rules, tuple(tops), tuple(heights), self.stock)

    def _index_of(self, card: Card) -> int:
        # One message for covered and undealt cards, so that errors tell nothing of the stock.
        if card not in self.tops:
            raise IllegalMove(f"{card} is not on top of a stack.")
        return self.tops.index(card)


RULESETS = (
    Accordion(
        id="accordion", name="Accordion", daily_par=1, difficulty_thresholds=(4.61, 4.97, 5.37)
    ),
    Accordion(
        id="accordion-strict",
        name="Strict Accordion",
        jumps=(1,),
        daily_par=28,
        difficulty_thresholds=(0.62, 0.99, 1.48),
    ),
    Accordion(
        id="accordion-dealt",
        name="Dealt Accordion",
        hidden_cards=True,
        daily_par=1,
        difficulty_thresholds=(4.61, 4.97, 5.37),
    ),
    Accordion(
        id="accordion-idle-year",
        name="Idle Year",
        hidden_cards=True,
        deals_only_when_stuck=True,
        daily_par=1,
        difficulty_thresholds=(5.1, 7.14, 9.38),
    ),
)
