"""Objectives, which say where a formation may attack, and Recon, which adds to them (S8, 1.8)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct

from hexside.games.last_blitzkrieg.forces import enemy_army, unheld_victory_hexes
from hexside.games.last_blitzkrieg.land import Land
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, active, active_command, note, rule
from hexside.games.last_blitzkrieg.series.deeds import spend_fire_event, why_no_fire, why_stopped
from hexside.games.last_blitzkrieg.series.fatigue import exert
from hexside.kit import Label, Memo, Next, Offer, Option, Preview, Refusal, chances, menu

ZONE = 2


class Recon(Struct, frozen=True):
    unit: str
    target: Label


def in_zone(g: Situation, hex: Label) -> bool:
    return any(g.setting.land.distance(marker, hex) <= ZONE for marker in active(g).markers)


def in_double_zone(g: Situation, hex: Label) -> bool:
    placed = active(g).objectives
    return len(placed) > len(set(placed)) and g.setting.land.distance(placed[0], hex) <= ZONE


def why_outside_zone(g: Situation, hex: Label) -> Refusal | None:
    return None if in_zone(g, hex) else Refusal(f"{hex} is not within {ZONE} hexes of an objective.", "S8")


def may_mark(g: Situation, hex: Label) -> bool:
    """An enemy unit, or a victory hex that the enemy controls (4.0)."""
    side = active(g).side
    return hex in enemy_army(g, side).held or g.state.holders.get(hex, side) != side


@rule("S8")
def place_objectives(g: Turn) -> Next:
    now, command = active(g), active_command(g)
    allowed = g.setting.charts.snafu[now.snafu].objectives if now.snafu else 0
    if len(now.objectives) >= allowed:
        return []
    text = f"{command.id} has a {now.snafu} activation. Click an enemy unit or victory hex to make it an objective."
    if now.objectives:
        text = "Place a second objective, or click the same hex for a Double Objective: +1 to fights in its zone."
    refusal = Refusal("An objective goes on an enemy unit, or on a victory hex that the enemy controls.", "S8")
    hex = g.may(
        now.side,
        text,
        _objectives(g),
        decline="no more objectives" if now.objectives else "no objective",
        focus=[command.formation.hq.name],
        foresee=partial(_objective_preview, g),
        why_not=lambda *_: refusal,
    )
    if hex is None:
        return []
    note(g, objectives=(*now.objectives, hex))
    exert(g, "an objective")
    kind = "a Double Objective" if hex in now.objectives else "an objective"
    g.tell(f"{command.id} makes {g.setting.land.name(hex)} {kind}.", side=now.side, hexes=[hex])
    return [place_objectives()]


_OBJECTIVES: Memo[Label, Option[Label]] = Memo(lambda hex: Option(f"objective {hex}", hex, tone="move", hex=hex))


def _objectives(g: Situation) -> Iterator[Offer[Label]]:
    """The nearest first."""
    side, hq = active(g).side, active_command(g).hq
    assert hq
    yield from _by_range(g.setting.land, hq, enemy_army(g, side).held, unheld_victory_hexes(g, side))


@lru_cache(2)
def _by_range(land: Land, hq: Label, held: frozenset[Label], unheld: frozenset[Label]) -> Sequence[Offer[Label]]:
    marks = held | unheld
    hexes = [hex for _, hex in sorted(zip(land.ruler.ranges(hq, marks), marks, strict=True))]
    return list(menu("objective", hexes, partial(map, _OBJECTIVES.__getitem__)))


def _objective_preview(g: Situation, hex: Label | None) -> Preview | None:
    if hex is None:
        return None
    now, land = active(g), g.setting.land
    inside = [unit.id for near in land.within(hex, ZONE) for unit in enemy_army(g, now.side).at(near)]
    notes = [f"In its zone: {', '.join(inside)}." if inside else "No enemy unit is in its zone."]
    notes += ["It lets your units enter this victory hex."] * (g.state.holders.get(hex, now.side) != now.side)
    notes += ["Doubled: +1 to attacks and Engagements in the zone."] * (hex in now.objectives)
    return Preview(f"Objective on {land.name(hex)}", notes=tuple(notes), rule="S8")


def recons(g: Situation, unit: Unit) -> Iterator[Option[Recon]]:
    if "recon" not in unit.counter.traits or not unit.hex or why_stopped(g, unit) or why_no_fire(g, unit):
        return
    for hex in g.setting.land.near[unit.hex]:
        if may_mark(g, hex) and hex not in active(g).markers:
            preview = partial(_recon_preview, g, unit, hex)
            yield Option(
                f"recon {hex}", Recon(unit.id, hex), "Recon: try for an objective", "attack", None, hex, "", preview
            )


def _recon_preview(g: Situation, unit: Unit, hex: Label) -> Preview:
    chance = Fraction(min(unit.face.rating, 6), 6)
    return Preview(
        f"Recon by {unit.id}: {unit.face.rating} or less on one die",
        odds=chances(
            {"objective placed": chance, "nothing": 1 - chance}, {"objective placed": "good", "nothing": "bad"}
        ),
        notes=("It costs a Fire Event.",),
        firers=(unit.hex,) if unit.hex else (),
        target=hex,
        rule="S8.1",
    )


@rule("S8.1")
def reconnoitre(g: Turn, recon: Recon) -> Next:
    unit = g.state.units[recon.unit]
    found = g.die(6, f"Recon by {unit.id}") <= unit.face.rating
    spend_fire_event(g, unit)
    if found:
        note(g, scouted=(*active(g).scouted, recon.target))
        exert(g, "an objective")
    outcome = "it is now an objective" if found else "no objective"
    g.tell(f"{unit.id} scouts {recon.target}, on {unit.face.rating} or less: {outcome}.", side=unit.side)
    return []
