"""Bitboard arithmetic."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import intrinsic

from hearts_env.kernels.compiler import inlined
from hearts_env.kernels.layout import ONE_SUIT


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


@inlined
def nth(cards: int, index: int) -> int:
    """Return the card with `index` cards below it, by a binary search that needs no branch."""
    card = 0
    for width in (32, 16, 8, 4, 2, 1):
        card += width * (count(cards & (1 << card + width) - 1) <= index)
    return card
