"""Files of rows, and their preview as a browser would send it."""

import html
import io
import re
from functools import partial

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from staff.organising.rosters import import_roster
from staff.spreadsheets import Pick, Row
from tests.staff.helpers import text_of


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def add_to_roster(*names):
    return import_roster([Pick(Row(1, [name]), {"name": name}, name, True) for name in names], None)


class Preview:
    def __init__(self, client, content, path="members/roster/"):
        self.client, self.path = client, path
        is_pasted = isinstance(content, str)
        self.fields = {"text": content} if is_pasted else {"file": SimpleUploadedFile("f", content)}
        self.press(preview="")

    def press(self, **button):
        response = self.client.post(f"/admin/{self.path}", self.fields | button, follow=True)
        self.page, self.text = response.content.decode(), text_of(response)
        self.fields = {}
        for tag in re.findall(r"<input [^>]*name=[^>]*>", self.page):
            given = {key: html.unescape(value) for key, value in re.findall(r'(\w+)="(.*?)"', tag)}
            if given.get("type") not in ("checkbox", "radio") or " checked" in tag:
                self.fields[given["name"]] = given.get("value", "on")
        for name, options in re.findall(r'<select name="(.*?)"(.*?)</select>', self.page, re.S):
            self.fields[name] = html.unescape(
                re.search(r'value="([^"]*)" selected|$', options)[1] or ""
            )
        return self.text

    def confirm(self, **fields):
        return self.press(confirm="", **fields)

    def sender(self):
        """A function that confirms this very page, as often as it is called."""
        return partial(self.client.send, self.path, **self.fields, confirm="")

    def choose(self, label, option):
        pattern = rf'>{label}[^<]*</label><select name="(.*?)".*?value="([^"]*)"[^>]*>{option}'
        name, value = re.search(pattern, self.page, re.S).groups()
        self.press(preview="", **{name: value})
        return self

    def _field(self, kind, line):
        return re.search(rf'name="({kind}-\d+-{line})"', self.page)[1]

    def tick(self, *lines):
        self.fields |= {self._field("take", line): "on" for line in lines}
        return self

    def untick(self, *lines):
        for line in lines:
            del self.fields[self._field("take", line)]
        return self

    def edit(self, line, text):
        self.fields[self._field("text", line)] = text
        return self

    @property
    def ticked(self):
        """The text of each ticked row."""
        keys = (name.removeprefix("take") for name in self.fields if name.startswith("take-"))
        return [self.fields[f"text{key}"] for key in keys]
