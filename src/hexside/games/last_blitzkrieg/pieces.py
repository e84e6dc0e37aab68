"""The counters as the players see them."""

from collections.abc import Iterator
from datetime import date

from hexside.games.last_blitzkrieg.counters import Counter, Values
from hexside.games.last_blitzkrieg.position import FRESH, Command, MarkedBridge, Position, Unit
from hexside.kit import Badge, Face, Piece, Source

INDEPENDENT = "Independent units"
BRIDGE_MARKERS = {"not-open": "Bridge Not Open marker", "blown": "Bridge Blown marker", "ok": "Bridge OK marker"}

_SOURCES: dict[Source, str] = {"text": "printed", "derived": "derived", "reported": "reported", "house": "ours"}
_ARMOUR = {"red": ("R", "Red"), "limited": ("L", "Limited"), "stand-off": ("S", "Stand Off"), "light": ("Lt", "Light")}
_MOVES = {"leg": "", "tac": "t", "truck": "w"}


def day(turn: date) -> str:
    return f"{turn.day} Dec"


def pieces(state: Position) -> Iterator[Piece]:
    """The bottom of each stack first, so that the units that hold a hex lie on top."""
    yield from map(_bridge, state.bridges.values())
    yield from map(_trains, state.commands.values())
    yield from (_unit(state, unit) for unit in state.units.values() if unit.support)
    yield from map(_hq, state.commands.values())
    yield from (_unit(state, unit) for unit in state.units.values() if not unit.support)


def _unit(state: Position, unit: Unit) -> Piece:
    counter, host = unit.counter, state.commands[unit.host].formation if unit.host else None
    face = Face(
        symbol=counter.symbol,
        size="I" if counter.name.endswith(" Co") else "II",
        label=counter.label,
        values=_printed(unit.face),
        nation=counter.nation,
        colour=host.colour if host else "",
        hits=counter.steps - unit.steps,
        badges=(Badge("Sup", "In Support"),) if unit.support else (),
        flipped=unit.move_side,
    )
    details = (*_standing(unit), *_values(counter))
    return Piece(
        unit.id,
        counter.side,
        "unit",
        state.stands_in(unit),
        face,
        unit.id,
        unit.steps,
        unit.host or INDEPENDENT,
        details,
    )


def _printed(face: Values) -> str:
    """As `R5 4-4t`: armor, then Action Rating and allowance, with an arrow if it may lead an attack."""
    armour = f"{_ARMOUR[face.armour.kind][0]}{face.armour.value}" if face.armour else ""
    if face.support:
        return armour
    return f"{armour} {'▸' * face.assault}{face.rating}-{face.allowance}{_MOVES[face.moves]}".strip()


def _standing(unit: Unit) -> Iterator[tuple[str, str]]:
    counter = unit.counter
    yield "Type", ", ".join([counter.type, *sorted(trait.title() for trait in counter.traits)])
    yield "Steps", f"{unit.steps} of {counter.steps}"
    if unit.locked:
        yield "Lent", f"by {counter.formation} to {unit.host}, for the whole scenario"
    elif counter.formation is None:
        yield "Independent", f"assigned to {unit.host}" if unit.host else "unassigned"
    if unit.due:
        yield "Arrives", day(unit.due)
    elif counter.move and not unit.support:
        yield "Now", "on its move side" if unit.move_side else "deployed"


def _values(counter: Counter) -> Iterator[tuple[str, str]]:
    if counter.move:
        yield "Deployed", _described(counter.deployed)
        yield "Move side", _described(counter.move)
    else:
        yield "One face", _described(counter.deployed)
    sources = {"steps": counter.sources.steps, "deployed AV": counter.sources.armour}
    apart = [f"{what} {_SOURCES[source]}" for what, source in sources.items() if source != counter.sources.rest]
    rest = f"{'other' if apart else 'all'} values {_SOURCES[counter.sources.rest]}"
    yield "Source", "; ".join(["name recalled"] * counter.recalled + apart + [rest])


def _described(face: Values) -> str:
    armour = (
        [f"{_ARMOUR[face.armour.kind][1]} AV {face.armour.value}, range {face.armour.range}"] if face.armour else []
    )
    if face.support:
        return ", ".join(["Support only", *armour])
    kind = ["Dual"] if face.dual else ["Unprepared"] if face.unprepared else ["may assault"] if face.assault else []
    return ", ".join([*armour, f"AR {face.rating}", f"{face.moves.title()} MA {face.allowance}", *kind])


def _fatigue(command: Command) -> str:
    return "Fresh" if command.fatigue == FRESH else f"Fat-{command.fatigue}"


def _hq(command: Command) -> Piece:
    formation, hq = command.formation, command.formation.hq
    face = Face(
        symbol="hq",
        size=hq.size,
        label=formation.label,
        values=f"{hq.radius}-{hq.allowance}{_MOVES[hq.moves]}",
        nation=formation.nation,
        colour=formation.colour,
        badges=tuple(_statuses(command)),
        flipped=command.activation == "used",
        spent=command.activation == "done",
    )
    details = (
        ("Activation", command.activation),
        *([("Arrives", day(command.hq_due))] if command.hq_due else []),
        ("Command Radius", str(hq.radius)),
        ("Own artillery", str(hq.arty)),
        ("Second Activation", f"on {hq.activation} or more"),
        ("Movement", f"{hq.moves.title()} MA {hq.allowance}"),
        ("Source", f"values {_SOURCES[hq.source]}"),
    )
    return Piece(hq.name, formation.side, "hq", command.hq, face, hq.name, None, formation.name, details)


def _statuses(command: Command) -> Iterator[Badge]:
    level = command.fatigue
    tired = "Fr" if level == FRESH else f"F{level}"
    yield Badge(
        tired, _fatigue(command), "good" if level == FRESH else "bad" if level > 2 else "mixed" if level else "plain"
    )
    if points := command.arty_points:
        yield Badge(f"A{points}", f"{points} Arty Asset Point{'s' * (points > 1)}")
    if command.prepared_defense:
        yield Badge("PD", "Prepared Defense", "good")
    if command.coordination:
        yield Badge("Co", "Coordination", "mixed")
    if command.msr_blocked:
        yield Badge(f"MSR{command.msr_blocked}", f"MSR Blocked {command.msr_blocked}", "bad")


def _trains(command: Command) -> Piece:
    formation = command.formation
    face = Face(
        symbol="trains",
        label=formation.label,
        values="Ghost" if command.ghost else "Trains",
        nation=formation.nation,
        colour=formation.colour,
        flipped=command.ghost,
    )
    status = "Ghost" if command.ghost else "Normal" if command.trains or command.trains_due else "Off map"
    details = (("Status", status), *([("Arrives", day(command.trains_due))] if command.trains_due else []))
    name = formation.trains
    return Piece(name, formation.side, "trains", command.trains, face, name, None, formation.name, details)


def _bridge(bridge: MarkedBridge) -> Piece:
    label = day(bridge.opens) if bridge.opens else "Blown" if bridge.status == "blown" else "OK"
    face = Face(symbol="blown-bridge" if bridge.status == "blown" else "bridge", label=label)
    details = (("Between", bridge.id.replace("/", " and ")), *([("Opens", label)] if bridge.opens else []))
    return Piece(
        f"Bridge {bridge.id}", None, "marker", bridge.hex, face, BRIDGE_MARKERS[bridge.status], details=details
    )
