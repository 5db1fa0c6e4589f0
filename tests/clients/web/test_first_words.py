"""Today and a game have only the first parts of the dictionary."""

import re

from clients.web.views import STATIC

JS = STATIC / "web/js"
IMPORT = re.compile(r'^import [^;]*?from "(.+?)";', re.MULTILINE)


def test_the_first_load_has_the_words_that_it_uses():
    modules = [JS / name for name in ("main.js", "pages/today.js", "pages/game.js")]
    for module in modules:
        imported = {(module.parent / name).resolve() for name in IMPORT.findall(text_of(module))}
        modules += imported - set(modules)
    first = re.search(r"FIRST_PARTS = \[(.*?)\]", text_of(JS / "core/i18n.js"), re.DOTALL)[1]
    later = {
        key
        for part in JS.glob("lang/en/*.js")
        if f'"{part.stem}"' not in first
        for key in re.findall(r'^  "?([\w.-]+)"?:', text_of(part), re.MULTILINE)
    }
    used = {
        key
        for module in modules
        for key in re.findall(r'(?:\bt\(\s*"|"(?=\w+\.\w))([\w.-]+)"', text_of(module))
    }
    assert "today.title" in used
    assert "profile.history" in later
    assert used & later <= {"puzzle.target"}  # a puzzle loads its own part


def text_of(file):
    return file.read_text(encoding="utf-8")
