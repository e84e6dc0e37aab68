"""Who may fire at what, and the Attack Factor."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct, structs

from hexside.games.d_day.ground import enemies_in, enemy_hexes, listed, place_name
from hexside.games.d_day.hits import Shot, shot_odds
from hexside.games.d_day.setting import Setting, Situation
from hexside.games.d_day.support import spendable
from hexside.games.d_day.terrain import obstacles
from hexside.games.d_day.units import GERMAN, Operation, Unit, half
from hexside.kit import Label, Preview, Term, Tone, Total, chances, total

Mode = Literal["full", "mobile"]
MODES: tuple[Mode, ...] = ("full", "mobile")
HEAVY_WEAPONS_RANGE = 2


class Attack(Struct, frozen=True):
    mode: Mode
    target: Label
    firers: tuple[str, ...]
    support: int = 0
    defensive_support: int = 0

    @property
    def name(self) -> str:
        return f"{self.mode.capitalize()} Fire"

    @property
    def rule(self) -> str:
        return "D1" if self.mode == "full" else "D2"

    def joined_by(self, *units: str) -> "Attack":
        return structs.replace(self, firers=self.firers + units)


def may_fire(unit: Unit, operation: Operation, mode: Mode) -> bool:
    if mode == "full":
        return not (operation.fired or operation.spent or operation.combined)
    return not operation.fired and operation.spent <= half(unit.movement)


def fire_range(g: Situation, unit: Unit, mode: Mode) -> int:
    ranged = mode == "full" and unit.type == "heavy-weapons" and g.setting.heavy_weapons_range
    return HEAVY_WEAPONS_RANGE if ranged else 1


def targets(g: Situation, unit: Unit, mode: Mode) -> list[Label]:
    reach = fire_range(g, unit, mode)
    near = g.board.neighbours(unit.place) if reach == 1 else g.board.within(unit.place, reach)
    return list(filter(enemy_hexes(g, unit.side).__contains__, near))


def able_to_join(g: Situation, attack: Attack) -> list[Unit]:
    return [
        unit
        for id, operation in g.state.operations.items()
        if id not in attack.firers
        and may_fire(unit := g.state.units[id], operation, attack.mode)
        and g.board.distance(unit.place, attack.target) <= fire_range(g, unit, attack.mode)
    ]


def strongest(g: Situation, attack: Attack) -> Attack:
    """With every unit that could join, and all the support allowed."""
    support = spendable(g, g.state.units[attack.firers[0]].side)[-1]
    return structs.replace(attack.joined_by(*(unit.id for unit in able_to_join(g, attack))), support=support)


def attacks(g: Situation, unit: Unit, operation: Operation) -> Iterator[Attack]:
    """Those that the unit may declare: each can be brought to a factor of at least 1."""
    for mode in MODES:
        if may_fire(unit, operation, mode):
            for target in targets(g, unit, mode):
                attack = Attack(mode, target, (unit.id,))
                if lone_factor(g.setting, unit, mode, target) >= 1 or attack_factor(g, strongest(g, attack)).value >= 1:
                    yield attack


def strength_terms(setting: Setting, unit: Unit, halved_for: str = "") -> Iterator[Term]:
    """The damage penalty comes after any halving."""
    kind = setting.charts.types[unit.type]
    source = kind.source if unit.strength == (kind.german if unit.side == GERMAN else kind.allied) else "house"
    if halved_for:
        yield Term(f"{unit.id}, {unit.strength} halved for {halved_for}", half(unit.strength), source)
    else:
        yield Term(unit.id, unit.strength, source)
    if unit.damaged:
        yield Term(f"{unit.id} is damaged", -1, "text")


def attack_factor(g: Situation, attack: Attack) -> Total:
    firers = tuple([g.state.units[id] for id in attack.firers])
    return total(
        "Attack Factor",
        *_unsupported(g.setting, firers, attack.mode, attack.target),
        Term("support", attack.support, "text"),
        Term("defender's support", -attack.defensive_support, "house"),
    )


@lru_cache(maxsize=4096)
def lone_factor(setting: Setting, unit: Unit, mode: Mode, target: Label) -> float:
    """The Attack Factor of one unit without support, from wherever it is supposed to stand."""
    return sum([term.value for term in _unsupported(setting, (unit,), mode, target)])


@lru_cache(maxsize=256)
def _unsupported(setting: Setting, firers: tuple[Unit, ...], mode: Mode, target: Label) -> tuple[Term, ...]:
    terms: list[Term] = []
    for unit in firers:
        at_range = setting.board.distance(unit.place, target) > 1
        terms += strength_terms(setting, unit, "Mobile Fire" if mode == "mobile" else "range" if at_range else "")
    return (*terms, *_cover(setting, firers, target))


def _cover(setting: Setting, firers: tuple[Unit, ...], target: Label) -> Iterator[Term]:
    charts, board, hex = setting.charts, setting.board, setting.board.hex(target)
    terrain = charts.terrain[hex.terrain]
    yield Term(f"target's hex is {hex.terrain}", terrain.fire, terrain.source)
    if "fortified" in hex.features and firers[0].side != GERMAN:
        yield Term("strongpoint", charts.features["fortified"].fire, charts.features["fortified"].source)
    # A hexside protects only if every firer has one in its way; the weakest of them counts.
    near = board.neighbours(target)
    crossed = [obstacles(board, unit.place, target) if unit.place in near else [] for unit in firers]
    if all(crossed):
        name = max((name for names in crossed for name in names), key=lambda name: charts.features[name].fire)
        yield Term(f"across a {name}", charts.features[name].fire, charts.features[name].source)


def attack_preview(g: Situation, attack: Attack, defending: bool = False) -> Preview:
    factor = attack_factor(g, attack)
    firers = [g.state.units[id] for id in attack.firers]
    tones: dict[str, Tone] = {
        Shot.HIT: "bad" if defending else "good",
        Shot.EXCHANGE: "mixed",
        Shot.MISS: "good" if defending else "plain",
    }
    return Preview(
        f"{attack.name} by {listed(attack.firers)} at {place_name(g, attack.target)}",
        totals=(factor,),
        odds=chances({str(result): chance for result, chance in shot_odds(int(factor.value)).items()}, tones),
        notes=() if defending else tuple(_advice(g, attack, firers, int(factor.value))),
        firers=tuple(unit.place for unit in firers),
        target=attack.target,
        rule=attack.rule,
    )


def _advice(g: Situation, attack: Attack, firers: list[Unit], factor: int) -> Iterator[str]:
    defenders = enemies_in(g, attack.target, firers[0].side)
    if factor < 1:
        yield "It cannot be made without more firers or support."
    if joiners := able_to_join(g, attack):
        yield f"{listed([unit.id for unit in joiners])} can join in."
    if 1 <= factor <= 6 and all(unit.damaged for unit in firers):
        yield "An exchange would destroy the firer."
    if attack.mode == "full" and any(unit.movement for unit in defenders):
        yield "The defender may retreat before the roll."
    if points := spendable(g, defenders[0].side)[-1]:
        yield f"The defender may lower the factor by up to {points} with support."
