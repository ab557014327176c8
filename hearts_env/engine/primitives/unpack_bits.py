"""Writes bits as an array's zeros and ones, sixteen to an instruction.

LLVM does not find this by itself, and it is most of the work in an observation.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

_LANES = 16
_LANE = ir.IntType(32)


def _unpack_bits(typing_context: Any, out: Any, start: Any, bits: Any, size: Any) -> Any:
    if not (isinstance(size, types.IntegerLiteral) and out.layout == "C"):
        return None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        array, first, word, _ = arguments
        cells = builder.gep(context.make_array(out)(context, builder, array).data, [first])
        for done in range(0, size.literal_value, _LANES):
            lanes = min(_LANES, size.literal_value - done)
            piece = builder.trunc(builder.lshr(word, word.type(done)), _LANE)
            vector = ir.VectorType(context.get_data_type(out.dtype), lanes)
            numbers = builder.select(_lanes_set(builder, piece, lanes), vector([1] * lanes), vector(None))
            place = builder.bitcast(builder.gep(cells, [_LANE(done)]), vector.as_pointer())
            builder.store(numbers, place, align=1)

    return types.void(out, types.int64, types.int64, size), generate


def _lanes_set(builder: Any, piece: Any, lanes: int) -> Any:
    """Return a vector whose lane n says whether bit n of `piece` is set."""
    vector = ir.VectorType(_LANE, lanes)
    zeros = vector(None)
    copies = builder.shuffle_vector(builder.insert_element(zeros, piece, _LANE(0)), zeros, zeros)
    return builder.icmp_unsigned("!=", builder.and_(copies, vector([1 << n for n in range(lanes)])), zeros)


# unpack_bits(out, start, bits, size) sets out[start + n] to bit n, for each n below the constant `size`.
unpack_bits: Callable[[NDArray[Any], int, int, int], None] = intrinsic(prefer_literal=True)(_unpack_bits)
