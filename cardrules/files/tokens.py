"""What deal files and move files share: words with line numbers, or a JSON list."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from cardrules.errors import RulesError, UnreadableFile
from cardrules.errors import translate as _

MAX_FILE_BYTES = 64 * 1024

_WORD = re.compile(r"""[^\s,;:"'“”‘’«»]+""")
# Within a slip of the finger of a card or a move, in either alphabet.
_NEARLY_A_CARD = re.compile(r"(?i)(1\w|\w)\S\ufe0f?([-–—].*)?|((10|[A2-9TJQK])[CDHS]\W?){2,}")
_UNPUNCTUATED = re.compile(r"[^\W_][\w♠-♧\ufe0f-]*")
_ENGLISH = {"as", "As", "ad", "Ad", "ah", "Ah", "deal", "Deal"}  # also read as cards or moves
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*(#|//|```).*$")  # a fence comes with text pasted from chat
_JSON_START = re.compile(r'^[ \t]*(\{|\[\s*["\]\[{\d])', re.MULTILINE)


@dataclass(frozen=True)
class Token:
    text: str
    place: str  # where to look: "line 3", "item 14"


def _lines(text: str) -> list[str]:
    return [_COMMENT_LINE.sub("", line) for line in text.splitlines()]


def split_lines(text: str) -> list[list[Token]]:
    """The words of each line that has any."""
    lines = (
        [
            Token(word, _("line {number}", number=number))
            for word in _WORD.findall(line.partition("#")[0])
        ]
        for number, line in enumerate(_lines(text), start=1)
    )
    return [line for line in lines if line]


def drop_title(
    lines: list[list[Token]], readable: Callable[[str], object], *, any_length: bool = False
) -> list[list[Token]]:
    """Skip the leading lines of prose. A line of mistyped cards is not prose.

    `readable` may say no by raising a `RulesError`, so a parser will do.
    Where the list may have `any_length`, nothing would show that its start was skipped. There, a
    line that is numbered 1, or that names a card or a move, is not prose either.
    """

    def reads(word: str) -> bool:
        try:
            return bool(readable(word))
        except RulesError:
            return False

    for index, line in enumerate(lines):
        words = [token.text for token in line]
        if (
            2 * sum(map(reads, words)) > len(words)
            or all(map(_NEARLY_A_CARD.fullmatch, words))
            or (any_length and _may_begin_list(words, reads))
        ):
            return lines[index:]
    return lines  # all prose: let the caller name the first word that it cannot read


def _may_begin_list(words: list[str], readable: Callable[[str], bool]) -> bool:
    pieces = _UNPUNCTUATED.findall(" ".join(words))
    return words[0] in ("1.", "1)") or any(
        readable(piece) and (piece not in _ENGLISH or (index == 0 and piece.islower()))
        for index, piece in enumerate(pieces)
    )


def _fault(error: json.JSONDecodeError) -> str:
    return (
        _("a comma too many") if re.search(r",\s*[\]}]$", error.doc[: error.pos + 1]) else error.msg
    )


def json_tokens(text: str, keys: tuple[str, ...]) -> list[Token] | None:
    """The strings of a JSON list, bare or under one of `keys`. None if the text is not JSON."""
    text = "\n".join(_lines(text))
    if not (start := _JSON_START.search(text)):
        return None
    skipped_lines = "\n" * text.count("\n", 0, start.start(1))
    try:
        document = json.loads(skipped_lines + text[start.start(1) :])
    except json.JSONDecodeError as error:
        raise UnreadableFile(
            _("Line {line}: broken JSON ({fault}).", line=error.lineno, fault=_fault(error))
        ) from None
    except (RecursionError, ValueError):
        raise UnreadableFile(_("The JSON is nested too deeply or holds a huge number.")) from None
    if isinstance(document, dict):
        document = next((value for key, value in document.items() if key.lower() in keys), None)
    if not isinstance(document, list) or not all(isinstance(item, str) for item in document):
        raise UnreadableFile(
            _(
                'The JSON must be a list of strings, or an object with one under "{keys}".',
                keys=keys[0],
            )
        )
    return [
        Token(item, _("item {number}", number=number))
        for number, item in enumerate(document, start=1)
    ]
