"""Arrivals and withdrawals (S12.1, 2.1c, 2.4b and the scenarios' own procedures)."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from msgspec import structs

from hexside.games.last_blitzkrieg.chores import ADVISED, advised, or_else
from hexside.games.last_blitzkrieg.forces import STACKING, army, commands, enemy_army, enemy_of, rear_echelon
from hexside.games.last_blitzkrieg.geography import Side, geography
from hexside.games.last_blitzkrieg.position import SIDE_NAMES, Command, Situation, Turn, Unit, counted, rule
from hexside.games.last_blitzkrieg.schedule import AlongEdge, Arrival, AtHQ, ByEntryArea, ByEntryHex, InLegalHex, Placed
from hexside.games.last_blitzkrieg.series.command import in_command
from hexside.games.last_blitzkrieg.series.retreat import room_at_hq
from hexside.games.last_blitzkrieg.series.supply import sites, stretch_of
from hexside.games.last_blitzkrieg.series.trains import site_options, site_preview
from hexside.games.last_blitzkrieg.special.options import airborne_towns
from hexside.games.last_blitzkrieg.special.surprise import may_assign
from hexside.kit import Label, Next, Offer, Option, flood, menu, per_position


def arrival_of(g: Situation, side: Side, number: int) -> Arrival:
    return g.setting.scenario.force(side).arrivals[number]


def awaited(g: Situation, arrival: Arrival) -> list[str]:
    """Its pieces that are due by now and have not come. What is kept out one day tries again the next."""
    state = g.state

    def is_due(piece: str) -> bool:
        if unit := state.units.get(piece):
            return bool(
                unit.due and unit.due <= state.turn and not unit.rejoining and unit.host in (None, *state.commands)
            )
        parent = g.setting.armies.parent(piece)
        command = state.commands.get(parent.name) if parent and piece not in g.setting.armies.counters else None
        due = command and (command.hq_due if piece == command.formation.hq.name else command.trains_due)
        return bool(due and due <= state.turn)

    return (
        []
        if arrival.date > state.turn or arrival.optional
        else [one.piece for one in arrival.pieces if is_due(one.piece)]
    )


def due_today(g: Situation, side: Side, *, first: bool) -> Next:
    """With `first`, only what comes before all else in the phase (2.1c)."""
    return [
        arrive(side, number)
        for number, arrival in enumerate(g.setting.scenario.force(side).arrivals)
        if (isinstance(way := arrival.way, Placed) and way.first == first and not way.as_activation)
        or not (first or isinstance(way, Placed))
        if awaited(g, arrival)
    ]


def place_on_activation(g: Situation, command: Command) -> Next:
    """For a formation whose first activation is to be put down on the map (5.3)."""
    return [
        arrive(command.side, number)
        for number, arrival in enumerate(g.setting.scenario.force(command.side).arrivals)
        if isinstance(arrival.way, Placed) and arrival.way.as_activation
        if command.formation.hq.name in awaited(g, arrival)
    ]


@rule("S12.1")
def arrive(g: Turn, side: Side, number: int) -> Next:
    arrival = arrival_of(g, side, number)
    match arrival.way:
        case Placed():
            return [choose_centre(side, number)]
        case AtHQ():
            return [join_hq(side, number)]
        case InLegalHex():
            return [bring_trains(g.setting.armies.trains[piece].name) for piece in awaited(g, arrival)]
    return [choose_entry(side, number)]


def named(g: Situation, pieces: list[str]) -> str:
    parent = g.setting.armies.parent(pieces[0])
    if parent is None or len(pieces) < 3 or any(g.setting.armies.parent(piece) is not parent for piece in pieces):
        return ", ".join(pieces)
    return parent.name if parent.hq.name in pieces else f"{len(pieces)} units of {parent.name}"


def _hq_for(g: Situation, pieces: list[str]) -> Label | None:
    parent = g.setting.armies.parent(pieces[0])
    return g.state.commands[parent.name].hq if parent and parent.name in g.state.commands else None


# By an entry hex


def entry_is_open(g: Situation, side: Side, hex: Label) -> bool:
    held = hex in enemy_army(g, side).stacks or hex in rear_echelon(g, enemy_of(side))
    return not held and g.state.holders.get(hex, side) == side


def entry_hexes(g: Situation, arrival: Arrival) -> list[Label]:
    area = g.setting.area
    match arrival.way:
        case ByEntryArea(letters):
            return [hex for letter in letters for hex in area.entry_hexes(letter)]
        case ByEntryHex(labels):
            return [g.board.hex(label).label for label in labels]
        case AlongEdge(edge, between):
            return sorted(area.edge(edge, between), key=lambda hex: hex not in g.setting.supply["allied"])
    return []


def _entries(g: Situation, side: Side, arrival: Arrival, pieces: list[str]) -> Iterator[Offer[Label | None]]:
    land, hexes = g.setting.land, entry_hexes(g, arrival)
    free = [hex for hex in hexes if entry_is_open(g, side, hex)]
    if not free and g.setting.scenario.force(side).diverts_blocked_entries:
        roads = (hex for hex in g.setting.supply[side] if entry_is_open(g, side, hex))
        free = sorted(roads, key=lambda hex: land.distance(hex, hexes[0]))
    if hq := _hq_for(g, pieces):
        free.sort(key=lambda hex: land.distance(hex, hq))
    free.sort(key=lambda hex: hex in enemy_army(g, side).zoc)
    if free:
        yield from advised((Option(f"enter at {hex}", hex, tone="move", hex=hex) for hex in free), "Enter at {}")
        return
    yield from (Option(f"force {hex}", hex, f"Fight a way in at {hex}", "far", hex=hex) for hex in hexes)
    yield Option("wait", None, "Wait until tomorrow")


@rule("S12.1")
def choose_entry(g: Turn, side: Side, number: int) -> Next:
    arrival = arrival_of(g, side, number)
    if not (pieces := awaited(g, arrival)):
        return []
    hex = g.ask(side, f"Where does {named(g, pieces)} enter?", _entries(g, side, arrival, pieces))
    if hex is None:
        g.tell(f"{named(g, pieces)}: kept off the map by the enemy.", side=side)
        return []
    is_open = entry_is_open(g, side, hex)
    for piece in sorted(pieces, key=lambda piece: piece not in g.setting.armies.hqs):
        if piece in g.setting.armies.counters:
            _bring_unit(g, g.state.units[piece], entry=hex)
        elif piece in g.setting.armies.hqs:
            _bring_hq(g, piece, hex, waiting=not is_open)
        elif (command := g.state.commands[g.setting.armies.trains[piece].name]).waiting or is_open:
            g.change(command, trains=hex, trains_due=None)
    g.tell(f"{named(g, pieces)}: arriving at {g.setting.land.name(hex)}.", side=side, hexes=[hex])
    return []


def _bring_hq(g: Turn, piece: str, hex: Label, waiting: bool = False) -> None:
    g.change(
        g.state.commands[g.setting.armies.hqs[piece].name], hq=hex, hq_due=None, waiting=waiting, entered=g.state.turn
    )


def _bring_unit(g: Turn, unit: Unit, hex: Label | None = None, entry: Label | None = None) -> None:
    """One that exists only as Support joins its formation's at once, or else goes into reserve."""
    counter = unit.counter
    if unit.support or counter.support_only:
        g.change(unit, due=None, rejoining=False, support=unit.host is not None, move_side=False)
        return
    on_the_move = unit.move_side or (counter.move is not None and (entry is not None or counter.deployed.support))
    unit = g.change(unit, due=None, rejoining=False, hex=hex, entry=entry, move_side=on_the_move)
    g.change(unit, arriving=entry is not None or not in_command(g, unit))


# At an HQ


def _receiving(g: Situation, command: Command) -> bool:
    return not command.waiting and bool(stretch_of(g, command))


@rule("S12.1")
def join_hq(g: Turn, side: Side, number: int) -> Next:
    arrival = arrival_of(g, side, number)
    assert isinstance(arrival.way, AtHQ)
    pieces, wanted = awaited(g, arrival), arrival.way.formation

    def options() -> Iterator[Offer[str | None]]:
        able = [one for one in commands(g, side) if wanted in (None, one.id) and _receiving(g, one)]
        for command in sorted(able, key=lambda one: -pressure_on(g, one)):
            yield Option(f"join {command.id}", command.id, command.id, "pick", command.formation.hq.name)
        if not able:
            yield Option("wait", None)

    formation = g.ask(side, f"Click the HQ that receives {named(g, pieces)}.", options())
    if formation is None:
        g.tell(f"{named(g, pieces)}: held back, for want of an HQ with an MSR.", side=side)
        return []
    for listed in (one for one in arrival.pieces if one.piece in pieces):
        unit = g.state.units[listed.piece]
        joined = structs.replace(unit, host=unit.host or formation)
        if hex := room_at_hq(g, joined):
            free = listed.unassigned or (unit.host is None and not may_assign(g, side))
            _bring_unit(g, g.change(unit, host=None if free else joined.host), hex)
    hq = g.state.commands[formation].hq
    g.tell(f"{named(g, pieces)}: arriving at the HQ of {formation}.", side=side, hexes=[hq] if hq else [])
    return []


def pressure_on(g: Situation, command: Command) -> int:
    """The enemy steps within its radius, as a guide to where help is wanted."""
    hq, enemy = command.hq, enemy_army(g, command.side)
    near = g.setting.land.ruler.inside(hq, command.formation.hq.radius, enemy.held) if hq else ()
    return sum([unit.steps for hex in near for unit in enemy.at(hex)])


@rule("S11.3")
def rejoin(g: Turn) -> Next:
    """Units that retreated off the map come back at their HQs."""
    for unit in [unit for unit in g.state.units.values() if unit.rejoining]:
        move_side = unit.counter.move is not None
        if hex := room_at_hq(g, unit, move_side):
            _bring_unit(g, g.change(unit, move_side=move_side), hex)
            g.tell(f"{unit.id} rejoins its HQ.", side=unit.side, hexes=[hex])
    return []


@rule("S12.1")
def bring_trains(g: Turn, formation: str) -> Next:
    """If no hex would complete the route, they arrive off the map."""
    command = g.state.commands[formation]
    if command.hq is None:
        return []
    options = or_else(advised(site_options(sites(g, command)), "Put them in {}"), "off the map")
    text, foresee = f"Where do the trains of {formation} arrive?", partial(site_preview, g, command)
    site = g.ask(command.side, text, options, focus=[command.formation.hq.name], foresee=foresee)
    g.change(command, trains_due=None, trains=site.end if site else None, route=site.stretch if site else ())
    g.tell(f"The trains of {formation} arrive {f'in {site.end}' if site else 'off the map'}.", side=command.side)
    return []


# Put down on the map


def _centres(g: Situation, side: Side, way: Placed) -> list[Label]:
    centres, enemy = [g.board.hex(label).label for label in way.centres], enemy_army(g, side)
    if way.clear_centre:
        if g.setting.options.flexible_airborne:
            centres = list(dict.fromkeys([*(hex for hex in centres if hex not in g.state.trodden), *airborne_towns(g)]))
        centres = [
            hex for hex in centres if not any(in_command(g, one) and not one.face.unprepared for one in enemy.at(hex))
        ]
    if way.open_path_to:
        land, north = g.setting.land, [one for one in geography().entry_areas if one.letter in "MNOP"]
        ends = (way.open_path_to, *(hex for one in north for hex in one.hexes))
        reached = flood(land.near, land.hexes.intersection(ends) - enemy.held, barred=enemy.held)
        centres = [hex for hex in centres if hex in reached]
    return [hex for hex in centres if hex in g.setting.land.hexes]


@rule("S12.1")
def choose_centre(g: Turn, side: Side, number: int) -> Next:
    arrival = arrival_of(g, side, number)
    way = arrival.way
    assert isinstance(way, Placed)
    centres, who = _centres(g, side, way), named(g, awaited(g, arrival))
    if centres and not way.several_centres:
        options = (Option(f"arrive round {hex}", hex, tone="move", hex=hex) for hex in centres)
        centres = [g.ask(side, f"Round which place does {who} arrive?", advised(options, "Round {}"))]
    if not centres:
        g.tell(f"{who}: kept off the map by the enemy.", side=side)
        return []
    return [put_down(side, number, tuple(centres), False)]


@per_position
def _room(g: Situation, side: Side, way: Placed, centres: tuple[Label, ...], piece: str) -> list[Label]:
    """The hexes for the next piece, the best first. A single named hex that is full spills into those beside it."""
    land, enemy, mine = g.setting.land, enemy_army(g, side), army(g, side)
    barred = {
        *enemy.held,
        *rear_echelon(g, enemy_of(side)),
        *(hex for hex, to in g.state.holders.items() if to != side),
    }
    barred |= enemy.zoc if way.outside_enemy_zones else set()
    counter = g.setting.armies.counters.get(piece)
    moves = counter.face(way.as_activation).moves if counter else "truck"
    spill = not way.radius and centres[0] not in barred and len(mine.at(centres[0])) >= STACKING
    near = dict.fromkeys(hex for centre in centres for hex in land.within(centre, way.radius or spill))
    hexes = [hex for hex in near if hex not in barred and land.admits(moves, hex, g.state.ground)]
    if counter is None:
        roads = [hex for hex in hexes if land.on_road[hex]] or hexes
        return sorted(roads, key=lambda hex: (hex in enemy.zoc, sum(land.distance(hex, centre) for centre in centres)))
    hq = _hq_for(g, [piece]) or centres[0]

    def merit(hex: Label) -> tuple[int, bool, float]:
        gap = min(land.distance(hex, centre) for centre in centres)
        far = (
            land.distance(hex, hq) > g.setting.armies.formations[counter.formation].hq.radius
            if counter.formation
            else False
        )
        return far + len(mine.at(hex)), hex not in centres, gap - land.cover(hex, side).value / 2 - land.on_road[hex]

    return sorted((hex for hex in hexes if len(mine.at(hex)) < STACKING), key=merit)


@rule("S12.1")
def put_down(g: Turn, side: Side, number: int, centres: tuple[Label, ...], by_advice: bool) -> Next:
    """One piece at a time, the HQ first."""
    arrival = arrival_of(g, side, number)
    way, pieces = arrival.way, sorted(awaited(g, arrival), key=lambda piece: piece not in g.setting.armies.hqs)
    assert isinstance(way, Placed)
    if not pieces:
        return []
    piece, unit = pieces[0], g.state.units.get(pieces[0])
    hexes = centres[:1] if unit and (unit.support or unit.counter.support_only) else _room(g, side, way, centres, piece)
    if not hexes:
        g.tell(f"{named(g, pieces)}: no room to arrive today.", side=side)
        return []
    hex: Label | None = None
    if len(hexes) > 1 and not by_advice:
        options: list[Offer[Label | None]] = [
            Option(ADVISED, None, f"Place {'all' if len(pieces) > 1 else 'it'} for me")
        ]
        options += menu(
            "place in", hexes, lambda some: [Option(f"place in {it}", it, tone="move", hex=it) for it in some]
        )
        hex = g.ask(side, f"Click a hex for {piece}.", options)
        by_advice = hex is None
    hex = hex or hexes[0]
    if unit:
        barred = any(one.unassigned for one in arrival.pieces if one.piece == piece)
        move_side = (way.as_activation and unit.counter.move is not None) or unit.move_side
        _bring_unit(
            g, g.change(unit, move_side=move_side, free_from=g.state.turn + timedelta(1) if barred else None), hex
        )
    else:
        _bring_hq(g, piece, hex)
    g.tell(f"{piece} arrives in {g.setting.land.name(hex)}.", side=side, hexes=[hex])
    return [put_down(side, number, centres, by_advice)]


# Asset Points, and leaving


@rule("S12.1")
def orders_from_above(g: Turn, side: Side) -> Next:
    force, turn = g.setting.scenario.force(side), g.state.turn
    for leaving in force.withdrawals:
        if leaving.date == turn and leaving.formation in g.state.commands:
            withdraw_formation(g, g.state.commands[leaving.formation])
    new = sum(one.points for one in force.arty if one.date == turn)
    pool = g.state.arty_pool[side] + g.state.arty_released[side] + new
    g.set(arty_pool=g.state.arty_pool | {side: pool}, arty_released=g.state.arty_released | {side: 0})
    if new:
        g.tell(f"The {SIDE_NAMES[side]} pool gains {counted(new, 'Arty Asset Point')}.", side=side)
    return []


def withdraw_formation(g: Turn, command: Command, *, with_attachments: bool = False) -> None:
    """Its own units go with it, but for any lent to another. Independents and Asset Points stay, unless it exits."""
    for unit in [unit for unit in g.state.units.values() if unit.host == command.id]:
        if unit.counter.formation or with_attachments or unit.due or not unit.steps:
            g.remove(unit)
        else:
            release(g, unit)
    if not with_attachments:
        g.set(arty_pool=g.state.arty_pool | {command.side: g.state.arty_pool[command.side] + command.arty_points})
    g.remove(command)
    g.tell(f"{command.id} leaves the battle.", side=command.side)


def release(g: Turn, unit: Unit) -> None:
    """An independent stops being assigned. From Support it goes to the map by the HQ, or else into reserve."""
    hex = (
        room_at_hq(g, unit, unit.counter.deployed.support)
        if unit.support and not unit.counter.support_only
        else unit.hex
    )
    move_side = unit.move_side or (unit.counter.deployed.support and unit.counter.move is not None)
    g.change(
        unit, host=None, support=False, hex=hex, move_side=move_side, arriving=False, dropped=None, screening=False
    )
