"""Each Accordion shortcut against brute force."""

from dataclasses import replace

import numba
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules.cards import FULL_DECK
from cardrules.games.accordion import matches
from cardrules.numbered import numbered_deck
from cardrules.registry import RULESETS
from cardrules.solver.accordion import bounds
from cardrules.solver.accordion.exhaustive import Exhaustive
from cardrules.solver.accordion.row import CARD_CODES
from cardrules.solver.positions import deal
from cardrules.solver.search import Search
from tests.cardrules.solver.brute_force import best_score

ACCORDION = RULESETS["accordion"]
rows = st.lists(st.sampled_from(FULL_DECK), min_size=1, max_size=10, unique=True).map(tuple)
_families = numba.njit(lambda cards: bounds.families(cards))


def families(row):
    return _families(sum(1 << CARD_CODES[card] for card in row))


@settings(max_examples=300)
@given(rows)
def test_families_are_the_connected_groups_and_each_leaves_a_stack(row):
    groups = []
    for card in row:
        joined = [group for group in groups if any(matches(card, other) for other in group)]
        groups = [group for group in groups if group not in joined] + [{card}.union(*joined)]
    assert families(row) == len(groups) <= best_score(ACCORDION.start(row))


def test_a_chain_through_every_suit_is_one_family():
    assert families(("AC", "AS", "2S", "2H", "3H", "3D")) == 1
    assert families(("AC", "2D", "3H", "4S")) == 4


@settings(max_examples=200)
@given(rows)
def test_the_exhaustive_search_is_exact_without_the_beam_however_often_it_pauses(row):
    exhaustive, search = Exhaustive(deal(ACCORDION, row).row), Search(1, len(row), budget=10**6)
    while not search.is_over:
        exhaustive.run(search, nodes=3)
    assert search.low == search.high == best_score(ACCORDION.start(row))


def test_skipping_one_order_of_independent_moves_misses_no_row():
    # On a lost row, the search must enter every row of one family that can be reached.
    checked = 0
    for number in range(1, 60):
        row = tuple(card for card in numbered_deck(number) if card[1] in "HS")[:10]
        if families(row) > 1 or best_score(ACCORDION.start(row)) == 1:
            continue
        reachable, layer = 0, [ACCORDION.start(row)]
        while layer:
            children = (each.play(move) for each in layer for move in each.legal_moves())
            layer = {child.tops: child for child in children if families(child.tops) == 1}.values()
            reachable += len(layer)
        search = Search(1, len(row), budget=10**6, goal=1)
        Exhaustive(deal(ACCORDION, row).row).run(search, nodes=10**4)
        assert (search.low, search.nodes) == (2, reachable)
        checked += reachable
    assert checked > 500


@given(rows)
def test_dealing_everything_first_loses_nothing(row):
    dealt = replace(ACCORDION, hidden_cards=True)
    assert best_score(dealt.start(row)) == best_score(ACCORDION.start(row))
