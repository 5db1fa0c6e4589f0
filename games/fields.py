"""Released migrations import these from here."""

from common.db.fields import WordsField, ruleset_choices

__all__ = ["WordsField", "ruleset_choices"]
