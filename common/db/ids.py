from collections.abc import Iterable

from common.problems import NotFound

LARGEST_ID = 2**63 - 1


def refuse_large_ids(arguments: Iterable[object]) -> None:
    """For the parts of an address. SQLite raises an error if it is asked for such a row."""
    if any(isinstance(each, int) and each > LARGEST_ID for each in arguments):
        raise NotFound("id")
