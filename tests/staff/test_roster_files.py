"""Rosters as schools have them."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from cardrules.errors import UnreadableFile
from league.settings import change_league, current
from league.webhooks.models import Webhook
from players.models import Player
from players.registration import create_guest
from staff.forms.rosters import RosterForm
from staff.models import RosterRow
from staff.organising.roster_files import HEADINGS, MAX_MEMBERS, suggest_columns, suggest_rows
from staff.spreadsheets import MAX_BYTES, MAX_UNZIPPED_BYTES, read_table
from tests.staff.tables import Preview, workbook

pytestmark = pytest.mark.django_db

NAMES = ["Ann Lee", "Пётр Ким"]
LONG = "Константинопольская Александра Владимировна"


def suggested(content, encoding=None):
    table = read_table(content, HEADINGS, MAX_MEMBERS, encoding)
    return [pick.text for pick in suggest_rows(table, suggest_columns(table)) if pick.is_ticked]


def members():
    return [each.name for each in Player.objects.filter(is_on_roster=True).order_by("id")]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nПётр Ким",
        "\r\n Ann  Lee \r\n\r\nПётр Ким\r\n",
        "Ann\tLee\nПётр\tКим\n",
        "sep=;\nAnn;Lee;\nПётр;Ким;\n;;\n",
        'NAME:\n"Ann\nLee"\nName\n# joined late\nПётр Ким\n#N/A\n',
        "Class 5,,\n,,\nNo,Full name,Email\n1,Ann Lee,ann@example.org\n2,Пётр Ким,\n",
        "Last name;First_name\nLee;Ann\nКим;Пётр\nTotal;2\n",
        "Фамилия\tИмя\tКласс\nLee\tAnn\t5\nКим\tПётр\t5\n",
        "First,Last,Name\nAnn,Lee,A L\nПётр,Ким,П К\n",
        "Full name,Surname\nAnn Lee,Lee\nПётр Ким,Ким\n",
        "1;Ann Lee;ann@example.org;5B\n2;Пётр Ким;;5B",
        "1. Ann Lee\n2) Пётр Ким",
        "1.\tAnn Lee\n2.\tПётр Ким",
        "• Ann Lee\n- Пётр Ким",
        "\uf0b7\tAnn Lee\n\uf0b7\tПётр Ким",
        "Vorname;Nachname\nAnn;Lee\nПётр;Ким",
        "Name;Vorname\nLee;Ann\nКим;Пётр",
        "Nombre\nAnn Lee\nПётр Ким",
        "Class 5B\nStudents\nAnn Lee\nПётр Ким",
        "Student,ID,Quiz 1\n    Points Possible,,10\nAnn Lee,17,9\nПётр Ким,18,7",
        "№ п/п;Фамилия Имя Отчество;Класс\n1;Ann Lee;5Б\n2;Пётр Ким;5Б",
    ],
)
def test_these_all_read_alike(text):
    for content in (text, *(text.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16"))):
        assert suggested(content) == NAMES
    cells = [row.cells for row in read_table(text, HEADINGS, MAX_MEMBERS).rows]
    assert suggested(workbook(Class=cells)) == NAMES


@pytest.mark.parametrize("header", ["Name\n", ""])
def test_a_comma_stays_in_the_only_column(header):
    assert suggested(f"{header}Lee, Ann\nBo\nCy\n") == ["Lee, Ann", "Bo", "Cy"]


def zipped(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (";;\n\n", "nothing in the file"),
        (workbook(Sheet1=[], Sheet2=[]), "nothing in the file"),
        ('Name\nAnn\n"Bob\nCy', "Line 3: A quote is left open"),
        (b"\xd0\xcf\x11\xe0", "Excel or Word file of an old format"),
        (zipped("<document/>"), "not a whole .xlsx"),
        (workbook(Class=[["Ann"]])[:-30], "not a whole .xlsx"),
        (zipped(bytes(MAX_UNZIPPED_BYTES + 1)), "holds over 5 MB"),
        ("Ann\n" * 100_000, "500 rows at most"),
        (workbook(Class=[["Ann"]] * 600), "500 rows at most"),
        (b"a" * (MAX_BYTES + 1), "512 KB"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_read_says_why(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        suggested(content)


def test_a_workbooks_far_corner_and_hidden_sheets_are_not_read():
    book = Workbook()
    book.active["A1"], book.active.sheet_state = "Secret", "hidden"
    book.active = sheet = book.create_sheet("Class")
    sheet["A1"], sheet["A5000"], sheet["XFD5000"] = *NAMES, "stray"
    book.save(file := io.BytesIO())
    assert suggested(file.getvalue()) == NAMES


def test_the_organiser_unticks_rows_and_edits_names(administrator):
    preview = Preview(administrator, "Class 5B\n1. Sam Reed\n2. Ann Lee")
    assert (preview.ticked, members()) == (["Class 5B", "Sam Reed", "Ann Lee"], [])
    assert "Sign-in cards" in preview.untick(1).edit(3, " Ann  L. ").confirm()
    assert members() == ["Sam Reed", "Ann L."]


def test_the_organiser_picks_columns_and_loses_no_edit(administrator):
    preview = Preview(administrator, "Sınıf;Soyad;Ad\nMavi;Kaya;Ali\nMavi;Demir;Ece")
    preview.untick(1).edit(3, "Ece D.").choose("Column of names", "C")
    assert preview.ticked == ["Ali Kaya", "Ece D."]
    preview.choose("Column of last names", "None").confirm()
    assert members() == ["Ali", "Ece D."]


def test_the_organiser_picks_a_sheet(administrator):
    preview = Preview(administrator, workbook(Owls=[["Ann"]], Otters=[["Имя"], ["Bo"], ["Cy"]]))
    assert preview.ticked == ["Ann"]
    preview.edit(1, "Annie").choose("Sheet", "Otters").confirm()
    assert members() == ["Bo", "Cy"]


def test_an_empty_sheet_is_neither_read_nor_offered(administrator):
    preview = Preview(administrator, workbook(Sheet1=[], Owls=[["Ann"]], Otters=[["Bo"]]))
    assert preview.ticked == ["Ann"]
    assert "Sheet1" not in preview.text


@pytest.mark.parametrize(
    ("text", "encoding", "option"),
    [
        ("Name;Fee\nJosé Núñez;€10", "cp1252", "José Núñez · Windows-1252"),
        ("Класс;Фамилия;Имя\n5Б;Ким;Пётр", "cp1251", "Класс · Windows-1251"),
    ],
)
def test_a_file_that_is_not_unicode_brings_a_question(administrator, text, encoding, option):
    preview = Preview(administrator, text.encode(encoding))
    preview.confirm()
    assert members() == []
    preview.choose("The file is not Unicode", option).confirm()
    assert members() == suggested(text)


def test_namesakes_and_long_names_get_names_that_fit(administrator):
    rows = ["Sam Reed", "SAM REED", LONG, LONG.replace("Владимировна", "Викторовна"), "x" * 40]
    preview = Preview(administrator, "\n".join(rows))
    assert (preview.text.count("Numbered"), preview.text.count("Shortened")) == (2, 2)
    preview.confirm()
    short = "Константинопольская А. В."
    assert members() == ["Sam Reed", "SAM REED 2", short, f"{short} 2", "x" * 32]


def test_a_name_that_cannot_be_given_adds_nobody_until_it_is_mended(administrator):
    create_guest("Rosa")
    preview = Preview(administrator, "Ann\nBo\nRоsa\nAdmin\nCy")
    assert "Rosa has joined already" in preview.text
    page = preview.edit(2, "ANN").tick(3).edit(5, "x" * 33).confirm()
    for cause in ("lines: 2, 3, 4, 5.", "Line 1 has this", "'Rosa' is taken", "staff", "32 char"):
        assert cause in page
    assert (members(), current().is_members_only) == ([], False)
    preview.edit(2, "Bo").edit(3, "Rosa B.").untick(4, 5).confirm()
    assert members() == ["Ann", "Bo", "Rosa B."]


def test_a_name_taken_since_the_preview_adds_nobody(administrator):
    preview = Preview(administrator, "Ann\nBo")
    create_guest("Bo")
    assert "The table has changed" in preview.confirm()
    assert (members(), preview.ticked) == ([], ["Ann"])


def test_importing_again_adds_only_the_new(administrator, clock):
    last_term = ["Class 5B", "Sam Reed", "Sam Reed", LONG, "Ann Lee", "Bo Ray", "Cy Fox"]
    Preview(administrator, "\n".join(last_term)).untick(1).edit(5, "Annie").confirm()
    administrator.act("rename-player", Player.objects.get(name="Bo Ray"), name="Bobby")
    Player.objects.filter(name="Cy Fox").update(left_at=Player.objects.first().joined_at)
    create_guest("Di Orr", on_roster=True)  # as an earlier release left them
    before = members()
    assert "Bobby" in before

    rows = [last_term[0], "Annie", *reversed(last_term[1:]), "Di Orr", "Sam Reed"]
    text = "\n".join(f"{number}. {row}" for number, row in enumerate(rows, start=1))
    preview = Preview(administrator, text.replace("Ann Lee", "LEE Ann"))
    for note in ("Left out of an earlier", "a member, as 'Bobby'", "former member, as 'Cy Fox'"):
        assert note in preview.text
    preview.confirm()
    assert members() == [*before, "Annie 2", "Sam Reed 3"]
    assert "No row is ticked" in Preview(administrator, text).confirm()


def test_importing_again_needs_neither_the_same_columns_nor_the_same_class(administrator):
    header = "No,First name,Last name,Class\n"
    first = Preview(administrator, f"{header}1,Ann,Lee,5B\n2,Bo,Ray,5B")
    first.choose("Column of last names", "None").confirm()
    grown = f"{header}1,Ann,Fox,5B\n2,Ann,Lee,5B\n3,Bo,Ray,5B"
    Preview(administrator, grown).confirm()
    assert members() == ["Ann", "Bo", "Ann Fox"]
    assert Preview(administrator, f"{header}7,Ann,Fox,6B").ticked == []


def test_a_row_that_was_left_out_can_be_added_later_and_goes_with_its_member(administrator):
    Preview(administrator, "Ann\nBo").untick(2).confirm()
    Preview(administrator, "Ann\nBo").tick(2).confirm()
    assert members() == ["Ann", "Bo"]
    Player.objects.filter(is_on_roster=True).delete()
    assert not RosterRow.objects.exists()


def test_the_limit_counts_ticked_rows_alone(administrator, monkeypatch):
    monkeypatch.setattr(RosterForm, "most_rows", 2)
    preview = Preview(administrator, "Name\nAnn\nBo\nCy")
    assert "2 rows at most" in preview.confirm()
    preview.untick(4).confirm()
    assert members() == ["Ann", "Bo"]


@pytest.mark.parametrize("field", ["source", "suggested"])
def test_a_damaged_preview_is_refused(administrator, field):
    assert "not a preview" in Preview(administrator, "Ann").confirm(**{field: "[1"})


def test_a_roster_makes_the_league_members_only_by_default(administrator, api):
    preview = Preview(administrator, "Ann")
    assert "Who will see these names Only members and staff." in preview.text
    preview.confirm()
    api.get("/standings", expect=401)
    assert "Set who may read to “Only members”" in administrator.read("log/")
    Webhook.objects.create(address="https://chat.example.org/secret", types=[])
    page = Preview(administrator, "Bo").text
    assert "Visitors see no names or results. Results also go to chat.example.org," in page


def test_a_league_stays_public_only_by_choice(administrator):
    Preview(administrator, "Ann").confirm(reading="public")
    assert (members(), current().joining, current().reading) == (["Ann"], "open", "public")
    change_league(joining="invitation", reading="members")
    preview = Preview(administrator, "Bo")
    change_league(reading="public")  # by a colleague, after the page promised otherwise
    preview.confirm()
    assert current().is_members_only
