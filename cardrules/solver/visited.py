"""The set of positions that a depth-first search has already entered."""

from cardrules.solver.chance import GOLDEN
from cardrules.solver.jit import Ints, inlined, kernel, zeros

MAX_SLOTS = 1 << 23  # 64 MB
_PROBES = 16


class Visited:
    """Starts small, to stay in the processor's cache. When full, it forgets a position.

    No line can return to a position, so no search can loop: forgetting only repeats work.
    """

    def __init__(self, max_slots: int = MAX_SLOTS) -> None:
        self._slots, self._max_slots = zeros(0), min(max_slots, MAX_SLOTS)
        self.count = 0

    def with_room_for(self, more: int) -> Ints:
        needed = self.count + more
        if len(self._slots) < min(2 * needed + 1, self._max_slots):
            # Eight times what is needed, so that copying is rare.
            size = min(8 << (needed + _PROBES).bit_length(), self._max_slots)
            old, self._slots = self._slots, zeros(size)
            _copy(old, self._slots)
        return self._slots


@inlined
def first_visit(slots: Ints, key: int) -> bool:
    """Record a non-zero key, and say whether it was new."""
    home = (key * GOLDEN >> 32 & 0xFFFFFFFF) * len(slots) >> 32
    for probe in range(_PROBES):
        slot = home ^ probe
        if slots[slot] == key:
            return False
        if slots[slot] == 0:
            slots[slot] = key
            return True
    slots[home] = key
    return True


@kernel
def _copy(old: Ints, new: Ints) -> None:
    for key in old:
        if key:
            first_visit(new, key)
