"""The weights by which the computer prices its orders, in steps of infantry. The values here are the rookie's."""

from msgspec import Struct

from hexside import kit
from hexside.games.against_all_odds.setting import Setting
from hexside.games.against_all_odds.state import State


class Temper(Struct, frozen=True):
    good_shot: float = 0.55
    """One that is taken before anything else is done."""
    fair_shot: float = 0.3
    """One that is worth taking at a moving enemy. Half will do at close range."""
    fire: float = 1
    """What a shot counts for, beside a move of the same worth."""
    objective: float = 1.3
    """Multiplies the worth of a shot at an objective."""
    haste: float = 1
    """Multiplies the worth of ground gained by infantry."""
    heavy_haste: float = 0.05
    """The worth of a movement point gained by a crew."""
    tank_haste: float = 0.16
    running_risk: float = 0.5
    """What opportunity fire on the way counts for."""
    standing_risk: float = 0.3
    """And the fire on a place where it stays."""
    field_of_fire: float = 1.2
    """To a crew or a tank, the worth of the shot that it would have from a place."""
    goal: float = 1.5
    """The worth of standing on an objective of the enemy's."""
    poised: float = 0.8
    """And beside the enemy's men on one, ready to go in."""
    edge: float = 0.3
    """By how much it must expect to win a close combat."""
    storm: float = 1
    """Multiplies what an objective adds to that."""
    smoke: float = 0.5
    """What a mission of smoke must do."""
    shells: float = 0.4
    """And one of shells."""
    keeps_post: bool = False
    """Whether the only men on an objective stay there, however good a fight there is next door."""


Musing = kit.Musing[State, Setting, Temper]
