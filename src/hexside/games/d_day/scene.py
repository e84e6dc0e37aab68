"""What the players see. Nothing in this game is secret."""

from collections.abc import Iterator
from functools import lru_cache

from hexside.games.d_day.operations import able_to_act
from hexside.games.d_day.sequence import is_night, turn_name
from hexside.games.d_day.setting import Setting, Situation
from hexside.games.d_day.units import ALLIED, GERMAN, HITS_TO_DESTROY, Unit
from hexside.games.d_day.victory import score
from hexside.kit import Face, Label, Objective, Panel, Piece, Row, Scene

SIDES = {ALLIED: "Allies", GERMAN: "Germans"}


def scene(g: Situation) -> Scene:
    ready = set(g.state.operations) if g.state.close_combat else {unit.id for unit in able_to_act(g)}
    return Scene(
        heading=turn_name(g),
        phase=f"Active: {g.state.active}" if g.state.active else "",
        night=is_night(g),
        pieces=tuple(
            _piece(g.setting, unit, unit.formation == g.state.active, unit.id in ready)
            for unit in g.state.units.values()
            if not unit.destroyed
        ),
        objectives=tuple(
            Objective(hex, g.board.hex(hex).name or hex, holder, g.setting.objectives.get(hex, 0))
            for hex, holder in g.state.holders.items()
        ),
        panels=tuple(panel for panel in _panels(g) if panel.rows),
    )


@lru_cache(maxsize=4096)
def _piece(setting: Setting, unit: Unit, activated: bool, ready: bool) -> Piece:
    face = Face(
        symbol=unit.type,
        size=unit.size,
        label=unit.id,
        values=f"{unit.strength}-{unit.movement}",
        nation=unit.nation,
        colour=setting.colours.get(unit.formation, ""),
        hits=unit.hits,
        spent=bool(unit.hex) and activated and not ready,
        active=ready,
    )
    steps = HITS_TO_DESTROY - unit.hits
    return Piece(unit.id, unit.side, "unit", unit.hex, face, unit.name, steps, unit.formation, tuple(_details(unit)))


def _details(unit: Unit) -> Iterator[tuple[str, str]]:
    yield "Type", unit.type.replace("-", " ")
    yield "Strength", f"{unit.strength}, less 1 for damage" if unit.damaged else str(unit.strength)
    yield "Movement", str(unit.movement) if unit.movement else "none: it never moves"
    if unit.hits:
        yield "Hits", f"{unit.hits} of {HITS_TO_DESTROY}"
    if unit.arrival:
        yield "Arrives", f"turn {unit.arrival.turn}, by {unit.arrival.by}"


def _panels(g: Situation) -> Iterator[Panel]:
    state, units = g.state, g.state.units.values()
    yield Panel("Points", tuple(Row(SIDES[side], str(score(g, side).value), side) for side in SIDES), "score", "A6")
    yield Panel("Support points", tuple(Row(SIDES[side], str(state.support[side]), side) for side in SIDES), rule="F1")
    yield Panel("Turn", tuple(_turn_track(g)), "track", "A3")
    yield Panel("Chits", tuple(_chits(g)) if state.active else (), "chits", "A4")
    yield Panel("Units to arrive", tuple(_arrivals(g)), rule="A3")
    yield Panel("Destroyed", tuple(Row(unit.name, side=unit.side) for unit in units if unit.destroyed), rule="A1")


def _arrivals(g: Situation) -> Iterator[Row]:
    """A row for each formation's wave."""
    waves: dict[tuple[int, str], list[tuple[Unit, Label]]] = {}
    for unit in g.state.units.values():
        if unit.arrival:
            waves.setdefault((unit.arrival.turn, unit.formation), []).append((unit, unit.arrival.at[0]))
    for (turn, formation), wave in sorted(waves.items(), key=lambda item: item[0][0]):
        unit, hex = wave[0]
        yield Row(f"{formation} ({len(wave)})", f"turn {turn}", unit.side, hex=hex)


def _turn_track(g: Situation) -> Iterator[Row]:
    for number, turn in enumerate(g.setting.turns, 1):
        now = g.state.turn
        yield Row(str(number), turn.when, state="now" if number == now else "past" if number < now else "")


def _chits(g: Situation) -> Iterator[Row]:
    state = g.state
    for formation, side in {unit.formation: unit.side for unit in state.units.values() if unit.hex}.items():
        drawn = formation not in state.cup
        status = "active" if formation == state.active else "done" if drawn else "in the cup"
        colour = g.setting.colours.get(formation, "")
        yield Row(formation, status, side, colour, "now" if formation == state.active else "past" if drawn else "")
