"""How units are spoken of, to their owner and to the enemy."""

from collections.abc import Sequence
from functools import lru_cache

from hexside.games.last_hundred_yards.charts import Counter
from hexside.games.last_hundred_yards.state import Play, Position, Unit
from hexside.games.last_hundred_yards.units import any_concealed, sorted_ids
from hexside.kit import Event, Kind, Label, Total, listed

_UNKNOWN = "a concealed unit"


def names(g: Position, units: Sequence[Unit], *, openly: bool = False) -> str:
    """As their owner speaks of them, or `openly` as anyone may."""
    counters = g.setting.counters
    if len(units) == 1:
        return _UNKNOWN if openly and units[0].could_be else counters[units[0].counter].name
    return _roll_call(tuple([counters[unit.counter] for unit in units if not (openly and unit.could_be)]), len(units))


@lru_cache(maxsize=1024)
def _roll_call(shown: tuple[Counter, ...], count: int) -> str:
    known = [it.name for it in sorted(shown, key=lambda it: (it.kind != "leader", it.name))]
    if hidden := count - len(known):
        known.append(_UNKNOWN if hidden == 1 else f"{hidden} concealed units")
    return listed(known)


def report(
    g: Play,
    units: Sequence[Unit],
    deed: str,
    kind: Kind = "note",
    *,
    rule: str | None = None,
    hexes: tuple[Label, ...] = (),
    totals: tuple[Total, ...] = (),
    die: int | None = None,
) -> None:
    """Log what units did. `deed` marks a singular verb's ending with `(s)`, and must itself hold no secret."""
    deed = deed.replace("(s)", "s" if len(units) == 1 else "")
    side, hexes, pieces = units[0].side, hexes or (units[0].hex,), sorted_ids(units)
    own = _sentence(names(g, units), deed)
    only, others = None, None
    if any_concealed(units):
        public = _sentence(names(g, units, openly=True), deed)
        dice, sides = ((die,), 10) if die else ((), None)
        only, others = (side,), Event(public, kind, None, None, dice, sides, totals, side, hexes, pieces)
    g.tell(own, kind, rule=rule, side=side, hexes=hexes, pieces=pieces, totals=totals, only=only, others=others)


def _sentence(who: str, deed: str) -> str:
    return f"{who[0].upper()}{who[1:]} {deed}"


@lru_cache(maxsize=256)
def signed(value: float) -> str:
    return f"{value:+g}".replace("-", "−") if value else "0"
