"""The rulesets' names, for translation: `cardrules` knows no Django."""

from django.utils.translation import gettext, gettext_noop

from cardrules.registry import RULESETS

_MARKED = (
    gettext_noop("Accordion"),
    gettext_noop("Strict Accordion"),
    gettext_noop("Dealt Accordion"),
    gettext_noop("Idle Year"),
    gettext_noop("All in a Row"),
    gettext_noop("Strict All in a Row"),
    gettext_noop("All in a Line"),
    gettext_noop("Black Hole"),
    gettext_noop("Golf"),
    gettext_noop("Relaxed Golf"),
)


def ruleset_name(ruleset_id: str) -> str:
    return gettext(RULESETS[ruleset_id].name)
