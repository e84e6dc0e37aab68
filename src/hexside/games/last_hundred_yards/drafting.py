"""Writing a mission in the editor."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from hexside.games.last_hundred_yards.charts import Charts
from hexside.games.last_hundred_yards.scene import NATION, SIZE, SYMBOL, printed_values
from hexside.games.last_hundred_yards.setting import ADJECTIVE, ALLIED, DECOY, GERMAN, Mission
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
    Keys,
    Label,
    Mark,
    Placing,
    Posted,
    Reference,
    Stock,
    Words,
    unique,
)

_NOT_GROUND = ("position", "wall", "hedge", "stream", "hill")
_SECRETLY = "secretly"


class Briefing(Drafting):
    kind = Mission
    about = About(title="", metres=50, season="autumn")
    advice = "Each platoon needs one leader. A defending platoon may be set up in secret, inside the set-up zone."
    unlisted = ("at", "deploys")
    labels: ClassVar = {
        "goal": "Attacker's goal",
        "objective_name": "Name of the objective",
        "objectives": "Objective hexes",
        "limit": "Score limit",
        "zone": "Set-up zone",
        "posts": "Suggested positions",
        "forces": "The two sides",
        "home": "Home edge",
        "initiative": "Initiative bonus",
        "dealt": "Shuffled counters",
        "sections": "Spare sections",
    }

    def __init__(self, reference: Reference) -> None:
        self._reference = reference

    @property
    def words(self) -> Words:
        terrain = tuple(row.id for row in self._reference.table("terrain").rows if row.id not in _NOT_GROUND)
        return Words(terrain=terrain, lines=("road", "track"), edges=("wall", "hedge", "stream", "bridge"))

    def check_tables(self) -> None:
        charts = Charts(self._reference)
        for id in self.words.terrain:
            if charts.terrain[id].cost < 0.5:
                raise BadValue(f"terrain, {id}: it must cost half an MP or more", "terrain", "rows", id)

    def grid(self, columns: int, rows: int) -> Grid:
        return Grid((1, columns), (1, rows), "letters")

    def blank(self, board: Board) -> Draft:
        forces = {ALLIED: {"home": "south", "initiative": 2}, GERMAN: {"home": "north"}}
        goal = {"attacker": ALLIED, "goal": "take", "objective_name": "the objective", "objectives": ""}
        return goal | {"limit": 30, "forces": forces, "platoons": {}}

    def stock(self) -> Sequence[Stock]:
        counters = Charts(self._reference).counters
        return [
            Stock(id, it.name, it.kind.replace("-", " ").capitalize()) for id, it in counters.items() if id != "relief"
        ]

    def entries(self, draft: Draft) -> dict[str, str]:
        return {_SECRETLY: "Set up in secret by the defender"}

    def groups(self, draft: Draft) -> Sequence[Group]:
        return [Group(id, platoon["name"], platoon["side"]) for id, platoon in draft["platoons"].items()]

    def posted(self, draft: Draft) -> Iterator[Posted]:
        counters, posts = Charts(self._reference).counters, draft.get("posts", "").split()
        for key, platoon in draft["platoons"].items():
            listed: list[tuple[Keys, str, str | None]] = [
                (("at", id), id, hex) for id, hex in platoon.get("at", {}).items()
            ]
            for number, id in enumerate(platoon.get("deploys", ())):
                listed.append((("deploys", number), id, posts[number % len(posts)] if posts else None))
            for keys, id, hex in listed:
                face, it, side = Face(label=id), counters.get(id), platoon["side"]
                if it:
                    values, livery = printed_values(it, False, it.cohesion[0]), (NATION[side], platoon["colour"])
                    face = Face(SYMBOL[it.kind], SIZE.get(it.kind, ""), it.label, values, *livery)
                yield Posted(("platoons", key, *keys), it.name if it else id, side, hex, face, "?" * (keys[0] != "at"))

    def place(self, draft: Draft, placing: Placing) -> None:
        platoons, id, counters = draft["platoons"], placing.stock, Charts(self._reference).counters
        for old in platoons.values() if id != DECOY else ():
            for key in ("deploys", "dealt", "sections"):
                if id in old.get(key, ()):
                    old[key].remove(id)
            old.get("at", {}).pop(id, None)
        key = placing.group or unique("platoon-", list(platoons))
        name = unique(f"{ADJECTIVE[placing.side]} platoon ", [one["name"] for one in platoons.values()])
        colour = COLOURS[len(platoons) % len(COLOURS)]
        platoon = platoons.setdefault(key, {"name": name, "side": placing.side, "colour": colour})
        if placing.entry:
            platoon.setdefault("deploys", []).append(id)
            self._include(draft, placing.hex, "zone", "posts")
        else:
            platoon.setdefault("at", {})[id] = placing.hex
        used = {it for one in platoons.values() for key in ("at", "deploys", "sections") for it in one.get(key, ())}
        spare = [it for it in counters if counters[it].kind == "section" and it not in used]
        # No column says whose a section is. Any will serve, but the side's own come first.
        spare.sort(key=lambda it: it.startswith("us-") != (placing.side == ALLIED))
        own = (*platoon.get("at", ()), *platoon.get("deploys", ()))
        squads = sum(it in counters and counters[it].kind == "squad" for it in own)
        cup = platoon.setdefault("sections", [])
        cup += spare[: max(0, squads - len(cup))]

    def _include(self, draft: Draft, hex: Label, *keys: str) -> None:
        for key in keys:
            if hex not in draft.get(key, "").split():
                super().toggle(draft, key, hex)

    def move(self, draft: Draft, keys: Keys, hex: Label) -> None:
        if keys[2] != "at":
            raise ValueError("its owner sets it up in secret. Mark the zone and its good places instead")
        draft["platoons"][keys[1]]["at"][keys[3]] = hex

    def remove(self, draft: Draft, keys: Keys) -> None:
        super().remove(draft, keys)
        platoon = draft["platoons"][keys[1]]
        if keys[3] in platoon.get("dealt", ()):
            platoon["dealt"].remove(keys[3])
        if not (platoon.get("at") or platoon.get("deploys")):
            del draft["platoons"][keys[1]]

    def marks(self, draft: Draft, board: Board) -> Sequence[Mark]:
        def hexes(key: str) -> dict[str, int | None]:
            return dict.fromkeys(draft.get(key, "").split())

        return [
            Mark(OBJECTIVES, "Objectives", hexes(OBJECTIVES)),
            Mark(
                "zone", "The defender's set-up zone", hexes("zone"), GERMAN if draft["attacker"] == ALLIED else ALLIED
            ),
            Mark("posts", "Good places in the zone", hexes("posts")),
        ]
