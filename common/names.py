"""Names in any script are kept as typed. Names that only look different count as the same."""

import unicodedata
from functools import cache

import regex

from common.codes import PLAIN_LETTERS, random_code
from common.language import translate as _
from common.problems import Problem

MAX_NAME_LENGTH = 32
MAX_KEY_LENGTH = 255

# Not in the catalogue: stored names must go on being known for guests', however that is reworded.
_GUEST = {"en": "Guest", "ru": "Гость"}
_GUEST_KEY = regex.compile(rf"(?i)({'|'.join(_GUEST.values())})-[{PLAIN_LETTERS}]{{8}}")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]")
# Controls steer terminals, direction marks garble the text around a name, and piles of accents
# spill over it. Vowel signs and joined consonants are marks too, but have a script of their own,
# and a syllable of Burmese or Tibetan needs up to seven.
_DISRUPTIVE = regex.compile(
    r"[\p{Cc}\p{Cs}\p{Co}\p{Cn}\p{Zl}\p{Zp}\p{Bidi_Control}]"
    r"|\p{M}{9}|(?<mark>\p{M})\g<mark>{4}|(?:(?=\p{M})\p{Script=Inherited}){5}"
)
_APOSTROPHE = regex.compile("[`´ʹʻʼ‘’‛′]")
# Turkish pairs I with ı and İ with i, which case folding does not know.
_TURKISH_I = regex.compile("ı|i\u0307")
_RESERVED = (
    "admin", "administrator", "curator", "mod", "moderator", "official", "patience league", "root",
    "staff", "support", "system", "админ", "администратор", "куратор", "модератор", "поддержка",
)  # fmt: skip
_HOUSE_NAMES = ("house novice", "house regular", "house expert")
_DECORATION = regex.compile(r"^\W+|[\W\d_]+$")


def name_key(name: str) -> str:
    """What is left of a name without its case, width and invisible characters."""
    visible = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name))
    return " ".join(unicodedata.normalize("NFKC", visible.casefold()).split())


def spelling_key(name: str) -> str:
    """The same for every way to type a name, on any keyboard. Each of them signs in."""
    return _TURKISH_I.sub("i", name_key(_APOSTROPHE.sub("'", name)))


def skeleton(name: str) -> str:
    """The same for names that look alike, by Unicode's list of confusable characters (UTS 39)."""
    characters = unicodedata.normalize("NFKD", _INVISIBLE.sub("", name))
    return name_key(characters.translate(_look_alikes()))[:MAX_KEY_LENGTH]


@cache
def _look_alikes() -> dict[int, str]:
    """Each character to one of those that it resembles. `rn` for `m` would join real names."""
    from confusable_homoglyphs.confusables import confusables_data  # slow to load, and rarely used

    table = {}
    for prototype, others in confusables_data.items():
        alike = [_INVISIBLE.sub("", each) for each in (prototype, *(row["c"] for row in others))]
        characters = [each for each in alike if len(each) == 1]
        if characters:
            chosen = min(
                characters,
                key=lambda each: (not each.isascii(), not each.islower(), not each.isalpha(), each),
            )
            for character in characters:
                # A prototype lists its whole set, and each other member lists the prototype alone.
                if len(others) > 1 or ord(character) not in table:
                    table[ord(character)] = chosen
    return table


def plain_code(typed: str) -> str:
    """A code in any case, with spaces or dashes, and even from a Russian keyboard."""
    return regex.sub(r"\W|_", "", skeleton(typed.upper())).upper()


def clean_label(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    """A name for a player, a group, an event or a token, fit to be shown anywhere."""
    if found := _DISRUPTIVE.search(text):
        raise Problem(
            "invalid_name",
            _("A name cannot hold the character U+{code:04X}.", code=ord(found[0][0])),
        )
    label = " ".join(unicodedata.normalize("NFC", text).split())
    if not name_key(label):
        raise Problem("invalid_name", _("A name needs at least one visible character."))
    if len(label) > longest or len(name_key(label)) > MAX_KEY_LENGTH:
        raise Problem(
            "invalid_name", _("A name may have {longest} characters at most.", longest=longest)
        )
    return label


def nearest_label(text: str) -> str:
    """As much of a name from elsewhere as `clean_label` would take, which may be nothing."""
    words = unicodedata.normalize("NFC", _DISRUPTIVE.sub("", " ".join(text.split()))).split()
    try:
        return clean_label(" ".join(words)[:MAX_NAME_LENGTH])
    except Problem:
        return ""


def clean_name(text: str) -> str:
    name = clean_label(text)
    if is_guest_name(name):
        raise Problem("invalid_name", _("Names of this form are kept for guests. Choose another."))
    if _passes_for(name, _HOUSE_NAMES):
        raise Problem("name_reserved", _("That name is kept for a house player. Choose another."))
    return name


def refuse_reserved(name: str) -> None:
    """Staff may give out these names, but a player may not take one."""
    if _passes_for(name, _RESERVED):
        raise Problem(
            "name_reserved", _("That name is kept for the league's staff. Choose another.")
        )


def _passes_for(name: str, words: tuple[str, ...]) -> bool:
    """Signs and digits at either end may be decoration, or may stand for letters, as `℮` does."""
    for key in (spelling_key, skeleton):
        readings = {key(name), key(_DECORATION.sub("", name)), _DECORATION.sub("", key(name))}
        if not readings.isdisjoint(map(key, words)):
            return True
    return False


def is_guest_name(name: str) -> bool:
    return bool(_GUEST_KEY.fullmatch(name_key(name)))


def new_guest_name(language: str) -> str:
    return f"{_GUEST[language]}-{random_code(8)}"
