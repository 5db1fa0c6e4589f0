"""What would keep somebody from using a page."""

from pathlib import Path

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
# Text can also run out of a panel that hides it, or out of the fixed navigation bar.
OVERFLOWING = """() =>
    [...document.querySelectorAll("html, nav, dialog, .panel, .banner, .actions")]
    .filter(box => box.scrollWidth > box.clientWidth + 1)
    .map(box => `${box.localName}.${box.className}: ${box.scrollWidth} > ${box.clientWidth}`)"""


def barriers(page):
    """Serious faults by axe-core, where it is installed, and whatever is too wide for its box."""
    faults = page.evaluate(OVERFLOWING)
    if not AXE.exists():
        return faults
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return faults + [(each["id"], each["nodes"][0]["html"]) for each in serious]
