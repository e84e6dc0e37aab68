"""The pieces in a draft of a scenario: in its set-up, or in its arrivals."""

from collections.abc import Iterator
from datetime import date

from hexside.games.last_blitzkrieg.counters import SIDES, Armies
from hexside.kit import (
    Draft,
    Keys,
    part_at,
)


def listings(draft: Draft) -> Iterator[tuple[Keys, Draft, Draft | None]]:
    """Each piece, with its arrival if it has one."""
    for side in SIDES:
        for number, listed in enumerate(draft[side].get("pieces", ())):
            yield (side, "pieces", number), listed, None
        for wave, arrival in enumerate(draft[side].get("arrivals", ())):
            for number, listed in enumerate(arrival["pieces"]):
                yield (side, "arrivals", wave, "pieces", number), listed, arrival


def listing_of(armies: Armies, name: str) -> Draft:
    counter = armies.counters.get(name)
    return {"piece": name, "source": "owner"} | ({"support": True} if counter and counter.support_only else {})


def enter(draft: Draft, armies: Armies, listed: Draft, turn: date | None = None, way: Draft | None = None) -> None:
    """At the start, or with a turn and a way as an arrival. It leaves wherever it was."""
    name = listed["piece"]
    strike(draft, name)
    force = draft[(armies.parent(name) or armies.counters[name]).side]
    if way is None:
        force.setdefault("pieces", []).append(listed)
        return
    arrivals = force.setdefault("arrivals", [])
    if together := next((one for one in arrivals if (one["date"], one["way"]) == (turn, way)), None):
        together["pieces"].append(listed)
    else:
        arrivals.append({"date": turn, "way": way, "source": "owner", "pieces": [listed]})


def strike(draft: Draft, name: str | None) -> None:
    if keys := next((keys for keys, one, _ in listings(draft) if one["piece"] == name), None):
        strike_at(draft, keys)


def strike_at(draft: Draft, keys: Keys) -> None:
    """An arrival goes with its last piece."""
    del part_at(draft, keys[:-1])[keys[-1]]
    if keys[1] == "arrivals" and not part_at(draft, keys[:-1]):
        del part_at(draft, keys[:2])[keys[2]]
