"""What to suggest for a roster's table. The organiser can overrule all of it in the preview."""

import regex

from common.language import translate as _
from common.names import MAX_NAME_LENGTH
from staff.spreadsheets import Columns, Pick, Table

MAX_MEMBERS = 500

HEADINGS = {
    "name": (
        *("first name", "firstname", "first", "given name", "forename", "vorname", "prénom"),
        *("name", "names", "full name", "fullname", "display name", "nickname", "nombre"),
        *("student", "students", "student name", "pupil", "pupils", "pupil name"),
        *("member", "members", "member name", "player", "players", "player name"),
        *("имя", "фио", "ф и о", "фамилия имя", "фамилия имя отчество", "фамилия и имя"),
        *("имя и фамилия", "участник", "игрок", "ученик"),
    ),
    "last name": (
        *("last name", "lastname", "last", "surname", "family name", "фамилия"),
        *("nachname", "name", "nom", "apellido", "apellidos"),
    ),
    "team": ("team", "teams", "team name", "команда"),
}

_LIST_MARK = regex.compile(r"^(\d{1,3}[.)]|[-–—*] |[•◦▪■●○·‣\uf0a7\uf0b7])\s*")
_NOT_A_NAME = regex.compile(
    r"[\d\p{P}\s]*|\S+@\S+\.\S+|#[A-Z/0]+[!?]?|(# |```|sep=).*|(total|итого|points possible):?",
    regex.IGNORECASE,
)


def suggest_columns(table: Table) -> Columns:
    """Without a heading for names, the first two that are mostly words."""

    def is_words(at: int) -> bool:
        cells = [_LIST_MARK.sub("", "".join(row.cells[at : at + 1])) for row in table.rows]
        words = [cell for cell in cells if regex.match(r"\p{L}[^\d@]*$", cell)]
        return 2 * len(words) > len(cells)

    if table.columns.keys() - {"team"}:
        return table.columns
    others = (at for at in range(table.width) if at != table.columns.get("team"))
    found = list(filter(is_words, others)) or [0]
    return table.columns | dict(zip(("name", "last name"), found, strict=False))


def listed_name(values: dict[str, str]) -> str:
    """The name as the file has it, without a list's number or bullet."""
    first, last = (_LIST_MARK.sub("", values.get(name, "")) for name in ("name", "last name"))
    return " ".join((first if first.endswith(f" {last}") else f"{first} {last}").split())


def suggest_rows(table: Table, columns: Columns) -> list[Pick]:
    picks = []
    for row in table.rows:
        name = listed_name(values := row.values(columns))
        is_remark = any(_NOT_A_NAME.fullmatch(text) for text in (name, values.get("name") or name))
        pick = Pick(row, values, name, is_ticked=not (is_remark or table.is_heading(row)))
        if pick.is_ticked and table.overflows(row):
            pick.note = _("It has more cells than the header. Check the name.")
        elif pick.is_ticked and len(name) > MAX_NAME_LENGTH:
            pick.text, pick.note = _shortened(name), _("Shortened, as it was too long.")
        picks.append(pick)
    return picks


def _shortened(name: str) -> str:
    """Words become initials, from the last, until it fits."""
    words = name.split()
    for at in reversed(range(1, len(words))):
        if len(" ".join(words)) > MAX_NAME_LENGTH:
            words[at] = f"{words[at][0]}."
    return " ".join(words)[:MAX_NAME_LENGTH].strip()
