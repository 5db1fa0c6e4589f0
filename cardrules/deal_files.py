"""Deal files: cards in dealing order, a column on each line, or JSON."""

from dataclasses import dataclass
from itertools import chain
from typing import Literal

from cardrules.cards import FULL_DECK, Card, Deck, parse_card
from cardrules.errors import BadDeal, MalformedCard
from cardrules.ruleset import Ruleset
from cardrules.text import decode_text
from cardrules.tokens import MAX_FILE_BYTES, Token, drop_title, json_tokens, split_lines

Reading = Literal["dealing order", "columns"]


@dataclass(frozen=True)
class DealFile:
    deck: Deck
    reading: Reading


def read_deal(content: bytes | str, ruleset: Ruleset, *, partial: bool = False) -> DealFile:
    """Raises a `RulesError` that names the card and its line. `partial` allows a short row."""
    text = decode_text(content, MAX_FILE_BYTES)
    reading: Reading = "dealing order"
    tokens = json_tokens(text, keys=("deck", "accordion"))
    if tokens is None:
        lines = _card_lines(text, ruleset)
        if _are_columns(lines, ruleset):
            reading, lines = "columns", [list(row) for row in zip(*lines, strict=True)]
        tokens = list(chain.from_iterable(lines))
    deck = _distinct_cards(tokens)
    if not (partial and ruleset.allows_partial_deck):
        _require_every_card(deck)
    return DealFile(deck, reading)


def _card_lines(text: str, ruleset: Ruleset) -> list[list[Token]]:
    lines = split_lines(text)
    for line in lines:
        if line[0].text.lower() != "foundations":
            continue
        if ruleset.columns is None:
            raise BadDeal(
                f"{line[0].place.capitalize()}: the file holds columns, but {ruleset.id} is "
                "played in one row. List the cards in dealing order."
            )
        if [token.text for token in line[1:]] not in ([], ["-"]):
            raise BadDeal(f"{line[0].place.capitalize()}: a new deal has empty foundations.")
    return drop_title(lines, _is_card)


def _is_card(text: str) -> bool:
    try:
        parse_card(text)
    except MalformedCard:
        return False
    return True


def _are_columns(lines: list[list[Token]], ruleset: Ruleset) -> bool:
    if len(lines) != ruleset.columns:
        return False
    height = len(FULL_DECK) // len(lines)
    uneven = [line for line in lines if len(line) != height]
    # Reading a slipped column as dealing order would silently give another deal.
    if 0 < len(uneven) < len(lines) / 2 and sum(map(len, lines)) == len(FULL_DECK):
        raise BadDeal(
            f"{uneven[0][0].place.capitalize()} has {len(uneven[0])} cards, "
            f"but each of the {len(lines)} columns needs {height}."
        )
    return not uneven


def _distinct_cards(tokens: list[Token]) -> Deck:
    places: dict[Card, str] = {}
    for token in tokens:
        try:
            card = parse_card(token.text)
        except MalformedCard as error:
            raise BadDeal(f"{token.place.capitalize()}: {error}") from None
        if card in places:
            raise BadDeal(
                f"{token.place.capitalize()}: {card} is repeated (also at {places[card]})."
            )
        places[card] = token.place
    if not places:
        raise BadDeal("The file holds no cards.")
    return tuple(places)


def _require_every_card(deck: Deck) -> None:
    if missing := [card for card in FULL_DECK if card not in deck]:
        raise BadDeal(f"Found {len(deck)} of {len(FULL_DECK)} cards. Missing: {' '.join(missing)}.")
