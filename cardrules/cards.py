"""Cards are two-letter strings, rank then suit: `TD`, `AS`."""

import unicodedata
from typing import TypeAlias

from cardrules.errors import UNREADABLE, MalformedCard, quoted
from cardrules.errors import translate as _

Card: TypeAlias = str
Deck: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
FULL_DECK: Deck = tuple(rank + suit for rank in RANKS for suit in SUITS)

_CARDS = frozenset(FULL_DECK)
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def rank_of(card: Card) -> int:
    """0 for an ace, up to 12 for a king."""
    return RANKS.index(card[0])


def parse_card(text: str) -> Card:
    """Read a card as people write it: `TD`, `10d`, `10♦`."""
    if text in _CARDS:
        return text
    card = unicodedata.normalize("NFKC", text).strip().translate(_SUIT_SYMBOLS).upper()
    card = card.replace("10", "T", 1)
    if card in _CARDS:
        return card
    refuse_cyrillic(text)
    raise MalformedCard(
        _(
            "{text} is not a card: write a rank ({ranks}) and a suit ({suits}), as in TD.",
            text=quoted(text),
            ranks=RANKS,
            suits=SUITS,
        )
    )


def refuse_cyrillic(text: str) -> None:
    """Lookalikes are never guessed at: the Russian ace, Т, looks like our ten."""
    if UNREADABLE in text:
        raise MalformedCard(
            _(
                "{text} is damaged, or holds a character that is not Unicode, such as a Cyrillic "
                "letter. Save the file as UTF-8.",
                text=quoted(text),
            )
        )
    for letter in text:
        if unicodedata.name(letter, "").startswith("CYRILLIC"):
            raise MalformedCard(
                _(
                    "{text} holds the Cyrillic letter {letter} (U+{code:04X}). Write cards in "
                    "Latin letters: an ace is A and a ten is T.",
                    text=quoted(text),
                    letter=letter,
                    code=ord(letter),
                )
            )
