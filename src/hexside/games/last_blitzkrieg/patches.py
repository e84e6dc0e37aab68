"""Tables by hex while some bridges are down. They share all but the banks with the tables for the whole map."""

from collections.abc import Callable, Set
from functools import lru_cache, partial
from typing import Any, TypeVar

from hexside.kit import Label, Memo

V = TypeVar("V")


class Patched(Memo[Label, V]):
    __slots__ = ("banks", "whole")

    def __init__(self, whole: Memo[Label, V], banks: Set[Label], on_a_bank: Callable[[Label], V]) -> None:
        super().__init__(lambda hex: on_a_bank(hex) if hex in banks else whole[hex])
        self.whole, self.banks = whole, banks
        self.update(whole)
        for bank in banks:
            self.pop(bank, None)


def hex_by_hex(work_out: Callable[..., V]) -> Callable[..., Memo[Label, V]]:
    """Turns a function of some tables and a hex, which reads them only at that hex, into a remembered table."""

    @lru_cache(24)
    def table(*tables: Memo[Label, Any]) -> Memo[Label, V]:
        if not (banks := [one.banks for one in tables if isinstance(one, Patched)]):
            return Memo(partial(work_out, *tables))
        whole = table(*[one.whole if isinstance(one, Patched) else one for one in tables])
        return Patched(whole, set[Label]().union(*banks), partial(work_out, *tables))

    return table
