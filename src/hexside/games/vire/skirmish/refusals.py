"""Why a click is not an order. Every answer comes from what the seat knows."""

from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.skirmish.battle import Battle, Group
from hexside.games.vire.skirmish.cards import held
from hexside.games.vire.skirmish.fire import masked
from hexside.games.vire.skirmish.ground import BLUE_LINE, RED_LINE, Ground
from hexside.games.vire.skirmish.movement import allowance, held_down, on_wheels
from hexside.games.vire.skirmish.orders import MOVE
from hexside.games.vire.skirmish.sighting import sightings
from hexside.kit import Label, Refusal, counted


def _there(battle: Battle, hex: Label | None, piece: str | None) -> Group | None:
    known = [group for group in battle.groups.values() if battle.turn == GERMAN or not group.hidden]
    return next((group for group in known if group.id == piece or group.hex == hex), None)


def not_picked(battle: Battle, hex: Label | None, piece: str | None) -> Refusal:
    group = _there(battle, hex, piece)
    if group is None or group.seat != battle.turn:
        return Refusal("Pick one of your own groups first, and then where it goes or what it fires at.", "S5")
    if group.place in ("exited", "home"):
        return Refusal(f"{group.name} has left the table.", "S29")
    if battle.passages < group.rest:
        return Refusal(f"{group.name} is resting until time passage {group.rest}.", "S27")
    if group.acted:
        return Refusal(f"{group.name} has had its card this turn.", "S5")
    return Refusal(f"You hold no card that {group.name} can use. Discard, and end the turn to draw others.", "S6")


def not_ordered(ground: Ground, battle: Battle, group: Group, hex: Label | None, piece: str | None) -> Refusal | None:
    other = _there(battle, hex, piece)
    if not group.hex:
        return Refusal("A group comes on in a free hex of the first row.", "S27")
    if group.acted:
        return Refusal(f"{group.name} has had its card this turn.", "S5")
    if other and not other.hex:
        return Refusal(f"{other.name} is not on the table.", "S5")
    if other and other.side != group.side:
        return _no_shot(ground, battle, group, other)
    if other:
        return Refusal("A hex holds one group. Friends may be passed through.", "S10")
    if MOVE not in battle.hands[group.seat]:
        return Refusal("You hold no Move card.", "S10")
    if hex is None:
        return None
    if group.seat == GERMAN and hex in ground.american_rows:
        return Refusal("Germans stay below the blue line, out of rows 1 and 2.", "S10")
    if on_wheels(group) and not ground.terrain[hex].tanks:
        return Refusal("Tanks and guns cannot enter woods or buildings.", "S10")
    if held_down(group):
        return Refusal(f"With half its men pinned, it can only fall back, with {_points(group)}.", "S10")
    return Refusal(f"{hex} is beyond its {_points(group)}. Each hedgerow costs 1 more.", "S10")


def _points(group: Group) -> str:
    return counted(allowance(group), "movement point")


def _no_shot(ground: Ground, battle: Battle, group: Group, target: Group) -> Refusal:
    if not held(ground.charts, battle, group.seat, "fire"):
        return Refusal("You hold no Fire card.", "S12")
    if group.pinned == len(group.men):
        return Refusal("Pinned men cannot fire.", "S13")
    seen = sightings(ground, battle, group, target)
    if not seen:
        sight = ground.lines.between(group.hex, target.hex)
        return Refusal("In this light, sight ends at 12 hexes." if sight.clear else sight.reason, "S8")
    if all(masked(ground, battle, group, hex) for hex in seen):
        return Refusal("From foxholes, fire through the hedgerow is limited to an arc of 120 degrees.", "S16")
    if target.afv:
        return Refusal("It has nothing in range that can pierce armour.", "S21")
    return Refusal(f"It has too little firepower at {ground.range(group.hex, target.hex)} hexes.", "S12")


def not_deployed(ground: Ground, battle: Battle, group: Group, hex: Label | None, piece: str | None) -> Refusal | None:
    number = "S3" if group.seat == GERMAN else "S4"
    if hex is None:
        return None
    if _there(battle, hex, piece):
        return Refusal("A hex holds one group.", number)
    if on_wheels(group) and not ground.terrain[hex].tanks:
        return Refusal("Tanks and guns cannot be in woods or buildings.", "S10")
    if group.seat != GERMAN:
        return Refusal(f"The Americans deploy in the first {BLUE_LINE} rows, and not on an embankment.", number)
    if ground.row[hex] < RED_LINE:
        return Refusal(f"The Germans deploy on or behind the red line: in row {RED_LINE} or beyond.", number)
    watcher = next(start for start in ground.american_zone if hex in ground.view(start))
    return Refusal(f"{hex} can be seen from {watcher}, where the Americans may deploy.", number)
