"""Bitboard arithmetic."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

from hearts_env.engine.compiler import inlined
from hearts_env.engine.layout import ONE_SUIT

_SLOW_AT_PDEP = ("bdver4", "znver1", "znver2")


def _instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    """Wrap one LLVM instruction on 64 bits; `emit` gets the builder, the word and the constant false."""

    def typed(typing_context: Any, word: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(types.boolean, False))

        return types.int64(types.int64), generate

    instruction: Callable[[int], int] = intrinsic(typed)
    return instruction


count = _instruction(lambda builder, word, _: builder.ctpop(word))
lowest = _instruction(lambda builder, word, false: builder.cttz(word, false))
_leading_zeros = _instruction(lambda builder, word, false: builder.ctlz(word, false))


@inlined
def highest(cards: int) -> int:
    return 63 - _leading_zeros(cards)


@inlined
def holds(cards: int, card: int) -> bool:
    return cards >> card & 1 != 0


@inlined
def suit_of(card: int) -> int:
    return card * 79 >> 10  # card // 13, without the signed division


@inlined
def suit_cards(suit: int) -> int:
    return ONE_SUIT << 13 * suit


@inlined
def below(card: int) -> int:
    """Return the lower cards of the same suit."""
    return suit_cards(suit_of(card)) & (1 << card) - 1


@inlined
def above(card: int) -> int:
    """Return the higher cards of the same suit."""
    return suit_cards(suit_of(card)) & -2 << card


def _search_nth(cards: int, index: int) -> int:
    card = 0
    for width in (32, 16, 8, 4, 2, 1):
        card += width * (count(cards & (1 << card + width) - 1) <= index)
    return card


def _nth(typing_context: Any, cards: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        _, cpu, features = context.codegen().magic_tuple()
        if "+bmi2" not in features or cpu in _SLOW_AT_PDEP:
            return context.compile_internal(builder, _search_nth, signature, arguments)
        word = ir.IntType(64)
        pdep = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", (), ir.FunctionType(word, [word] * 2))
        bit = builder.call(pdep, [builder.shl(word(1), arguments[1]), arguments[0]])
        return builder.cttz(bit, context.get_constant(types.boolean, False))

    return types.int64(types.int64, types.int64), generate


# nth(cards, index) is the card with `index` cards below it, for an index under count(cards). It takes
# x86's bit deposit where that is quick, and elsewhere a binary search that needs no branch.
nth: Callable[[int, int], int] = intrinsic(_nth)
