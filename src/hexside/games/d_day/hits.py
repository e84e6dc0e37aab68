"""Hits, and the die that deals them."""

from enum import StrEnum
from fractions import Fraction
from functools import partial

from hexside.games.d_day.setting import Turn, rule
from hexside.games.d_day.units import HITS_TO_DESTROY, Unit
from hexside.kit import Next, Option, odds


class Shot(StrEnum):
    HIT = "hit"
    EXCHANGE = "exchange"
    MISS = "miss"


def shot(factor: int, die: int) -> Shot:
    """D4: there is no table, only the die against the Attack Factor."""
    return Shot.HIT if die < factor else Shot.EXCHANGE if die == factor else Shot.MISS


def shot_odds(factor: int) -> dict[Shot, Fraction]:
    return dict.fromkeys(Shot, Fraction(0)) | odds(partial(shot, factor))


def take_hit(g: Turn, unit: Unit) -> Unit:
    """The unit as it is afterwards."""
    where, hits = unit.place, g.state.units[unit.id].hits + 1
    if hits >= HITS_TO_DESTROY:
        unit, text = g.change(unit, hits=hits, hex=None), f"{unit.id} takes its third hit and is destroyed."
        end_operation(g, unit)
    else:
        unit = g.change(unit, hits=hits)
        text = f"{unit.id} takes a second hit and is damaged." if unit.damaged else f"{unit.id} takes a hit."
    g.tell(text, "loss", rule="A1", side=unit.side, hexes=[where], pieces=[unit.id])
    return unit


def end_operation(g: Turn, unit: Unit) -> None:
    if operation := g.state.operations.get(unit.id):
        g.remove(operation)


@rule("D7")
def hit_one_of(g: Turn, chooser: str, units: tuple[str, ...]) -> Next:
    """The firing side picks the target in a stack, and which firer pays for an exchange."""
    candidates = [g.state.units[id] for id in units]
    own = candidates[0].side == chooser
    text = "Which of your firing units takes the exchange's hit?" if own else "Which enemy unit takes the hit?"
    take_hit(g, g.ask(chooser, text, [_hit_option(unit) for unit in candidates]))
    return []


def _hit_option(unit: Unit) -> Option[Unit]:
    fate = ("its first hit", "damages it", "destroys it")[unit.hits]
    return Option(f"hit {unit.id}", unit, f"Hit {unit.id}: {fate}", "pick", piece=unit.id)
