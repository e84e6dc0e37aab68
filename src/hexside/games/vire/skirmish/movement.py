"""Moving, bogging, coming on to the table and leaving it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.skirmish.battle import Battle, Group
from hexside.games.vire.skirmish.charts import chance_of
from hexside.games.vire.skirmish.ground import Ground, Paths
from hexside.games.vire.skirmish.sighting import lurking, reveal, search, watchers
from hexside.games.vire.skirmish.table import announce, report, table
from hexside.games.vire.state import Turn, rule
from hexside.kit import Label, Next, Preview, Term, chances, counted, latest, total

ALLOWANCE = {"squad": 3, "hq": 3, "mmg": 3, "mortar": 3, "at-gun": 2, "afv": 4}
BOGS_ON = -4


def allowance(group: Group) -> int:
    return ALLOWANCE[group.kind] - bool(group.pinned)


def held_down(group: Group) -> bool:
    """With half its men pinned, a group can only fall back."""
    return 2 * group.pinned >= len(group.men)


def on_wheels(group: Group) -> bool:
    return group.kind in ("afv", "at-gun")


def destinations(ground: Ground, battle: Battle, group: Group) -> Paths:
    """From what its seat knows. Friends may be passed through."""
    german = group.seat == GERMAN
    barred = [enemy.hex for enemy in battle.known_enemies(group.seat)]
    taken = {friend.hex for friend in battle.on_table(group.side)}
    paths = ground.paths(group.hex, allowance(group), on_wheels(group), german, barred)
    ways = {to: path for to, path in paths.items() if to not in taken}
    if not held_down(group):
        return ways
    depth, back = ground.point[group.hex][1], 1 if german else -1
    return {to: path for to, path in ways.items() if back * (ground.point[to][1] - depth) > 0}


def can_step(ground: Ground, battle: Battle, group: Group) -> bool:
    """Whether men who are free to move have an empty hex beside them: a quick test that spares most a search."""
    if on_wheels(group) or held_down(group):
        return False
    empty = ground.around[group.hex] - _taken(battle)
    return bool(empty - ground.american_rows if group.seat == GERMAN else empty)


@latest
def _taken(battle: Battle) -> set[Label]:
    return {group.hex for group in battle.groups.values()}


def entries(ground: Ground, battle: Battle, group: Group) -> list[Label]:
    taken = {friend.hex for friend in battle.on_table(ALLIED)}
    edge = (hex for hex in ground.american_zone if ground.row[hex] == 1 and hex not in taken)
    return [hex for hex in edge if ground.terrain[hex].tanks or not on_wheels(group)]


def bog_tests(ground: Ground, group: Group, path: Sequence[Label]) -> list[int]:
    """The steps of a path before which an AFV must test: each hedgerow, and the first if it is bogged."""
    steps = enumerate(pairwise(path)) if group.afv else ()
    return [step for step, side in steps if "bocage" in ground.board.side(*side) or (group.bogged and not step)]


def passes_bog_test(ground: Ground) -> Fraction:
    return chance_of(BOGS_ON + 1 - int(ground.charts.modifiers["bog"].value))


def preview_move(ground: Ground, battle: Battle, group: Group, path: tuple[Label, ...]) -> Preview:
    cost = sum(ground.cost(a, b) or 0 for a, b in pairwise(path))
    notes = []
    if seen_by := watchers(ground, battle, group.but(hex=path[-1], trail=path)):
        outcome = "It will be revealed, and open" if group.hidden else "Open"
        notes.append(f"{outcome} to reactive fire from {', '.join(enemy.name for enemy in seen_by)}.")
    arrives = passes_bog_test(ground) ** len(bog_tests(ground, group, path))
    odds = chances({"Gets there": arrives, "Bogs": 1 - arrives}, {"Gets there": "good", "Bogs": "bad"})
    title = f"Move to {path[-1]}: {ground.terrain[path[-1]].name.lower()}"
    return Preview(title, path, cost, odds=odds if arrives < 1 else (), notes=tuple(notes), rule="S10")


@rule("S10")
def move_group(g: Turn, id: str, who: str, path: tuple[Label, ...]) -> Next:
    """A move is an intention: it ends where the group bogs, or finds hidden troops."""
    ground, battle = table(g, id)
    group, bog = battle.groups[who], ground.charts.modifiers["bog"]
    tests, bogged = [], False
    for step in bog_tests(ground, group, path):
        first, second = g.dice(2, 6, f"{group.name} tests for bogging", secret=group.hidden)
        tests.append(total("Bog test", Term("Chance roll", first - second), bog))
        if tests[-1].value <= BOGS_ON:
            path, bogged = path[: step + 1], True
            break
    if group.side == ALLIED:
        risky = path if lurking(ground, battle, path) else ()
        halt = next((step for step, hex in enumerate(risky) if lurking(ground, battle, [hex])), len(path))
        path, bogged = path[: halt + 1], bogged and halt >= len(path) - 1
    passed, taken = path, {friend.hex for friend in battle.on_table(group.side) if friend.id != who}
    while path[-1] in taken:
        path = path[:-1]
    moved = group.but(bogged=bogged)
    if len(path) > 1:
        facing = ground.sides_toward(path[-2], path[-1])[0]
        moved = moved.but(hex=path[-1], trail=path, facing=facing, cover=0, ranged="")
    g.put(battle.having(moved).but(american_moves=battle.american_moves + (group.side == ALLIED)))
    went = f"moves to {moved.hex}" if len(path) > 1 else f"stays in {moved.hex}"
    if tests:
        went += ", and is bogged" if bogged else " without bogging"
    report(g, battle, moved, f"{went}.", "move", hexes=path, totals=tests, rule="S11" if tests else None)
    if moved.hidden and moved.trail and watchers(ground, battle, moved):
        reveal(g, id, moved, "moving in sight")
    elif moved.hidden:
        g.put(g.state.battles[id].having(moved.but(trail=())))  # Nobody saw the move, so nobody can fire on it.
    if group.side == ALLIED:
        overrun(g, id, path)
    search(g, ground, id, passed if group.side == ALLIED else ())
    return []


def overrun(g: Turn, id: str, hexes: Sequence[Label]) -> None:
    """Works that the Americans enter are destroyed."""
    for hex in hexes:
        battle = g.state.battles[id]
        if works := battle.works.get(hex):
            g.put(battle.but(works={at: other for at, other in battle.works.items() if at != hex}))
            what = "foxholes" if works.kind == "foxhole" else "fortifications"
            announce(g, battle, f"The {what} in {hex} are overrun.", rule="S10", side=ALLIED, hexes=[hex])


@rule("S27")
def bring_on(g: Turn, id: str, who: str, hex: Label) -> Next:
    ground, battle = table(g, id)
    group = battle.groups[who].but(place="table", hex=hex, trail=(hex, hex))
    g.put(battle.having(group).but(patrol=False))
    report(g, battle, group, f"comes on at {hex}.{' The patrol has become an attack.' if battle.patrol else ''}")
    search(g, ground, id)
    return []


@rule("S29")
def leave_table(g: Turn, id: str, who: str, onward: bool) -> Next:
    battle = g.state.battles[id]
    group = battle.groups[who]
    g.put(battle.having(group.but(place="exited" if onward else "home", hex="", trail=())))
    if onward:
        report(g, battle, group, "leaves by the far edge.", "objective")
    else:
        escort = f" with {counted(group.prisoners, 'prisoner')}" if group.prisoners else ""
        report(g, battle, group, f"returns to its own lines{escort}.", rule="S27")
    return []
