"""Breaking contact instead of moving (S9.5)."""

from __future__ import annotations

from hexside.games.last_blitzkrieg.forces import (
    army,
    enemy_army,
)
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Command, Situation, Turn, Unit, active_command, deeds, mark, rule
from hexside.games.last_blitzkrieg.series.deeds import begin, why_spent
from hexside.games.last_blitzkrieg.series.fatigue import HQ_RETREAT, exert
from hexside.games.last_blitzkrieg.series.losses import lose
from hexside.games.last_blitzkrieg.series.retreat import (
    DISTANCE,
    fall_back,
    three_away,
)
from hexside.games.last_blitzkrieg.series.snafu import share
from hexside.games.last_blitzkrieg.special.bridges import demolitions
from hexside.games.last_blitzkrieg.special.options import guards_spa
from hexside.kit import Label, Next, Option


def may_retreat(g: Situation, unit: Unit) -> bool:
    """A Voluntary Retreat is offered where the enemy is close enough for it to be of use."""
    if not unit.hex or not unit.face.allowance or unit.steps < 2 or why_spent(g, unit.id) or deeds(g, unit.id).moved:
        return False
    return _pressed(g, unit.side, unit.hex) and bool(three_away(g, unit.side, unit.face.moves, unit.hex))


def _pressed(g: Situation, side: Side, hex: Label) -> bool:
    return not enemy_army(g, side).held.isdisjoint(g.board.within(hex, DISTANCE))


@rule("S9.5")
def retreat_voluntarily(g: Turn, id: str) -> Next:
    begin(g, id, finished=True)
    lose(g, g.state.units[id], 1, "to break contact")
    return [fall_back(id)]


def hq_refuges(g: Situation, command: Command) -> list[Label]:
    done, side = deeds(g, command.formation.hq.name), command.side
    if not command.hq or command.waiting or done.moved or done.finished or guards_spa(g, command):
        return []
    if share(g) and not _pressed(g, side, command.hq):
        return []
    enemy, friends = enemy_army(g, side), army(g, side).at
    sights, roads = enemy.engagement_zone[g.state.sight], g.setting.land.on_road
    ends = filter(roads.__getitem__, three_away(g, side, "truck", command.hq))
    return [hex for hex in ends if hex not in sights and (hex not in enemy.zoc or friends(hex))]


@rule("S9.5")
def retreat_hq(g: Turn) -> Next:
    command = active_command(g)
    name = command.formation.hq.name
    options = (Option(f"retreat to {hex}", hex, tone="retreat", hex=hex) for hex in hq_refuges(g, command))
    hex = g.ask(command.side, f"{name} retreats 3 hexes, which costs a level of fatigue.", options, focus=[name])
    assert command.hq
    begin(g, name)
    mark(g, name, moved=True, finished=True)
    exert(g, HQ_RETREAT)
    g.change(command, hq=hex, prepared_defense=False)
    g.tell(f"{name} retreats to {hex}.", "move", side=command.side, hexes=[command.hq, hex], pieces=[name])
    return demolitions(g, command.side, hex)
