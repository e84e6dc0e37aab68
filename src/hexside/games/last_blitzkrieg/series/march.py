"""Carrying out a move, and all that it sets off on the way (S9)."""

from msgspec import structs

from hexside.games.last_blitzkrieg.forces import closed_bridges, enemy_army, enemy_of, rear_echelon
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, active, active_command, deeds, mark, rule
from hexside.games.last_blitzkrieg.series.blobs import entangle, passed_through
from hexside.games.last_blitzkrieg.series.command import has_safe_path
from hexside.games.last_blitzkrieg.series.deeds import begin
from hexside.games.last_blitzkrieg.series.engagement import stopping_engagement
from hexside.games.last_blitzkrieg.series.jumping import jumps
from hexside.games.last_blitzkrieg.series.movement import strides_of
from hexside.games.last_blitzkrieg.series.routes import March
from hexside.games.last_blitzkrieg.series.support import drop_for_now, review_support_round
from hexside.games.last_blitzkrieg.special.bridges import demolitions, wired
from hexside.games.last_blitzkrieg.special.options import is_town
from hexside.games.last_blitzkrieg.special.surprise import by_boat
from hexside.games.last_blitzkrieg.special.victory import claims
from hexside.kit import Label, Next, Refusal, Step


def set_out(g: Situation, way: March) -> Step:
    return march(way, len(closed_bridges(g)))


@rule("S9")
def march(g: Turn, way: March, bridges_down: int) -> Next:
    """As far as the first hex in which something happens. A bridge that goes up halts it, with its MP in hand."""
    side, command = active(g).side, active_command(g)
    unit = g.state.units.get(way.piece)
    if len(closed_bridges(g)) != bridges_down or way.hexes[0] in enemy_army(g, side).held:
        return []
    rear, holders = rear_echelon(g, enemy_of(side)), g.state.holders
    eventful = (
        hex in rear or holders.get(hex, side) != side or (side == "german" and wired(g, hex)) for hex in way.hexes
    )
    length = next((count for count, happens in enumerate(eventful, 1) if happens), len(way.hexes))
    start, path = unit.hex if unit else command.hq, way.hexes[:length]
    travelled = (start, *path) if start else path
    begin(g, way.piece, moved=True, spent=deeds(g, way.piece).spent + sum(way.prices[:length]))
    verb = "moves" if start else "enters the map and moves"
    g.tell(
        f"{way.piece} {verb} to {g.setting.land.name(path[-1])}.",
        "move",
        side=side,
        hexes=travelled,
        pieces=[way.piece],
    )
    if unit:
        if unit.id not in active(g).strays:
            entangle(g, command, passed_through(g, command, path))
        if by_boat(g, unit, travelled):
            drop_for_now(g, unit)
        following = enter(g, unit, path)
    else:
        if command.prepared_defense:
            g.tell(f"{command.id} gives up its Prepared Defense.", rule="S7.4", side=side)
        g.change(command, hq=path[-1], prepared_defense=False)
        following = demolitions(g, side, path[-1])
    if length < len(way.hexes):
        return [
            *following,
            march(structs.replace(way, hexes=way.hexes[length:], prices=way.prices[length:]), bridges_down),
        ]
    if way.stops and not (unit and _held_only_by_armour(g, unit, travelled)):
        mark(g, way.piece, stopped=True)
    return [*following, *([stopping_engagement(unit.id)] if unit and unit.face.moves == "tac" else [])]


def enter(g: Turn, unit: Unit, path: tuple[Label, ...]) -> Next:
    """Put a unit of the active side in the last hex of a path, by a move or an advance."""
    hex = path[-1]
    unit = g.change(unit, hex=hex, entry=None)
    if g.setting.options.flexible_airborne and unit.side == "german":
        g.set(trodden=(*g.state.trodden, *(one for one in path if is_town(g, one) and one not in g.state.trodden)))
    review_support_round(g, unit)
    return [*jumps(g, unit.side, hex), *demolitions(g, unit.side, hex), *claims(g, [unit])]


def _held_only_by_armour(g: Situation, unit: Unit, path: tuple[Label, ...]) -> bool:
    """A Tac unit that only an AV zone has stopped may yet shoot its way free (S9.3)."""
    rough = len(path) > 1 and any(there == path[-1] and stops for there, _, stops in strides_of(g, unit)[path[-2]])
    return unit.face.moves == "tac" and not rough


def why_no_flip(g: Situation, unit: Unit) -> Refusal | None:
    counter, done = unit.counter, deeds(g, unit.id)
    other = counter.face(not unit.move_side)
    if counter.move is None or other.support:
        return Refusal(f"{unit.id} has no other face that it can show on the map.", "S1.1")
    if done.flipped or done.started or done.finished:
        return Refusal("A unit may flip once in an activation, before it starts to act.", "S1.1")
    if unit.hex and not g.setting.land.admits(other.moves, unit.hex, g.state.ground):
        return Refusal(f"Vehicles cannot stand in {unit.hex}.", "S9")
    if unit.face.moves == "leg" and other.moves != "leg" and not has_safe_path(g, unit, other.moves):
        return Refusal(f"{unit.id} has no Safe Path by which its vehicles could reach it.", "S1.1")
    return None


@rule("S1.1")
def flip(g: Turn, id: str) -> Next:
    unit = g.state.units[id]
    unit = g.change(unit, move_side=not unit.move_side, screening=False)
    mark(g, id, flipped=True)
    g.tell(f"{id} {'flips to its move side' if unit.move_side else 'deploys'}.", side=unit.side)
    review_support_round(g, unit)
    return []
