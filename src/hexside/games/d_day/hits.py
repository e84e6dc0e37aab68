"""Hits, and the die that deals them."""

from enum import StrEnum
from fractions import Fraction
from functools import partial

from hexside.games.d_day.setting import Turn, rule
from hexside.games.d_day.units import HITS_TO_DESTROY, Unit
from hexside.kit import Next, Option, odds

CERTAIN = 7
"""The factor at which every face hits."""


class Shot(StrEnum):
    HIT = "hit"
    EXCHANGE = "exchange"
    MISS = "miss"


def shot(factor: int, die: int) -> Shot:
    """D4: there is no table, only the die against the Attack Factor."""
    return Shot.HIT if die < factor else Shot.EXCHANGE if die == factor else Shot.MISS


def shot_odds(factor: int) -> dict[Shot, Fraction]:
    return dict.fromkeys(Shot, Fraction(0)) | odds(partial(shot, factor))


def take_hits(g: Turn, unit: Unit, count: int = 1) -> None:
    where, hits = unit.place, min(g.state.units[unit.id].hits + count, HITS_TO_DESTROY)
    unit = g.change(unit, hits=hits, hex=None if hits == HITS_TO_DESTROY else where)
    if unit.destroyed:
        end_operation(g, unit)
    taken = "two hits" if count > 1 else ("a hit", "a second hit", "its third hit")[hits - 1]
    fate = " and is destroyed" if unit.destroyed else " and is damaged" if unit.damaged else ""
    g.tell(f"{unit.id} takes {taken}{fate}.", "loss", rule="A1", side=unit.side, hexes=[where], pieces=[unit.id])


def end_operation(g: Turn, unit: Unit) -> None:
    if operation := g.state.operations.get(unit.id):
        g.remove(operation)


@rule("D7")
def hit_one_of(g: Turn, chooser: str, units: tuple[str, ...]) -> Next:
    """The firing side picks the target in a stack, and which firer pays for an exchange."""
    candidates = [g.state.units[id] for id in units]
    own = candidates[0].side == chooser
    text = f"Choose which {'of your firers takes the hit of the exchange' if own else 'enemy unit takes the hit'}."
    take_hits(g, g.ask(chooser, text, [_hit_option(unit) for unit in candidates]))
    return []


def _hit_option(unit: Unit) -> Option[Unit]:
    fate = ("its first hit", "this damages it", "this destroys it")[unit.hits]
    return Option(f"hit {unit.id}", unit, f"Hit {unit.id}: {fate}", "pick", piece=unit.id)
