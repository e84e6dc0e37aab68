"""Chapter 8: calling mortar fire, its attacks, and getting it back."""

from hexside.games.last_hundred_yards.charts import Tube
from hexside.games.last_hundred_yards.concealment import betray
from hexside.games.last_hundred_yards.fire import shelter
from hexside.games.last_hundred_yards.fire_resolution import ASSUMED, as_known, attack, shown_odds
from hexside.games.last_hundred_yards.forces import force, impacts, stack
from hexside.games.last_hundred_yards.reports import report, signed
from hexside.games.last_hundred_yards.setting import ADJECTIVE, DECOY, ENEMY, PEOPLE
from hexside.games.last_hundred_yards.state import Group, Mortar, Play, Position, Unit, rule
from hexside.games.last_hundred_yards.units import sorted_ids, surviving
from hexside.kit import Label, Next, Option, Preview, Term, Total, total

EXTENDED_ON = RECOVERED_ON = 4


def tube(g: Position, side: str) -> Tube:
    return g.setting.charts.tubes[g.setting.mission.forces[side].mortar or ""]


def callable_on(g: Position, observer: Unit) -> list[Label]:
    """The enemy's hexes onto which a unit could call a mortar that is ready."""
    if observer.counter == DECOY or observer.disrupted or observer.regrouping or observer.heroic:
        return []
    for mortar in g.state.mortars.values():
        if observer.hex in mortar.impacts[:1]:
            return []
    return list(filter(g.setting.ground.visible[observer.hex].__contains__, force(g, ENEMY[observer.side]).stacks))


def ready(g: Position, side: str) -> bool:
    return side in g.state.mortars and g.state.mortars[side].status == "ready"


def impact(g: Position, side: str, hex: Label, primary: bool) -> Total:
    found = shelter(g, hex)
    if g.setting.ground.height[hex]:
        found.append(g.setting.charts.terrain["hill"])
    terrain, mortar = min(found, key=lambda terrain: terrain.mortar), tube(g, side)
    base = Term(mortar.name, mortar.primary) if primary else Term(f"{mortar.name}, secondary", mortar.secondary)
    return total("Marker", base, Term(terrain.name, terrain.mortar, terrain.source))


def falling_on(g: Position, hex: Label) -> list[tuple[str, Total]]:
    """Each side whose mortar is landing in the hex, with its marker."""
    return [
        (mortar.id, impact(g, mortar.id, hex, primary=hex == mortar.impacts[0]))
        for mortar in g.state.mortars.values()
        if hex in mortar.impacts
    ]


def preview(g: Position, observer: Unit, targets: Group) -> Preview:
    hex = targets[0].hex
    value = impact(g, observer.side, hex, primary=True)
    target, against, guessed = as_known(g, targets, observer.side)
    notes = [ASSUMED] if guessed else []
    notes.append("A second marker lands in a neighbouring hex, chosen by die. It hits friend and foe alike.")
    notes.append("The observer keeps its action.")
    odds = shown_odds([value.value], target, against, observer.side)
    return Preview(
        f"Mortar fire on {hex}",
        totals=(value,),
        odds=odds,
        notes=tuple(notes),
        firers=(observer.hex,),
        target=hex,
        rule="8.1",
    )


@rule("8.1")
def call_mortar(g: Play, unit: str, hex: Label) -> Next:
    observer = g.state.units[unit]
    value = impact(g, observer.side, hex, primary=True)
    deed = f"calls mortar fire on {hex}: a {signed(value.value)} marker."
    report(g, [observer], deed, "fire", hexes=(observer.hex, hex), totals=(value,))
    betray(g, observer, lambda it: it.kind != DECOY)
    g.put(Mortar(observer.side, "firing", unit, (hex,)))
    return [scatter(observer.side)]


@rule("8.2")
def scatter(g: Play, side: str) -> Next:
    mortar = g.state.mortars[side]
    hex = g.board.toward(mortar.impacts[0], g.die(6, "Mortar scatter: 1 is north, then clockwise") - 1)
    if hex is None:
        g.tell("The secondary impact falls off the map.", side=side)
        return []
    value = impact(g, side, hex, primary=False)
    text = f"The secondary impact is in {hex}: a {signed(value.value)} marker."
    g.tell(text, side=side, hexes=[hex], totals=[value])
    g.change(mortar, impacts=(*mortar.impacts, hex))
    return []


def on_leaving(g: Position, group: Group) -> Next:
    if (hex := group[0].hex) not in impacts(g):
        return []
    return [shell_leavers(side, sorted_ids(group)) for side, _ in falling_on(g, hex)]


@rule("8.3")
def shell_leavers(g: Play, side: str, units: tuple[str, ...]) -> Next:
    targets = surviving(g, units)
    return attack(g, targets, dict(falling_on(g, targets[0].hex))[side], "Mortar fire") if targets else []


@rule("6.5")
def shell(g: Play, side: str, hex: Label, target_side: str) -> Next:
    targets = stack(g, target_side, hex)
    return attack(g, targets, dict(falling_on(g, hex))[side], "Mortar fire") if targets else []


@rule("8.4")
def adjust_mortar(g: Play, side: str) -> Next:
    mortar = g.state.mortars[side]
    watching = any(
        not (unit.disrupted or unit.regrouping) and mortar.impacts[0] in g.setting.ground.visible[unit.hex]
        for unit in surviving(g, [mortar.observer or ""])
    )
    extend = [Option("extend", True, f"Try to keep firing ({10 * EXTENDED_ON}%)")]
    question = f"Try to keep the mortar firing on {mortar.impacts[0]} for one more turn, or cease fire."
    trying = mortar.status == "firing" and watching and g.may(side, question, extend, decline="cease fire")
    if trying and g.die(10, "Mortar extension") <= EXTENDED_ON:
        g.tell("The mortar keeps firing for one more turn.", side=side, hexes=mortar.impacts)
        g.change(mortar, status="extended")
        return []
    stops = "fails to extend its fire" if trying else "stops firing"
    g.tell(f"The {ADJECTIVE[side]} mortar {stops}, and is pending until a roll brings it back.", side=side)
    g.put(Mortar(side, "pending"))
    return []


@rule("8.5")
def recover_mortar(g: Play, side: str) -> Next:
    back = g.die(10, "Mortar recovery") <= RECOVERED_ON
    g.tell(f"{PEOPLE[side]} {'regain' if back else 'fail to regain'} their mortar.", side=side)
    if back:
        g.put(Mortar(side))
    return []
