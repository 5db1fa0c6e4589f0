"""Scripts and styles as they are sent."""

import pytest

from clients.web.comments import without_comments
from clients.web.views import STATIC


@pytest.mark.parametrize(
    ("source", "sent"),
    [
        (b"/**\n * Why.\n */\n  a();\n  // Why.\nb();\n", b"\n\n\na();\n\nb();\n"),
        (b"  /** @type {A} */ (a).b();\n/* Why. */\n", b"/** @type {A} */ (a).b();\n\n"),
        (b'a("https://b/*", "*/"); // Why.\n', b'a("https://b/*", "*/"); // Why.\n'),
    ],
)
def test_only_comments_on_their_own_lines_go(source, sent):
    assert without_comments(source) == sent


def test_no_string_spans_lines():
    """Its lines would lose their indents, and any that looked like a comment."""
    assert [
        (file.name, line)
        for file in (STATIC / "web/js").rglob("*.js")
        for line in without_comments(file.read_bytes()).splitlines()
        if line.count(b"`") % 2 or line.endswith(b"\\")
    ] == []
