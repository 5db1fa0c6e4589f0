"""The slots in which a standings table counts its players by points."""

# Totals have no upper bound, so one histogram would grow as long as the table. Players are counted
# three times instead: by exact points, by 64s and by 4,096s. A rank adds up a few slots of each.
_BITS = 6
LEVELS = 3
_LEVEL_SIZE = 1 << 32


def slots_holding(points: int) -> list[int]:
    """One slot of each level. The first holds exactly these points."""
    return [level * _LEVEL_SIZE + (points >> level * _BITS) for level in range(LEVELS)]


def slots_above(points: int) -> list[tuple[int, int]]:
    """Ranges of slots, ends included, that count each player with more points exactly once."""
    *fine, coarsest = slots_holding(points)
    to_end_of_parent = [(slot + 1, slot | (1 << _BITS) - 1) for slot in fine]
    return [*to_end_of_parent, (coarsest + 1, LEVELS * _LEVEL_SIZE)]
