import json
from pathlib import Path

import pytest

from cardrules.cards import FULL_DECK, parse_card
from cardrules.errors import BadDeal, IllegalMove, MalformedCard, MalformedMove
from cardrules.numbered import numbered_deck
from cardrules.registry import RULESETS
from cardrules.replay import replay

VECTORS = Path(__file__).parents[1] / "vectors"
PERFT = json.loads((VECTORS / "perft.json").read_text())


def count_lines(position, counts, ply=0):
    moves = position.legal_moves()
    counts[ply] += len(moves)
    if ply + 1 < len(counts):
        for move in moves:
            count_lines(position.play(move), counts, ply + 1)
    return counts


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_ruleset_states_its_thresholds_and_longest_game(ruleset):
    medium, hard, expert = ruleset.difficulty_thresholds
    assert medium < hard < expert
    # Every move either lowers the score by one or turns a card of the stock.
    start = ruleset.start(ruleset.numbered_deck(24))
    stock = start.view().get("stock") or 0
    assert start.score - ruleset.winning_score + stock <= ruleset.longest_game


@pytest.mark.parametrize("number", ["3", "24"])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_line_counts_match_the_vectors(ruleset, number):
    # The deepest counts are slow with the Python rules; the tests of the solver check those.
    expected = [count for count in PERFT[ruleset][number] if count < 200_000]
    start = RULESETS[ruleset].start(RULESETS[ruleset].numbered_deck(int(number)))
    assert count_lines(start, [0] * len(expected)) == expected


@pytest.mark.parametrize("line", (VECTORS / "decks.txt").read_text().splitlines())
def test_numbered_decks_match_the_vectors(line):
    number, cards = line.split(": ")
    assert numbered_deck(int(number)) == tuple(cards.split())


@pytest.mark.parametrize("line", (VECTORS / "golf-decks.txt").read_text().splitlines())
def test_golfs_numbered_decks_match_the_vectors(line):
    number, cards = line.split(": ")
    assert RULESETS["golf"].numbered_deck(int(number)) == tuple(cards.split())


@pytest.mark.parametrize("number", [0, -1, 10**15])
def test_deck_numbers_have_a_range(number):
    with pytest.raises(BadDeal, match="from 1 to"):
        numbered_deck(number)


@pytest.mark.parametrize("text", ["TD", "td", "10D", "10d", "T♦", "10♢", "10♦\ufe0f", " ＴＤ "])
def test_a_card_is_read_as_people_write_it(text):
    assert parse_card(text) == "TD"


@pytest.mark.parametrize(("text", "letter"), [("ТD", "Т"), ("7С", "С"), ("к♠", "к")])
def test_cyrillic_letters_are_named(text, letter):
    with pytest.raises(MalformedCard, match=f"Cyrillic letter {letter}"):
        parse_card(text)


def test_errors_escape_and_shorten_the_text():
    with pytest.raises(MalformedCard) as refusal:
        parse_card("\x1b[2J" + "x" * 500)
    assert "\x1b" not in str(refusal.value)
    assert len(str(refusal.value)) < 150


@pytest.mark.parametrize("text", ["7D-7C", "7d-7c", "7♦ – 7♣", "7D->7C"])
def test_accordion_moves_are_written_one_way(text):
    assert RULESETS["accordion"].parse_move(text) == "7D-7C"


def test_a_stack_lands_on_top_and_the_row_closes_up():
    game = replay(RULESETS["accordion"], ("7C", "2H", "3S", "7D", "9C"), ["7D-7C"])
    stacks = [(stack["top"], stack["height"]) for stack in game.position.view()["stacks"]]
    assert stacks == [("7D", 2), ("2H", 1), ("3S", 1), ("9C", 1)]


@pytest.mark.parametrize(
    ("ruleset", "moves", "error", "reason"),
    [
        ("accordion", ["AC-AD"], IllegalMove, "moves 1 or 3 to the left"),
        ("accordion", ["AH-AC"], IllegalMove, "moves 1 or 3 to the left"),
        ("accordion", ["2C-AS"], IllegalMove, "neither suit nor rank"),
        ("accordion", ["AD-AC", "AH-AC"], IllegalMove, "AC is not on top"),
        ("accordion", ["deal"], IllegalMove, "no card left"),
        ("accordion", ["AD-AC", "AD"], MalformedMove, "not an Accordion move"),
        ("accordion-strict", ["AS-AC"], IllegalMove, "moves 1 to the left"),
        ("accordion-dealt", ["AD-AC"], IllegalMove, "AD is not on top"),
        ("accordion-idle-year", ["deal", "deal"], IllegalMove, "only when no stack can move"),
        ("all-in-a-row", ["AC"], IllegalMove, "covered"),
        ("all-in-a-row", ["KS", "JS"], IllegalMove, "not one rank above or below KS"),
        ("all-in-a-row", ["KS", "QS", "KS"], IllegalMove, "already in the waste"),
        ("all-in-a-row", ["KS-QS"], MalformedMove, "not a card"),
        ("all-in-a-row-line", ["AD"], IllegalMove, "covered"),
        ("black-hole", ["AS"], IllegalMove, "already in the waste"),
        ("black-hole", ["2C"], IllegalMove, "covered"),
        ("black-hole", ["QS"], IllegalMove, "not one rank above or below AS"),
        ("black-hole", ["deal"], MalformedMove, "not a card"),
        ("golf", ["TC"], IllegalMove, "TC is still in the stock"),
        ("golf", [" Deal", "TC"], IllegalMove, "already in the waste"),
        ("golf", ["9C"], IllegalMove, "not one rank above or below 9S"),
        ("golf", ["deal"] * 17, IllegalMove, "no card left"),
        ("golf", ["8C-9S"], MalformedMove, "not a card"),
    ],
)
def test_a_bad_move_gives_its_ply_and_reason(ruleset, moves, error, reason):
    with pytest.raises(error, match=reason) as refusal:
        replay(RULESETS[ruleset], FULL_DECK, moves)
    assert refusal.value.ply == len(moves) - 1


def test_an_ace_goes_onto_a_king_unless_the_rules_are_strict():
    uncovered = ["KS", "AS", *(rank + suit for rank in "567" for suit in "CDHS")][:13]
    deck = (*(card for card in FULL_DECK if card not in uncovered), *uncovered)
    assert replay(RULESETS["all-in-a-row"], deck, ["KS"]).position.legal_moves() == ["AS"]
    assert replay(RULESETS["all-in-a-row-strict"], deck, ["KS"]).position.legal_moves() == []


@pytest.mark.parametrize(
    ("waste", "strict", "relaxed"), [("KS", ["QC"], ["AC", "QC"]), ("AS", ["2C"], ["2C", "KC"])]
)
def test_king_meets_ace_only_in_relaxed_golf(waste, strict, relaxed):
    shown = ["AC", "2C", "QC", "KC", "7C", "7D", "7H", waste]
    others = [card for card in FULL_DECK if card not in shown]
    deck = (*others[:28], *shown, *others[28:])
    assert RULESETS["golf"].start(deck).legal_moves() == [*strict, "deal"]
    assert RULESETS["golf-relaxed"].start(deck).legal_moves() == [*relaxed, "deal"]


def test_black_hole_deals_round_the_ace_of_spades_wherever_it_is():
    view = replay(RULESETS["black-hole"], FULL_DECK, ["KS"]).position.view()
    assert (view["layout"], view["depth"], view["waste"]) == ("columns", 3, ["AS", "KS"])
    assert len(view["columns"]) == 17
    assert view["columns"][3] == ["2C", "6D", "TH"]
    assert view["columns"][16] == ["5D", "9H"]


def test_golf_shows_nothing_of_the_order_of_its_stock():
    def shown(deck):
        position = replay(RULESETS["golf"], deck, ["8C", "deal"]).position
        return position.view(), [position.effect(move) for move in position.legal_moves()]

    view, effects = shown(FULL_DECK)
    assert (view, effects) == shown(FULL_DECK[:37] + FULL_DECK[:36:-1])
    assert (view["waste"], view["stock"], view["depth"]) == (["9S", "8C", "TC"], 15, 5)
    assert effects[-1] == {"card": None, "to": "waste", "score": 34}


def test_undealt_cards_count_but_are_not_shown():
    game = replay(RULESETS["accordion-dealt"], FULL_DECK, ["deal", "AD-AC"])
    assert game.score == 51
    assert game.position.view() == {
        "layout": "row",
        "stacks": [{"top": "AD", "height": 2}],
        "stock": 50,
    }


@pytest.mark.parametrize(("name", "move"), [("accordion-dealt", "AD-AC"), ("golf", "9C")])
def test_undo_stops_at_the_latest_deal(name, move):
    game = replay(RULESETS[name], FULL_DECK, ["deal", move])
    assert game.can_undo
    assert not game.undo().can_undo


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_effects_foretell_the_score(ruleset):
    position = ruleset.start(numbered_deck(3))
    while moves := position.legal_moves():
        foretold = position.effect(moves[0])["score"]
        position = position.play(moves[0])
        assert position.score == foretold
