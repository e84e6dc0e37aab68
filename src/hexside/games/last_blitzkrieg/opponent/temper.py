"""The weights by which the computer prices its choices, mostly in steps. The values here are the rookie's."""

from msgspec import Struct

from hexside import kit
from hexside.games.last_blitzkrieg.position import Position
from hexside.games.last_blitzkrieg.setting import Setting
from hexside.kit import Label


class Temper(Struct, frozen=True):
    goal: Label | None = None
    """The victory hex that the active formation is sent to, whatever it would choose."""
    boldness: float = 1
    """Multiplies the pull of a hex to take, beside one to hold."""
    concentration: float = 1
    """Multiplies the strength that a goal is thought to need."""
    outlook: float = 1
    """Multiplies the distance from which a goal pulls."""
    prize: float = 1
    """Multiplies the worth of clearing a hex."""
    thrift: float = 1
    """What its own losses count for, beside the enemy's."""
    reluctance: float = 1
    """Multiplies what a fight must gain to be worth its fatigue."""
    progress: float = 0.5
    """The worth of a movement point gained toward the goal."""
    caution: float = 1
    """Multiplies the risks of a unit's place and face."""
    garrison: float = 1
    """Multiplies the worth of standing in a victory hex of its own."""
    posts: float = 1
    """And of blocking a road to one."""
    stamina: float = 3
    """The fatigue at which an attacker rests."""
    hq_caution: float = 1
    """Multiplies the danger to an HQ."""
    last_word: bool = False
    """Whether, on the last turn, the formations that could take a victory hex wait until the enemy has acted."""


Musing = kit.Musing[Position, Setting, Temper]
