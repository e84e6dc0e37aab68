"""The weights by which the computer prices its orders, in enemy figures removed. The values here are the rookie's."""

from msgspec import Struct


class Temper(Struct, frozen=True):
    card: float = 0.1
    """What an order must do to be worth a card."""
    fire: float = 1
    """Multiplies the worth of a shot."""
    pin: float = 0.35
    ambush: float = 0.5
    """What it costs a hidden group to give itself away."""
    assault: float = 1
    """Multiplies the enemy's losses in a close combat."""
    rally: float = 0.4
    """For each man."""
    hero: float = 3
    """What making one must do."""
    cover: float = 0.15
    caution: float = 1
    """Multiplies the fire to be expected on the move."""
    exposure: float = 1
    """And the fire on a place where it stays."""
    field_of_fire: float = 1.6
    """The worth of seeing an enemy."""
    advance: float = 0.6
    """To an American, the worth of a row gained."""
    closing: float = 0.6
    """And of a hex toward an enemy who is in the way."""
    near: float = 5
    """An American squad turns on an enemy who is this near, and passes the rest by."""
    works: float = 1.4
    """To a German, the worth of being dug in."""
    blocking: float = 1
    """Multiplies the worth of keeping between the Americans and the far edge."""
    moves_kept: float = 1
    """Multiplies the Move cards that it keeps in hand."""
    fires_kept: float = 1
    spares_men: bool = True
    """Whether it calls off a losing attack even where there is no later battle to save the men for."""
