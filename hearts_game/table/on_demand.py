"""A sequence whose items are made when they are first asked for."""

import functools
from collections.abc import Callable, Sequence
from typing import TypeVar, overload

_Item = TypeVar("_Item")


class OnDemand(Sequence[_Item]):
    def __init__(self, length: int, item_at: Callable[[int], _Item]) -> None:
        self._indices, self._item_at = range(length), functools.lru_cache(item_at)

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> _Item: ...

    @overload
    def __getitem__(self, index: slice) -> list[_Item]: ...

    def __getitem__(self, index: int | slice) -> _Item | list[_Item]:
        if isinstance(index, slice):
            return list(map(self._item_at, self._indices[index]))
        return self._item_at(self._indices[index])
