import json

import pytest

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
        (f"# c\n\n{ROW.replace('TD', 'ТD')}".encode("cp1251"), "Line 3: .*Cyrillic letter Т"),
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
        (ROW.encode("utf-16")[:-1], "damaged UTF-16"),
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


class WithTalon(type(FOLDED)):
    columns = 7
    labelled_piles = {"foundations": 1, "talon": 16}


def test_a_ruleset_says_how_its_columns_and_piles_make_the_deck():
    ruleset = WithTalon(id="talon", name="With a talon", daily_par=0)
    columns = "\n".join(" ".join(DECK[column:35:7]) for column in range(7))
    board = f"Talon: {' '.join(DECK[36:])}\nFoundations: {DECK[35]}\n{columns}"
    assert read_deal(board, ruleset).deck == read_deal(ROW, ruleset).deck == DECK
    with pytest.raises(RulesError, match="Line 1: a new deal has 16 in the talon"):
        read_deal(board.replace(f" {DECK[36]}", ""), ruleset)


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
