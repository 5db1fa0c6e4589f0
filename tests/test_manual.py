"""The manual's links lead somewhere, and the files that it names exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
SOURCE = [
    path.relative_to(ROOT).as_posix() + ("/" if path.is_dir() else "")
    for top in ROOT.iterdir()
    if not top.name.startswith(".") and top.name != "node_modules"
    for path in [top, *top.rglob("*")]
]
NOT_IN_THE_REPOSITORY = {"backups/"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_relative_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text())
    assert [link for link in links if not leads_somewhere(page, link)] == []


@each_page
def test_named_files_exist(page):
    """A page may leave out the folders that it has just named, so any ending of a path will do."""
    pattern = r"[` ]((?:\w[\w-]*/)*\w[\w.-]*\.(?:py|js|ts|html|css|toml)|(?:\w+/)+(?=`))(?=[` ])"
    named = set(re.findall(pattern, page.read_text())) - NOT_IN_THE_REPOSITORY
    missing = [name for name in named if not any(f"/{at}".endswith(f"/{name}") for at in SOURCE)]
    assert missing == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    paths = [page.relative_to(ROOT) for page in PAGES if page.name != "README.md"]
    assert [path for path in paths if f"({path})" not in readme] == []
