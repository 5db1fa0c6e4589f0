"""Lower bounds on the stacks that must remain."""

from cardrules.solver.jit import inlined

_SUIT = 0xFFFF
_EVERY_SUIT = 0x0001_0001_0001_0001


@inlined
def families(cards: int) -> int:
    """How many groups the cards fall into, when matching cards are in the same group.

    A stack only ever goes onto a card that matches its own, so cards of different groups never
    share a stack, and each group leaves at least one.
    """
    count = 0
    while cards:
        # A suit is always within one group, and suits that share a rank join up.
        ranks = 0
        for shift in (0, 16, 32, 48):
            ranks = ranks or cards >> shift & _SUIT
        for _ in range(3):
            for shift in (0, 16, 32, 48):
                suit = cards >> shift & _SUIT
                ranks |= suit if suit & ranks else 0
        cards &= ~(ranks * _EVERY_SUIT)
        count += 1
    return count
