"""Writing a scenario in the editor."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

from msgspec import convert

from hexside.games.d_day.charts import read_charts
from hexside.games.d_day.roster import Entry
from hexside.games.d_day.setting import Beach, Counter
from hexside.games.d_day.units import ALLIED, GERMAN
from hexside.kit import (
    COLOURS,
    OBJECTIVES,
    About,
    BadValue,
    Board,
    Draft,
    Drafting,
    Face,
    Group,
    Label,
    Mark,
    Placing,
    Posted,
    Reference,
    Stock,
    Table,
    Words,
    unique,
)

_NAMES = {ALLIED: ("Allied regiment ", "us", "A"), GERMAN: ("German regiment ", "german", "G")}


class BeachDrafting(Drafting):
    kind = Beach
    about = About(title="", metres=800)
    advice = "Each formation has a chit in the cup. An objective starts German, unless an Allied unit starts on it."
    unlisted = ("units",)
    labels: ClassVar = {
        "support": "Support points",
        "handicap": "Bonus points",
    }

    def __init__(self, reference: Reference, counters: Callable[[], Table]) -> None:
        self._reference, self._counters = reference, counters

    @property
    def words(self) -> Words:
        terrain = [row.id for row in self._reference.table("terrain").rows]
        return Words(
            terrain=tuple(dict.fromkeys(["clear", *terrain])),
            features=("fortified", "hamlet", "battery", "radar", "airfield", "harbour", "chateau"),
            lines=("road", "causeway", "railway"),
            edges=("river", "canal", "bridge", "bluff", "cliff", "stream"),
        )

    def check_tables(self) -> None:
        charts = read_charts(self._reference)
        for id, kind in charts.types.items():
            if kind.moves not in charts.mobility:
                raise BadValue(f"{id} must move as one of {', '.join(charts.mobility)}", "units", "rows", id)
        for id, entry in self._counters().read(Entry).items():
            if entry.type not in charts.types:
                raise BadValue(f"the type of {id} must be one of {', '.join(charts.types)}", "counters", "rows", id)

    def blank(self, board: Board) -> Draft:
        return {"turns": 4, "support": {ALLIED: 2, GERMAN: 1}, "objectives": [], "formations": []}

    def stock(self) -> Sequence[Stock]:
        kinds = [
            Stock(id, id.replace("-", " ").capitalize(), "A new unit") for id in read_charts(self._reference).types
        ]
        rows = self._counters().rows
        return [*kinds, *(Stock(row.id, row.id, row.cells.get("formation", ""), row.cells["side"]) for row in rows)]

    def entries(self, draft: Draft) -> dict[str, str]:
        turns = range(1, len(read_charts(self._reference).turns[: draft.get("turns")]) + 1)
        return {f"{turn} {by}": f"Turn {turn}, by {by}" for turn in turns for by in ("beach", "air", "road")}

    def groups(self, draft: Draft) -> Sequence[Group]:
        return [Group(str(number), one["name"], one["side"]) for number, one in enumerate(draft["formations"])]

    def posted(self, draft: Draft) -> Iterator[Posted]:
        charts = read_charts(self._reference)
        for place, formation in enumerate(draft["formations"]):
            for number, written in enumerate(formation["units"]):
                unit, side = convert(written, Counter), formation["side"]
                values = "{}-{}".format(*unit.values(side, charts)) if unit.type in charts.types else "?"
                size = unit.size or (charts.types[unit.type].size if unit.type in charts.types else "")
                nation = unit.nation or formation["nation"]
                face = Face(unit.type, size, unit.id, values, nation, formation["colour"], unit.hits)
                hex, due = next(iter(unit.at.split()), None), f"T{unit.turn}" if unit.by else ""
                yield Posted(("formations", place, "units", number), unit.name, side, hex, face, due)

    def place(self, draft: Draft, placing: Placing) -> None:
        formations, (stem, nation, letter) = draft["formations"], _NAMES[placing.side]
        if placing.group is None:
            name, colour = unique(stem, [one["name"] for one in formations]), COLOURS[len(formations) % len(COLOURS)]
            formations.append({"name": name, "side": placing.side, "nation": nation, "colour": colour, "units": []})
        unit: Draft
        if entry := self._counters().read(Entry).get(placing.stock):
            id = placing.stock.partition(" (")[0]
            unit = {"id": id, **{key: getattr(entry, key) for key in ("name", "type", "strength", "movement")}}
            for formation in formations:
                formation["units"] = [other for other in formation["units"] if other["id"] != id]
        else:
            id = unique(letter, [one.face.label for one in self.posted(draft)])
            unit = {"id": id, "name": f"{placing.stock.replace('-', ' ').capitalize()} {id}", "type": placing.stock}
        turn, _, by = placing.entry.partition(" ")
        arrival = {"turn": int(turn), "by": by} if by else {}
        formations[int(placing.group or -1)]["units"].append(unit | arrival | {"at": placing.hex})

    def marks(self, draft: Draft, board: Board) -> Sequence[Mark]:
        return [Mark(OBJECTIVES, "Objectives", {one["hex"]: one.get("points", 2) for one in draft["objectives"]})]

    def toggle(self, draft: Draft, mark: str, hex: Label) -> None:
        others = [one for one in draft["objectives"] if one["hex"] != hex]
        draft["objectives"] = others if others != draft["objectives"] else [*others, {"hex": hex, "points": 2}]
