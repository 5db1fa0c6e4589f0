"""Names in any script are kept as typed. Names that only look different count as the same."""

import secrets
import unicodedata

import regex

from common.problems import Problem

MAX_NAME_LENGTH = 32
MAX_KEY_LENGTH = 255

_GUEST_LETTERS = "23456789BCDFGHJKMNPQRSTVWXYZ"
_GUEST_KEY = regex.compile(rf"guest-[{_GUEST_LETTERS.lower()}]{{8}}")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]")
# Controls steer terminals, direction marks garble the text around a name, and piles of accents
# spill over it.
_DISRUPTIVE = regex.compile(r"[\p{Cc}\p{Cs}\p{Co}\p{Cn}\p{Zl}\p{Zp}\p{Bidi_Control}]|\p{M}{5}")


def name_key(name: str) -> str:
    """What is left of a name without its case, width and invisible characters."""
    visible = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name))
    return " ".join(unicodedata.normalize("NFKC", visible.casefold()).split())


def clean_label(text: str) -> str:
    """A name for a player, a group or a token, fit to be shown anywhere."""
    if found := _DISRUPTIVE.search(text):
        raise Problem("invalid_name", f"A name cannot hold the character U+{ord(found[0][0]):04X}.")
    label = " ".join(unicodedata.normalize("NFC", text).split())
    if not name_key(label):
        raise Problem("invalid_name", "A name needs at least one visible character.")
    if len(label) > MAX_NAME_LENGTH or len(name_key(label)) > MAX_KEY_LENGTH:
        raise Problem("invalid_name", f"A name may have {MAX_NAME_LENGTH} characters at most.")
    return label


def clean_name(text: str) -> str:
    name = clean_label(text)
    if _GUEST_KEY.fullmatch(name_key(name)):
        raise Problem("invalid_name", "Names of this form are kept for guests. Choose another.")
    return name


def new_guest_name() -> str:
    return "Guest-" + "".join(secrets.choice(_GUEST_LETTERS) for _ in range(8))
