"""What each viewer is shown. A concealed enemy is a blank counter in a hex, and no more."""

from collections.abc import Iterator, Sequence

from hexside.games.last_hundred_yards import assault, mortars, victory
from hexside.games.last_hundred_yards.charts import Counter
from hexside.games.last_hundred_yards.fire_resolution import CASUALTY, DISRUPTED, as_known, shown_odds, worth
from hexside.games.last_hundred_yards.forces import stack, suppressed
from hexside.games.last_hundred_yards.reports import signed
from hexside.games.last_hundred_yards.set_up import placing_id, unplaced
from hexside.games.last_hundred_yards.setting import ADJECTIVE, ALLIED, ENEMY, GERMAN
from hexside.games.last_hundred_yards.state import PHASES, Group, Position, Unit
from hexside.games.last_hundred_yards.units import cohesion, counter, is_leader
from hexside.kit import UMPIRE, Badge, Face, Label, Objective, Overlay, Panel, Piece, Row, Scene, Total

NATION = {ALLIED: "us", GERMAN: "german"}
SYMBOL = {"squad": "infantry", "section": "infantry", "machine-gun": "machine-gun", "leader": "leader", "decoy": ""}
SIZE = {"squad": "oo", "section": "o", "machine-gun": "o"}
_MORTAR = {
    "ready": "ready",
    "firing": "firing",
    "extended": "firing, last turn",
    "pending": f"back on {mortars.RECOVERED_ON} or less",
}
Details = Iterator[tuple[str, str]]


def scene(g: Position, viewer: str) -> Scene:
    state = g.state
    initiative = f" · {ADJECTIVE[state.initiative]} initiative" if state.phase == "activation" else ""
    # Attackers lie on top of defenders, and leaders on top of their men for a viewer who knows them.
    units = sorted(state.units.values(), key=lambda u: (bool(u.came_from), _knows(viewer, u) and is_leader(g, u)))
    return Scene(
        heading=f"Turn {state.turn}, minute {state.minutes}" if state.turn else "Before the attack",
        phase=PHASES[state.phase] + initiative,
        pieces=(*(_unit(g, unit, viewer) for unit in units), *_setting_up(g, viewer), *_markers(g, viewer)),
        objectives=tuple(_objectives(g)),
        overlays=tuple(_overlays(g)),
        panels=tuple(panel for panel in _panels(g, viewer) if panel.rows),
    )


def _knows(viewer: str, unit: Unit) -> bool:
    return not unit.concealed or viewer in (unit.side, UMPIRE)


def _unit(g: Position, unit: Unit, viewer: str) -> Piece:
    if not _knows(viewer, unit):
        return Piece(unit.id, unit.side, "unit", unit.hex, Face(nation=NATION[unit.side], spent=unit.spent))
    it, platoon = counter(g, unit), g.setting.platoons[unit.platoon]
    face = Face(
        symbol=SYMBOL[it.kind],
        size=SIZE.get(it.kind, ""),
        label=it.label,
        values=printed_values(it, unit.disrupted, cohesion(g, unit)),
        nation=NATION[unit.side],
        colour=platoon.colour,
        badges=tuple(_badges(g, unit)),
        flipped=unit.disrupted,
        spent=unit.spent,
        concealed=unit.concealed,
    )
    return Piece(unit.id, unit.side, "unit", unit.hex, face, it.name, it.steps, platoon.name, tuple(_details(g, unit)))


def printed_values(it: Counter, disrupted: bool, cohesion: int) -> str:
    if it.kind == "leader":
        return f"{0 if disrupted else '+1'} · {cohesion}"
    return "" if it.kind == "decoy" else f"{it.fire}-{it.assault[disrupted]}-{cohesion}"


def _badges(g: Position, unit: Unit) -> Iterator[Badge]:
    if unit.disrupted:
        yield Badge("DIS", "Disrupted: may only recover or withdraw", "bad")
    if unit.regrouping:
        yield Badge("RGP", "Regrouping: may only fire, regroup or withdraw", "mixed")
    if unit.heroic:
        yield Badge("HERO", "Heroic: may only manoeuvre or assault", "good")


def _details(g: Position, unit: Unit) -> Details:
    it = counter(g, unit)
    if it.fire is not None:
        yield "Small arms", f"{it.fire}, to {it.range} hexes"
        yield "Assault", str(it.assault[unit.disrupted])
    yield "Cohesion", str(cohesion(g, unit))
    if suppressed(g, unit):
        yield "Suppressed", "−1 to fire" if it.fire is not None and not unit.disrupted else "+1 to the recovery die"


def _setting_up(g: Position, viewer: str) -> Iterator[Piece]:
    side = g.setting.defender
    if g.state.turn or viewer not in (side, UMPIRE):
        return
    colour = g.setting.platoons[g.setting.platoons_of[side][0]].colour
    for number, (id, hex) in enumerate([*g.state.placed, *((id, None) for id in unplaced(g))]):
        it = g.setting.counters[id]
        values = printed_values(it, False, it.cohesion[0])
        face = Face(SYMBOL[it.kind], SIZE.get(it.kind, ""), it.label, values, NATION[side], colour, concealed=True)
        yield Piece(placing_id(number), side, "unit", hex, face, it.name, it.steps)


def _markers(g: Position, viewer: str) -> Iterator[Piece]:
    for hex in g.state.improved:
        details = (("Against fire", signed(g.setting.charts.terrain["position"].fire)),)
        yield Piece(f"position-{hex}", None, "marker", hex, Face("position"), "Improved position", details=details)
    for side, mortar in g.state.mortars.items():
        if observer := g.state.units.get(mortar.observer or ""):
            yield Piece(f"observer-{side}", side, "marker", observer.hex, Face("observer"), "Mortar observer")
    for shot in g.state.shots.values():
        target = g.state.units[shot.target]
        name, targets = f"Small-arms fire from {shot.origin}", stack(g, target.side, target.hex)
        yield _fire_marker(g, viewer, shot.id, ENEMY[target.side], "fire", name, target.hex, worth(g, shot), targets)
    for side, mortar in g.state.mortars.items():
        for hex in mortar.impacts:
            value = mortars.impact(g, side, hex, primary=hex == mortar.impacts[0])
            targets = stack(g, ENEMY[side], hex) or stack(g, side, hex)
            yield _fire_marker(g, viewer, f"impact-{side}-{hex}", side, "impact", "Mortar fire", hex, value, targets)
    for hex, begun in g.state.assaults.items():
        yield _assault_marker(g, viewer, hex, begun.attacker)


def _fire_marker(
    g: Position, viewer: str, id: str, side: str, symbol: str, name: str, hex: Label, value: Total, targets: Group
) -> Piece:
    """Its face shows its value, and the chance that it disrupts or worse."""
    details, harm = list(_terms([value])), ""
    if targets:
        target, against, guessed = as_known(g, targets, None if viewer == UMPIRE else viewer)
        odds = shown_odds([value.value], target, against, viewer)
        harm = f"{sum(chance.percent for chance in odds if chance.outcome in (DISRUPTED, CASUALTY)):g}%"
        details += [(chance.outcome.capitalize(), f"{chance.percent:g}%") for chance in odds]
        details.append(("Cohesion", f"taken to be {against}" if guessed else str(against)))
    face = Face(symbol, values=signed(value.value), label=harm)
    return Piece(id, side, "marker", hex, face, name, details=tuple(details))


def _assault_marker(g: Position, viewer: str, hex: Label, side: str) -> Piece:
    attackers, face, details = stack(g, side, hex), Face("assault"), []
    if attackers and (totals := assault.forecast(g, attackers)):
        net = assault.modifier(*totals)
        face = Face("assault", values=signed(net), label=f"{assault.chance_to_win(g, net) * 100}%")
        details = [(part.label, str(part.value)) for part in totals]
        details += [(chance.outcome, f"{chance.percent:g}%") for chance in assault.shown(g, attackers, viewer).odds]
    return Piece(f"assault-{hex}", side, "marker", hex, face, f"{ADJECTIVE[side]} assault", details=tuple(details))


def _terms(totals: Sequence[Total]) -> Details:
    return ((term.label, signed(term.value)) for part in totals for term in part.terms)


def _objectives(g: Position) -> Iterator[Objective]:
    if g.setting.mission.goal == "take":
        for hex in g.setting.objectives:
            holder = g.setting.attacker if hex in g.state.taken else g.setting.defender
            yield Objective(hex, g.board.hex(hex).name or hex, holder)


def _overlays(g: Position) -> Iterator[Overlay]:
    setting = g.setting
    if setting.mission.goal == "clear":
        yield Overlay("objective", "Ground to be cleared", "outline", setting.objectives, side=setting.defender)
    if not g.state.turn and setting.zone:
        yield Overlay("zone", "Set-up area", "outline", setting.zone, side=setting.defender)
        starts = (hex for platoon in setting.platoons.values() for hex in platoon.at.values())
        yield Overlay("start", "Where the attack starts", "area", tuple(dict.fromkeys(starts)), side=setting.attacker)


def _panels(g: Position, viewer: str) -> Iterator[Panel]:
    state, setting = g.state, g.setting
    score = victory.score(g)
    rows = (
        Row("Score", signed(score.value).lstrip("+"), setting.attacker),
        Row("Wins at or under", str(setting.mission.limit)),
    )
    yield Panel(f"{ADJECTIVE[setting.attacker]} score", rows, "score", "10.2")
    yield Panel("Mission", tuple(_mission(g)), rule="10.3")
    yield Panel(
        "Mortars",
        tuple(Row(mortars.tube(g, side).name, _MORTAR[it.status], side) for side, it in state.mortars.items()),
        rule="8.1",
    )
    due = (
        Row(setting.platoons[id].name, f"minute {at}", setting.platoons[id].side)
        for id, at in state.leaders_due.items()
    )
    yield Panel("New leaders due", tuple(due), rule="7.8")
    holds = (hold.describe(state.turn) for side, hold in state.holds.items() if viewer in (side, UMPIRE))
    yield Panel("Standing order", tuple(Row(order) for order in holds if order), rule="3.4")


def _mission(g: Position) -> Iterator[Row]:
    mission, left = g.setting.mission, victory.outstanding(g)
    if g.state.turn:
        yield Row(f"Hexes to {mission.goal}", str(len(left)), hex=next(iter(left), None))
    yield Row("Minutes used", str(g.state.minutes))
    for side, sign in (g.setting.attacker, 1), (g.setting.defender, -1):
        steps = g.state.steps_lost[side]
        points = signed(sign * victory.casualty_points(g, side, steps))
        yield Row(f"{ADJECTIVE[side]} steps lost: {steps}/{g.setting.steps_of[side]}", f"score {points}", side)
