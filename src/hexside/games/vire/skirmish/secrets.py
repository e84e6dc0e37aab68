"""What each seat does not know of a battle, how to deal that afresh, and what must always hold."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.skirmish.battle import Battle, Figure, Group, Stores
from hexside.games.vire.skirmish.cards import MOST_HAND, hand_size, in_order
from hexside.games.vire.skirmish.ground import Ground, ground_of
from hexside.games.vire.skirmish.groups import GERMAN_SQUAD, hidden_group
from hexside.games.vire.skirmish.movement import on_wheels
from hexside.games.vire.skirmish.sighting import lurking
from hexside.games.vire.skirmish.victory import in_action
from hexside.games.vire.state import Situation

_GARRISONS = (12, 32)
"""The fewest and the most figures that an invented garrison has."""


def secrets(g: Situation, battle: Battle, seat: str) -> set[str]:
    if seat == GERMAN:
        reserves = (group for group in battle.groups.values() if group.side == ALLIED and group.place == "waiting")
        return {f"{battle.id} {group.id}" for group in reserves}
    keys = [group.id for group in battle.groups.values() if group.hidden]
    keys += [] if battle.round == 0 else [hex for hex, works in battle.works.items() if not works.known]
    return {f"{battle.id} {key}" for key in (*keys, f"step {battle.steps_taken}")}


def redeal(g: Situation, battle: Battle, seat: str, chance: Random) -> Battle:
    ground = ground_of(g.setting, battle.area)
    if seat not in battle.americans:
        battle = _without_reserves(battle)
    if seat != GERMAN:
        battle = _invented_garrison(ground, battle, chance)
    if battle.turn != seat:
        battle = battle.but(played=False, discards=0)
    charts = ground.charts
    hands = {
        holder: hand if holder == seat else in_order(charts, chance.choices(charts.pack, k=hand_size(battle, holder)))
        for holder, hand in battle.hands.items()
    }
    return battle.but(hands=hands)


def _without_reserves(battle: Battle) -> Battle:
    """Americans off the table are unknown. But where a platoon fights on with none in view, there must be one."""
    known = {id: group for id, group in battle.groups.items() if group.seat == GERMAN or group.place != "waiting"}
    seen = battle.but(groups=known, patrol=battle.patrol and any(group.side == ALLIED for group in known.values()))
    unseen = [seat for seat in battle.americans if in_action(battle, seat) and not in_action(seen, seat)]
    return seen.having(*(Group(seat, seat, "Reserve", "", "squad", (Figure("private", "rifle"),)) for seat in unseen))


def _invented_garrison(ground: Ground, battle: Battle, chance: Random) -> Battle:
    """Hidden squads, enough that the Germans have not broken, wherever no American is beside them."""
    groups = {id: group for id, group in battle.groups.items() if not group.hidden}
    works = {hex: each for hex, each in battle.works.items() if each.known}
    battle = battle.but(groups=groups, works=works, break_point=50, stores=Stores())
    figures = battle.german_losses + sum(len(group.men) for group in battle.of(GERMAN))
    missing = max(chance.randint(*_GARRISONS), 2 * battle.german_losses + 1) - figures
    closed = {group.hex for group in groups.values()}
    closed.update(near for group in battle.on_table(ALLIED) for near in ground.board.neighbours(group.hex))
    free = [hex for hex in ground.german_zone if hex not in closed]
    men = (Figure("sl", "smg"), Figure("private", "lmg"), *[Figure("private", "mauser")] * (GERMAN_SQUAD - 2))
    hexes = chance.sample(free, min(len(free), max(0, -(-missing // GERMAN_SQUAD))))
    return battle.having(*(hidden_group(n, "squad", men).but(place="table", hex=hex) for n, hex in enumerate(hexes)))


def faults(g: Situation, battle: Battle) -> Iterator[str]:
    ground, groups = ground_of(g.setting, battle.area), battle.groups.values()
    for hex, count in Counter(group.hex for group in groups if group.hex).items():
        if count > 1:
            yield f"{count} groups share {hex}"
    for group in groups:
        if not group.men or bool(group.hex) != (group.place == "table"):
            yield f"{group.name} has no men, or is neither on the table nor off it"
        if group.hex and on_wheels(group) and not ground.terrain[group.hex].tanks:
            yield f"{group.name} is in {ground.terrain[group.hex].name}"
        if group.seat == GERMAN and group.hex in ground.american_rows:
            yield f"{group.name} is across the blue line"
        if group.pinned and (group.hidden or group.afv):
            yield f"{group.name} is pinned, and cannot be"
    for group in lurking(ground, battle, [american.hex for american in battle.on_table(ALLIED)]):
        yield f"{group.name} is hidden within 4 inches of an American"
    for hex, works in battle.works.items():
        if not (hex in ground.buildings if works.kind == "fortified" else works.facing in ground.hedges[hex]):
            yield f"the works in {hex} have no wall or hedgerow"
    men = [man.id for group in groups for man in group.men if man.id] + [*battle.killed, *battle.routed]
    if len(set(men)) < len(men):
        yield "a man is in two places"
    if any(len(hand) > MOST_HAND for hand in battle.hands.values()):
        yield "a hand is too large"
