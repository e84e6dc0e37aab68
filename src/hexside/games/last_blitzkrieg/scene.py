"""What the players see. Nothing in this game is secret."""

from collections.abc import Iterator
from datetime import date

from hexside.games.last_blitzkrieg.counters import SIDES, armies
from hexside.games.last_blitzkrieg.geography import Side, ardennes, geography
from hexside.games.last_blitzkrieg.pieces import day, pieces
from hexside.games.last_blitzkrieg.position import Situation
from hexside.games.last_blitzkrieg.schedule import AlongEdge, Arrival, AtHQ, ByEntryArea, ByEntryHex, Placed, Way
from hexside.games.last_blitzkrieg.setting import Setting
from hexside.kit import Label, Objective, Overlay, Panel, Row, Scene

SIDE_NAMES: dict[Side, str] = {"allied": "Allied", "german": "German"}


def scene(g: Situation) -> Scene:
    return Scene(
        heading=f"{g.state.turn.day} December 1944",
        phase="Set-up",
        pieces=tuple(pieces(g.state)),
        objectives=tuple(Objective(one.hex, one.name, g.state.holders[one.hex]) for one in g.setting.victory_hexes),
        overlays=tuple(overlay for overlay in _overlays(g) if overlay.hexes or overlay.sides),
        panels=tuple(panel for panel in _panels(g) if panel.rows),
    )


def _overlays(g: Situation) -> Iterator[Overlay]:
    area, land = g.setting.area, geography()
    if not area.whole_map:
        inside = tuple(label for label in g.board.hexes if label in area.hexes)
        yield Overlay("play-area", "Play area", "shroud", inside)
    front = tuple(side for side in land.front_line.hexsides if not area.hexes.isdisjoint(side))
    early = g.setting.scenario.first_turn <= date(1944, 12, 17)
    yield Overlay("front-line", "Front line of 16 December", "hexsides", sides=front, side="german", shown=early)
    for road in land.rollbahns:
        if not area.hexes.isdisjoint(road.hexes):
            name = f"Rollbahn {road.name}"
            yield Overlay(name.lower().replace(" ", "-"), name, "line", road.hexes, side="german", shown=False)
    for side, name in SIDE_NAMES.items():
        entries = [label for one in land.entry_areas if one.side == side for label in area.entry_hexes(one.letter)]
        sources = tuple(label for label, opens in g.setting.supply[side].items() if opens <= g.state.turn)
        scored = tuple(one.hex for one in g.setting.victory_hexes if side in one.sides)
        yield Overlay(f"{side}-entry-areas", f"{name} entry areas", "outline", tuple(entries), side=side)
        yield Overlay(f"{side}-supply", f"{name} supply sources", "area", sources, side=side, shown=False)
        yield Overlay(f"{side}-victory", f"{name} victory hexes", "outline", scored, side=side, shown=False)


def _panels(g: Situation) -> Iterator[Panel]:
    state, scenario = g.state, g.setting.scenario
    turns = (
        Row(str(turn.day), state="now" if turn == state.turn else "past" if turn < state.turn else "")
        for turn in g.setting.turns
    )
    yield Panel("December", tuple(turns), "track", scenario.number)
    weather = g.setting.historical_weather[state.turn]
    sight = {"any": "any", 1: "1 hex"}.get(weather.visibility, f"{weather.visibility} hexes")
    rows = (Row("Ground", weather.ground), Row("Atmosphere", weather.atmosphere), Row("Visibility", sight))
    yield Panel("Historical weather", rows, rule="1.1")
    yield Panel("Victory hexes held", tuple(_victory_rows(g)), rule="4.0")
    if scenario.greif_teams:
        yield Panel("Greif teams", (Row("Left", str(state.greif_teams), "german"),), rule="2.1b")
    for side, name in SIDE_NAMES.items():
        coming = sorted(_schedule(g.setting, side), key=lambda dated: dated[0])
        yield Panel(f"{name} arrivals", tuple(row for turn, row in coming if turn >= state.turn), rule="A1")


def _victory_rows(g: Situation) -> Iterator[Row]:
    for side in SIDES:
        if holders := [g.state.holders[one.hex] for one in g.setting.victory_hexes if side in one.sides]:
            yield Row(SIDE_NAMES[side], f"{holders.count(side)} of {len(holders)}", side)


def _schedule(setting: Setting, side: Side) -> Iterator[tuple[date, Row]]:
    force = setting.scenario.force(side)
    for arrival in force.arrivals:
        if not arrival.optional:
            parent, (place, hex) = armies().parent(arrival.pieces[0].piece), _place(arrival.way, setting)
            label = f"{day(arrival.date)}: {_who(arrival)}"
            yield arrival.date, Row(label, place, colour=parent.colour if parent else "", hex=hex)
    for arty in force.arty:
        yield arty.date, Row(f"{day(arty.date)}: Arty Asset Points", f"+{arty.points}")
    for leaving in force.withdrawals:
        colour = armies().formations[leaving.formation].colour
        yield leaving.date, Row(f"{day(leaving.date)}: {leaving.formation}", "withdraws", colour=colour)


def _who(arrival: Arrival) -> str:
    names = [listed.piece for listed in arrival.pieces]
    parent = armies().parent(names[0])
    if parent is None or len(names) == 1 or any(armies().parent(name) is not parent for name in names):
        return ", ".join(names)
    return parent.name if parent.hq.name in names else f"{len(names)} units of {parent.label}"


def _place(way: Way, setting: Setting) -> tuple[str, Label | None]:
    """In words, and a hex to show."""
    board = ardennes()
    match way:
        case ByEntryArea(letters):
            hexes = [label for letter in letters for label in setting.area.entry_hexes(letter)]
            return f"area {' or '.join(letters)}", hexes[0] if hexes else None
        case ByEntryHex(labels):
            return " or ".join(labels), board.hex(labels[0]).label
        case AlongEdge(edge, between):
            return f"{edge} edge", board.hex(between[0]).label
        case Placed(centres, radius):
            centre = board.hex(centres[0])
            return f"{'near ' if radius else ''}{centre.name or centre.label}", centre.label
        case AtHQ(formation):
            return f"{armies().formations[formation].label if formation else 'any'} HQ", None
    return "any legal hex", None
