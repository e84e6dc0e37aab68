"""What each viewer is shown of a battle."""

from collections import Counter
from collections.abc import Iterator

from hexside.games.vire import clock
from hexside.games.vire.engagement import ALLIED, GERMAN, needed_to_exit
from hexside.games.vire.forces import COLOURS
from hexside.games.vire.skirmish.battle import Battle, Group, Works
from hexside.games.vire.skirmish.charts import BANDS, SHORT, SkirmishCharts
from hexside.games.vire.skirmish.deployment import POINTS, describe_works
from hexside.games.vire.skirmish.fire import firepower
from hexside.games.vire.skirmish.ground import BLUE_LINE, LAST_ROW, RED_LINE, Ground
from hexside.games.vire.skirmish.morale import PRIVATES, describe
from hexside.games.vire.skirmish.victory import american_break, exited, german_break
from hexside.games.vire.state import Situation
from hexside.games.vire.wording import head_count, seat_name
from hexside.kit import UMPIRE, Badge, Face, Label, Overlay, Panel, Piece, Row, Scene, counted

_SYMBOLS = {"squad": "infantry", "hq": "hq", "mmg": "machine-gun", "mortar": "mortar", "at-gun": "anti-tank"}
_CARD_COLOURS = {"fire": "#b5533c", "move": "#5b8fc7", "rally": "#4f8a4b", "cover": "#8a7a55", "hero": "#d9a441"}
_OFF_TABLE = {"waiting": "Waiting to come on", "exited": "Left by the far edge", "home": "Back in its own lines"}
_HOW_TO_WIN = Panel(
    "How the area is won",
    (
        Row("Remove half the Germans, or take 20 men off the far edge", side=ALLIED),
        Row("Remove half the Americans, or hold until dark", side=GERMAN),
    ),
    rule="S28",
)


def scene(g: Situation, id: str, viewer: str) -> Scene:
    battle, engagement = g.state.battles.get(id), g.state.engagements.get(id)
    if battle is None:
        area = engagement.area if engagement else ""
        lines = tuple(_lines(g.setting.grounds[area], deploying=True)) if area else ()
        return Scene(heading=area, phase="The Germans muster", board=area, pieces=(), overlays=lines)
    ground = g.setting.grounds[battle.area]
    insider = viewer in (GERMAN, UMPIRE)
    works = {hex: each for hex, each in battle.works.items() if insider or each.known}
    groups = [
        group
        for group in battle.groups.values()
        if (insider if group.hidden else group.place != "waiting" or viewer in (*battle.americans, UMPIRE))
    ]
    manned = {group.hex for group in groups}
    pieces = [_piece(ground.charts, group, works.get(group.hex)) for group in groups]
    pieces += [_empty_works(hex, each) for hex, each in sorted(works.items()) if hex not in manned]
    round_ = f"Round {battle.round}" if battle.round else "Deployment"
    return Scene(
        heading=f"{battle.area}, {clock.hour(battle.time)}",
        phase=f"{round_}: {seat_name(battle.turn)}",
        night=clock.night_rules(battle.time),
        board=battle.area,
        pieces=tuple(pieces),
        overlays=(*_lines(ground, not battle.round), *_marks(ground, battle, groups, works)),
        panels=tuple(_panels(ground.charts, battle, viewer)),
    )


def roll_call(charts: SkirmishCharts, group: Group) -> str:
    """Who is in a group, and what they carry, in one line."""
    kinds = Counter(describe(charts, man).replace(",", " with", 1) for man in group.men)
    kinds.update(charts.heavy[gear.weapon].name for gear in group.gear)
    return ", ".join(kind if count == 1 else f"{count} × {kind}" for kind, count in kinds.items())


def _piece(charts: SkirmishCharts, group: Group, works: Works | None) -> Piece:
    armour = charts.armour.get(group.men[0].weapon)
    face = Face(
        symbol=_SYMBOLS.get(group.kind) or ("assault-gun" if group.seat == GERMAN else "armour"),
        label=group.label,
        values=f"{armour.front}/{armour.side}" if armour else f"{len(group.men)}-{firepower(charts, group, SHORT)}",
        nation="german" if group.seat == GERMAN else "us",
        colour=COLOURS.get(group.seat, ""),
        badges=tuple(_badges(group, works)),
        spent=group.acted,
        concealed=group.hidden,
    )
    details = tuple(_details(charts, group, works))
    company = seat_name(group.seat).removeprefix("the ")
    return Piece(group.id, group.side, "unit", group.hex or None, face, group.name, len(group.men), company, details)


def _badges(group: Group, works: Works | None) -> Iterator[Badge]:
    if group.pinned:
        yield Badge(f"P{group.pinned}", f"{head_count(group.pinned)} pinned", "bad")
    if group.bogged:
        yield Badge("BOG", "Bogged", "bad")
    if group.trail:
        yield Badge("MOV", "Moving, and open to reactive fire", "mixed")
    if works:
        yield Badge("DUG", "Dug in", "good") if works.kind == "foxhole" else Badge("FORT", "Fortified", "good")
    if group.cover:
        yield Badge(f"−{group.cover}", "Taking cover", "good")
    if group.prisoners:
        yield Badge("POW", f"Escorting {counted(group.prisoners, 'prisoner')}")


def _details(charts: SkirmishCharts, group: Group, works: Works | None) -> Iterator[tuple[str, str]]:
    if not group.hex and not group.hidden:
        late = f", after time passage {group.rest}" if group.rest and group.place == "waiting" else ""
        yield "Off the table", _OFF_TABLE[group.place] + late
    if group.afv:
        armour = charts.armour[group.men[0].weapon]
        yield armour.name, f"armour {armour.front} in front and {armour.side} elsewhere, facing {POINTS[group.facing]}"
    else:
        roles: dict[str, list[str]] = {}
        for man in group.men:
            grade = "" if man.grade == PRIVATES[0] else f"{charts.grades[man.grade].name}, "
            role = grade + charts.weapon_name(man.weapon) + ", hero" * man.hero + ", pinned" * man.pinned
            roles.setdefault(role[0].upper() + role[1:], []).append(man.id)
        for role, ids in roles.items():
            unnamed = [head_count(ids.count(""))] if "" in ids else []
            yield role, ", ".join([*filter(None, ids), *unnamed])
    if group.gear:
        yield "Carries", ", ".join(charts.heavy[gear.weapon].name for gear in group.gear)
    yield "Firepower to 1, 3, 6, 12 hexes", ", ".join(str(firepower(charts, group, band)) for band in BANDS)
    if works:
        yield "Works", describe_works(works)


def _empty_works(hex: Label, works: Works) -> Piece:
    return Piece(f"works-{hex}", GERMAN, "marker", hex, Face("position"), describe_works(works).capitalize())


def _lines(ground: Ground, deploying: bool) -> Iterator[Overlay]:
    def along(row: int) -> tuple[Label, ...]:
        return tuple(hex for hex in ground.board.hexes if ground.row[hex] == row)

    if deploying:
        yield Overlay("blue", "The blue line", "line", along(BLUE_LINE), side=ALLIED)
        yield Overlay("red", "The red line", "line", along(RED_LINE), side=GERMAN)
    else:
        yield Overlay("exit", "The far edge", "area", along(LAST_ROW), side=ALLIED)


def _marks(ground: Ground, battle: Battle, groups: list[Group], works: dict[Label, Works]) -> Iterator[Overlay]:
    fronts = tuple(
        (hex, near)
        for hex, each in sorted(works.items())
        for way in (each.walls if each.kind == "fortified" else [each.facing])
        if (near := ground.board.toward(hex, way))
    )
    if fronts:
        yield Overlay("works", "Fronts of the works", "hexsides", sides=fronts, side=GERMAN)
    for number, cloud in enumerate(battle.smoke, 1):
        yield Overlay(f"smoke-{number}", f"Smoke, strength {cloud.strength}", "area", cloud.hexes)
    for group in groups:
        if len(set(group.trail)) > 1:
            yield Overlay(f"trail-{group.id}", f"Last move of {group.name}", "line", group.trail, side=group.side)


def _panels(charts: SkirmishCharts, battle: Battle, viewer: str) -> Iterator[Panel]:
    for seat, hand in battle.hands.items():
        if viewer in (seat, UMPIRE):
            cards = tuple(Row(card, colour=_CARD_COLOURS[charts.cards[card].kind]) for card in hand)
            yield Panel("Your hand" if viewer == seat else f"The hand of {seat_name(seat)}", cards, "chits", "S6")
    if not battle.round:
        yield _HOW_TO_WIN
        return
    limit = german_break(battle) if viewer in (GERMAN, UMPIRE) else "?"
    losses = (
        Row("American", f"{battle.american_losses} of {american_break(battle)}", ALLIED),
        Row("German", f"{battle.german_losses} of {limit}", GERMAN),
    )
    yield Panel("Losses and limits", losses, "score", "S28")
    figures, tanks = exited(battle)
    rows = [
        Row("Time passages (hours)", str(battle.passages)),
        Row("Light", f"{clock.light(battle.time)}; dark at {clock.hour(battle.nightfall)}"),
        Row(
            "Off the far edge",
            f"{figures} of {needed_to_exit(tanks)} figures" + f", {counted(tanks, 'tank')}" * bool(tanks),
        ),
        *(Row("Smoke", f"strength {cloud.strength}", hex=cloud.hexes[0]) for cloud in battle.smoke),
    ]
    yield Panel(
        "Daylight patrol" if battle.patrol else "The attack", tuple(rows), rule="S27" if battle.patrol else "S29"
    )
