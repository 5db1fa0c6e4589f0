"""Every marked string has its Russian. `manage.py makemessages` lists the new ones."""

import ast
import re
import shutil
from pathlib import Path

import polib
import pytest
from django.core.management import call_command
from django.utils.translation import gettext

from cardrules.registry import RULESETS
from common.language import catalogue_of, speaking
from games.names import ruleset_name

ROOT = Path(__file__).parent.parent
RUSSIAN = polib.pofile(catalogue_of("ru"))
PLACEHOLDER_OR_TAG = re.compile(r"%\(\w+\)\w|\{\w*[^{}]*\}|<[^<>]+>")
# English words from the API's errors, which no other language could put in a sentence.
LEFT_OUT = {"{thing}", "{what}", "{rate}"}
MARKER = re.compile(r"_|translate(_lazy)?|n?p?gettext(_lazy|_noop)?")


def forms_of(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def keys_of(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs gettext")
def test_the_catalogue_lists_exactly_the_marked_strings(settings, tmp_path, monkeypatch):
    (tmp_path / "ru").mkdir()
    settings.LOCALE_PATHS = [tmp_path]
    # In a copy, since it leaves files beside the templates that other tests would find.
    not_source = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "static", "tests")
    monkeypatch.chdir(shutil.copytree(ROOT, tmp_path / "source", ignore=not_source))
    call_command("makemessages", "--ignore", "locale", verbosity=0)
    assert keys_of(RUSSIAN) == keys_of(polib.pofile(catalogue_of("ru")))


def test_every_string_is_translated_in_every_plural_form():
    assert [entry.msgid for entry in RUSSIAN if not entry.translated()] == []
    assert [entry.msgid for entry in RUSSIAN if len(entry.msgstr_plural) not in (0, 3)] == []


def test_a_translation_keeps_the_placeholders_and_the_markup():
    def marks(text):
        return set(PLACEHOLDER_OR_TAG.findall(text))

    wrong = [
        form
        for entry in RUSSIAN
        for form in forms_of(entry)
        if marks(form) != marks(entry.msgid_plural or entry.msgid) - LEFT_OUT
    ]
    assert wrong == []


def test_words_are_russian_only_inside_the_block():
    with speaking("ru"):
        assert gettext("That is not possible") == "Это невозможно"
    assert gettext("That is not possible") == "That is not possible"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_ruleset_is_called_what_the_web_client_calls_it(ruleset):
    words = (ROOT / "clients/web/static/web/js/lang/ru/pages.js").read_text("utf-8")
    with speaking("ru"):
        assert f'"ruleset.{ruleset}": "{ruleset_name(ruleset)}"' in words


def unmarked_sentences(node):
    """Texts that begin with a capitalised word and go on, outside docstrings and marking calls."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and MARKER.fullmatch(ast.unparse(node.func)):
        return
    if isinstance(node, ast.Constant) and re.match(r"[A-Z][a-z]* ", str(node.value)):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from unmarked_sentences(child)


def test_no_sentence_of_the_admin_is_left_unmarked():
    """Most refusals and messages are on no page until something is sent."""
    skipped = {"management", "migrations", "models.py", "settings.py"}  # no page shows theirs
    paths = [path for path in ROOT.glob("staff/**/*.py") if skipped.isdisjoint(path.parts)]
    trees = [ast.parse(path.read_text("utf-8")) for path in paths]
    assert [text for tree in trees for text in unmarked_sentences(tree)] == ["Mac Roman"]
