"""The sequence of play."""

from hexside.games.d_day.landing import arrivals
from hexside.games.d_day.operations import operations
from hexside.games.d_day.setting import Situation, Turn, rule
from hexside.games.d_day.stacks import in_contact
from hexside.games.d_day.state import Operation
from hexside.games.d_day.units import ALLIED, GERMAN
from hexside.games.d_day.victory import victory
from hexside.kit import Next, Option, Refusal


def is_night(g: Situation) -> bool:
    return g.setting.turns[g.state.turn - 1].night


def turn_name(g: Situation) -> str:
    return f"Turn {g.state.turn} of {len(g.setting.turns)}: {g.setting.turns[g.state.turn - 1].when}"


@rule("A3", boundary=True)
def game_turn(g: Turn) -> Next:
    if g.state.turn >= len(g.setting.turns):
        return [victory()]
    g.set(turn=g.state.turn + 1)
    g.tell(turn_name(g), "turn")
    night = [recover(ALLIED), recover(GERMAN)] if is_night(g) else []
    return [refresh_support(), arrivals(), fill_cup(), draw_chit(), *night, game_turn()]


@rule("F2")
def refresh_support(g: Turn) -> Next:
    """Points do not carry over, and there are none at night."""
    g.set(support={side: 0 if is_night(g) else g.setting.beach.support.get(side, 0) for side in (ALLIED, GERMAN)})
    g.set(saving_support=())
    return []


@rule("A4")
def fill_cup(g: Turn) -> Next:
    g.set(cup=tuple({unit.formation: None for unit in g.state.units.values() if unit.hex}))
    return []


@rule("A4", boundary=True)
def draw_chit(g: Turn) -> Next:
    if not g.state.cup:
        return []
    formation = g.draw("Draw a formation's chit", g.state.cup)
    g.set(cup=tuple([chit for chit in g.state.cup if chit != formation]))
    units = [unit for unit in g.state.units.values() if unit.formation == formation and unit.hex]
    if not units:
        return [draw_chit()]
    g.set(active=formation, operations={unit.id: Operation(unit.id) for unit in units})
    g.tell(f"Activation: {formation}", "phase", side=units[0].side, hexes=[unit.place for unit in units])
    return [operations(units[0].side), draw_chit()]


@rule("A5")
def recover(g: Turn, side: str) -> Next:
    """At night, one unit that is out of contact sheds a hit."""
    resting = [
        Option(f"rest {unit.id}", unit, f"Rest {unit.name}", "pick", piece=unit.id)
        for unit in g.state.units.values()
        if unit.side == side and unit.hex and unit.hits and not in_contact(g, unit.hex, side)
    ]
    if resting:
        unit = g.ask(
            side,
            "It is night: choose a unit to rest, which removes one of its hits.",
            resting,
            why_not=lambda hex, piece: Refusal("It must be yours, have a hit, and not be next to the enemy.", "A5"),
        )
        g.change(unit, hits=unit.hits - 1)
        g.tell(f"{unit.id} rests, and one of its hits is removed.", side=side, hexes=[unit.place], pieces=[unit.id])
    return []
