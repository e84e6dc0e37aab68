"""What each seat does not know of a battle, and how to deal that afresh."""

from random import Random

from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.skirmish.battle import Battle, Figure, Group, Stores
from hexside.games.vire.skirmish.cards import hand_size, in_order
from hexside.games.vire.skirmish.ground import Ground
from hexside.games.vire.skirmish.groups import GERMAN_SQUAD, hidden_group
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
    return {f"{battle.id} {key}" for key in (*keys, f"step {battle.american_moves}")}


def redeal(g: Situation, battle: Battle, seat: str, chance: Random) -> Battle:
    ground = g.setting.grounds[battle.area]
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
