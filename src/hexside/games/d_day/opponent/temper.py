"""The weights by which the computer prices its choices. The values here are the rookie's."""

from msgspec import Struct

from hexside import kit
from hexside.games.d_day.setting import Setting
from hexside.games.d_day.state import Position


class Temper(Struct, frozen=True):
    thrift: float = 1
    """What its own losses count for, beside the enemy's."""
    strength: float = 0.5
    """The worth of a point of strength with the whole battle ahead."""
    siege: float = 0.15
    """How much more a hit is worth on an objective's defender, for each of its points."""
    support: float = 0.09
    """What a support point should earn, while there are other fights to keep it for."""
    impatience: float = 1
    """How fast a goal loses its worth with the length of the march."""
    superiority: float = 1.5
    """The strength wanted for an attack, for each point of the enemy's."""
    enough: float = 0.65
    """The part of the strength wanted, below which an attack is not worth starting."""
    defence: float = 0.6
    """What guarding an objective is worth, beside taking one."""
    stride: float = 0.07
    """The worth of one MP toward a goal."""
    caution: float = 0.45
    """The part of the enemy's possible fire that is expected to fall on any one unit."""
    guard: float = 0.55
    """The part of an objective's risk that its first defender removes."""
    second_guard: float = 0.2
    capture: float = 0.3
    """The part of an objective's points that is earned by taking it with turns still to play."""
    closing: float = 0.25
    """The worth of standing next to a goal that the enemy occupies, ready for Full Fire."""
    company: float = 0.7
    """What is left of the danger for a unit in a stack, which cannot be entered."""
    evasion: float = 0.6
    """What is left of Full Fire at an enemy who is free to step back from it."""
    pursuit: float = 0.4
    """The part of an attack that a retreat does not escape: the firers may follow, and fire at half strength."""
    shock: float = 1
    """What a close combat counts for, beside a shot or a move of the same worth."""


Musing = kit.Musing[Position, Setting, Temper]
