"""What staff type for a ruleset, a deck or a title. Nothing here needs a database."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from cardrules.cards import Deck
from cardrules.errors import BadDeal, RulesError, quoted
from cardrules.files.deals import read_deal
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from common.language import translate as _
from common.language import translate_lazy

MAX_TITLE_LENGTH = 80
NUMBERS_ARE_PUBLIC = translate_lazy(
    "Numbered decks are public: anyone can practise or solve them beforehand."
)


@dataclass(frozen=True)
class GivenDeck:
    """A deck, and how it was read."""

    ruleset: Ruleset
    deck: Deck
    reading: str  # "dealing order", "columns" or "number"
    number: int | None = None

    def get_reading_display(self) -> str:
        names = {"columns": _("Columns"), "number": _("Number")}
        return names.get(self.reading, _("Dealing order"))


def deck_from_cards(ruleset: Ruleset, content: bytes | str) -> GivenDeck:
    deal = read_deal(content, ruleset)
    return GivenDeck(ruleset, deal.deck, deal.reading)


def deck_from_number(ruleset: Ruleset, number: int) -> GivenDeck:
    if ruleset.hidden_cards:
        raise BadDeal(_("{game} has secret cards, so it cannot use a numbered deck.", game=ruleset))
    return GivenDeck(ruleset, ruleset.numbered_deck(number), "number", number)


def warnings_about(decks: Iterable[GivenDeck]) -> list[str]:
    numbered = dict.fromkeys(given.ruleset for given in decks if given.number)
    poor = [
        _("A numbered deck of {game} usually ends within a few moves.", game=ruleset)
        for ruleset in numbered
        if not ruleset.shuffles_play_well
    ]
    return [str(NUMBERS_ARE_PUBLIC), *poor] if numbered else []


def ruleset_named(text: str) -> Ruleset:
    """By its id, or its name in English or the reader's language, in any letter case."""
    for ruleset in RULESETS.values():
        if words_of(text) in map(words_of, (ruleset.id, ruleset.name, _(ruleset.name))):
            return ruleset
    raise RulesError(
        _(
            "{text} is not a ruleset. Use one of: {listed}.",
            text=quoted(text, 40),
            listed=", ".join(RULESETS),
        )
    )


def words_of(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def clean_title(text: str) -> str:
    title = " ".join(unicodedata.normalize("NFC", text).split())
    for letter in title:
        if unicodedata.category(letter) in ("Cc", "Cs"):
            raise RulesError(_("A title cannot hold the character U+{code:04X}.", code=ord(letter)))
    if len(title) > MAX_TITLE_LENGTH:
        raise RulesError(_("A title may have {most} characters at most.", most=MAX_TITLE_LENGTH))
    return title
