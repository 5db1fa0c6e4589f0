"""JSON as the league writes it."""

from typing import Any

import orjson

MAX_BODY_BYTES = 256 * 1024


def to_json(data: Any) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_UTC_Z)
