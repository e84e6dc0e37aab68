"""The German's secret deployment, with his works, and then the Americans' on their edge."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from hexside.games.vire.engagement import GERMAN, WorkKind
from hexside.games.vire.skirmish import refusals
from hexside.games.vire.skirmish.battle import Battle, Group, Stores, Works
from hexside.games.vire.skirmish.ground import LAST_COLUMN, LAST_ROW, Ground
from hexside.games.vire.skirmish.groups import american_groups, german_groups
from hexside.games.vire.skirmish.movement import on_wheels
from hexside.games.vire.skirmish.table import announce, report, table
from hexside.games.vire.state import Turn, rule
from hexside.games.vire.wording import head_count
from hexside.kit import Label, Next, Offer, Option, counted, menu

POINTS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
ALL_ROUND = 12
"""The inches of wall that a building has."""
_SHORTLIST = 4


@rule("S3")
def deploy(g: Turn, id: str) -> Next:
    """Makes the battle from its engagement, and lets the German set up."""
    engagement = g.state.engagements[id]
    defence = engagement.defence
    bought = defence.purchase
    g.put(
        Battle(
            id,
            engagement.area,
            engagement.start,
            engagement.seats,
            {group.id: group for group in german_groups(defence)},
            defence.break_point,
            Stores(bought.get("foxhole", 0), bought.get("fortified", 0), defence.digging, defence.standing),
            patrol=engagement.patrol,
        )
    )
    return [hide_garrison(id)]


def sites(ground: Ground, battle: Battle, group: Group) -> list[Label]:
    """Where a group may deploy. Its own hex is one of them."""
    taken = {other.hex for other in battle.on_table(group.side) if other.id != group.id}
    zone = ground.german_zone if group.seat == GERMAN else ground.american_zone
    free = [hex for hex in zone if hex not in taken]
    return [hex for hex in free if ground.terrain[hex].tanks] if on_wheels(group) else free


def unplaced(battle: Battle, kind: WorkKind) -> int:
    bought = battle.stores.foxhole if kind == "foxhole" else battle.stores.fortified
    return bought - sum([works.size for works in battle.works.values() if works.kind == kind])


def possible_works(ground: Ground, battle: Battle, group: Group, hex: Label) -> list[Works]:
    """What could be built for a group in a hex, those that face the Americans first."""
    kind: WorkKind = "fortified" if hex in ground.buildings else "foxhole"
    most = 0 if group.afv else unplaced(battle, kind)
    if not battle.stores.digging:
        most = min(most, sum(work.size for work in battle.stores.standing if (work.kind, work.hex) == (kind, hex)))
    if not most:
        return []
    ways = [way for way in (0, 1, 5, 2, 4, 3) if kind == "fortified" or way in ground.hedges[hex]]
    found = [Works(kind, min(most, len(group.men)), way) for way in ways]
    if kind == "fortified" and min(most, ALL_ROUND) > len(group.men):
        found += [Works(kind, min(most, ALL_ROUND), way) for way in ways]
    return found


def describe_works(works: Works) -> str:
    if works.kind == "foxhole":
        return f"foxholes for {head_count(works.size)}, facing {POINTS[works.facing]}"
    return f"{counted(works.size, 'inch', 'inches')} of fortified wall, facing {POINTS[works.facing]}"


def _lifted(battle: Battle, group: Group) -> Battle:
    return battle.but(works={hex: works for hex, works in battle.works.items() if hex != group.hex})


def _settle(g: Turn, battle: Battle, group: Group, hex: Label, works: Works | None) -> None:
    group = group.but(place="table", hex=hex)
    g.put(battle.having(group).but(works=battle.works | ({hex: works} if works else {})))
    report(g, battle, group, f"hides in {hex}{f', with {describe_works(works)}' if works else ''}.")


@rule("S3")
def hide_garrison(g: Turn, id: str) -> Next:
    ground, battle = table(g, id)
    waiting = [group for group in battle.of(GERMAN) if not group.hex]

    def choices() -> Iterator[Option[Group | None]]:
        for group in battle.of(GERMAN):
            label = f"{'Move' if group.hex else 'Place'} {group.name}"
            label += "" if group.afv else f" ({head_count(len(group.men))})"
            yield Option(f"pick {group.id}", group, label, "pick", piece=group.id)
        if waiting:
            yield Option("place the rest", None, "Place the rest for me", "done")
        else:
            yield Option("finish deploying", None, "Finish deploying", "done")

    foxholes, wall = unplaced(battle, "foxhole"), unplaced(battle, "fortified")
    left = (foxholes and counted(foxholes, "foxhole"), wall and f"{counted(wall, 'inch', 'inches')} of wall")
    stock = " and ".join(each for each in left if each)
    text = f"Hide your garrison in {battle.area}, a group at a time." if waiting else "Move any group again, or finish."
    group = g.ask(GERMAN, f"{text} You have {stock} left." if stock else text, choices(), always=True)
    if group is None:
        return [*(place_by_lot(id, group.id) for group in waiting), hide_garrison(id)] if waiting else []
    hex = _ask_for_a_site(g, ground, battle, group)
    battle = _lifted(battle, group)
    options: Iterator[Option[Works | None]] = (
        Option(f"{works.kind} {works.size} facing {POINTS[works.facing]}", works, describe_works(works).capitalize())
        for works in possible_works(ground, battle, group, hex)
    )
    number = "S17" if hex in ground.buildings else "S16"
    text = f"How does {group.name} dig in at {hex}?"
    works = g.ask(
        GERMAN, text, [*options, Option("no works", None, "It does not dig in")], rule=number, focus=[group.id]
    )
    _settle(g, battle, group, hex, works)
    return [hide_garrison(id)]


def _ask_for_a_site(g: Turn, ground: Ground, battle: Battle, group: Group) -> Label:
    def offer(hexes: Sequence[Label]) -> Iterator[Option[Label]]:
        old = {work.hex for work in battle.stores.standing}
        return (Option(f"deploy in {hex}", hex, "", "move", hex=hex, note="old" * (hex in old)) for hex in hexes)

    def options() -> Iterator[Offer[Label]]:
        yield from menu("deploy in", sites(ground, battle, group), offer)

    why_not = partial(refusals.not_deployed, ground, battle, group)
    return g.ask(group.seat, f"Where does {group.name} go?", options(), focus=[group.id], why_not=why_not, always=True)


@rule("S3")
def place_by_lot(g: Turn, id: str, who: str) -> Next:
    """One of the best few places in the group's share of the front, by a draw that no enemy can read."""
    ground, battle = table(g, id)
    group = battle.groups[who]
    peers = [other.id for other in battle.of(GERMAN) if (other.kind == "squad") == (group.kind == "squad")]
    column = 2 + (LAST_COLUMN - 3) * (peers.index(who) + 0.5) / len(peers)
    row = LAST_ROW - 1 if group.kind == "mortar" else 8

    shelter, columns, rows, dug_in = ground.shelter, ground.column, ground.row, _diggable(ground, battle, group)
    merit = {
        hex: shelter[hex] + 2 * (hex in dug_in) - abs(columns[hex] - column) - abs(rows[hex] - row)
        for hex in sites(ground, battle, group)
    }
    likely = sorted(merit, key=merit.__getitem__, reverse=True)[: 2 * _SHORTLIST]
    best = sorted(likely, key=lambda hex: merit[hex] + ground.field_of_fire[hex] / 5, reverse=True)[:_SHORTLIST]
    hex = g.draw("Choose a position", best, secret=True)
    _settle(g, battle, group, hex, next(iter(possible_works(ground, battle, group, hex)), None))
    return []


def _diggable(ground: Ground, battle: Battle, group: Group) -> set[Label]:
    """Where the group could have works that face the Americans."""
    found: set[Label] = set()
    if not group.afv and unplaced(battle, "foxhole"):
        found |= ground.northern_hedges
    if not group.afv and unplaced(battle, "fortified"):
        found.update(ground.buildings)
    return found if battle.stores.digging else found & {work.hex for work in battle.stores.standing}


@rule("S4")
def form_up(g: Turn, id: str) -> Next:
    """The platoons line up side by side. In a patrol only the scouts do; tired men come later."""
    ground, battle = table(g, id)
    platoons = g.state.engagements[id].platoons
    for number, platoon in enumerate(platoons):
        column = 0.5 + LAST_COLUMN * (number + 0.5) / len(platoons)
        groups = american_groups(platoon)
        battle = battle.having(*groups)
        for group in sorted(groups, key=lambda group: group.kind != "squad"):
            starts = group.men[0].id in platoon.scouts if battle.patrol else not group.rest
            if starts and (hex := starting_place(ground, battle, group, column)):
                battle = battle.having(group.but(place="table", hex=hex))
    g.put(battle.but(stores=Stores()))
    announce(g, battle, f"The Germans are hidden in {ground.board.about.title}. The Americans form up.")
    return []


def starting_place(ground: Ground, battle: Battle, group: Group, column: float) -> Label | None:
    free = sites(ground, battle, group)
    return min(free, key=lambda hex: abs(ground.column[hex] - column) - 2 * ground.row[hex], default=None)


@rule("S4")
def arrange_platoon(g: Turn, id: str, seat: str) -> Next:
    ground, battle = table(g, id)
    if battle.turn != seat:
        g.put(battle.but(turn=seat))
        return [arrange_platoon(id, seat)]
    picks = (Option(f"pick {it.id}", it, it.name, "pick", piece=it.id) for it in battle.of(seat) if it.hex)
    text = "Rearrange your groups on or above the blue line, and then begin."
    if (group := g.may(seat, text, picks, decline="begin the battle")) is None:
        return []
    g.put(battle.having(group.but(hex=_ask_for_a_site(g, ground, battle, group))))
    return [arrange_platoon(id, seat)]
