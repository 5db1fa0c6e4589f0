"""The manual's links lead somewhere, the files that it names exist, and its lists are whole."""

import json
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
ONLY_IN_THE_ADMIN = {  # which shows a refusal as a page, with no code
    *("bad_logo", "logo_too_large", "no_provider", "not_repeating", "not_schedulable"),
    *("too_many_teams", "too_many_webhooks", "webhook_off"),
}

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


def quoted_in(page):
    return " ".join(re.findall(r"`([^`]+)`", (ROOT / "docs" / page).read_text().replace("```", "")))


def test_every_route_is_listed():
    paths = json.loads((ROOT / "docs/openapi.json").read_text())["paths"]
    listed = {f"/api/v1{word}" for word in re.split(r"[ ?]", quoted_in("api.md"))}
    assert paths.keys() - listed == set()


def test_every_error_code_is_listed():
    kinds = "Problem|Unauthorized|Forbidden|Conflict|Too[A-Z][a-z]+|Unprocessable|Unavailable"
    raised = {
        code
        for path in SOURCE
        if path.endswith(".py") and not path.startswith(("staff/", "tests/", "benchmarks/"))
        for code in re.findall(
            rf'(?:{kinds}|super\(\).__init__)\(\s*"([a-z_]+)",', (ROOT / path).read_text()
        )
    }
    assert raised - set(quoted_in("api.md").split()) == ONLY_IN_THE_ADMIN


def test_every_setting_is_listed():
    read = re.findall(r'"(PATIENCE_\w+|[A-Z]+_URL)"', (ROOT / "config/settings.py").read_text())
    listed = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/running.md").read_text(), re.MULTILINE)
    assert read
    assert set(read) - set(listed) == set()
