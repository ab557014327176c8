"""Asks the CPU for a table before it is needed. A move touches too few words for the CPU to foresee it."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

from hearts_env.engine.layout import ROW_SIZE, Row

_WORDS_PER_CACHE_LINE = 8


def _prefetch(typing_context: Any, table: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        number, address = ir.IntType(32), ir.IntType(8).as_pointer()
        hint = builder.module.declare_intrinsic(
            "llvm.prefetch", [address], ir.FunctionType(ir.VoidType(), [address, number, number, number])
        )
        words = context.make_array(table)(context, builder, arguments[0]).data
        for_writing, nearest_cache, as_data = number(1), number(3), number(1)
        for field in range(0, ROW_SIZE, _WORDS_PER_CACHE_LINE):
            line = builder.bitcast(builder.gep(words, [number(field)]), address)
            builder.call(hint, [line, for_writing, nearest_cache, as_data])

    return types.void(table), generate


prefetch: Callable[[Row], None] = intrinsic(_prefetch)
