"""Taking a set-up in the series' notation into a draft."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec import convert

from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.counters import SIDES, Armies
from hexside.games.last_blitzkrieg.editing.listings import enter, listing_of, listings, strike
from hexside.games.last_blitzkrieg.geography import geography
from hexside.games.last_blitzkrieg.pieces import BRIDGE_MARKERS
from hexside.games.last_blitzkrieg.play_area import PlayArea, Sheet
from hexside.games.last_blitzkrieg.schedule import Listed
from hexside.kit import (
    Board,
    Draft,
    Label,
    setups,
)

_STATUSES = [name for name in Listed.__struct_fields__ if name in setups.Item.__struct_fields__]
_HEX = r"[A-D]\d{1,2}\.\d\d"


def sheets_of(hexes: Sequence[Label], draft: Draft, board: Board) -> list[Draft]:
    """The fewest whole sheets that hold a set-up and its entry areas, and make a rectangle."""
    letters = [letter for _, _, arrival in listings(draft) if arrival for letter in arrival["way"].get("letters", ())]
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
    if (edge := re.search(r"\b(north|east|south|west) edge", where.lower())) and len(hexes) == 2:
        return {"by": "edge", "edge": edge[1], "between": hexes}
    if where.lower().startswith("any"):
        return {"by": "legal-hex"}
    return {"by": "entry-hex", "hexes": hexes} if hexes else None


def _problem(line: int, text: str, cause: str) -> setups.Problem:
    return setups.Problem(line=line, text=text, cause=cause)


def paste(draft: Draft, setup: setups.SetUp, armies: Armies, known: setups.Known) -> Iterator[setups.Problem]:
    def listed(item: setups.Item) -> Draft:
        given = {name: value for name in _STATUSES if (value := getattr(item, name))}
        host = {"assigned_to": known.formation(item.assigned_to)} if item.assigned_to else {}
        return listing_of(armies, item.known_as or "") | given | host

    for one in (*setup.placements, *setup.off_map):
        if one.kind != "marker":
            enter(draft, armies, ({"hex": one.hex} if one.hex else {}) | listed(one))
        elif marker := _marker(one):
            _mark(draft.setdefault("markers", []), marker)
        else:
            yield _problem(one.line, one.name, "the map has no such bridge there")
    for one in setup.left_out:
        strike(draft, one.known_as)
    for arrival in setup.arrivals:
        turn, way = _date(arrival.date), _way(arrival.where, known)
        if not (turn and way):
            yield _problem(arrival.line, arrival.where, "an arrival needs a date in December, and a place")
            continue
        draft["last_turn"] = max(draft["last_turn"], turn)
        for piece in arrival.pieces:
            enter(draft, armies, listed(piece), turn, way)
    yield from _orders(draft, setup, armies, known)
    for note in setup.notes:
        key = note.text.lower().replace(" ", "_").removesuffix("_available")
        if key == "greif_teams" and note.value:
            draft[key] = int(note.value)
        elif key in ("first_turn", "last_turn") and (turn := _date(note.value)):
            draft[key], draft["last_turn"] = turn, turn if key == "last_turn" else max(turn, draft["last_turn"])


def _orders(draft: Draft, setup: setups.SetUp, armies: Armies, known: setups.Known) -> Iterator[setups.Problem]:
    """Pasted twice, they count once."""
    named = {(order.side, _date(order.date)) for order in setup.orders if order.kind == "add-arty"}
    for side in (side for side in SIDES if "artillery" in draft[side]):
        draft[side]["artillery"] = [one for one in draft[side]["artillery"] if (side, one["date"]) not in named]
    for order in setup.orders:
        turn, formation = _date(order.date), known.formation(order.formation or "")
        whole = not order.pieces or any(piece.kind == "hq" for piece in order.pieces)
        if order.kind == "add-arty" and turn and order.side:
            draft[order.side].setdefault("artillery", []).append({"date": turn, "points": order.points})
        elif order.kind == "remove" and turn and formation and whole:
            force = draft[armies.formations[formation].side]
            others = [one for one in force.get("withdrawals", ()) if one["formation"] != formation]
            force["withdrawals"] = [*others, {"date": turn, "formation": formation}]
        elif order.kind != "no-arty":
            cause = "only Asset Points and the removal of a whole formation can be kept, under a side and a date"
            yield _problem(order.line, order.formation or order.kind, cause)
