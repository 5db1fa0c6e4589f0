import sys

import pytest

from tests.ops.processes import ROOT
from tests.ops.steps import run
from tests.support.service import PATIENCE, clean_environment


@pytest.mark.parametrize(
    "command",
    [
        [PATIENCE, "solve", "--rules", "accordion", "--partial", "Ёж"],
        [sys.executable, ROOT / "manage.py", "shell", "--no-imports", "--command", "print('Ёж')"],
    ],
)
def test_text_that_the_locale_cannot_encode_is_escaped(command, tmp_path):
    (tmp_path / "Ёж").write_text("7C 7D")
    environment = clean_environment(PATIENCE_DATA=tmp_path, PYTHONIOENCODING="latin-1")
    done = run(*command, env=environment, cwd=tmp_path)
    assert done.stdout.startswith(r"\u0401\u0436"), done.stderr
