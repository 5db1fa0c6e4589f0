"""The bit instructions that Numba does not offer. For kernels only."""

from collections.abc import Callable
from typing import Any, cast

from numba import int64
from numba.core import cgutils
from numba.extending import intrinsic


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_typing_context: Any, word: Any) -> Any:
        return int64(int64), lambda _context, builder, _signature, words: emit(builder, words[0])

    return cast(Callable[[int], int], intrinsic(typed))


def _emit_lowest(builder: Any, word: Any) -> Any:
    return builder.cttz(word, cgutils.false_bit)


def _emit_length(builder: Any, word: Any) -> Any:
    return builder.sub(word.type(64), builder.ctlz(word, cgutils.false_bit))


bit_count = _instruction(lambda builder, word: builder.ctpop(word))
bit_length = _instruction(_emit_length)
lowest_bit = _instruction(_emit_lowest)  # its index, or 64 if there is none
