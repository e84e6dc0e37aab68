"""The weights by which the computer prices its orders. The values here are the rookie's."""

from msgspec import Struct

from hexside import kit
from hexside.games.last_hundred_yards.setting import Setting
from hexside.games.last_hundred_yards.state import State


class Temper(Struct, frozen=True):
    haste: float = 1
    """Multiplies the worth of a hex gained."""
    caution: float = 1
    """Multiplies the fire to be expected in a hex."""
    crowding: float = 2
    """And adds this much for each further counter there."""
    refuge: float = 3.5
    """What that fire counts for to disrupted men."""
    shells: float = 3
    """The cost of moving in under mortar fire."""
    works: float = 0.6
    """To a defender, the worth of a point of shelter against an assault."""
    holding: float = 2
    """To a defender, the worth of being the one who holds an objective."""
    inertia: float = 1
    """Multiplies what a move must gain."""
    escort: float = 1
    """The cost to a leader of each hex between him and his men."""
    fire: float = 1
    """Multiplies the worth of a shot."""
    suppression: float = 0.2
    """The worth of marking an enemy who has yet to act."""
    patience: float = 1
    """Multiplies what a defender's shot must do, for him not to wait for a better one."""
    mortar_thrift: float = 1
    """And what a mortar's must."""
    recovery: float = 1.5
    prize: float = 1
    """Multiplies the worth of winning an assault."""
    repulse: float = 1
    """And the cost of losing one."""


Musing = kit.Musing[State, Setting, Temper]
