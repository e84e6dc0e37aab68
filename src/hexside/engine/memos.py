"""Ways for a game to remember what it has worked out. Whatever they return is shared, and must not be changed.

A position never changes, so an answer holds for as long as it is asked of the very same objects.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar, TypeVarTuple

from hexside.engine.title import Situation

K = TypeVar("K")
V = TypeVar("V")
As = TypeVarTuple("As")
G = TypeVar("G", bound=Situation[Any, Any])


class Memo(dict[K, V], Generic[K, V]):
    """A dict that works out what it lacks. Looking up what it has costs no call. It is hashed by identity.

    It forgets nothing, so its keys must be few, as the hexes of a map are.
    """

    __slots__ = ("_work_out",)
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


class kept(Generic[K, V]):
    """As `functools.cached_property`, without the lock that doubles its cost in Python 3.11."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out, self._name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    def __get__(self, subject: K, _: object = None) -> V:
        if subject is None:
            return self  # type: ignore[return-value]
        value = subject.__dict__[self._name] = self._work_out(subject)
        return value


def latest(work_out: Callable[[K], V]) -> Callable[[K], V]:
    """Keeps the last answer of a function of one object."""
    known: tuple[object, Any] = (object(), None)

    @wraps(work_out)
    def answer(subject: K) -> V:
        nonlocal known
        last = known
        if last[0] is not subject:
            last = known = subject, work_out(subject)
        found: V = last[1]
        return found

    return answer


def per_position(work_out: Callable[[G, *As], V]) -> Callable[[G, *As], V]:
    """Keeps the last answer, for a calculation that a rule needs again when its question has been answered."""
    known: tuple[object, object, object, Any] = (None, None, None, None)

    @wraps(work_out)
    def answer(g: G, *args: *As) -> V:
        nonlocal known
        last = known
        if last[0] is not g.state or last[1] is not g.setting or last[2] != args:
            last = known = g.state, g.setting, args, work_out(g, *args)
        found: V = last[3]
        return found

    return answer


def per_side(field: str) -> Callable[[Callable[[G, K], V]], Callable[[G, K], V]]:
    """Keeps each side's last answer, for a function that reads the setting and only this one field of the state."""

    def keep(work_out: Callable[[G, K], V]) -> Callable[[G, K], V]:
        known: dict[K, tuple[object, object, V]] = {}

        @wraps(work_out)
        def answer(g: G, side: K) -> V:
            last, records = known.get(side), getattr(g.state, field)
            if last is None or last[0] is not records or last[1] is not g.setting:
                last = known[side] = records, g.setting, work_out(g, side)
            return last[2]

        return answer

    return keep
