import json
import re

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from cardrules.errors import MalformedMove, RulesError
from cardrules.files.deals import read_deal
from cardrules.files.moves import read_moves
from cardrules.numbered import numbered_deck
from cardrules.registry import RULESETS
from cardrules.replay import replay

ACCORDION, FOLDED = RULESETS["accordion"], RULESETS["all-in-a-row"]
DECK = numbered_deck(24)
ROW = " ".join(DECK)
COLUMNS = "\n".join(" ".join(DECK[column::13]) for column in range(13))

IN_DEALING_ORDER = {
    "spaces": ROW,
    "commas": ", ".join(DECK),
    "semicolons": ";".join(DECK) + ";;\n;;;\n",
    "tabs": "\t".join(DECK),
    "no-break spaces": "\xa0".join(DECK),
    "a card a line": "\n".join(DECK),
    "old Mac line ends": "\r".join(DECK),
    "quoted cells": ",".join(f'"{card}"' for card in DECK),
    "four lines of 13": "\r\n".join(" ".join(DECK[i : i + 13]) for i in range(0, 52, 13)),
    "tens, lower case": ROW.replace("T", "10").lower(),
    "symbols": ROW.translate(str.maketrans({"C": "♣\ufe0f", "D": "♢", "H": "♥", "S": "♤"})),
    "comments": f"# mine\n\n{ROW} # AS is last\n",
    "title": f"Deck 24\n{ROW}",
    "title that names a card": f"The one with AS last\n\n{ROW}",
    "Russian title": f"Расклад дня\n{ROW}",
    "spreadsheet hint": f"sep=;\n{';'.join(DECK)}",
    "JSON list": json.dumps(DECK),
    "JSON deck": json.dumps({"name": "#1", "deck": DECK}, indent=2),
    "JSON with a title and a comment": f"My deal\n# saved\n{json.dumps(DECK)}",
    "pasted from chat": f"```json\n{json.dumps(DECK)}\n```",
    "Solvitaire": json.dumps({"accordion": [card.replace("T", "10") for card in DECK]}),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", IN_DEALING_ORDER.values(), ids=IN_DEALING_ORDER)
def test_every_form_reads_like_the_clean_one(text, encoding):
    if encoding == "utf-16-be" and not text[0].isascii():
        text = f"\ufeff{text}"  # with no byte order mark, only a first letter in ASCII tells
    deal = read_deal(text.encode(encoding), FOLDED)
    assert (deal.deck, deal.reading) == (DECK, "dealing order")


def test_a_title_in_a_windows_code_page_changes_nothing():
    assert read_deal(f"Расклад\n{ROW}".encode("cp1251"), ACCORDION).deck == DECK


@pytest.mark.parametrize("header", ["", "Foundations: -\n", "Deal 24\n\nFoundations: -\n"])
def test_thirteen_lines_of_four_are_columns_when_folded(header):
    deal = read_deal(header + COLUMNS, FOLDED)
    assert (deal.deck, deal.reading) == (DECK, "columns")


def test_thirteen_lines_of_four_are_in_dealing_order_for_a_row():
    assert read_deal(COLUMNS, ACCORDION).deck == tuple(COLUMNS.split())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ROW.removesuffix(" AS"), "Found 51 of 52 cards. Missing: AS"),
        ("\n".join(DECK).replace("QC", "4C"), r"Line 3: 4C is repeated \(also at line 1\)"),
        ("\n".join(DECK).replace("4C", "4X"), "Line 1: '4X' is not a card"),
        (f"# c\n\n{ROW.replace('TD', 'ТD')}".encode(), "Line 3: .*Cyrillic letter Т"),
        (f"# c\n\n{ROW.replace('TD', 'ТD')}".encode("cp1251"), "Line 3: .*Cyrillic.*as UTF-8"),
        (json.dumps(["4C", "ZZ"]), "Item 2: 'ZZ' is not a card"),
        ('{\n"deck": ["4C",}', "Line 2: broken JSON"),
        ('["4C",\n]', "broken JSON .*comma"),
        ('{"cards": []}', 'under "deck"'),
        ("[" * 60_000, "nested too deeply"),
        ("[1" + "0" * 5000 + "]", "huge number"),
        (COLUMNS.replace(" 8S\n5H", "\n5H 8S"), "Line 1 has 3 cards"),
        (f"Foundations: 4C\n{COLUMNS}", "empty foundations"),
        ("Foundations: -\n" + COLUMNS.replace("\n", " ", 1), "Found 12 columns, not 13"),
        ("", "no cards"),
        (b"PK\x03\x04\x14\x00", "spreadsheet"),
        (ROW.encode("utf-16")[:-1], "is damaged"),
        (ROW * 1000, "limit of 64 KB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_deal_names_the_cause(content, message):
    with pytest.raises(RulesError, match=message):
        read_deal(content, FOLDED)


def test_columns_are_not_silently_read_as_a_row():
    with pytest.raises(RulesError, match="holds columns"):
        read_deal(f"Foundations: -\n{COLUMNS}", ACCORDION)


def pysol_board(game, number=24, print_ts=True):
    board = Game(game, number, RandomBase.DEALS_PYSOLFC)
    return board.calc_layout_string(CardRenderer(print_ts))


HOLE_BOARD, GOLF_BOARD = pysol_board("black_hole"), pysol_board("golf")
TALON, GOLF_WASTE, *GOLF_COLUMNS = GOLF_BOARD.splitlines()
BOARD_FORMS = {
    "clean": str,
    "title, CRLF and blank lines": lambda board: f"Game 24\n\n{board}".replace("\n", "\r\n\r\n"),
    "lower case": str.lower,
    "spreadsheet": lambda board: board.replace(" ", ";").replace("\n", ";;\n"),
    "columns after colons": lambda board: re.sub(r"(?m)^(?=\w\w )", ": ", board),
    "first line last": lambda board: "\n".join(reversed(board.split("\n", 1))),
}


@pytest.mark.parametrize("number", [24, 32001])
@pytest.mark.parametrize("print_ts", [True, False])
@pytest.mark.parametrize("form", BOARD_FORMS.values(), ids=BOARD_FORMS)
@pytest.mark.parametrize("name", ["all-in-a-row", "black-hole", "golf", "golf-relaxed"])
def test_a_board_by_pysolfcs_tools_is_the_deck_of_its_number(name, form, print_ts, number):
    ruleset = RULESETS[name]
    board = pysol_board(ruleset.game.replace("-", "_"), number, print_ts)
    deal = read_deal(form(board).encode("utf-16"), ruleset)
    assert (deal.deck, deal.reading) == (ruleset.numbered_deck(number), "columns")


def test_seventeen_fans_need_no_foundations_line():
    deal = read_deal(HOLE_BOARD.removeprefix("Foundations: AS\n"), RULESETS["black-hole"])
    assert (deal.deck, deal.reading) == (DECK, "columns")


@pytest.mark.parametrize("name", ["black-hole", "golf"])
@pytest.mark.parametrize("width", [52, 8, 4, 3])
def test_every_card_without_a_label_is_in_dealing_order(name, width):
    text = "\n".join(" ".join(DECK[start : start + width]) for start in range(0, 52, width))
    deal = read_deal(text, RULESETS[name])
    assert (deal.deck, deal.reading) == (DECK, "dealing order")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "black-hole",
            "Foundations: 4C" + HOLE_BOARD[15:].replace("4C", "AS"),
            "Line 1: .*only AS",
        ),
        ("black-hole", HOLE_BOARD.replace("AS", "-"), "Line 1: .*only AS in the foundations"),
        ("black-hole", HOLE_BOARD.replace("AS", "АS"), "Line 1: .*Cyrillic letter А"),
        ("black-hole", HOLE_BOARD[16:].replace("4C", "AS"), "AS is repeated .*line 1"),
        ("black-hole", HOLE_BOARD.replace("4C ", ""), "Missing: 4C"),
        ("black-hole", GOLF_BOARD, "Line 1: black-hole has no talon"),
        ("all-in-a-row", GOLF_BOARD, "Line 1: all-in-a-row has no talon"),
        ("accordion", GOLF_BOARD, "Line 1: the file holds columns"),
        ("golf", HOLE_BOARD, 'needs a "Talon:" line with 16 cards'),
        ("golf", GOLF_BOARD.replace("Talon", "Stock"), 'needs a "Talon:" line'),
        ("golf", "\n".join([TALON, *GOLF_COLUMNS]), 'needs a "Foundations:" line with 1 card\\.'),
        ("golf", "\n".join(GOLF_COLUMNS), 'needs a "Foundations:" line'),
        ("golf", GOLF_BOARD.replace(TALON, TALON[:-3]), "Line 1: .*16 in the talon, not 15"),
        ("golf", f"{GOLF_BOARD}{TALON}", "Line 10: .*16 in the talon, not 32"),
        ("golf", GOLF_BOARD.replace(GOLF_WASTE, "Foundations: 4C"), "Line 2: 4C is repeated"),
        ("golf", "\n".join([TALON, GOLF_WASTE, *GOLF_COLUMNS[1:]]), "6 columns, not 7, .*line 3"),
        ("golf", f"{TALON}\n{GOLF_WASTE}", "Found 0 columns, not 7"),
        ("golf", GOLF_BOARD.replace(TALON, f"{TALON} left"), "Line 1: 'left' is not a card"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_board_names_the_cause(name, content, message):
    with pytest.raises(RulesError, match=message):
        read_deal(content, RULESETS[name])


def test_only_accordion_takes_a_partial_deck():
    assert read_deal("7C 7D", ACCORDION, partial=True).deck == ("7C", "7D")
    with pytest.raises(RulesError, match="Missing"):
        read_deal("7C 7D", FOLDED, partial=True)


def test_a_mistyped_first_card_is_not_taken_for_a_title():
    with pytest.raises(RulesError, match="Line 1: '7X'"):
        read_deal("7X\n7D\n7C", ACCORDION, partial=True)


@pytest.mark.parametrize(
    "text",
    [
        "deal 7D-7C TD-7D",
        "My best game\r\n\r\ndeal\r\n7d-7c # good\r\n10D-7D\r\n",
        "1. deal\n2. 7D - 7C\n3) 10♦ → 7♦\n",
        "Deal 24\n1.deal (forced) 2.7D-7C (not TD-7C) 3.TD-7D",
        "As I played the deal\ndeal\n7D-7C\nTD-7D",
        '"deal";"7D–7C";"TD->7D"',
        '["deal", "7D-7C", "TD-7D"]',
        '{"deal": "24", "par": 1, "moves": ["deal", "7D-7C", "TD-7D"]}',
    ],
)
def test_move_files_read_like_the_clean_one(text):
    moves = read_moves(text.encode("utf-16"), ACCORDION)
    assert [ACCORDION.parse_move(move.text) for move in moves] == ["deal", "7D-7C", "TD-7D"]


@pytest.mark.parametrize("slip", ["7D-7X", "7D7C", "7D>7C"])
def test_a_mistyped_first_move_is_not_taken_for_a_title(slip):
    assert [move.text for move in read_moves(f"{slip}\nTD-7D", ACCORDION)] == [slip, "TD-7D"]


def test_a_remark_on_a_numbered_move_keeps_the_move():
    moves = read_moves("1. AS (forced)\n2. KS\n3. QD", FOLDED)
    assert replay(FOLDED, DECK, (move.text for move in moves)).score == 49


@pytest.mark.parametrize(
    "first",
    [
        "1. AS forced",
        "AS is forced",
        "AS!",
        "Start with AS",
        "1. ace of spades",
        "1. (AS)",
        "*AS*",
        "AS✓",
    ],
)
def test_a_first_move_among_other_words_is_an_error_on_its_line(first):
    moves = read_moves(f"{first}\nKS\nQD", FOLDED)
    with pytest.raises(MalformedMove) as refusal:
        replay(FOLDED, DECK, (move.text for move in moves))
    assert moves[refusal.value.ply].place == "line 1"


def test_a_short_row_does_not_lose_its_first_card_to_a_title():
    with pytest.raises(RulesError, match="Line 1: 'first'"):
        read_deal("7S first\n7D\n7C", ACCORDION, partial=True)
