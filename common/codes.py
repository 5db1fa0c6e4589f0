"""Short codes that people read off a screen or a sheet, and type."""

import secrets

# No vowels, so they spell nothing, and none that is easily misread.
PLAIN_LETTERS = "23456789BCDFGHJKMNPQRSTVWXYZ"


def random_code(length: int) -> str:
    return "".join(secrets.choice(PLAIN_LETTERS) for _ in range(length))


def in_fours(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))
