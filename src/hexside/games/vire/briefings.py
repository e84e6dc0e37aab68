"""What each side takes to the table. A briefing is built only from what that side knows."""

from itertools import groupby, zip_longest

from hexside.games.vire import clock
from hexside.games.vire.attack import known_of
from hexside.games.vire.engagement import GERMAN, Contingent, Engagement, Man, breaks_at
from hexside.games.vire.forces import cost, figures
from hexside.games.vire.prices import german_list
from hexside.games.vire.roster import described, squad_name
from hexside.games.vire.skirmish import referee
from hexside.games.vire.state import Situation
from hexside.games.vire.support import numbered
from hexside.games.vire.wording import companies, company
from hexside.kit import SPECTATOR, Paper, Plate, Section, counted

TABLE_INCHES = (72, 48)
_VISIBILITY: dict[clock.Light, str] = {
    "twilight": "twilight: use the night rules, and sight ends at long range",
    "dawn": "dawn: sight ends at long range",
    "day": "full day",
    "dusk": "dusk: sight ends at long range",
    "dark": "dark: the battle stops, and the attack has failed",
}
_HIDDEN = "A hidden group gives itself away by firing, by moving in sight, or by being within 4 inches of an American."
_EXIT = "20 figures off the south edge, or a tank and 12, or two tanks and 6"


def american_briefing(g: Situation, engagement: Engagement, seat: str) -> Paper:
    platoon, area = g.state.platoons[seat], engagement.area
    strength = sum(len(part.men) + sum(item.figures for item in part.support) for part in engagement.platoons)
    partners = tuple(id for id in engagement.seats if id != seat)
    task = f"{'Patrol' if engagement.patrol else 'Take'} {area}" + (f" with {companies(partners)}" if partners else "")
    orders = [
        f"{task}. You start at {clock.when(engagement.start)}, on or above the blue line, with the initiative.",
        f"{known_of(g, platoon, area)} {_HIDDEN}",
        f"You win by killing or routing half the Germans, or by taking {_EXIT}. Your {strength} figures break at "
        f"{breaks_at(strength)} killed or routed. You may call off the attack once no known German can see you.",
    ]
    if resting := sum(len(part.tired) for part in engagement.platoons):
        present = strength - resting
        orders.append(
            f"Until the night patrol comes on, you have {present} figures, and break at {breaks_at(present)}."
        )
    if platoon.bombardment is not None and not engagement.patrol:
        orders.append("The area has been bombarded. The Germans may break sooner; you are not told by how much.")
    if engagement.patrol:
        orders.append(
            "Only the patrol starts on the table. To bring on any other group makes it an attack. To take a prisoner, "
            "beat him by 3 or more in close combat, win the combat, and escort him off the table."
        )
    own = next(part for part in engagement.platoons if part.seat == seat)
    sections = (
        Section("Orders", tuple(orders)),
        _map(g, engagement, SPECTATOR),
        _light(engagement),
        _support(g, engagement),
        _roll(own),
        _terrain(g, area),
    )
    return Paper(f"{company(seat)}'s briefing for {g.setting.table(area).about.title}", sections)


def _support(g: Situation, engagement: Engagement) -> Section:
    items = [item for part in engagement.platoons for item in part.support]
    rows = tuple((numbered(g, item), str(item.figures or ""), "☐") for item in items)
    columns = ("Item", "Figures", "Lost or spent")
    return Section("Support", columns=columns, rows=rows) if rows else Section("Support", ("None.",))


def _roll(part: Contingent) -> Section:
    """The squads side by side, with boxes to tick during the battle."""

    def cells(man: Man | None) -> tuple[str, str]:
        if man is None:
            return "", ""
        marks = "*" * (man.id in part.scouts) + "†" * (man.id in part.tired)
        return "☐ ☐ ☐", described(man) + marks

    squads = {squad: list(men) for squad, men in groupby(part.men, lambda man: man.squad)}
    columns = tuple(heading for squad in squads for heading in ("K R H", squad_name(squad)))
    rows = tuple(tuple(cell for man in rank for cell in cells(man)) for rank in zip_longest(*squads.values()))
    key = "Tick each man who is killed (K), routs (R) or has a hero card played on him (H)."
    key += " * On the patrol." * bool(part.scouts)
    key += f" † Resting: comes on after {counted(part.rest, 'time passage')}." * bool(part.tired)
    return Section(f"The platoon: {len(part.men)} men", (key,), columns, rows)


def german_briefing(g: Situation, engagement: Engagement) -> Paper:
    defence, items, area = engagement.defence, german_list(g), engagement.area
    men = figures(items, defence.purchase)
    quality = "green, and each platoon leader is a level lower" if defence.green else "veteran"
    orders = (
        f"Hold {area}. The Americans come from the north at {clock.when(engagement.start)}, with the initiative.",
        f"Your troops are {quality}. Your {men} figures "
        f"break at {breaks_at(men, defence.break_point)} killed or routed ({defence.break_point}%). "
        "Keep that to yourself.",
        f"You win by killing or routing half the Americans. They also win by taking {_EXIT}.",
        f"{_HIDDEN} Show a fortified wall only when it is fired on; to a patrol, the same goes for foxholes.",
    )
    bought = tuple((items[id].name, str(count), str(count * items[id].price)) for id, count in defence.purchase.items())
    battle, board = g.state.battles[engagement.id], g.setting.table(area)
    groups = tuple(
        (name, hex, referee.inches(board, hex), who) for name, hex, who in referee.positions(g.setting, battle)
    )
    sections = (
        Section("Orders", orders),
        _map(g, engagement, GERMAN),
        Section("Deployment", columns=("Group", "Hex", "Where", "Men and works"), rows=groups),
        Section(
            f"The garrison: {cost(items, defence.purchase)} of {defence.points} points",
            columns=("Item", "Number", "Points"),
            rows=bought,
        ),
        _light(engagement),
        _terrain(g, area),
    )
    return Paper(f"The German briefing for {board.about.title}", sections)


def _map(g: Situation, engagement: Engagement, viewer: str) -> Section:
    shown = referee.scene(g, engagement.id, viewer)
    own = tuple(piece for piece in shown.pieces if piece.side == viewer and piece.hex)
    return Section("The table", plate=Plate(engagement.area, own, shown.overlays, TABLE_INCHES))


def _light(engagement: Engagement) -> Section:
    changes, last = [], None
    for passages in range(engagement.most_passages + 1):
        time = engagement.time(passages)
        if clock.light(time) != last:
            last, when = clock.light(time), f"time passage {passages}" if passages else "the start"
            changes.append(f"At {when} ({clock.hour(time)}) it is {_VISIBILITY[clock.light(time)]}.")
    return Section("Light", (" ".join(["Each time passage is an hour.", *changes]),))


def _terrain(g: Situation, area: str) -> Section:
    places: dict[str, list[str]] = {}
    for feature, where in referee.terrain_list(g.setting.table(area)):
        places.setdefault(feature, []).append(where)
    rows = tuple((feature, "; ".join(wheres)) for feature, wheres in places.items())
    return Section("Terrain", columns=("Feature", "Where"), rows=rows)
