"""The counters of all the beaches as one table. An owner's values replace ours wherever a counter shows ours."""

from collections import Counter as Tally
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from hexside.games.d_day.charts import Charts
from hexside.games.d_day.setting import Beach, Counter, Formation
from hexside.kit import Table, TableRow

Printed = dict[str, tuple[Formation, Counter]]
"""Our counters, by their names in the table."""

_COLUMNS = {
    "formation": "Formation",
    "side": "Side",
    "name": "Name",
    "type": "Type",
    "strength": "Strength",
    "movement": "Movement",
    "hex": "Starts or arrives in",
}


class Entry(Struct, frozen=True):
    side: Literal["allied", "german"]
    name: str
    type: str
    strength: Annotated[int, Meta(ge=1)]
    movement: Annotated[int, Meta(ge=0)]
    hex: str = ""


def printed(beaches: Iterable[Beach]) -> Printed:
    found = [(formation, unit) for beach in beaches for formation in beach.formations for unit in formation.units]
    ids = Tally(unit.id for _, unit in found)
    return {unit.id if ids[unit.id] == 1 else f"{unit.id} ({of.name})": (of, unit) for of, unit in found}


def roster(ours: Printed, charts: Charts) -> Table:
    rows = (
        TableRow(
            id,
            {"formation": formation.name, "side": formation.side, "name": unit.name, "type": unit.type}
            | dict(zip(("strength", "movement"), unit.values(formation.side, charts), strict=True))
            | {"hex": unit.at},
            "house",
        )
        for id, (formation, unit) in ours.items()
    )
    return Table("counters", "Counters", _COLUMNS, tuple(rows))


def reprinted(beach: Beach, ours: Printed, table: Table) -> Beach:
    rows = {(ours[row.id][0].name, ours[row.id][1].id): row for row in table.rows if row.replaced and row.id in ours}

    def corrected(formation: Formation, unit: Counter) -> Counter:
        if (row := rows.get((formation.name, unit.id))) is None:
            return unit
        entry, usual = table.record(row, Entry), ours[row.id][1]
        # A new type must not bring its own strength and movement with it.
        keys = {*row.replaced, *(("strength", "movement") if "type" in row.replaced else ())}
        changes: dict[str, Any] = {"at" if key == "hex" else key: getattr(entry, key) for key in keys}
        return structs.replace(
            unit, **{key: changes[key] for key in changes if getattr(unit, key) == getattr(usual, key)}
        )

    formations = (structs.replace(of, units=tuple(corrected(of, unit) for unit in of.units)) for of in beach.formations)
    return structs.replace(beach, formations=tuple(formations))


def restrengthened(before: Beach, after: Beach) -> frozenset[str]:
    """The counters whose strength an owner has replaced."""
    strengths = {unit.id: unit.strength for formation in before.formations for unit in formation.units}
    return frozenset(unit.id for of in after.formations for unit in of.units if unit.strength != strengths[unit.id])
