"""How things stand when a scenario opens (5.0)."""

from collections.abc import Iterator
from datetime import date

from msgspec import structs

from hexside.games.last_blitzkrieg.counters import SIDES, Armies
from hexside.games.last_blitzkrieg.geography import ardennes, geography
from hexside.games.last_blitzkrieg.position import FRESH, Command, MarkedBridge, Position, Staff, Unit
from hexside.games.last_blitzkrieg.schedule import AtHQ, BridgeMarker, Listed
from hexside.games.last_blitzkrieg.setting import Setting
from hexside.kit import Label


def opening(setting: Setting) -> Position:
    scenario, board, known = setting.scenario, setting.area.board, setting.armies
    units: dict[str, Unit] = {}
    commands: dict[str, Command] = {}
    for listed, due, joins in _everything(setting):
        hex, parent = board.hex(listed.hex).label if listed.hex else None, known.parent(listed.piece)
        if listed.piece in known.counters:
            units[listed.piece] = _unit(
                known, listed, hex, due, listed.assigned_to or (parent.name if parent else joins)
            )
        elif parent:
            commands[parent.name] = _with(
                commands.get(parent.name, Command(parent.name, printing=known.printing)), listed, hex, due
            )
    german = {board.hex(label).label for label in scenario.victory.german_holds}
    return Position(
        turn=scenario.first_turn,
        ground=scenario.ground,
        units=units,
        commands=commands,
        bridges=_bridges(scenario.markers),
        holders={one.hex: "german" if one.hex in german else "allied" for one in setting.victory_hexes},
        arty_pool=dict.fromkeys(SIDES, 0),
        arty_released=dict.fromkeys(SIDES, 0),
        greif_teams=scenario.greif_teams,
        staffs={side: Staff(side) for side in SIDES},
    )


def _everything(setting: Setting) -> Iterator[tuple[Listed, date | None, str | None]]:
    """Each piece, the day that it is due, and the formation at whose HQ it arrives."""
    for force in map(setting.scenario.force, SIDES):
        yield from ((listed, None, None) for listed in force.pieces)
        for arrival in force.arrivals:
            joins = arrival.way.formation if isinstance(arrival.way, AtHQ) else None
            yield from ((listed, arrival.date, joins) for listed in arrival.pieces if not arrival.optional)


def _unit(known: Armies, listed: Listed, hex: Label | None, due: date | None, host: str | None) -> Unit:
    counter = known.counters[listed.piece]
    # An assault gun's deployed face is its Support face, so on the map it shows the other.
    move_side = listed.move_side or (counter.deployed.support and counter.move is not None and not listed.support)
    steps = min(listed.steps or counter.steps, counter.steps)
    return Unit(
        counter.name,
        steps,
        None if listed.support else hex,
        host,
        listed.support,
        move_side,
        due,
        printing=known.printing,
    )


def _with(command: Command, listed: Listed, hex: Label | None, due: date | None) -> Command:
    if listed.piece == command.formation.trains:
        return structs.replace(command, trains=hex, trains_due=due, ghost=listed.ghost)
    return structs.replace(
        command,
        hq=hex,
        hq_due=due,
        activation=listed.activation,
        fatigue=FRESH if listed.fatigue == "fresh" else listed.fatigue,
        arty_points=listed.arty_points,
        prepared_defense=listed.prepared_defense,
        coordination=listed.coordination,
        msr_blocked=listed.msr_blocked,
    )


def _bridges(markers: tuple[BridgeMarker, ...]) -> dict[str, MarkedBridge]:
    """A set-up names only a hex. Each marker takes a bridge of that hex that has none yet."""
    marked: dict[str, MarkedBridge] = {}
    for marker in markers:
        sides = [
            "/".join(one.hexside) for one in geography().bridges_marked_in(marker.hex) if one.opens == marker.opens
        ]
        id = next((side for side in sides if side not in marked), None)
        if id is None:
            raise ValueError(f"the map has no bridge for the marker in {marker.hex}")
        marked[id] = MarkedBridge(id, ardennes().hex(marker.hex).label, marker.status, marker.opens)
    return marked
