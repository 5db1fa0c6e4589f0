"""The one preview of a table, in which staff pick columns, untick rows and edit a text of each.

Nothing is stored: the page carries the file. It also carries what it suggested, so that whatever
staff changed outlasts a new choice of columns, and all else is suggested afresh.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from django import forms
from django.template.defaultfilters import truncatechars
from django_stubs_ext import StrOrPromise

from cardrules.errors import RulesError
from common.language import translate as _
from staff import spreadsheets
from staff.forms.base import PastedOrUploadedForm, size_limit
from staff.spreadsheets import ENCODINGS, MAX_BYTES, Columns, Headings, Pick, Table


class TableForm(PastedOrUploadedForm):
    max_bytes = MAX_BYTES
    headings: ClassVar[Headings]
    column_labels: ClassVar[Mapping[str, StrOrPromise]]
    most_rows: ClassVar[int]
    paste_label: ClassVar[StrOrPromise]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["text"].label = self.paste_label
        file = self.fields["file"]
        file.label = _("Upload a workbook (.xlsx), CSV or text")
        file.help_text = _(
            "Up to {rows} rows and {size} KB.", rows=self.most_rows, size=MAX_BYTES // 1024
        )
        file.widget.attrs |= size_limit(MAX_BYTES)
        self.picks: list[Pick] = []
        self.left_out: list[Pick] = []  # those that were suggested, and that staff unticked
        self.questions: list[forms.BoundField] = []
        self.suggested: dict[str, str] = {}
        self._answers: dict[str, str] = {}

    def suggest_columns(self) -> Columns:
        return self.table.columns

    def suggest_rows(self) -> list[Pick]:
        raise NotImplementedError

    def find_faults(self) -> None:
        raise NotImplementedError

    def clean(self) -> None:
        try:
            carried = b64decode(self.data.get("source", ""))
            self._before = dict(json.loads(self.data.get("suggested", "{}")))
        except (TypeError, ValueError, RecursionError):
            raise forms.ValidationError(
                _("That is not a preview. Import the file again.")
            ) from None
        if len(contents := [carried] if carried else self.contents()) != 1:
            raise forms.ValidationError(_("Either upload a file or paste the cells."))
        self._content = contents[0].encode() if isinstance(contents[0], str) else contents[0]

    def read(self) -> None:
        """Raises `UnreadableFile`, and otherwise fills in `picks`."""
        encoding, sheet = self.data.get("encoding", ""), self.data.get("sheet", "")
        encoding = encoding if encoding in ENCODINGS else ""
        self.table: Table = spreadsheets.read_table(
            self._content, self.headings, self.most_rows, encoding, sheet
        )
        if encoding or self.table.is_unreadable:
            self._ask_encoding(encoding)
        if len(sheets := self.table.sheets) > 1:
            self.ask("sheet", _("Sheet"), {name: name for name in sheets}, sheet)
        # A row's fields are named after its sheet, so that edits do not pass to another.
        self.key = sheets.index(sheet) if sheet in sheets else 0
        self._ask_columns()
        for pick in self.suggest_rows():
            key = f"{self.key}-{pick.row.line}"
            is_ticked = bool(self._answer(f"take-{key}", "on" if pick.is_ticked else ""))
            text = self._answer(f"text-{key}", pick.text)
            self.picks.append(replace(pick, is_ticked=is_ticked, text=text))
            if pick.is_ticked and not is_ticked:
                self.left_out.append(pick)
        self.find_faults()

    @property
    def source(self) -> str:
        return b64encode(self._content).decode()

    @property
    def ticked(self) -> list[Pick]:
        return [pick for pick in self.picks if pick.is_ticked]

    def require_as_previewed(self) -> None:
        if self._answers != {name: self.data.get(name, "") for name in self._before}:
            raise RulesError(_("The table has changed, so nothing was done. Check it again."))

    def require_rows(self) -> None:
        spreadsheets.require_room(len(self.ticked), self.most_rows)
        if not self.ticked:
            raise RulesError(_("No row is ticked, so there is nothing to import."))

    def column_names(self) -> Iterator[str]:
        """A spreadsheet's letter for each, and its heading."""
        headings = self.table.header.cells if self.table.header else []
        for at in range(self.table.width):
            letters = (chr(64 + at // 26) if at >= 26 else "") + chr(65 + at % 26)
            heading = "".join(headings[at : at + 1])
            yield f"{letters}: {truncatechars(heading, 24)}" if heading else letters

    def ask(
        self, name: str, label: StrOrPromise, choices: Mapping[str, StrOrPromise], answer: str
    ) -> None:
        """Put a drop-down list above the table."""
        field = forms.ChoiceField(label=label, choices=choices, required=False)
        (shown := forms.Form(initial={name: answer})).fields[name] = field
        self.questions.append(shown[name])

    def _ask_encoding(self, encoding: str) -> None:
        samples = spreadsheets.samples_by_encoding(self._content)
        choices = {name: f"{samples[name]} · {label}" for name, label in ENCODINGS.items()}
        question = _("The file is not Unicode. Which reads right?")
        self.ask("encoding", question, {"": _("Choose its encoding")} | choices, encoding)

    def _ask_columns(self) -> None:
        choices = {str(at): name for at, name in enumerate(self.column_names())}
        suggested, self.columns = self.suggest_columns(), Columns()
        for name, label in self.column_labels.items():
            key = f"column-{self.key}-{name.replace(' ', '-')}"
            if (answer := self._answer(key, str(suggested.get(name, "")))) in choices:
                self.columns[name] = int(answer)
            self.ask(key, label, {"": _("None")} | choices, answer)

    def _answer(self, name: str, suggestion: str) -> str:
        sent = self.data.get(name, "")
        is_changed = sent != self._before.get(name, sent)
        self.suggested[name], self._answers[name] = suggestion, sent if is_changed else suggestion
        return self._answers[name]

    @property
    def suggested_json(self) -> str:
        return json.dumps(self.suggested, ensure_ascii=False)
