"""Why a click does nothing. Each answer comes from the same function that keeps the option off the list."""

from hexside.games.last_blitzkrieg.forces import (
    STACKING,
    army,
    enemy_army,
    enemy_of,
    forbidden_victory_hexes,
    rear_echelon,
)
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Command, Situation, Unit, active, active_command, deeds
from hexside.games.last_blitzkrieg.series.barrage import why_no_barrage
from hexside.games.last_blitzkrieg.series.combat import why_no_attack, why_no_shock
from hexside.games.last_blitzkrieg.series.engagement import targets, why_no_engagement
from hexside.games.last_blitzkrieg.series.movement import (
    hq_points_left,
    hq_routes,
    leash,
    may_jump,
    points_left,
    routes,
    why_no_hq_move,
    why_no_move,
)
from hexside.games.last_blitzkrieg.special.options import guards_spa, off_limits
from hexside.kit import Label, Refusal


def _formation_of(g: Situation, piece: str) -> str | None:
    if unit := g.state.units.get(piece):
        return unit.host
    parent = g.setting.armies.hqs.get(piece) or g.setting.armies.trains.get(piece)
    return parent.name if parent else None


def why_not_formation(g: Situation, side: Side, hex: Label | None, piece: str | None) -> Refusal | None:
    command = g.state.commands.get(_formation_of(g, piece) or "") if piece else None
    if command is None:
        unassigned = piece in g.state.units
        return Refusal(f"{piece} is assigned to no formation, so it cannot act.", "S2.1") if unassigned else None
    if command.side != side:
        return Refusal(f"{command.id} is the enemy's.", "S2.2")
    if command.id in g.setting.scenario.force(side).never_activate:
        return Refusal(f"{command.id} only defends in this scenario.", g.setting.scenario.number)
    if command.activation == "done":
        return Refusal(f"{command.id} is Done for this turn.", "S3")
    if not army(g, side).members(command.id):
        return Refusal(f"{command.id} has no unit to act with.", "S2.2")
    if piece != command.formation.hq.name:
        return Refusal(f"To activate {command.id}, click its HQ{f' in {command.hq}' if command.hq else ''}.", "S2.2")
    if command.activation == "used":
        return Refusal(f"{command.id} is Used, and cannot have a Second Activation.", "S3.4")
    return Refusal(f"The chit of {command.id} was not drawn.", "S13")


def why_not_piece(g: Situation, hex: Label | None, piece: str | None) -> Refusal | None:
    now, command = active(g), active_command(g)
    if hex and hex in enemy_army(g, now.side).stacks:
        barred = why_no_barrage(g, hex)
        return barred and Refusal(f"To attack, first click one of your units. No barrage: {barred.text}", barred.rule)
    if piece is None:
        return None
    if _formation_of(g, piece) != now.formation:
        return Refusal(f"{piece} is not part of {now.formation}, which is the active formation.", "S3")
    if deeds(g, piece).held:
        return Refusal(f"{piece} has had its orders for this activation.", "S9.1")
    if unit := g.state.units.get(piece):
        return (
            Refusal(f"{piece} is in Support, spread among the infantry.", "S10")
            if unit.support
            else why_no_move(g, unit)
        )
    if piece == command.formation.trains:
        return Refusal("The trains cannot be placed now.", "S6.2")
    return Refusal(f"{piece} must guard Spa.", "1.11c") if guards_spa(g, command) else why_no_hq_move(g, command)


def why_not_order(g: Situation, unit: Unit, hex: Label | None, piece: str | None) -> Refusal | None:
    if hex is None:
        return None
    enemy, land, face = enemy_army(g, unit.side), g.setting.land, unit.face
    if hex in enemy.stacks:
        if face.armour and face.armour.kind != "light" and targets(g, unit, hex):
            return why_no_engagement(g, unit, hex)
        return why_no_shock(g, unit, hex) if face.armour and not face.assault else why_no_attack(g, unit, hex)
    if barred := why_no_move(g, unit) or _why_closed(g, unit.host, unit.hex, hex):
        return barred
    if hex == unit.hex:
        return Refusal(f"{unit.id} is there already.", "S9")
    if hex in routes(g, unit).ends():
        if unit.id in active(g).strays:
            return Refusal(
                f"{unit.id} began out of command: it must close on its HQ, and may not cut a supply route.", "S7.1"
            )
        return Refusal(
            f"{hex} is more than {leash(g, active_command(g))} hexes from the HQ, and so out of command.", "S7.1"
        )
    if not land.admits(face.moves, hex, g.state.ground):
        return Refusal(f"Vehicles cannot enter the {g.board.hex(hex).terrain} in {hex}.", "S9")
    if hex in rear_echelon(g, enemy_of(unit.side)) and not may_jump(g, unit):
        return Refusal("An Unprepared, screening or out-of-command unit cannot jump an HQ or trains.", "S6.3")
    if hex in active(g).traffic and len(army(g, unit.side).at(hex)) >= STACKING:
        return Refusal(f"{hex} is full, and has Traffic.", "S9.4")
    if face.unprepared and hex in enemy.screen_zone:
        return Refusal("An Unprepared unit cannot come within 3 hexes of an enemy screen.", "S9.6")
    zoc = enemy.av_zoc if face.moves == "tac" else enemy.zoc
    if unit.hex in zoc and hex in zoc and land.distance(unit.hex, hex) == 1:
        return Refusal("No unit moves straight from one enemy zone of control to another.", "S9.2")
    return Refusal(
        f"{unit.id} cannot reach {hex} with {points_left(g, unit):g} MP, past the terrain and zones on the way.", "S9"
    )


def why_not_hq_order(g: Situation, command: Command, hex: Label | None, piece: str | None) -> Refusal | None:
    if hex is None:
        return None
    if barred := why_no_hq_move(g, command) or _why_closed(g, command.id, command.hq, hex):
        return barred
    enemy = enemy_army(g, command.side)
    if not g.setting.land.on_road[hex]:
        return Refusal("An HQ must end its move on a road or track.", "S6.4")
    if (
        hex in enemy.stacks
        or hex in enemy.engagement_zone[g.state.sight]
        or (hex in enemy.zoc and hex not in army(g, command.side).stacks)
    ):
        return Refusal("An HQ keeps out of Engagement Zones, and of enemy zones with no friendly unit in them.", "S6.4")
    if hex == command.hq or hex in hq_routes(g, command).ends():
        return None
    return Refusal(
        f"The HQ cannot reach {hex} with {hq_points_left(g, command):g} MP, on ground fit for trucks.", "S6.4"
    )


def _why_closed(g: Situation, formation: str | None, start: Label | None, hex: Label) -> Refusal | None:
    if hex not in g.setting.land.hexes:
        return Refusal(f"{hex} is outside the play area.", "5.0")
    if hex in forbidden_victory_hexes(g, active(g).side):
        return Refusal("An enemy victory hex can be entered only with an objective on it.", "4.0")
    return Refusal(f"{hex} is beyond the army's boundary.", "1.11f") if hex in off_limits(g, formation, start) else None
