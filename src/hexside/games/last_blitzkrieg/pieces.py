"""The counters as the players see them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from hexside.games.last_blitzkrieg.counters import Armies, Counter, Values, armies
from hexside.games.last_blitzkrieg.position import FRESH, Command, MarkedBridge, Situation, Unit, deeds
from hexside.games.last_blitzkrieg.series.deeds import forfeited
from hexside.games.last_blitzkrieg.wording import day
from hexside.kit import Badge, Face, Label, Piece, Source

Readiness = Literal["active", "stopped", "spent"]

INDEPENDENT = "Independent units"
BRIDGE_MARKERS = {"not-open": "Bridge Not Open marker", "blown": "Bridge Blown marker", "ok": "Bridge OK marker"}

_SOURCES: dict[Source, str] = {
    "text": "from the rulebook",
    "derived": "worked out from the rulebook",
    "reported": "from a player's list",
    "house": "estimated",
    "owner": "from your pack",
}
_ARMOUR = {"red": ("R", "Red"), "limited": ("L", "Limited"), "stand-off": ("S", "Stand Off"), "light": ("Lt", "Light")}
_MOVES = {"leg": "", "tac": "t", "truck": "w"}


def pieces(g: Situation) -> Iterator[Piece]:
    """The bottom of each stack first, so that the units that hold a hex lie on top."""
    state, now = g.state, g.state.active
    acting = now.formation if now else None
    yield from map(_bridge, state.bridges.values())
    yield from map(_trains, state.commands.values())
    yield from (_unit(unit, state.stands_in(unit), None) for unit in state.units.values() if unit.support)
    yield from (_hq(command, command.id == acting) for command in state.commands.values())
    for unit in state.units.values():
        if not unit.support:
            yield _unit(unit, unit.hex, _readiness(g, unit) if acting and unit.host == acting and unit.hex else None)
    if now:
        for hex in dict.fromkeys(now.markers):
            label = "OBJ×2" if now.objectives.count(hex) > 1 else "OBJ"
            yield Piece(f"Objective {hex}", now.side, "marker", hex, Face("flag", label=label), "Objective")
        for hex in dict.fromkeys(now.traffic):
            yield Piece(f"Traffic {hex}", None, "marker", hex, Face("position", label="Traffic"), "Traffic")


def face_of(known: Armies, piece: str, steps: int | None) -> Face:
    """Before any game has begun."""
    if counter := known.counters.get(piece):
        host = counter.formation
        return _unit(
            Unit(piece, min(steps or counter.steps, counter.steps), host=host, printing=known.printing), None, None
        ).face
    if formation := known.hqs.get(piece) or known.trains.get(piece):
        command = Command(formation.name, printing=known.printing)
        return (_hq(command, False) if piece in known.hqs else _trains(command)).face
    return Face(label="?")


def _readiness(g: Situation, unit: Unit) -> Readiness:
    done = deeds(g, unit.id)
    return "spent" if done.finished or done.held else "stopped" if done.stopped or forfeited(g, unit.id) else "active"


@lru_cache(4096)
def _unit(unit: Unit, hex: Label | None, readiness: Readiness | None) -> Piece:
    counter = unit.counter
    chips = (
        (unit.support, Badge("Sup", "In Support")),
        (unit.dropped, Badge("Drop", "Dropped Support", "bad")),
        (unit.screening, Badge("Scr", "Screening")),
        (readiness == "stopped", Badge("Stop", "It cannot move again, but may attack", "mixed")),
    )
    face = Face(
        symbol=counter.symbol,
        size="I" if counter.name.endswith(" Co") else "II",
        label=counter.label,
        values=_printed(unit.face),
        nation=counter.nation,
        colour=armies(unit.printing).formations[unit.host].colour if unit.host else "",
        hits=counter.steps - unit.steps,
        badges=tuple(badge for shown, badge in chips if shown),
        flipped=unit.move_side,
        spent=readiness == "spent" or not unit.steps,
        active=readiness in ("active", "stopped"),
    )
    details = (*_standing(unit), *_values(counter))
    return Piece(unit.id, counter.side, "unit", hex, face, unit.id, unit.steps, unit.host or INDEPENDENT, details)


def _printed(face: Values) -> str:
    """As `R5 4-4t`: armour, then Action Rating and allowance, with an arrow if it may lead an attack."""
    armour = f"{_ARMOUR[face.armour.kind][0]}{face.armour.value}" if face.armour else ""
    if face.support:
        return armour
    return f"{armour} {'▸' * face.assault}{face.rating}-{face.allowance}{_MOVES[face.moves]}".strip()


def _standing(unit: Unit) -> Iterator[tuple[str, str]]:
    counter = unit.counter
    yield (
        "Type",
        ", ".join(
            [counter.type, *sorted(trait.title() for trait in counter.traits), *["Dual"] * counter.deployed.dual]
        ),
    )
    yield "Steps", f"{unit.steps} of {counter.steps}"
    if unit.locked:
        yield "Lent", f"by {counter.formation} to {unit.host}, for the whole scenario"
    elif counter.formation is None:
        yield "Independent", f"assigned to {unit.host}" if unit.host else "unassigned"
    if unit.due:
        yield "Arrives", day(unit.due)
    elif not unit.steps:
        yield "Now", "destroyed"
    elif unit.entry:
        yield "Now", f"waiting to enter at {unit.entry}"
    elif counter.move and not unit.support:
        yield "Now", "on its move side" if unit.move_side else "deployed"


def _values(counter: Counter) -> Iterator[tuple[str, str]]:
    if counter.move:
        yield "Deployed", _described(counter.deployed)
        yield "Move side", _described(counter.move)
    else:
        yield "One face", _described(counter.deployed)
    sources = {"steps": counter.sources.steps} | ({"armour": counter.sources.armour} if counter.armoured else {})
    apart = [f"{what} {_SOURCES[source]}" for what, source in sources.items() if source != counter.sources.rest]
    apart += [f"{', '.join(counter.sources.corrected)} {_SOURCES['owner']}"] * bool(counter.sources.corrected)
    rest = f"{'the rest' if apart else 'all'} {_SOURCES[counter.sources.rest]}"
    yield "Values", "; ".join([*apart, rest] + ["the unit is not in the rulebook"] * counter.recalled)


def _described(face: Values) -> str:
    armour = (
        [f"{_ARMOUR[face.armour.kind][1]} armour {face.armour.value}, range {face.armour.range}"] if face.armour else []
    )
    if face.support:
        return ", ".join(["Support only", *armour])
    kind = ["Unprepared"] if face.unprepared else ["may lead an attack"] * face.assault
    return ", ".join([*armour, f"rating {face.rating}", f"{face.moves.title()} move {face.allowance}", *kind])


@lru_cache(512)
def _hq(command: Command, acting: bool) -> Piece:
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
        active=acting,
    )
    details = (
        ("Activation", command.activation),
        *([("Arrives", day(command.hq_due))] if command.hq_due else []),
        ("Command Radius", str(hq.radius)),
        ("Own artillery", str(hq.arty)),
        ("Second Activation", f"on {hq.activation} or more"),
        ("Movement", f"{hq.allowance} {hq.moves.title()} MP"),
        ("Values", _SOURCES[hq.source]),
    )
    return Piece(
        hq.name,
        formation.side,
        "hq",
        None if command.waiting else command.hq,
        face,
        hq.name,
        None,
        formation.name,
        details,
    )


def _statuses(command: Command) -> Iterator[Badge]:
    level = command.fatigue
    tired = "Fr" if level == FRESH else f"F{level}"
    yield Badge(
        tired, command.weariness, "good" if level == FRESH else "bad" if level > 2 else "mixed" if level else "plain"
    )
    if points := command.arty_points:
        yield Badge(f"A{points}", f"{points} Arty Asset Point{'s' * (points > 1)}")
    if command.prepared_defense:
        yield Badge("PD", "Prepared Defense", "good")
    if command.coordination:
        yield Badge("Co", "Coordination: a penalty on its next SNAFU roll", "mixed")
    if command.msr_blocked:
        yield Badge(f"MSR{command.msr_blocked}", f"MSR Blocked {command.msr_blocked}: its supply route is cut", "bad")


@lru_cache(512)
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
    status = (
        "Ghost: a penalty on SNAFU rolls"
        if command.ghost
        else "Normal"
        if command.trains or command.trains_due
        else "Off map"
    )
    details = (("Status", status), *([("Arrives", day(command.trains_due))] if command.trains_due else []))
    name = formation.trains
    return Piece(
        name,
        formation.side,
        "trains",
        None if command.waiting else command.trains,
        face,
        name,
        None,
        formation.name,
        details,
    )


def _bridge(bridge: MarkedBridge) -> Piece:
    label = day(bridge.opens) if bridge.opens else "Blown" if bridge.status == "blown" else "OK"
    face = Face(symbol="blown-bridge" if bridge.status == "blown" else "bridge", label=label)
    details = (("Between", bridge.id.replace("/", " and ")), *([("Opens", label)] if bridge.opens else []))
    return Piece(
        f"Bridge {bridge.id}", None, "marker", bridge.hex, face, BRIDGE_MARKERS[bridge.status], details=details
    )
