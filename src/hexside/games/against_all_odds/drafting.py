"""Writing a scenario in the editor."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from hexside.games.against_all_odds.battle import COMPASS, Battle
from hexside.games.against_all_odds.charts import Charts
from hexside.games.against_all_odds.scene import NATION, SIZE
from hexside.games.against_all_odds.setting import ADJECTIVE, ALLIED
from hexside.kit import (
    COLOURS,
    OBJECTIVES,
    About,
    BadValue,
    Board,
    Draft,
    Drafting,
    Face,
    Grid,
    Group,
    Label,
    Mark,
    Placing,
    Posted,
    Reference,
    Stock,
    Words,
    unique,
)

_NOT_GROUND = frozenset(
    {"road", "bridge", "two-storeys", "three-storeys", "steeple", "rubble", "foxhole", "wreck", "stairs", "climb"}
)


class Muster(Drafting):
    kind = Battle
    about = About(title="", metres=50)
    advice = "A formation arrives all together, so a piece with another turn than its formation's starts a new one."
    unlisted = ("units",)
    labels: ClassVar = {
        "turn": "Turn of arrival",
        "only_if": "Only with these options",
        "batteries": "Off-map artillery",
        "missions": "Fire missions",
    }

    def __init__(self, reference: Reference) -> None:
        self._reference = reference

    @property
    def words(self) -> Words:
        return Words(
            terrain=tuple(row.id for row in self._reference.table("terrain").rows if row.id not in _NOT_GROUND),
            features=("bridge", "two-storeys", "three-storeys", "steeple", "archway", "precipitous"),
            lines=("road", "causeway", "track", "path"),
            edges=(*(row.id for row in self._reference.table("hexsides").rows), "gate", "blind-wall"),
            heights=(-10, -5, 0, 10, 20),
        )

    def check_tables(self) -> None:
        charts = Charts(self._reference)
        for id, counter in charts.counters.items():
            for weapon in set(counter.weapons) - charts.weapons.keys():
                raise BadValue(f"{id} has the weapon {weapon!r}, which is not in the table", "counters", "rows", id)
        for id, one in charts.weapons.items():
            if one.hit and one.hit not in charts.hit:
                raise BadValue(f"{id} must hit as one of {', '.join(charts.hit)}", "weapons", "rows", id)
        for id, numbers in charts.hit.items():
            if not len(numbers.ranges) == len(numbers.numbers) > 0:
                raise BadValue(f"{id} needs one hit number for each range", "hit", "rows", id)

    def grid(self, columns: int, rows: int) -> Grid:
        return Grid((1, columns), (1, rows), "letters")

    def blank(self, board: Board) -> Draft:
        return {"attacker": ALLIED, "turns": 6, "points_to_win": 1, "objectives": {}, "formations": []}

    def stock(self) -> Sequence[Stock]:
        return [Stock(id, it.name, side=it.side) for id, it in Charts(self._reference).counters.items()]

    def entries(self, draft: Draft) -> dict[str, str]:
        return {str(turn): f"Arrives on turn {turn}" for turn in range(2, min(draft["turns"], 30) + 1)}

    def groups(self, draft: Draft) -> Sequence[Group]:
        return [Group(str(number), one["name"], one["side"]) for number, one in enumerate(draft["formations"])]

    def posted(self, draft: Draft) -> Iterator[Posted]:
        counters = Charts(self._reference).counters
        for place, formation in enumerate(draft["formations"]):
            side, turn = formation["side"], formation.get("turn", 1)
            for id, unit in formation["units"].items():
                face, it = Face(label=unit.get("label") or id), counters.get(unit["counter"])
                if it:
                    tank = it.kind == "tank"
                    values = "{}/{}".format(*it.armour) if tank else f"{it.gunfire}-{it.range}-{it.morale}"
                    facing = COMPASS.index(unit.get("facing", "north")) if tank or it.kind == "gun" else None
                    livery = (NATION[side], formation.get("colour", ""))
                    face = Face(it.symbol, SIZE.get(it.kind, ""), face.label, values, *livery, facing=facing)
                name, hex = unit.get("name") or f"{it.name if it else ''} {id}", unit["at"].split("+")[0].split(" ")[0]
                yield Posted(("formations", place, "units", id), name, side, hex, face, f"T{turn}" * (turn > 1))

    def place(self, draft: Draft, placing: Placing) -> None:
        formations, side, turn = draft["formations"], placing.side, int(placing.entry or 1)
        chosen = [formations[int(placing.group)], *formations] if placing.group else []
        formation = next((one for one in chosen if (one["side"], one.get("turn", 1)) == (side, turn)), None)
        if formation is None:
            name = unique(f"{ADJECTIVE[side]} platoon ", [one["name"] for one in formations])
            colour = COLOURS[len(formations) % len(COLOURS)]
            formations.append(formation := {"name": name, "side": side, "colour": colour, "turn": turn, "units": {}})
        id = unique(ADJECTIVE[side][0], [id for one in formations for id in one["units"]])
        formation["units"][id] = {"counter": placing.stock, "at": placing.hex}

    def marks(self, draft: Draft, board: Board) -> Sequence[Mark]:
        others = (
            Mark(id, id.title(), dict.fromkeys(draft.get(id, "").split())) for id in ("foxholes", "rubble", "wrecks")
        )
        return [Mark(OBJECTIVES, "Objectives", draft["objectives"]), *others]

    def toggle(self, draft: Draft, mark: str, hex: Label) -> None:
        if mark != OBJECTIVES:
            super().toggle(draft, mark, hex)
        elif not draft["objectives"].pop(hex, None):
            draft["objectives"][hex] = 1
