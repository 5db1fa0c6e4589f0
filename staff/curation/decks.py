"""What staff type for a ruleset, a deck or a title. Nothing here needs a database."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from cardrules.cards import Deck
from cardrules.errors import BadDeal, RulesError, quoted
from cardrules.files.deals import read_deal
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset

MAX_TITLE_LENGTH = 80
NUMBERS_ARE_PUBLIC = "Numbered decks are public: anyone can practise or solve them beforehand."


@dataclass(frozen=True)
class GivenDeck:
    """A deck, and how it was read."""

    ruleset: Ruleset
    deck: Deck
    reading: str  # "dealing order", "columns" or "number"
    number: int | None = None


def deck_from_cards(ruleset: Ruleset, content: bytes | str) -> GivenDeck:
    deal = read_deal(content, ruleset)
    return GivenDeck(ruleset, deal.deck, deal.reading)


def deck_from_number(ruleset: Ruleset, number: int) -> GivenDeck:
    if ruleset.hidden_cards:
        raise BadDeal(f"{ruleset.name} has secret cards, so it cannot use a numbered deck.")
    return GivenDeck(ruleset, ruleset.numbered_deck(number), "number", number)


def warnings_about(decks: Iterable[GivenDeck]) -> list[str]:
    numbered = dict.fromkeys(given.ruleset for given in decks if given.number)
    poor = [
        f"A numbered deck of {ruleset.name} usually ends within a few moves."
        for ruleset in numbered
        if not ruleset.shuffles_play_well
    ]
    return [NUMBERS_ARE_PUBLIC, *poor] if numbered else []


def ruleset_named(text: str) -> Ruleset:
    """By its id or its name, in any letter case."""
    for ruleset in RULESETS.values():
        if words_of(text) in (words_of(ruleset.id), words_of(ruleset.name)):
            return ruleset
    raise RulesError(f"{quoted(text, 40)} is not a ruleset. Use one of: {', '.join(RULESETS)}.")


def words_of(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def clean_title(text: str) -> str:
    title = " ".join(unicodedata.normalize("NFC", text).split())
    for letter in title:
        if unicodedata.category(letter) in ("Cc", "Cs"):
            raise RulesError(f"A title cannot hold the character U+{ord(letter):04X}.")
    if len(title) > MAX_TITLE_LENGTH:
        raise RulesError(f"A title may have {MAX_TITLE_LENGTH} characters at most.")
    return title
