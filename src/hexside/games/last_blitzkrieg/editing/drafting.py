"""Writing a scenario in the editor."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from typing import Any, ClassVar

from msgspec import convert, structs

from hexside.games.last_blitzkrieg.charts import Charts, december
from hexside.games.last_blitzkrieg.counters import SIDES, Armies
from hexside.games.last_blitzkrieg.editing.listings import enter, listing_of, listings, strike_at
from hexside.games.last_blitzkrieg.editing.pasting import paste, sheets_of
from hexside.games.last_blitzkrieg.geography import ardennes
from hexside.games.last_blitzkrieg.pieces import BRIDGE_MARKERS, face_of
from hexside.games.last_blitzkrieg.play_area import PlayArea, is_the_ardennes
from hexside.games.last_blitzkrieg.setting import Particulars, victory_hexes
from hexside.games.last_blitzkrieg.wording import SIDE_NAMES, day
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


def piece_names(armies: Armies) -> list[PieceName]:
    markers = [(name, name.replace("Bridge Blown", "Blown Bridge")) for name in BRIDGE_MARKERS.values()]
    return [*armies.names(), *(PieceName(name, (f"{name}s", other, f"{other}s")) for name, other in markers)]


class ScenarioDrafting(Drafting):
    kind = Particulars
    about = About(title="", metres=1000, season="winter")
    sizes = ((4, 62), (4, 34))
    advice = "A formation acts through its HQ, and is supplied by road from its trains to a supply source."
    unlisted = ("pieces", "number", "without_options")
    labels: ClassVar = {
        "area": "Play area",
        "air_divisor": "Divide Air Points by",
        "replacement_divisor": "Divide replacements by",
        "campaign_set_up": "Use the campaign's set-up",
        "markers": "Bridges",
        "opens": "Open from",
        "german_holds": "Hexes that the Germans hold",
        "german_best_from": "Best score counts from",
        "exits": "Exits from the map",
        "ladder": "Low German scores",
        "best": "Range of scores",
        "bastogne": "Bastogne was held",
        "wins_with": "Hexes to win",
        "draws_with": "Hexes to draw",
        "holding": "Holding hexes",
        "all_of": "Must hold all of",
        "way": "Way of arriving",
        "letters": "Entry areas",
        "placing": "Placed near a hex",
        "hq": "At an HQ",
        "legal-hex": "In any legal hex",
        "between": "Between hexes",
        "open_path_to": "Needs a path to",
        "clear_centre": "The centre must be clear",
        "as_activation": "Arrives as it activates",
        "first": "Arrives first",
        "supply": "Supply sources",
        "left_out": "Pieces left out",
        "campaign_order": "Use the campaign's arrivals",
        "cancelled": "Cancelled arrivals",
        "diverts_blocked_entries": "Divert blocked entries",
    }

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
        for keys, listed, arrival in listings(draft):
            way = arrival["way"] if arrival else {}
            hexes = way.get("centres") or way.get("hexes") or way.get("between") or [listed.get("hex")]
            name, due = listed["piece"], day(arrival["date"]) if arrival else ""
            yield Posted(keys, name, str(keys[0]), hexes[0], face_of(armies, name, listed.get("steps")), due)

    def place(self, draft: Draft, placing: Placing) -> None:
        listed, way = (
            listing_of(self._armies(), placing.stock),
            {"by": "placing", "centres": [placing.hex], "radius": 1},
        )
        if placing.entry:
            enter(draft, self._armies(), listed, date.fromisoformat(placing.entry), way)
        else:
            enter(draft, self._armies(), {"hex": placing.hex, **listed})

    def move(self, draft: Draft, keys: Keys, hex: Label) -> None:
        if keys[1] == "pieces":
            part_at(draft, keys)["hex"] = hex
        else:
            way = {"by": "placing", "centres": [hex], "radius": 1}
            enter(draft, self._armies(), part_at(draft, keys), part_at(draft, keys[:3])["date"], way)

    def remove(self, draft: Draft, keys: Keys) -> None:
        strike_at(draft, keys)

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
        first = next(listings(draft), None) is None
        yield from paste(draft, setup, self._armies(), self.known())
        if first and is_the_ardennes(board):
            draft["area"] = sheets_of([piece.hex for piece in self.posted(draft) if piece.hex], draft, board)
