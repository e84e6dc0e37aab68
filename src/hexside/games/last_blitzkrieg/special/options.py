"""The Salt and Pepper options that bind play (1.11c to 1.11g). Those that change the set-up are in deployments.py."""

from functools import cache

from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.geography import ardennes, geography
from hexside.games.last_blitzkrieg.position import Command, Situation
from hexside.kit import Label, Memo, flood

FRANCORCHAMPS = "C18.26"
_SIXTH_ARMY = ("KG Peiper", "1 SS Pz Div", "2 SS Pz Div", "9 SS Pz Div", "12 SS Pz Div")
_FIFTH_ARMY = ("2 Pz Div", "Lehr Pz Div", "116 Pz Div")
_FIFTH_CORPS = ("1 Inf Div", "2 Inf Div", "9 Inf Div", "30 Inf Div", "99 Inf Div")


def guards_spa(g: Situation, command: Command) -> bool:
    """1.11c: its HQ must make for Francorchamps, and stay."""
    bound = g.setting.options.guard_spa and command.id == "30 Inf Div" and not command.jumped
    return bound and FRANCORCHAMPS in g.setting.land.hexes


def airborne_towns(g: Situation) -> list[Label]:
    """1.11d: the cities and villages on the Allied side of the first front line, where no German has been."""
    land = g.setting.land
    towns = (hex for hex in west_of_the_front() if hex in land.hexes and is_town(g, hex))
    return [hex for hex in towns if hex not in g.state.trodden]


def is_town(g: Situation, hex: Label) -> bool:
    return not {"city", "village"}.isdisjoint(g.setting.land.features[hex])


@cache
def west_of_the_front() -> tuple[Label, ...]:
    front = geography().front_line.hexsides
    return tuple(flood(Memo(ardennes().neighbours), [west for _, west in front], barred={east for east, _ in front}))


def denied_second_activation(g: Situation, command: Command) -> bool:
    """1.11e, variant b."""
    denied = g.setting.options.no_surprise == "no second activations"
    return denied and command.side == "allied" and g.state.turn == december(16)


def off_limits(g: Situation, formation: str | None, standing_in: Label | None) -> frozenset[Label]:
    """1.11f. A piece that is already over the boundary is free to find its way back."""
    if not g.setting.options.rigid_germans or g.state.turn >= december(20):
        return frozenset()
    hexes = _beside("E", south=True) if formation in _SIXTH_ARMY else frozenset()
    hexes = _beside("LVIII", south=False) if formation in _FIFTH_ARMY else hexes
    return frozenset() if standing_in in hexes else hexes


@cache
def _beside(rollbahn: str, south: bool) -> frozenset[Label]:
    """Column by column: all that lies south of the route, or else the route and all that lies north of it."""
    board, southmost = ardennes(), dict[int, int]()
    for hex in map(board.hex, next(one for one in geography().rollbahns if one.name == rollbahn).hexes):
        southmost[hex.x] = max(hex.y, southmost.get(hex.x, hex.y))
    hexes = map(board.hex, board.hexes)
    return frozenset(hex.label for hex in hexes if hex.x in southmost and (hex.y > southmost[hex.x]) == south)


def must_dig_in(g: Situation, command: Command) -> bool:
    """1.11g."""
    rigid = g.setting.options.rigid_v_corps and command.id in _FIFTH_CORPS
    return rigid and g.state.turn < december(25) and command.entered != g.state.turn
