"""The campaign screen, and the choice between it and a battle's table."""

from collections.abc import Iterator

from msgspec import structs

from hexside.games.vire import clock
from hexside.games.vire.campaign_map import anchor, block, place
from hexside.games.vire.deployment_points import reserve, spare
from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.forces import COLOURS, COMPANIES, PLATOON_MEN
from hexside.games.vire.papers import papers
from hexside.games.vire.records import Area, Platoon
from hexside.games.vire.setting import AREAS, ROWS
from hexside.games.vire.skirmish import referee
from hexside.games.vire.state import Situation, attackers, dark, dawn, overnight, ready_at
from hexside.games.vire.support import named
from hexside.kit import UMPIRE, Badge, Face, Overlay, Panel, Piece, Row, Scene

_ATTACKING = ((1, -1), (0, -1), (2, -1), (-1, -1))
_RESTING = ((1, 0), (0, 0), (2, 0), (-2, 0))
"""Where in an area each company's counter stands."""


def scene(g: Situation, viewer: str) -> Scene:
    id = _watched(g, viewer)
    shown = _campaign(g, viewer) if id is None else referee.scene(g, id, viewer)
    if id is not None and (not shown.panels or g.state.engagements[id].mode == "table"):
        phase = "The result" if id in g.state.outcomes else shown.phase
        shown = structs.replace(shown, phase=phase, panels=(_scores(g, viewer), _clocks(g, viewer)))
    extra = {"areas": {id: _facts(area) for id, area in g.state.areas.items()}} if viewer == UMPIRE else {}
    return structs.replace(shown, papers=shown.papers | papers(g, viewer), extra=shown.extra | extra)


def _facts(area: Area) -> dict[str, object]:
    return {"points": area.points, "level": area.level, "deployment_points": area.deployed, "taken_by": area.taken_by}


def _watched(g: Situation, viewer: str) -> str | None:
    """The battle whose table the viewer is shown. One that the computer plays is met only in a replay."""
    own = [each for each in g.state.engagements.values() if viewer in (*each.seats, GERMAN, UMPIRE)]
    own = [each for each in own if each.id in g.state.battles or (viewer == GERMAN and each.id in g.matter)]
    if played := [each.id for each in own if each.mode == "auto"]:
        return played[0]
    if g.matter:
        return next((e.id for e in own if e.id in g.matter and (e.mode == "screen" or viewer == GERMAN)), None)
    return next((each.id for each in own if each.mode == "screen" and viewer != UMPIRE), None)


def _campaign(g: Situation, viewer: str) -> Scene:
    day, state = max(1, g.state.day), g.state
    own = [platoon for platoon in state.platoons.values() if viewer in (platoon.id, UMPIRE)]
    pool = [_pool(g)] if g.setting.active and viewer in (GERMAN, UMPIRE) else []
    return Scene(
        heading=f"{clock.date(day)} 1944",
        phase=_phase(g),
        pieces=(*(_counter(g, platoon, viewer) for platoon in state.platoons.values()), *_markers(g, viewer)),
        overlays=tuple(_overlays(g)),
        panels=(_scores(g, viewer), _clocks(g, viewer), *(_platoon(g, each) for each in own), *pool, _days(g)),
    )


def _phase(g: Situation) -> str:
    if g.state.engagements:
        return f"Fighting in {', '.join(sorted(g.state.engagements))}"
    return "Planning" if overnight(g) else "Pressing on"


def _counter(g: Situation, platoon: Platoon, viewer: str) -> Piece:
    number = list(COMPANIES).index(platoon.id)
    if platoon.target and not g.state.areas[platoon.target].taken_by:
        hex = place(platoon.target, *_ATTACKING[number])
    elif platoon.secured:
        hex = place(platoon.secured[-1], *_RESTING[number])
    else:
        hex = place(f"{g.setting.columns[number]}1", 0, -2)
    known = viewer in (platoon.id, UMPIRE)
    face = Face(
        "infantry", "ooo", f"{COMPANIES[platoon.id]}/137", str(len(platoon.men)) * known, "us", COLOURS[platoon.id]
    )
    details = (("Has taken", ", ".join(platoon.secured) or "nothing yet"), ("Doing", _doing(g, platoon)))
    return Piece(platoon.id, ALLIED, "unit", hex, face, platoon.name, group="137th Infantry", details=details)


def _markers(g: Situation, viewer: str) -> Iterator[Piece]:
    """The truth for the German and the umpire; for an American, what he has been told."""
    for area in g.state.areas.values():
        if area.taken_by:
            continue
        if viewer in (GERMAN, UMPIRE) and (area.points or area.deployed):
            badges = (Badge(f"{area.deployed}DP", "Deployment points"),) if area.deployed else ()
            symbol = "assault-gun" if area.level == "armour" else "infantry"
            face = Face(symbol, "", area.id, str(area.points or "?"), GERMAN, badges=badges)
            details = (("Level", g.setting.charts.levels[area.level].name),) if area.level else ()
            yield Piece(area.id, GERMAN, "unit", place(area.id, 1, 0), face, f"Garrison of {area.id}", details=details)
        elif viewer in g.state.platoons and (report := g.state.platoons[viewer].reports.get(area.id)):
            face = Face("infantry", "", area.id, f"{report.points}?", GERMAN, spent=report.assaults < area.assaults)
            details = (("Reported", f"{report.points} points, {clock.when(report.time)}"),)
            yield Piece(area.id, GERMAN, "unit", place(area.id, 1, 0), face, f"Report of {area.id}", details=details)


def _overlays(g: Situation) -> Iterator[Overlay]:
    def hexes(areas: list[str]) -> tuple[str, ...]:
        return tuple(hex for area in areas for hex in block(area))

    areas = g.state.areas
    if taken := [id for id, area in areas.items() if area.taken_by]:
        yield Overlay("taken", "Areas taken", "area", hexes(taken), side=ALLIED)
    if attacked := [id for id, area in areas.items() if attackers(g, id) and not area.taken_by]:
        yield Overlay("attacked", "Areas under attack", "outline", hexes(attacked), side=GERMAN)
    if closed := set(hexes([id for id in AREAS if id not in areas])):
        yield Overlay("sector", "Areas out of play", "shroud", tuple(hex for hex in g.board.hexes if hex not in closed))


def _scores(g: Situation, viewer: str) -> Panel:
    """The others learn what a platoon has spent once it has fought."""
    rows = (
        Row(each.name, str(each.score - each.bill * (viewer in (each.id, UMPIRE))), ALLIED, COLOURS[each.id])
        for each in g.state.platoons.values()
    )
    return Panel("Victory points", tuple(rows), "score", "A2")


def _doing(g: Situation, platoon: Platoon) -> str:
    if platoon.next_row > ROWS:
        return "on the highway"
    if platoon.target and platoon.target not in platoon.secured:
        return f"{'fighting in' if platoon.target in g.state.engagements else 'making for'} {platoon.target}"
    return f"in {platoon.secured[-1]}" if platoon.secured else "on the start line"


def _clocks(g: Situation, viewer: str) -> Panel:
    def row(platoon: Platoon) -> Row:
        time = ready_at(g, platoon) if viewer in (platoon.id, UMPIRE) else max(platoon.clock, dawn(g))
        if platoon.target in g.state.engagements:
            time = g.state.engagements[platoon.target].start
        area = platoon.target or (platoon.secured or (None,))[-1]
        reading = f"{clock.hour(min(time, dark(g)))}, {_doing(g, platoon)}"
        return Row(platoon.name, reading, colour=COLOURS[platoon.id], hex=area and anchor(area))

    return Panel("Clocks", tuple(map(row, g.state.platoons.values())), rule="A1")


def _platoon(g: Situation, platoon: Platoon) -> Panel:
    rows = [Row("Men", f"{len(platoon.men)} of {PLATOON_MEN}")]
    if platoon.tired and ready_at(g, platoon) < platoon.rested:
        rows.append(Row("Resting", f"{len(platoon.tired)} until {clock.hour(platoon.rested)}"))
    if heroes := sum(man.hero for man in platoon.men):
        rows.append(Row("Heroes", str(heroes)))
    rows += [Row("Support", named(g, item)) for item in platoon.support]
    if platoon.bombardment is not None:
        rows.append(Row("Support", "Bombardment"))
    return Panel(platoon.name, tuple(rows))


def _pool(g: Situation) -> Panel:
    rows = (Row("Not yet lost", str(g.state.deployment_points)), Row("Reserved", str(reserve(g))))
    return Panel("Deployment points", (*rows, Row("To spare", str(spare(g)))), rule="H2")


def _days(g: Situation) -> Panel:
    today = max(1, g.state.day)
    days = (
        Row(str(10 + day), "July", state="now" if day == today else "past" if day < today else "")
        for day in range(1, clock.DAYS + 1)
    )
    return Panel("Days", tuple(days), "track", "A1")
