"""Artillery, air strikes and Attacks by Fire (S11.5, 3.3b)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product

from msgspec import Struct

from hexside.games.last_blitzkrieg.forces import army, enemy_army, enemy_of
from hexside.games.last_blitzkrieg.position import (
    Situation,
    Turn,
    Unit,
    active,
    active_command,
    deeds,
    mark,
    note,
    rule,
)
from hexside.games.last_blitzkrieg.series.command import is_prepared
from hexside.games.last_blitzkrieg.series.deeds import forfeited, spend_fire_event, why_no_fire
from hexside.games.last_blitzkrieg.series.fatigue import exert
from hexside.games.last_blitzkrieg.series.losses import lose
from hexside.games.last_blitzkrieg.series.objectives import ZONE, why_outside_zone
from hexside.games.last_blitzkrieg.series.snafu import share
from hexside.games.last_blitzkrieg.series.support import has_any_av
from hexside.games.last_blitzkrieg.zones import united
from hexside.kit import Label, Next, Option, Preview, Refusal, Tone, chances, counted, per_position

SPOTTING_RANGE = 4


class Barrage(Struct, frozen=True):
    """A destruction mission outside any attack."""

    target: Label
    points: int


class AttackByFire(Struct, frozen=True):
    unit: str
    target: Label


def exposure(g: Situation, unit: Unit) -> str:
    """The row of the barrage table that is best for it."""
    assert unit.hex
    gun, cover = unit.face.armour, g.setting.land.cover(unit.hex, unit.side).value
    if "hard" in unit.counter.traits or (gun and gun.kind == "stand-off" and not unit.move_side):
        return "Hard or deployed Stand Off"
    if cover > 1:
        return "in a city"
    return "in Terrain or Prepared Defense" if cover or is_prepared(g, unit) else "in the open"


def hit_on(g: Situation, unit: Unit, by_fire: bool) -> int:
    row = g.setting.charts.barrage[exposure(g, unit)]
    return row.fire if by_fire else row.barrage


def points_in_hand(g: Situation) -> int:
    """The formation's artillery, and for the Allies the day's Air Points. The Germans have none (2.5)."""
    now = active(g)
    return now.arty + (g.state.air_points if now.side == "allied" else 0) if share(g) else 0


def spend_points(g: Turn, hex: Label, points: int) -> None:
    """Artillery goes first, since Air Points last the whole turn."""
    now = active(g)
    guns = min(points, now.arty)
    note(g, arty=now.arty - guns, barraged=(*now.barraged, hex))
    g.set(air_points=g.state.air_points - (points - guns))


def spotters(g: Situation, hex: Label) -> list[str]:
    """The pieces that can direct fire on the hex. Those that lose nothing by being Stopped come first."""
    return sorted(_eyes_on(g, hex), key=lambda name: not _at_rest(g, name))


def _eyes_on(g: Situation, hex: Label) -> Iterator[str]:
    land, range_ = g.setting.land, min(SPOTTING_RANGE, g.state.sight)
    return (name for name, at in _eyes(g) if land.distance(at, hex) <= range_ and land.sees(at, hex))


@per_position
def _eyes(g: Situation) -> Sequence[tuple[str, Label]]:
    now, command = active(g), active_command(g)
    formation, units = command.formation, army(g, now.side).members(now.formation)
    eyes = [(unit.id, unit.hex) for unit in units if unit.id not in now.strays]
    if not command.waiting:
        eyes += [(formation.hq.name, command.hq), (formation.trains, command.trains)]
    return [(name, at) for name, at in eyes if at]


def _at_rest(g: Situation, piece: str) -> bool:
    done = deeds(g, piece)
    return (
        done.stopped or done.finished or done.held or forfeited(g, piece) or piece == active_command(g).formation.trains
    )


def why_no_target(g: Situation, hex: Label) -> Refusal | None:
    """What bars every kind of attack on a hex."""
    enemy = enemy_army(g, active(g).side)
    if hex not in enemy.held:
        return Refusal(f"There is no enemy unit in {hex}.", "S11.1")
    if enemy.screened(hex):
        return Refusal("A screen can only be engaged, or pushed back by deployed infantry on foot.", "S9.6")
    return why_outside_zone(g, hex)


def why_no_barrage(g: Situation, hex: Label) -> Refusal | None:
    if barred := why_no_target(g, hex):
        return barred
    if not points_in_hand(g):
        return Refusal("The formation has no artillery left in this activation.", "S11.5")
    if hex in active(g).barraged:
        return Refusal(f"{hex} has been barraged once in this activation.", "S11.5")
    if not any(_eyes_on(g, hex)):
        range_ = counted(min(SPOTTING_RANGE, g.state.sight), "hex")
        return Refusal(f"No piece that began in command can see {hex} from within {range_}.", "S11.5")
    return None


@per_position
def barrages(g: Situation) -> Sequence[Option[Barrage]]:
    return list(_barrages(g))


def _barrages(g: Situation) -> Iterator[Option[Barrage]]:
    now = active(g)
    if not now.markers or not points_in_hand(g):
        return
    most = 2 if active_command(g).formation.nation == "us" and now.arty > 1 else 1
    land, posts = g.setting.land, [at for _, at in _eyes(g)]
    # An objective that no piece is near enough to spot for needs no more thought.
    near = [marker for marker in now.markers if land.ruler.inside(marker, ZONE + SPOTTING_RANGE, posts)]
    zone = united([land.disc(marker, ZONE) for marker in near])
    for hex in sorted(zone & enemy_army(g, now.side).held):
        for points in range(1, most + 1) if not why_no_barrage(g, hex) else ():
            label, preview = f"Barrage with {counted(points, 'point')}", partial(_barrage_preview, g, hex, points)
            yield Option(
                f"barrage {hex} with {points}", Barrage(hex, points), label, "attack", hex=hex, preview=preview
            )


def loss_odds(g: Situation, hex: Label, points: int, by_fire: bool = False) -> dict[int, Fraction]:
    """The chance of each number of steps lost in the hex."""
    lost = {0: Fraction(1)}
    for unit in enemy_army(g, active(g).side).at(hex):
        hit, before, lost = Fraction(7 - hit_on(g, unit, by_fire), 6), lost, {}
        for (so_far, chance), dice in product(before.items(), product((0, 1), repeat=points)):
            steps = so_far + min(sum(dice), unit.steps)
            lost[steps] = lost.get(steps, Fraction()) + chance * hit ** sum(dice) * (1 - hit) ** (points - sum(dice))
    return lost


def destruction_preview(g: Situation, title: str, hex: Label, points: int, by_fire: bool, *notes: str) -> Preview:
    lost = dict(sorted(loss_odds(g, hex, points, by_fire).items(), reverse=True))
    names = {steps: f"{counted(steps, 'step')} lost" if steps else "no effect" for steps in lost}
    tones: dict[str, Tone] = {name: "good" if steps else "plain" for steps, name in names.items()}
    stack = enemy_army(g, active(g).side).at(hex)
    rows = [f"{unit.id}, {exposure(g, unit)}: a step for each {hit_on(g, unit, by_fire)} or more." for unit in stack]
    odds = chances({names[steps]: chance for steps, chance in lost.items()}, tones)
    return Preview(title, odds=odds, notes=(*rows, *notes), target=hex, rule="S11.5")


def _barrage_preview(g: Situation, hex: Label, points: int) -> Preview:
    spotter = spotters(g, hex)[0]
    notes = [f"{spotter} spots." if _at_rest(g, spotter) else "The piece that spots is Stopped."]
    notes += ["The hex cannot be barraged again in this activation, even in an attack."]
    return destruction_preview(g, f"Barrage on {hex} with {counted(points, 'point')}", hex, points, False, *notes)


@rule("S11.5")
def call_barrage(g: Turn, barrage: Barrage) -> Next:
    able = spotters(g, barrage.target)
    options = (Option(f"spot with {name}", name, name, "pick", name) for name in able)
    text = "Click the piece that spots for the guns. It cannot move afterwards, but may still attack."
    spotter = able[0] if _at_rest(g, able[0]) else g.ask(active(g).side, text, options)
    mark(g, spotter, stopped=True)
    return destruction(g, barrage.target, barrage.points)


def destruction(g: Turn, hex: Label, points: int) -> Next:
    spend_points(g, hex, points)
    return [shell(unit.id, points, None) for unit in army(g, enemy_of(active(g).side)).at(hex)]


@rule("S11.5")
def shell(g: Turn, id: str, points: int, firer: str | None) -> Next:
    """With a `firer`, it is an Attack by Fire."""
    unit = g.state.units[id]
    assert unit.hex
    needed, what = hit_on(g, unit, firer is not None), f"Fire from {firer}" if firer else "Barrage"
    hits = sum(face >= needed for face in g.dice(points, 6, f"{what} on {id}"))
    hexes = [*filter(None, [g.state.units[firer].hex if firer else None]), unit.hex]
    g.tell(
        f"{what} on {id}, hitting on {needed} or more: {counted(hits, 'hit')}.",
        "fire",
        side=active(g).side,
        hexes=hexes,
    )
    lose(g, unit, hits)
    return []


def why_no_fire_attack(g: Situation, unit: Unit, hex: Label) -> Refusal | None:
    if not unit.face.armour:
        return Refusal(f"{unit.id} shows no AV to fire with.", "S11.5")
    if barred := why_no_fire(g, unit) or why_no_target(g, hex):
        return barred
    if has_any_av(g, hex, enemy_of(unit.side)):
        return Refusal(f"{hex} has AV or Support, which must be engaged first.", "S10")
    return None


def fire_attacks(g: Situation, unit: Unit, hexes: list[Label]) -> Iterator[Option[AttackByFire]]:
    """On these hexes, which are next to it."""
    for hex in hexes:
        if not why_no_fire_attack(g, unit, hex):
            preview = partial(
                destruction_preview, g, f"Attack by Fire on {hex}", hex, 1, True, "It costs a Fire Event."
            )
            yield Option(
                f"fire at {hex}", AttackByFire(unit.id, hex), "Attack by Fire", "attack", hex=hex, preview=preview
            )


@rule("S11.5")
def attack_by_fire(g: Turn, fire: AttackByFire) -> Next:
    unit = g.state.units[fire.unit]
    spend_fire_event(g, unit, fired_on=fire.target)
    exert(g, "fire")
    return [shell(one.id, 1, unit.id) for one in enemy_army(g, unit.side).at(fire.target)]
