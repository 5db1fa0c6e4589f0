"""Hashing and random numbers that are the same on every machine."""

from cardrules.solver.jit import Ints, inlined

GOLDEN = 0x9E3779B97F4A7C15 - 2**64  # 2**64 over the golden ratio, as a signed word


@inlined
def scramble(word: int) -> int:
    """A one-to-one mix in which every bit of the input reaches the low bits."""
    word *= GOLDEN
    return word ^ (word >> 32 & 0xFFFFFFFF)


@inlined
def roll(dice: Ints, sides: int) -> int:
    """A number below `sides`. `dice` holds the generator's one word of state."""
    dice[0] += GOLDEN
    return (scramble(scramble(scramble(dice[0]))) & 0xFFFFFFFF) * sides >> 32
