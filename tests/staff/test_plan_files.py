import codecs
import re
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules.numbered import numbered_deck
from staff.curation.dates import read_date
from staff.curation.plan_files import MAX_ROWS, BadPlan, PlanRow
from staff.spreadsheets import MAX_BYTES
from tests.staff.tables import Preview, workbook
from tests.support.plans import read_plan

CARDS = " ".join(numbered_deck(7))
CLEAN = f"date,ruleset,deck,title\n2026-12-25,accordion,{CARDS},Ёлка\n2027-01-02,all-in-a-row,24,\n"
MEANING = [
    (date(2026, 12, 25), "accordion", numbered_deck(7), "Ёлка"),
    (date(2027, 1, 2), "all-in-a-row", numbered_deck(24), ""),
]
RUSSIAN_EXCEL = (
    "План на зиму;;;\r\n;;;\r\nDate;RULESET;Deck;Title\r\n"
    f"25.12.2026;Accordion;{CARDS.lower()};Ёлка\r\n;;;\r\n02.01.2027;All in a Row;24;\r\n;;;\r\n"
)
SAVED_AS = {
    "clean": CLEAN.encode(),
    "byte order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "Russian Excel": RUSSIAN_EXCEL.encode(),
    "workbook": workbook(
        Plan=[
            ["Winter"],
            [],
            ["Date", "Ruleset", "Deck", "Title"],
            [date(2026, 12, 25), "accordion", CARDS, "Ёлка"],
            [date(2027, 1, 2), "all-in-a-row", 24, None, "a note"],
        ]
    ),
    "Russian header": CLEAN.replace("date,ruleset,deck,title", "Дата,Правила,Колода,Название"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "padded": CLEAN.replace(",", " , "),
    "commas in the deck": CLEAN.replace(CARDS, f'"{CARDS.replace(" ", ", ")}"'),
    "lines in the deck": CLEAN.replace(CARDS, f'"{CARDS.replace(" ", chr(10))}"'),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "notes column": CLEAN.replace("\n", ",note\n"),
    "times": CLEAN.replace("2026-12-25", "2026-12-25 00:00:00"),
    "decimal number": CLEAN.replace(",24,", ",24.0,"),
    "header again": CLEAN.replace("Ёлка\n", "Ёлка\ndate,ruleset,deck,title\n# January\n"),
    "title that names the columns": "The date and deck of each ruleset\n" + CLEAN,
}


def meaning_of(content, **options):
    rows = read_plan(content, **options)
    return [(row.day, row.given.ruleset.id, row.given.deck, row.title) for row in rows]


def errors_of(content):
    with pytest.raises(BadPlan) as refusal:
        read_plan(content)
    return refusal.value.errors


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_plan_reads_the_same_however_it_was_saved(form):
    assert meaning_of(SAVED_AS[form]) == MEANING


@pytest.mark.parametrize(
    "text",
    [
        *("2026-12-25", "2026/12/25", "2026.12.25", "20261225", "2026-12-25T00:00:00Z"),
        *("25.12.2026", "25.12.26", "25. 12. 2026", "25.12.2026 г.", "25.12.2026 0:00"),
        *("25/12/2026", "12/25/2026", "12/25/26", "25-12-2026", "12/25/2026 12:00:00 AM"),
        *("25 Dec 2026", "25-DEC-26", "December 25, 2026", "Friday, 25th December 2026"),
        *("25/Dec/2026", "25. Dec. 2026", "Dec 25 26", "25.12.2026."),
    ],
)
def test_dates_with_one_reading(text):
    assert read_date(text) == date(2026, 12, 25)


@pytest.mark.parametrize("text", ["03/04/2027", "3-4-2027", "3/4/27"])
def test_a_date_with_two_readings_needs_to_be_told(text):
    with pytest.raises(ValueError, match=r"could be .*Thu 4 Mar 2027 or Sat 3 Apr 2027"):
        read_date(text)
    assert read_date(text, "day-first") == date(2027, 4, 3)
    assert read_date(text, "month-first") == date(2027, 3, 4)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("31.02.2027,accordion,1", "'31.02.2027' is not a date"),
        ("46381,accordion,1", "Format the column as dates"),
        ("202715,accordion,1", "Format the column as dates"),
        ("2027-01-05,klondike,1", "'klondike' is not a ruleset"),
        ("2027-01-05,accordion", "It has no deck"),
        ("2027-01-05,accordion-dealt,1", "has secret cards"),
        ("2027-01-05,accordion,#N/A", "'#N/A' is neither cards nor"),
        ("2027-01-05,accordion,0", "Deck numbers run from 1"),
        ("2027-01-05,accordion,1.23E+14", "not a plain deck number"),
        ("2027-01-05,accordion,1.000", "not a plain deck number"),
        (f"2027-01-05,accordion,{CARDS[:-3]}", f"Missing: {CARDS[-2:]}"),
        (f"2027-01-05,accordion,{CARDS} ТD", "Cyrillic letter Т"),
        (f"2027-01-05,accordion,{CARDS.replace(' ', ',')}", "more cells than the header"),
        ("2026-12-25,accordion,1", "is also on line 2"),
        ("2027-01-05,accordion,7", "The same deck is on line 2"),
        ("2027-01-05,accordion,1,\x1b[2J", "U+001B"),
        (f"2027-01-05,accordion,1,{'x' * 81}", "80 characters"),
        ('2027-01-05,accordion,1,"Open\n2027-01-06,accordion,2,', "quote"),
    ],
)
def test_a_bad_row_is_named_by_line_and_cause(row, cause):
    [error] = errors_of(f"{CLEAN}\n{row}\n")
    assert error.startswith("Line 5: ")
    assert cause in error


def test_every_bad_row_is_reported_at_once():
    errors = errors_of("date,ruleset,deck\nsoon,accordion,1\n2027-01-05,accordion,2\nx,y,z\n")
    assert [error.partition(":")[0] for error in errors] == ["Line 2", "Line 4"]
    assert re.search("'x' is not a date.*'y' is not a ruleset", errors[1])


@pytest.mark.parametrize("order", [None, "day-first", "month-first"])
def test_a_date_with_dots_is_never_month_first(order):
    assert read_date("03.04.2027", order) == date(2027, 4, 3)
    with pytest.raises(ValueError, match="not a date"):
        read_date("12.25.2027", order)


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *((title, "utf-8") for title in ("Кубок YouTubeра", "№1", "Café — été", "£5", "🎄")),
        *((title, "cp1251") for title in ("Кубок YouTubeра", "Новый год", "Ёлка", "№1")),
        ("Café €10", "cp1252"),
        ("Ёлка £5", "utf-16"),
    ],
)
def test_a_title_survives_its_encoding(title, encoding):
    content = CLEAN.replace("Ёлка", title).encode(encoding)
    if is_code_page := encoding.startswith("cp"):
        assert "Choose its encoding" in errors_of(content)[0]
    rows = read_plan(content, encoding=encoding if is_code_page else None)
    assert rows[0].title == title


def test_a_chosen_encoding_that_does_not_fit_is_refused():
    with pytest.raises(BadPlan, match=r"Line 2: .* not Unicode"):
        read_plan(CLEAN.encode("cp1251"), encoding="utf-8")


def test_an_encoding_is_asked_for_only_where_letters_matter():
    assert len(read_plan(RUSSIAN_EXCEL.replace("Ёлка", "Fir").encode("cp1251"))) == 2
    assert "Choose its encoding" in errors_of(SAVED_AS["Russian header"].encode("cp1251"))[0]


@pytest.mark.parametrize(
    ("header", "row", "title"),
    [
        ("title,date,ruleset,deck", "# 1 of the cup,2027-01-05,accordion,7", "# 1 of the cup"),
        ("date,ruleset,deck,title", "2027-01-05,accordion,7,# 1 of the cup", "# 1 of the cup"),
        ("deck,date,ruleset", "# 7,2027-01-05,accordion", ""),
        ("no.,date,ruleset,deck", "# 1,2027-01-05,accordion,7", ""),
    ],
)
def test_a_cell_that_begins_with_a_hash_is_no_comment(header, row, title):
    meaning = meaning_of(f"{header}\n# January\n{row}\n")
    assert meaning == [(date(2027, 1, 5), "accordion", numbered_deck(7), title)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "nothing in the file"),
        (b"2027-01-05,accordion,1\n", "No header row"),
        (b"date,deck\n2027-01-05,1\n", "no ruleset column"),
        (b"date,ruleset,deck,deck\n", "deck column, or more than one"),
        (b"date,ruleset,deck\n", "no rows"),
        (b"PK\x03\x04", "spreadsheet"),
        (b"x" * (MAX_BYTES + 1), "larger than the limit"),
        (b"date,ruleset,deck\n" + b"x,y,z\n" * (MAX_ROWS + 1), f"{MAX_ROWS} rows at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_plan(content, cause):
    [error] = errors_of(content)
    assert cause in error


def test_a_plan_behind_a_sheet_of_notes_is_pointed_to():
    content = workbook(Notes=[["Our winter"]], Plan=[row.split(",") for row in CLEAN.splitlines()])
    assert errors_of(content)[-1] == "Or choose another sheet. The workbook has: Notes, Plan."
    assert meaning_of(content, sheet="Plan") == MEANING


def test_a_row_survives_being_stored():
    rows = read_plan(CLEAN)
    assert [PlanRow.from_json(row.to_json()) for row in rows] == rows


@given(st.integers(0, len(CLEAN)), st.binary(max_size=8), st.integers(0, 8))
def test_damage_gives_rows_or_errors_and_never_a_crash(at, noise, cut):
    clean = CLEAN.encode()
    try:
        outcome = read_plan(clean[:at] + noise + clean[at + cut :])
    except BadPlan as refusal:
        outcome = refusal.errors
    assert outcome


def test_the_reader_needs_no_model():
    code = "import sys, staff.curation.plan_files; sys.exit('games.models' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.django_db
def test_the_preview_asks_which_encoding_reads_right(curator):
    content = "date,ruleset,deck,title\nin 3 days,accordion,7,Café €10".encode("cp1252")
    preview = Preview(curator, content, "plans/")
    assert "Café €10 · Windows-1252" in preview.text
    assert "Confirm the plan" not in preview.press()
    preview.choose("The file is not Unicode", "Café €10 · Windows-1252")
    assert "Accordion Café €10 Number" in preview.press()


@pytest.mark.django_db
def test_the_curator_picks_columns_unticks_rows_and_edits_titles(curator):
    rows = ["Wann;Spiel;Nr;Motto", "04/05/2099;accordion;7;Typo", "05/05/2099;accordion;8;Not yet"]
    preview = Preview(curator, "\n".join(rows), "plans/")
    assert "Choose a column for each of these: date, ruleset, deck." in preview.press()
    for things, letter in zip(("dates", "rulesets", "decks", "titles"), "ABCD", strict=True):
        preview.choose(f"Column of {things}", letter)
    assert "could be" in preview.text
    preview.untick(1, 3).edit(2, "Easter").choose("A date such as", "March 4")
    page = preview.press()
    assert "Sun 5 Apr 2099 Accordion Easter Number" in page
    assert "May" not in page


@pytest.mark.django_db
def test_the_longest_plan_goes_through_its_preview(curator):
    rows = [
        f"in {1 + number // 2} days,{('accordion', 'all-in-a-row')[number % 2]},{number + 1}"
        for number in range(MAX_ROWS)
    ]
    preview = Preview(curator, "\n".join(["date,ruleset,deck", *rows]), "plans/")
    assert preview.press().count("Not solved yet") == MAX_ROWS


@pytest.mark.django_db
def test_the_files_errors_and_the_schedules_come_in_one_round(curator):
    rows = ["in 0 days,accordion,1", "soon,accordion,2", "in 999 days,accordion,ZZ"]
    page = curator.send("plans/", text="\n".join(["date,ruleset,deck", *rows]))
    assert re.search(
        "Line 2: .* has opened.* Line 3: 'soon' is not a date.* "
        "Line 4: 'ZZ' is not a card.* Line 4: .* more than two years ahead",
        page,
    )


@pytest.mark.django_db
@pytest.mark.parametrize("days_later", [0, 1000])
def test_the_sample_plans_are_accepted_whatever_the_date(signed_in, clock, days_later):
    clock.shift(timedelta(days=days_later))
    curator = signed_in("the curator", "curator")
    docs = (Path(__file__).parents[2] / "docs" / "curation.md").read_text()
    table = curator.get("/admin/plans/").content.decode().partition("What a plan looks like")[2]
    rows = re.findall("<tr>(.*?)</tr>", table.partition("</table>")[0])
    on_the_page = "\n".join("\t".join(re.findall("<t[hd]>(.*?)<", row)) for row in rows)
    for sample in (on_the_page, re.search("```csv(.*?)```", docs, re.DOTALL)[1]):
        assert "Confirm the plan" in curator.send("plans/", text=sample)
