"""An immutable list that grows at its end, so that clones and undo share one history."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Chain(Struct, Generic[T], eq=False):
    _items: Sequence[T] | Callable[[], Sequence[T]] = ()
    """Given a function, its items are worked out only if someone reads them."""
    _before: "Chain[T] | None" = None
    _length: int | None = None

    def __repr__(self) -> str:
        return f"<Chain of {len(self)}>"

    def plus(self, items: Sequence[T]) -> "Chain[T]":
        if not items:
            return self
        return Chain(tuple(items), self, None if self._length is None else self._length + len(items))

    def __len__(self) -> int:
        if self._length is not None:
            return self._length
        uncounted: list[Chain[T]] = []
        link: Chain[T] | None = self
        while link is not None and link._length is None:
            uncounted.append(link)
            link = link._before
        length = (link._length or 0) if link is not None else 0
        for link in reversed(uncounted):
            link._length = length = length + len(link._own())
        return length

    def __iter__(self) -> Iterator[T]:
        return iter(self.since(0))

    def since(self, start: int) -> list[T]:
        """The items from `start` on, in time proportional to their number."""
        wanted = len(self) - start
        parts: list[Sequence[T]] = []
        link: Chain[T] | None = self
        while link is not None and wanted > 0:
            parts.append(link._own()[-wanted:])
            wanted -= len(parts[-1])
            link = link._before
        return [item for part in reversed(parts) for item in part]

    def shared_with(self, other: "Chain[T]") -> int:
        """How many items two chains have from a common ancestor."""
        a: Chain[T] | None = self
        b: Chain[T] | None = other
        while a is not None and b is not None and a is not b:
            a, b = (a._before, b) if len(a) >= len(b) else (a, b._before)
        return len(a) if a is not None and a is b else 0

    def _own(self) -> Sequence[T]:
        if callable(self._items):
            self._items = self._items()
        return self._items
