"""Numbered decks: the order in which PySolFC deals that game of All in a Row."""

from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from cardrules.cards import Deck
from cardrules.errors import BadDeal

# Fifteen digits survive a trip through JavaScript and spreadsheets.
LAST_NUMBER = 10**15 - 1


def numbered_deck(number: int) -> Deck:
    if not 1 <= number <= LAST_NUMBER:
        raise BadDeal(f"Deck numbers run from 1 to {LAST_NUMBER}.")
    game = Game("all_in_a_row", number, RandomBase.DEALS_PYSOLFC)
    game.deal()
    game.all_in_a_row()
    rows = zip(*game.board.columns.cols, strict=True)
    return tuple(CardRenderer(print_ts=True).render_l(card for row in rows for card in row))
