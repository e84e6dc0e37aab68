"""Every unit and HQ as a row of one table, and the armies that an owner's corrections to it make."""

from functools import cache
from hashlib import sha256
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, structs

from hexside.games.last_blitzkrieg.counters import (
    PRINTINGS,
    Armies,
    Armour,
    Counter,
    Formation,
    Headquarters,
    Movement,
    Values,
    armies,
    of_type,
)
from hexside.games.last_blitzkrieg.geography import Side
from hexside.kit import BadValue, Table, TableRow

HQ = "HQ"
Count = Annotated[int, Meta(ge=0, le=99)]

_FACE = {
    "rating": "Action Rating",
    "assault": "May assault",
    "moves": "Moves as",
    "allowance": "MA",
    "armour": "AV",
    "armour_kind": "Kind of AV",
    "range": "Range",
    "support": "Support only",
}
_COLUMNS = {
    "formation": "Formation",
    "side": "Side",
    "type": "Type",
    "steps": "Steps",
    **_FACE,
    **{f"move_{key}": f"Move side: {heading}" for key, heading in _FACE.items()},
    "replaceable": "Replaceable",
    "radius": "Command Radius",
    "artillery": "Artillery",
    "activation": "Second Activation on",
}
_SHAPE = Table("counters", "Counters", _COLUMNS, ())


class _Face(Struct, frozen=True):
    rating: Count = 0
    assault: bool = False
    moves: Movement = "leg"
    allowance: Count = 0
    armour: Count | None = None
    armour_kind: Literal["red", "limited", "stand-off", "light"] = "red"
    range: Count = 1
    support: bool = False

    @property
    def values(self) -> Values:
        armour = None if self.armour is None else Armour(self.armour, self.armour_kind, self.range)
        return Values(self.assault, self.rating, armour, self.moves, self.allowance, self.support)


class _Identity(Struct, frozen=True):
    type: str
    formation: str | None = None
    side: Side | None = None


class _Unit(_Face, frozen=True, kw_only=True):
    steps: Annotated[int, Meta(ge=1, le=12)]
    replaceable: bool = True


class _Headquarters(Struct, frozen=True):
    formation: str
    side: Side
    radius: Count
    artillery: Count
    activation: Count
    moves: Movement
    allowance: Count


@cache
def roster() -> Table:
    ours, rows = armies(), []
    for formation in ours.formations.values():
        hq = formation.hq
        cells = {"formation": formation.name, "side": formation.side, "type": HQ, "moves": hq.moves}
        figures = {"allowance": hq.allowance, "radius": hq.radius, "artillery": hq.arty, "activation": hq.activation}
        rows += [TableRow(hq.name, cells | figures, hq.source), *(_row(ours.counters[id]) for id in formation.units)]
    rows += [_row(counter) for counter in ours.counters.values() if counter.formation is None]
    return structs.replace(_SHAPE, rows=tuple(rows))


def _row(counter: Counter) -> TableRow:
    cells: dict[str, Any] = {"formation": counter.formation, "side": counter.side, "type": counter.type}
    cells |= {"steps": counter.steps, "replaceable": counter.replaceable, **_cells(counter.deployed)}
    cells |= {f"move_{key}": value for key, value in _cells(counter.move).items()} if counter.move else {}
    sources = counter.sources
    apart = {"Steps": sources.steps, "AV": sources.armour}
    note = " ".join(f"{what}: {source}." for what, source in apart.items() if source != sources.rest)
    return TableRow(counter.name, {key: cells[key] for key in cells if cells[key] is not None}, sources.rest, note)


def _cells(face: Values) -> dict[str, Any]:
    cells: dict[str, Any] = {"rating": face.rating, "assault": face.assault, "moves": face.moves}
    cells |= {"allowance": face.allowance, "support": face.support or None}
    armour = face.armour
    return cells | ({"armour": armour.value, "armour_kind": armour.kind, "range": armour.range} if armour else {})


def reprinted(table: Table | None, text: object) -> Armies:
    """`text` is the corrections as written, in their order. Saves hold its digest, which must not depend on ours."""
    ours = armies()
    if table is None:
        return ours
    printing = sha256(msgspec.json.encode(text)).hexdigest()[:12]
    if printing not in PRINTINGS:
        new = Armies(dict(ours.formations), dict(ours.counters), printing)
        changed = [row for row in table.rows if row.source == "owner"]
        for row in sorted(changed, key=lambda row: row.cells.get("type") != HQ):
            identity = table.record(row, _Identity)
            try:
                if row.id in ours.trains or row.id in (ours.counters if identity.type == HQ else ours.hqs):
                    raise ValueError("a unit, an HQ and trains cannot become one another")
                if identity.type == HQ:
                    _enter_hq(new, row.id, table.record(row, _Headquarters))
                else:
                    _enter_unit(new, row, identity)
            except BadValue:
                raise
            except ValueError as error:
                raise BadValue(f"{row.id}: {error}", table.id, "rows", row.id) from None
        PRINTINGS[printing] = new
    return PRINTINGS[printing]


def _enter_hq(new: Armies, name: str, given: _Headquarters) -> None:
    old = new.formations.get(given.formation)
    if old and old.hq.name != name:
        raise ValueError(f"{old.name} has an HQ already, {old.hq.name}")
    size = old.hq.size if old else "XX"
    hq = Headquarters(
        name, size, given.radius, given.artillery, given.activation, given.moves, given.allowance, "owner"
    )
    formation = old or Formation(
        name=given.formation,
        label=given.formation[:8],
        spellings=(given.formation,),
        side=given.side,
        nation="us" if given.side == "allied" else "german",
        colour="#7a6a4f",
        hq=hq,
        trains=f"{given.formation} Combat Trains",
        units=(),
        buddies=frozenset(),
    )
    new.formations[formation.name] = structs.replace(formation, hq=hq)


def _enter_unit(new: Armies, row: TableRow, identity: _Identity) -> None:
    new.require(identity.formation)
    old, parent = new.counters.get(row.id), new.formations.get(identity.formation or "")
    side = parent.side if parent else identity.side
    if side is None:
        raise ValueError("it needs a formation or a side")
    usual = of_type(row.id, identity.type, identity.formation, side)
    cells = row.cells if old else _row(usual).cells | row.cells
    unit = _SHAPE.record(structs.replace(row, cells=cells), _Unit)
    back = {key.removeprefix("move_"): value for key, value in cells.items() if key.startswith("move_")}
    base, changed = old or usual, row.replaced.keys()
    owned: dict[str, object] = {key: "owner" for key in ("steps", "armour") if key in changed}
    owned["corrected"] = tuple(key.replace("_", " ") for key in changed if key not in ("steps", "armour"))
    new.counters[row.id] = structs.replace(
        base,
        type=usual.type,
        symbol=usual.symbol,
        traits=usual.traits,
        steps=unit.steps,
        deployed=unit.values,
        move=_SHAPE.record(structs.replace(row, cells=back), _Face).values if back else None,
        replaceable=unit.replaceable,
        sources=structs.replace(base.sources, **owned),
    )
    if parent and not old:
        new.formations[parent.name] = structs.replace(parent, units=(*parent.units, row.id))
