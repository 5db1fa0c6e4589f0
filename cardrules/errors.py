UNREADABLE = "\ufffd"  # stands for bytes of a file that could not be decoded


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


def quoted(text: str, limit: int = 20) -> str:
    """Someone's text, shortened and with control characters escaped, for a message."""
    return repr(text if len(text) <= limit else text[:limit] + "…")
