import re
from collections import Counter

from clients.web.views import STATIC

RULE_FOR_ONE_CLASS = re.compile(r"(?<!,)\n\.([\w-]+) \{")


def test_no_two_sheets_define_the_same_class():
    """A sheet stays once it has loaded, so it would restyle the other's pages from then on."""
    defined = Counter(
        name
        for sheet in (STATIC / "web/css").glob("*.css")
        for name in set(RULE_FOR_ONE_CLASS.findall(sheet.read_text("utf-8")))
    )
    assert "panel" in defined
    assert [name for name, sheets in defined.items() if sheets > 1] == []
