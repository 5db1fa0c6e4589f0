from collections.abc import Callable
from contextvars import ContextVar

UNREADABLE = "\ufffd"  # stands for bytes of a file that could not be decoded

# The rules know no catalogue. A caller that has one sets this, for as long as it needs.
GETTEXT: ContextVar[Callable[[str], str]] = ContextVar("gettext", default=str)


class RulesError(ValueError):
    """Input that the rules refuse. The message is fit to show to whoever sent it."""


class MalformedCard(RulesError):
    """Text that is not a card."""


class UnreadableFile(RulesError):
    """A file that is too large, not text, or broken JSON."""


class BadDeal(RulesError):
    """Cards that do not make a deck."""


class BadMove(RulesError):
    """A refused move. Its index from 0 is `ply` in a transcript, and `step` in a batch."""

    ply: int | None = None
    step: int | None = None


class MalformedMove(BadMove):
    """Text that is not a move of this game."""


class IllegalMove(BadMove):
    """A readable move that the position does not allow."""


def translate(message: str, /, **values: object) -> str:
    """With no values, any placeholders stay as they are."""
    text = GETTEXT.get()(message)
    return text.format(**values) if values else text


def quoted(text: str, limit: int = 20) -> str:
    """Someone's text, shortened and with control characters escaped, for a message."""
    return repr(text if len(text) <= limit else text[:limit] + "…")
