"""What each viewer is shown. Only a move's destination and a standing order are secret."""

from collections.abc import Iterator

from hexside.games.against_all_odds import victory
from hexside.games.against_all_odds.battle import COMPASS
from hexside.games.against_all_odds.close_combat import contested
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.setting import ADJECTIVE, ALLIED, GERMAN
from hexside.games.against_all_odds.state import SEGMENTS, Position, Unit
from hexside.games.against_all_odds.units import (
    may_fire,
    may_infiltrate,
    may_move,
    own_gunfire,
    profile,
    shelter,
)
from hexside.kit import UMPIRE, Badge, Face, Objective, Overlay, Panel, Piece, Row, Scene

NATION = {ALLIED: "us", GERMAN: "german"}
SIZE = {"squad": "oo", "team": "o", "heavy": "o", "gun": "o"}
MOVED = {
    "assault": Badge("AM", "Assault movement: fires less well this turn"),
    "run": Badge("RAN", "Ran: cannot fire this turn"),
    "crawl": Badge("CRL", "Crawled: fires at half strength this turn"),
}


def scene(g: Position, viewer: str) -> Scene:
    state, setting = g.state, g.setting
    units = sorted(state.units.values(), key=lambda unit: not profile(g, unit).leader)
    holders = {hex: setting.attacker if hex in state.taken else setting.defender for hex in setting.objectives}
    return Scene(
        heading=f"Turn {state.turn} of {setting.battle.turns}",
        phase=SEGMENTS[state.segment] if state.segment else "",
        pieces=(*(_unit(g, unit) for unit in units), *_markers(g)),
        objectives=tuple(
            Objective(hex, victory.name_of(g, hex), holders[hex], points) for hex, points in setting.objectives.items()
        ),
        overlays=tuple(_overlays(g)),
        panels=tuple(panel for panel in _panels(g, viewer) if panel.rows),
    )


def _unit(g: Position, unit: Unit) -> Piece:
    it, site = profile(g, unit), g.setting.ground.sites[unit.at]
    moving = g.state.march is not None and unit.id in g.state.march.units
    closing = g.state.segment == "close-combat"
    face = Face(
        symbol=it.counter.symbol,
        size=SIZE.get(it.counter.kind, ""),
        label=it.posting.label or unit.id,
        values=_values(g, unit),
        nation=NATION[unit.side],
        colour=it.formation.colour,
        hits=unit.hits,
        badges=tuple(_badges(g, unit)),
        flipped=unit.broken,
        spent=not (moving or may_move(unit) or may_fire(g, unit) or (closing and may_infiltrate(unit))),
        active=moving,
        facing=unit.facing,
    )
    steps, details = it.counter.steps - unit.hits, tuple(_details(g, unit))
    return Piece(unit.id, unit.side, "unit", site.hex, face, it.name, steps, it.formation.name, details, site.storey)


def _values(g: Position, unit: Unit) -> str:
    it, charts = profile(g, unit), g.setting.charts
    counter, weapon = it.counter, it.machine_gun
    if it.tank:
        return f"P{charts.weapons[it.ordnance[0]].penetration} {counter.armour[0]}/{counter.armour[1]}"
    if it.leader:
        return str(counter.morale)
    if it.ordnance:
        piece = charts.weapons[it.ordnance[0]]
        punch = f"P{piece.penetration}" if piece.penetration else piece.gunfire
        return f"{punch}-{charts.hit[piece.hit].ranges[-1]}-{counter.morale}"
    if weapon and it.heavy:
        return f"{weapon.gunfire}-{weapon.range}-{counter.morale}"
    gunfire = f"{own_gunfire(g, unit) + (weapon.gunfire if weapon else 0):g}".replace(".5", "½")
    return f"{gunfire}-{counter.range}-{counter.morale}"


def _badges(g: Position, unit: Unit) -> Iterator[Badge]:
    if unit.broken:
        yield Badge("BRK", "Broken: cannot fire, or move closer to the enemy", "bad")
    if unit.immobile:
        yield Badge("M", "Immobilised", "bad")
    if unit.disarmed:
        yield Badge("F", "Guns knocked out", "bad")
    if unit.moved:
        yield MOVED[unit.moved]
    if unit.shots and may_fire(g, unit):
        yield Badge("1/2", "Has fired once, and may fire again")
    if unit.gammons:
        yield Badge("G", "Carries a Gammon bomb", "good")
    if any(unit.id in battery.observers for battery in g.setting.battle.batteries.values()):
        yield Badge("FO", "Observes for the artillery", "good")
    if g.setting.ground.sites[unit.at].road:
        yield Badge("RD", "On the road, outside the building", "mixed")


def _details(g: Position, unit: Unit) -> Iterator[tuple[str, str]]:
    it, charts = profile(g, unit), g.setting.charts
    counter = it.counter
    if it.tank:
        yield "Armour", f"{counter.armour[0]} front, {counter.armour[1]} side"
    else:
        busy = it.leader or (it.heavy and it.machine_gun)
        yield "Gunfire", f"{own_gunfire(g, unit):g}, {'in melee only' if busy else f'range {counter.range}'}"
        yield "Morale", str(counter.morale)
        cover = shelter(g, unit.at)
        yield "Cover", f"{cover.cover}, {cover.name.lower()}"
    for weapon in (charts.weapons[id] for id in counter.weapons):
        range_ = weapon.range or charts.hit[weapon.hit].ranges[-1]
        pierces = f", penetration {weapon.penetration}" if weapon.penetration else ""
        yield weapon.name, f"gunfire {weapon.gunfire}, range {range_}{pierces}"
    if unit.facing is not None:
        yield "Facing", COMPASS[unit.facing]
    if unit.smoke:
        yield "Smoke rounds", str(unit.smoke)


def _markers(g: Position) -> Iterator[Piece]:
    state = g.state
    kinds: tuple[tuple[str, str, tuple[Place, ...]], ...] = (
        ("position", "Foxholes", state.foxholes),
        ("wreck", "Wreck", state.wrecks),
        ("fire", "Residual fire", state.residual),
        ("assault", "Close combat", tuple(contested(g))),
    )
    for symbol, name, places in kinds:
        for site in map(g.setting.ground.sites.__getitem__, places):
            yield Piece(f"{symbol} {site.place}", None, "marker", site.hex, Face(symbol), name, storey=site.storey)


def _overlays(g: Position) -> Iterator[Overlay]:
    if g.state.rubble:
        breached = sorted(side for side in g.setting.ground.blind if side[0] in g.state.rubble)
        yield Overlay("rubble", "Rubble", "area", g.state.rubble, tuple(breached))
    if g.state.smoke:
        yield Overlay("smoke", "Smoke", "area", tuple(g.state.smoke))
    if (march := g.state.march) and len(march.trail) > 1:
        hexes = tuple(g.setting.ground.hex[place] for place in march.trail)
        yield Overlay("trail", "The move so far", "line", hexes, side=march.side)


def _panels(g: Position, viewer: str) -> Iterator[Panel]:
    state, setting = g.state, g.setting
    score = (Row("Held", str(victory.points(g)), setting.attacker), Row("Needed", str(setting.battle.points_to_win)))
    yield Panel(f"{ADJECTIVE[setting.attacker]} points", score, "score", "11.1")
    turns = range(1, setting.battle.turns + 1)
    track = (
        Row(str(turn), state="now" if turn == state.turn else "past" if turn < state.turn else "") for turn in turns
    )
    yield Panel("Turn", tuple(track), "track", "3.3")
    objectives = (
        Row(
            f"{victory.name_of(g, hex)} ({hex})",
            str(points),
            setting.attacker if hex in state.taken else setting.defender,
            hex=hex,
        )
        for hex, points in setting.objectives.items()
    )
    yield Panel("Objectives", tuple(objectives), rule="11.1")
    batteries = (Row(it.name, f"{state.missions[id]} left", it.side) for id, it in setting.battle.batteries.items())
    yield Panel("Fire missions", tuple(batteries), rule="9.1")
    due = {it.formation.name: it for it in map(setting.profiles.__getitem__, state.due)}
    arrivals = (
        Row(name, f"turn {it.formation.turn}", it.formation.side, hex=setting.ground.hex[it.posting.at])
        for name, it in due.items()
    )
    yield Panel("Still to come", tuple(arrivals), rule="11.2")
    holds = (hold.describe(state.turn) for side, hold in state.holds.items() if viewer in (side, UMPIRE))
    yield Panel("Standing order", tuple(Row(order) for order in holds if order), rule="5.2")
