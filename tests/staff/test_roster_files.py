"""Rosters as people save and paste them."""

import pytest

from cardrules.errors import UnreadableFile
from staff.organising.roster_files import MAX_MEMBERS, MAX_ROSTER_BYTES, parse_roster

NAMES = ["Ann Lee", "Пётр Ким"]


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nПётр Ким",
        "\r\n Ann  Lee \r\n\r\nПётр Ким\r\n",
        "Ann\tLee\nПётр\tКим\n",
        "sep=;\nAnn;Lee;\nПётр;Ким;\n;;\n",
        'NAME:\n"Ann\nLee"\nName\n# joined late\nПётр Ким\n',
        "Class 5,,\n,,\nNo,Full name,Email\n1,Ann Lee,ann@example.org\n2,Пётр Ким,\n",
        "Last name;First_name\nLee;Ann\nКим;Пётр\nTotal;2\n",
        "Фамилия\tИмя\tКласс\nLee\tAnn\t5\nКим\tПётр\t5\n",
        "First,Last,Name\nA,L,Ann Lee\nП,К,Пётр Ким\n",
    ],
)
def test_these_all_read_alike(text, encoding):
    roster = parse_roster(text.encode(encoding) if encoding else text)
    assert (list(roster.names.values()), roster.faults) == (NAMES, {})


def test_a_comma_stays_in_the_only_column_and_titles_are_reported():
    roster = parse_roster("Chess club\nName\nLee, Ann\n")
    assert (roster.names, roster.left_out) == ({3: "Lee, Ann"}, ["Chess club"])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Name,Class\nAnn,5\n,5", 3, "no name"),
        ("Name,Class\nLee, Ann,5", 2, "more cells than the header"),
        ("Name\nAnn\n#N/A", 3, "not a name"),
        ("Ann,ann@example.org", 1, "heads the right column"),
        ("1;Ann", 1, "heads the right column"),
        ("Ann, Bob, Cy", 1, "each member needs a row"),
    ],
)
def test_a_row_that_cannot_be_read_is_a_fault(text, line, cause):
    [(at, fault)] = parse_roster(text).faults.items()
    assert at == line
    assert cause in fault


def test_a_western_code_page_is_not_taken_for_cyrillic():
    content = "Ann\nJosé\n".encode("cp1252")
    assert "Choose the file's encoding" in parse_roster(content).faults[2]
    assert parse_roster(content, "cp1252").names[2] == "José"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name\n\n", "no names"),
        ('Name\nAnn\n"Bob\nCy', "Line 3: A quote is left open"),
        ("Name,Nickname\nAnn,A", "could each hold the name"),
        (b"PK\x03\x04", "Save it as plain text or CSV"),
        ("Ann\n" * (MAX_MEMBERS + 1), "500 rows at most"),
        (b"a" * (MAX_ROSTER_BYTES + 1), "256 KB"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_says_why(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        parse_roster(content)
