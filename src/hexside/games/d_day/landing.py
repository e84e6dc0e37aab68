"""Arrivals: over the beach, from the air and by road."""

from functools import partial

from hexside.games.d_day.hits import take_hits
from hexside.games.d_day.setting import Situation, Turn, rule
from hexside.games.d_day.stacks import has_room, in_contact
from hexside.games.d_day.units import Arrival, Unit
from hexside.games.d_day.victory import take_objectives
from hexside.games.d_day.words import place_name
from hexside.kit import Label, Next, Option, Preview, Refusal, Term, Tone, Total, chances, odds, total

RULES = {"beach": "B1", "air": "B2", "road": "B3"}
LANDING_RESULTS: dict[str, Tone] = {"unhurt": "good", "one hit": "mixed", "two hits": "bad"}


@rule("A3")
def arrivals(g: Turn) -> Next:
    due = (unit for unit in g.state.units.values() if unit.arrival and unit.arrival.turn <= g.state.turn)
    return [arrive(unit.id) for unit in due]


@rule("B4")
def arrive(g: Turn, unit: str) -> Next:
    newcomer = g.state.units[unit]
    arrival = newcomer.arrival
    assert arrival is not None
    hexes = arrival_hexes(g, newcomer, arrival)
    if not hexes:
        g.tell(f"{unit} finds no room to arrive, and waits for the next turn.", side=newcomer.side)
        return []
    verb = "enter" if arrival.by == "road" else "land"
    diverted = hexes[0] not in arrival.at
    hex = g.ask(
        newcomer.side,
        f"Choose where {newcomer.name} ({unit}) will {verb}{', as it has no room where planned' * diverted}.",
        (
            Option(f"{verb} at {hex}", hex, tone="move", hex=hex, preview=partial(_preview, g, newcomer, arrival, hex))
            for hex in hexes
        ),
        rule="B4" if diverted else RULES[arrival.by],
        focus=[unit],
        why_not=lambda hex, piece: Refusal(f"{unit} can {verb} only at {' or '.join(hexes)}.", "B4"),
    )
    if arrival.by == "beach":
        return [wade_ashore(unit, hex)]
    if arrival.by == "air":
        return [drop(unit, hex)]
    _put_down(g, newcomer, hex, f"{unit} enters at {place_name(g, hex)}.", "B3")
    return []


def arrival_hexes(g: Situation, unit: Unit, arrival: Arrival) -> list[Label]:
    """Its own hexes; if all are full or taken, the nearest others of the same kind."""
    for radius in range(g.setting.charts["diversion"] + 1):
        near = {hex for planned in arrival.at for hex in g.board.within(planned, radius)} if radius else set(arrival.at)
        free = [hex for hex in near if _can_stand(g, unit, hex) and (not radius or _suits(g, arrival, hex))]
        if free:
            return sorted(free)
    return []


def _can_stand(g: Situation, unit: Unit, hex: Label) -> bool:
    return g.setting.ground.is_land(hex) and has_room(g, hex, unit)


def _suits(g: Situation, arrival: Arrival, hex: Label) -> bool:
    terrain = g.board.hex(hex).terrain
    if arrival.by == "road":
        return len(g.board.neighbours(hex)) < 6 and terrain not in g.setting.charts.mobility["vehicle"].barred
    return arrival.by == "air" or terrain == "beach"


def landing_modifier(g: Situation, unit: Unit, hex: Label) -> Total:
    charts = g.setting.charts
    return total(
        "Landing modifier",
        Term("this beach", g.setting.beach.landing_modifier, "house"),
        Term("enemy next to it", charts["landing-under-fire"] if in_contact(g, hex, unit.side) else 0, "house"),
        Term("after the first wave", charts["landing-late"] if g.state.turn > 1 else 0, "house"),
    )


def landing_hits(g: Situation, modified: int) -> int:
    return (modified >= g.setting.charts["landing-one-hit"]) + (modified >= g.setting.charts["landing-two-hits"])


@rule("B1")
def wade_ashore(g: Turn, unit: str, hex: Label) -> Next:
    lander = g.state.units[unit]
    modifier = landing_modifier(g, lander, hex)
    hits = landing_hits(g, g.die(6, f"Landing of {unit} at {hex}") + int(modifier.value))
    text = f"{unit} lands at {place_name(g, hex)}, {'under fire' if hits else 'unhurt'}."
    lander = _put_down(g, lander, hex, text, "B1", modifier)
    if hits:
        take_hits(g, lander, hits)
    return []


@rule("B2")
def drop(g: Turn, unit: str, hex: Label) -> Next:
    """One die for drift and loss; a second for the way it drifts, clockwise from north."""
    jumper, charts = g.state.units[unit], g.setting.charts
    die, text = g.die(6, f"Drop of {unit} at {hex}"), f"{unit} drops on {place_name(g, hex)}."
    if die >= charts["drop-drift"]:
        drifted = g.board.toward(hex, g.die(6, f"Drift of {unit}: 1 is north, then clockwise") - 1)
        if drifted and _can_stand(g, jumper, drifted):
            hex, text = drifted, f"{unit} misses {hex} and drops on {place_name(g, drifted)}."
    jumper = _put_down(g, jumper, hex, text, "B2")
    if die >= charts["drop-hit"]:
        take_hits(g, jumper)
    return []


def _put_down(g: Turn, unit: Unit, hex: Label, text: str, number: str, *totals: Total) -> Unit:
    unit = g.change(unit, hex=hex, arrival=None)
    g.tell(text, rule=number, side=unit.side, hexes=[hex], pieces=[unit.id], totals=totals)
    take_objectives(g, unit.side, [hex])
    return unit


def _preview(g: Situation, unit: Unit, arrival: Arrival, hex: Label) -> Preview:
    title, number, results = f"{unit.id} at {place_name(g, hex)}", RULES[arrival.by], list(LANDING_RESULTS)
    if arrival.by == "road":
        return Preview(title, rule=number)
    if arrival.by == "air":
        losses = odds(lambda die: results[die >= g.setting.charts["drop-hit"]])
        return Preview(title, odds=chances(losses, LANDING_RESULTS), notes=("It may drift one hex.",), rule=number)
    modifier = landing_modifier(g, unit, hex)
    losses = odds(lambda die: results[landing_hits(g, die + int(modifier.value))])
    one, two = g.setting.charts["landing-one-hit"], g.setting.charts["landing-two-hits"]
    note = f"One die, plus the modifier: {one} or more is one hit, and {two} or more is two."
    return Preview(title, totals=(modifier,), odds=chances(losses, LANDING_RESULTS), notes=(note,), rule=number)
