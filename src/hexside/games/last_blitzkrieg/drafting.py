"""Writing a scenario in the editor, or from a set-up in the series' notation."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from typing import Any

from msgspec import convert, structs

from hexside.games.last_blitzkrieg.charts import Charts, december
from hexside.games.last_blitzkrieg.counters import SIDES, Armies
from hexside.games.last_blitzkrieg.geography import ardennes, geography
from hexside.games.last_blitzkrieg.pieces import BRIDGE_MARKERS, day, face_of
from hexside.games.last_blitzkrieg.play_area import PlayArea, Sheet, is_the_ardennes
from hexside.games.last_blitzkrieg.position import SIDE_NAMES
from hexside.games.last_blitzkrieg.schedule import Listed
from hexside.games.last_blitzkrieg.setting import Particulars, victory_hexes
from hexside.kit import (
    OBJECTIVES,
    About,
    BadValue,
    Board,
    Draft,
    Drafting,
    Grid,
    Keys,
    Label,
    Mark,
    PieceName,
    Placing,
    Posted,
    Reference,
    Stock,
    Words,
    part_at,
    setups,
    toggled,
)

_STATUSES = [name for name in Listed.__struct_fields__ if name in setups.Item.__struct_fields__]
_HEX = r"[A-D]\d{1,2}\.\d\d"


def piece_names(armies: Armies) -> list[PieceName]:
    markers = [(name, name.replace("Bridge Blown", "Blown Bridge")) for name in BRIDGE_MARKERS.values()]
    return [*armies.names(), *(PieceName(name, (f"{name}s", other, f"{other}s")) for name, other in markers)]


class Orders(Drafting):
    kind = Particulars
    about = About(title="", metres=1000, season="winter")
    sizes = ((4, 62), (4, 34))
    advice = "A formation acts through its HQ, and is supplied by road from its trains to a supply source."
    unlisted = ("pieces", "number")

    def __init__(self, reference: Reference, armies: Callable[[], Armies]) -> None:
        self._reference, self._armies = reference, armies

    @property
    def words(self) -> Words:
        rows = {id: self._reference.table(id).rows for id in ("terrain", "roads", "hexsides")}
        return Words(
            terrain=tuple(row.id for row in rows["terrain"] if "costs" in row.cells),
            features=(*(row.id for row in rows["terrain"] if "costs" not in row.cells), "hamlet"),
            lines=tuple(row.id for row in rows["roads"]),
            edges=(*(row.id for row in rows["hexsides"]), "bridge", "border"),
            heights=tuple(range(8)),
        )

    def check_tables(self) -> None:
        Charts(self._reference)
        self._armies()
        for id in ("terrain", "roads", "hexsides"):
            for row in self._reference.table(id).rows:
                if "costs" not in row.cells and (id != "terrain" or "costs" in row.replaced):
                    raise BadValue(f"{id}, {row.id}: it needs its costs", id, "rows", row.id)

    def grid(self, columns: int, rows: int) -> Grid:
        return structs.replace(ardennes().grid, columns=(1, columns), rows=(1, rows))

    def check_map(self, board: Board) -> None:
        super().check_map(board)
        if any(ardennes().at(board.hex(label).point) != label for label in board.hexes):
            raise BadValue("a map of this game keeps the grid and the hex numbers of the Ardennes, or a part", "grid")

    def blank(self, board: Board) -> Draft:
        hexes = sorted(map(board.hex, board.hexes), key=lambda hex: hex.point)
        column = [hex for hex in hexes if hex.x == hexes[0].x]
        ends = {"allied": ("west", hexes[len(column) // 2]), "german": ("east", hexes[-1 - len(column) // 2])}

        def supply(side: str) -> list[dict[str, Any]]:
            edge, hex = ends[side]
            return [{"entry_areas": True}, {"edge": edge}] if is_the_ardennes(board) else [{"hexes": [hex.label]}]

        return {
            "long": True,
            "area": [{"sheet": sheet} for sheet in sorted({label[0] for label in board.hexes})],
            "first_turn": december(16),
            "last_turn": december(19),
            "first_player": "german",
            "ground": "normal",
            "greif_teams": 0,
            "victory": {"by": "points"} if is_the_ardennes(board) else {"by": "holding", "side": "german"},
            **{side: {"supply": supply(side), "pieces": []} for side in SIDES},
        }

    def stock(self) -> Sequence[Stock]:
        armies, found = self._armies(), []
        for one in armies.formations.values():
            found += [Stock(id, id, one.name, one.side) for id in (one.hq.name, *one.units, one.trains)]
        independent = (one for one in armies.counters.values() if one.formation is None)
        return [*found, *(Stock(one.name, one.name, "Independent units", one.side) for one in independent)]

    def entries(self, draft: Draft) -> dict[str, str]:
        first, last = max(draft["first_turn"], december(16)), min(draft["last_turn"], december(31))
        turns = (first + timedelta(days) for days in range((last - first).days + 1))
        return {turn.isoformat(): f"Arrives on {day(turn)}" for turn in turns}

    def posted(self, draft: Draft) -> Iterator[Posted]:
        armies = self._armies()
        for keys, listed, arrival in _listings(draft):
            way = arrival["way"] if arrival else {}
            hexes = way.get("centres") or way.get("hexes") or way.get("between") or [listed.get("hex")]
            name, due = listed["piece"], day(arrival["date"]) if arrival else ""
            yield Posted(keys, name, str(keys[0]), hexes[0], face_of(armies, name, listed.get("steps")), due)

    def place(self, draft: Draft, placing: Placing) -> None:
        listed, way = self._listed(placing.stock), {"by": "placing", "centres": [placing.hex], "radius": 1}
        if placing.entry:
            self._enter(draft, listed, date.fromisoformat(placing.entry), way)
        else:
            self._enter(draft, {"hex": placing.hex, **listed})

    def move(self, draft: Draft, keys: Keys, hex: Label) -> None:
        if keys[1] == "pieces":
            part_at(draft, keys)["hex"] = hex
        else:
            way = {"by": "placing", "centres": [hex], "radius": 1}
            self._enter(draft, part_at(draft, keys), part_at(draft, keys[:3])["date"], way)

    def remove(self, draft: Draft, keys: Keys) -> None:
        super().remove(draft, keys)
        if keys[1] == "arrivals" and not part_at(draft, keys[:-1]):
            super().remove(draft, keys[:3])

    def _listed(self, name: str) -> Draft:
        counter = self._armies().counters.get(name)
        return {"piece": name, "source": "owner"} | ({"support": True} if counter and counter.support_only else {})

    def _enter(self, draft: Draft, listed: Draft, turn: date | None = None, way: Draft | None = None) -> None:
        if old := next((keys for keys, one, _ in _listings(draft) if one["piece"] == listed["piece"]), None):
            self.remove(draft, old)
        armies, name = self._armies(), listed["piece"]
        force = draft[(armies.parent(name) or armies.counters[name]).side]
        if way is None:
            force.setdefault("pieces", []).append(listed)
            return
        arrivals = force.setdefault("arrivals", [])
        if together := next((one for one in arrivals if (one["date"], one["way"]) == (turn, way)), None):
            together["pieces"].append(listed)
        else:
            arrivals.append({"date": turn, "way": way, "source": "owner", "pieces": [listed]})

    def marks(self, draft: Draft, board: Board) -> Sequence[Mark]:
        scenario = convert({key: draft[key] for key in draft if key in Particulars.__struct_fields__}, Particulars)
        area, terms = PlayArea(scenario.area, board), draft["victory"]
        hexes = [*terms.get("all_of", ()), *terms.get("among", ())]
        hexes = hexes if terms["by"] == "holding" else [one.hex for one in victory_hexes(scenario.victory, area)]
        found = [Mark(OBJECTIVES, "Victory hexes", dict.fromkeys(hexes))]
        for side in SIDES:
            sources = [hex for source in scenario.force(side).supply for hex in source.within(area, side)]
            found.append(Mark(side, f"{SIDE_NAMES[side]} supply sources", dict.fromkeys(sources), side))
        return found

    def toggle(self, draft: Draft, mark: str, hex: Label) -> None:
        if mark != OBJECTIVES:
            sources = draft[mark]["supply"]
            named = next((one for one in sources if hex in one.get("hexes", ())), None)
            named = named or next((one for one in sources if one.keys() == {"hexes"}), None)
            if named is None:
                sources.append(named := {"hexes": []})
            named["hexes"] = toggled(named["hexes"], hex)
            return
        terms = draft["victory"]
        if terms["by"] != "holding":
            raise ValueError("on points, the map's own victory hexes count. To choose your own, set Victory to holding")
        key = "among" if hex in terms.get("among", ()) else "all_of"
        terms[key] = toggled(terms.get(key, []), hex)

    def known(self) -> setups.Known:
        return setups.Known(piece_names(self._armies()))

    def paste(self, draft: Draft, setup: setups.SetUp, board: Board) -> Iterator[setups.Problem]:
        known, first = self.known(), next(_listings(draft), None) is None

        def listed(item: setups.Item) -> Draft:
            given = {name: value for name in _STATUSES if (value := getattr(item, name))}
            host = {"assigned_to": known.formation(item.assigned_to)} if item.assigned_to else {}
            return self._listed(item.known_as or "") | given | host

        for one in (*setup.placements, *setup.off_map):
            if one.kind != "marker":
                self._enter(draft, ({"hex": one.hex} if one.hex else {}) | listed(one))
            elif marker := _marker(one):
                _mark(draft.setdefault("markers", []), marker)
            else:
                yield _problem(one.line, one.name, "the map has no such bridge there")
        for one in setup.left_out:
            for keys in [keys for keys, each, _ in _listings(draft) if each["piece"] == one.known_as]:
                self.remove(draft, keys)
        for arrival in setup.arrivals:
            turn, way = _date(arrival.date), _way(arrival.where, known)
            if not (turn and way):
                yield _problem(arrival.line, arrival.where, "an arrival needs a date in December, and a place")
                continue
            draft["last_turn"] = max(draft["last_turn"], turn)
            for piece in arrival.pieces:
                self._enter(draft, listed(piece), turn, way)
        yield from self._orders(draft, setup, known)
        for note in setup.notes:
            key = note.text.lower().replace(" ", "_").removesuffix("_available")
            if key == "greif_teams" and note.value:
                draft[key] = int(note.value)
            elif key in ("first_turn", "last_turn") and (turn := _date(note.value)):
                draft[key], draft["last_turn"] = turn, turn if key == "last_turn" else max(turn, draft["last_turn"])
        if first and is_the_ardennes(board):
            draft["area"] = _sheets_of([piece.hex for piece in self.posted(draft) if piece.hex], draft, board)

    def _orders(self, draft: Draft, setup: setups.SetUp, known: setups.Known) -> Iterator[setups.Problem]:
        """Pasted twice, they count once."""
        named = {(order.side, _date(order.date)) for order in setup.orders if order.kind == "add-arty"}
        for side in (side for side in SIDES if "arty" in draft[side]):
            draft[side]["arty"] = [one for one in draft[side]["arty"] if (side, one["date"]) not in named]
        for order in setup.orders:
            turn, formation = _date(order.date), known.formation(order.formation or "")
            whole = not order.pieces or any(piece.kind == "hq" for piece in order.pieces)
            if order.kind == "add-arty" and turn and order.side:
                draft[order.side].setdefault("arty", []).append({"date": turn, "points": order.points})
            elif order.kind == "remove" and turn and formation and whole:
                force = draft[self._armies().formations[formation].side]
                others = [one for one in force.get("withdrawals", ()) if one["formation"] != formation]
                force["withdrawals"] = [*others, {"date": turn, "formation": formation}]
            elif order.kind != "no-arty":
                cause = "only Asset Points and the removal of a whole formation can be kept, under a side and a date"
                yield _problem(order.line, order.formation or order.kind, cause)


def _listings(draft: Draft) -> Iterator[tuple[Keys, Draft, Draft | None]]:
    """Each piece, with its arrival if it has one."""
    for side in SIDES:
        for number, listed in enumerate(draft[side].get("pieces", ())):
            yield (side, "pieces", number), listed, None
        for wave, arrival in enumerate(draft[side].get("arrivals", ())):
            for number, listed in enumerate(arrival["pieces"]):
                yield (side, "arrivals", wave, "pieces", number), listed, arrival


def _sheets_of(hexes: Sequence[Label], draft: Draft, board: Board) -> list[Draft]:
    """The fewest whole sheets that hold a set-up and its entry areas, and make a rectangle."""
    letters = [letter for _, _, arrival in _listings(draft) if arrival for letter in arrival["way"].get("letters", ())]
    wanted = [*hexes, *(geography().entry_area(letter).hexes[0] for letter in letters)]
    for sheets in ("A", "B", "C", "D", "AB", "CD", "AC", "BD"):
        area = PlayArea([convert({"sheet": sheet}, Sheet) for sheet in sheets], board)
        if all(hex in area for hex in wanted):
            return [{"sheet": sheet} for sheet in sheets]
    return [{"sheet": sheet} for sheet in "ABCD"]


def _marker(placed: setups.Placement) -> Draft | None:
    status = next(status for status, name in BRIDGE_MARKERS.items() if name == placed.known_as)
    opens = _date(placed.date) if status == "not-open" else None
    if not placed.hex or not any(one.opens == opens for one in geography().bridges_marked_in(placed.hex)):
        return None
    return {"hex": placed.hex, "status": status} | ({"opens": opens} if opens else {})


def _mark(markers: list[Draft], marker: Draft) -> None:
    """A set-up may list a bridge under both sides, and from either bank."""
    bridges_at = geography().bridges_marked_in
    bridges = bridges_at(marker["hex"])
    if sum(bridges_at(other["hex"]) == bridges for other in markers) < len(bridges):
        markers.append(marker)


def _date(text: str | None) -> date | None:
    found = re.match(r"(\d{1,2})\D{0,3}Dec", text or "", re.I)
    return december(int(found[1])) if found and 16 <= int(found[1]) <= 31 else None


def _way(where: str, known: setups.Known) -> Draft | None:
    hexes = re.findall(_HEX, where.upper())
    if area := re.match(r"Entry Areas? (.*)", where, re.I):
        letters = re.findall(r"\b[A-Q]\b", area[1].upper())
        return {"by": "entry-area", "letters": letters} if letters else None
    if (near := re.match(r"(?:w/i|within) (\d)", where, re.I)) and hexes:
        return {"by": "placing", "centres": hexes, "radius": int(near[1])}
    if hq := re.match(r"(?:At )?(.*?) ?HQ", where, re.I):
        if formation := known.formation(hq[1]):
            return {"by": "hq", "formation": formation}
        return {"by": "hq"} if not hq[1] or re.search(r"\b(any|desired)\b", where, re.I) else None
    if where.lower().startswith("any"):
        return {"by": "legal-hex"}
    return {"by": "entry-hex", "hexes": hexes} if hexes else None


def _problem(line: int, text: str, cause: str) -> setups.Problem:
    return setups.Problem(line=line, text=text, cause=cause)
