"""Move files: a transcript as text, as a JSON list, or as a line of `patience solve --json`."""

import re
from itertools import chain

from cardrules.files.text import decode_text
from cardrules.files.tokens import MAX_FILE_BYTES, Token, drop_title, json_tokens, split_lines
from cardrules.ruleset import Ruleset

_SPACED_JOINER = re.compile(r"(?<=\S)[ \t\xa0]{0,3}(->|[-–—→])[ \t\xa0]{0,3}(?=\S)")
_MOVE_NUMBER = re.compile(r"\d{1,3}[.)]")
_NUMBER_BEFORE_MOVE = re.compile(r"(?<!\S)(\d{1,3}[.)])(?=\S)")
_REMARK = re.compile(r"(?<=[\w♠-♧\ufe0f]) ?\([^()\r\n]*\)")  # as in `AS (forced)`


def read_moves(content: bytes | str, ruleset: Ruleset) -> list[Token]:
    """The moves as written, each with its place in the file. `replay` judges them."""
    text = decode_text(content, MAX_FILE_BYTES)
    if (tokens := json_tokens(text, keys=("moves",))) is not None:
        return tokens
    text = _NUMBER_BEFORE_MOVE.sub(r"\1 ", _SPACED_JOINER.sub("-", _REMARK.sub("", text)))
    lines = drop_title(split_lines(text), ruleset.parse_move, any_length=True)
    return [token for token in chain(*lines) if not _MOVE_NUMBER.fullmatch(token.text)]
