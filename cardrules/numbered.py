"""Numbered decks: the order in which PySolFC deals the game of that number."""

from pysol_cards.cards import CardRenderer, createCards
from pysol_cards.random import shuffle
from pysol_cards.random_base import RandomBase

from cardrules.cards import Deck
from cardrules.errors import BadDeal
from cardrules.errors import translate as _

# Fifteen digits survive a trip through JavaScript and spreadsheets.
LAST_NUMBER = 10**15 - 1

_UNSHUFFLED = tuple(CardRenderer(print_ts=True).render_l(createCards(num_decks=1)))


def numbered_shuffle(number: int) -> Deck:
    """The deck as PySolFC shuffles it, which is how it deals Golf."""
    if not 1 <= number <= LAST_NUMBER:
        raise BadDeal(_("Deck numbers run from 1 to {most}.", most=LAST_NUMBER))
    return tuple(reversed(shuffle(list(_UNSHUFFLED), number, RandomBase.DEALS_PYSOLFC)))


def numbered_deck(number: int) -> Deck:
    """For All in a Row and Black Hole, PySolFC moves the ace of spades to the end."""
    return (*(card for card in numbered_shuffle(number) if card != "AS"), "AS")
