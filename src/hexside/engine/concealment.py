"""Counters whose place is known and whose identity is not.

A game keys such counters by ids that say nothing, and keeps with each a list of what the enemy could take it for.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any

from hexside.engine.errors import RuleFault
from hexside.engine.turn import Turn


def shuffled(g: Turn[Any, Any], items: Sequence[str]) -> list[str]:
    """The items in an order that no seat is told. Number a stack in this order, and its ids betray nothing."""
    cup, order = sorted(items), []
    while cup:
        order.append(g.draw("Shuffle the counters", cup, secret=True))
        cup.remove(order[-1])
    return order


def deal_afresh(could_be: Mapping[str, Collection[str]], pool: Iterable[str], chance: Random) -> dict[str, str]:
    """Give each counter an identity from the pool that it could have. The order of the arguments decides nothing."""
    counters, identities = sorted(could_be), sorted(pool)
    chance.shuffle(counters)
    chance.shuffle(identities)
    holders: dict[int, str] = {}

    def find(counter: str, tried: set[int]) -> bool:
        """Take a free identity, or one whose holder can find another."""
        fitting = [place for place, identity in enumerate(identities) if identity in could_be[counter]]
        for place in sorted(fitting, key=holders.__contains__):
            if place not in tried:
                tried.add(place)
                if place not in holders or find(holders[place], tried):
                    holders[place] = counter
                    return True
        return False

    for counter in counters:
        if not find(counter, set()):
            raise RuleFault(f"nothing is left that the concealed counter {counter} could be")
    return {counter: identities[place] for place, counter in holders.items()}
