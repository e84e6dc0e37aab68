"""Who may fire at what, and the Attack Factor."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, structs

from hexside.games.d_day.hits import CERTAIN, Shot, shot_odds
from hexside.games.d_day.retreats import retreat_hexes
from hexside.games.d_day.setting import Setting, Situation
from hexside.games.d_day.stacks import enemies_in, enemy_hexes
from hexside.games.d_day.state import Operation
from hexside.games.d_day.support import spendable
from hexside.games.d_day.units import GERMAN, Unit, half
from hexside.kit import Label, Preview, Source, Term, Tone, Total, chances, listed, per_position, total

Mode = Literal["full", "mobile"]
MODES: tuple[Mode, ...] = ("full", "mobile")
HEAVY_WEAPONS_RANGE = 2
PUBLISHED = frozenset({("us", "infantry"), ("german", "infantry"), ("german", "heavy-weapons")})
"""The nations and types whose counters the text shows."""


class Attack(Struct, frozen=True, gc=False):
    mode: Mode
    target: Label
    firers: tuple[str, ...]
    support: int = 0
    defensive_support: int = 0

    @property
    def name(self) -> str:
        return "Full Fire" if self.mode == "full" else "Mobile Fire"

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
    if operation.fired:
        return
    enemies = enemy_hexes(g, unit.side)
    if not g.setting.heavy_weapons_range and enemies.isdisjoint(g.board.neighbours(unit.place)):
        return
    for mode in MODES:
        if may_fire(unit, operation, mode):
            reach = fire_range(g, unit, mode)
            near = g.board.neighbours(unit.place) if reach == 1 else g.board.within(unit.place, reach)
            for target in filter(enemies.__contains__, near):
                if _can_hurt(g, unit, attack := Attack(mode, target, (unit.id,))):
                    yield attack


def _can_hurt(g: Situation, unit: Unit, attack: Attack) -> bool:
    alone = lone_factor(g.setting, unit, attack.mode, attack.target)
    if alone >= 1 or alone + spendable(g, unit.side)[-1] >= 1:
        return True
    return bool(able_to_join(g, attack)) and attack_factor(g, strongest(g, attack)).value >= 1


def strength_terms(setting: Setting, unit: Unit, halved_for: str = "") -> Iterator[Term]:
    """`Unit.firepower`, itemised."""
    source = _source_of_strength(setting, unit)
    if halved_for:
        yield Term(f"{unit.id}, {unit.strength} halved for {halved_for}", half(unit.strength), source)
    else:
        yield Term(unit.id, unit.strength, source)
    if unit.damaged:
        yield Term(f"{unit.id} is damaged", -1, "text")


def _source_of_strength(setting: Setting, unit: Unit) -> Source:
    kind = setting.charts.types[unit.type]
    if unit.id in setting.owners_strengths:
        return "owner"
    if unit.strength != (kind.german if unit.side == GERMAN else kind.allied):
        return "house"
    return "house" if kind.source == "text" and (unit.nation, unit.type) not in PUBLISHED else kind.source


def _halved_for(setting: Setting, unit: Unit, mode: Mode, target: Label) -> str:
    return "Mobile Fire" if mode == "mobile" else "" if target in setting.board.neighbours(unit.place) else "range"


@per_position
def attack_factor(g: Situation, attack: Attack) -> Total:
    firers = [g.state.units[id] for id in attack.firers]
    terms: list[Term] = []
    for unit in firers:
        terms += strength_terms(g.setting, unit, _halved_for(g.setting, unit, attack.mode, attack.target))
    return total(
        "Attack Factor",
        *terms,
        *g.setting.ground.cover(firers[0].side, [unit.place for unit in firers], attack.target),
        Term("support", attack.support, "text"),
        Term("defender's support", -attack.defensive_support, "house"),
    )


def lone_factor(setting: Setting, unit: Unit, mode: Mode, target: Label) -> float:
    """The Attack Factor of one unit without support, from wherever it is supposed to stand."""
    halved = bool(_halved_for(setting, unit, mode, target))
    return unit.firepower(halved) + setting.ground.lone_cover[unit.side, unit.place, target]


def attack_preview(g: Situation, attack: Attack, defending: bool = False) -> Preview:
    factor = attack_factor(g, attack)
    firers = [g.state.units[id] for id in attack.firers]
    tones: dict[str, Tone] = {
        Shot.HIT: "bad" if defending else "good",
        Shot.EXCHANGE: "mixed",
        Shot.MISS: "good" if defending else "plain",
    }
    return Preview(
        f"{attack.name} by {listed(attack.firers)} at {attack.target}",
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
        yield "It needs a factor of 1, so more firers or support."
    if joiners := able_to_join(g, attack):
        yield f"{listed([unit.id for unit in joiners])} can join in."
    if 1 <= factor < CERTAIN and all(unit.damaged for unit in firers):
        yield f"An exchange would destroy {'the' if len(firers) == 1 else 'a'} firer."
    if any(retreat_hexes(g, unit) for unit in defenders):
        yield f"The defender {'may' if attack.mode == 'full' else 'cannot'} retreat before the roll."
    if attack.mode == "mobile" and firers[0].movement and not g.state.operations[firers[0].id].spent:
        yield f"{firers[0].id} can move afterwards, with {half(firers[0].movement)} MP."
    if points := spendable(g, defenders[0].side)[-1]:
        yield f"The defender may lower the factor by up to {points} with support."
