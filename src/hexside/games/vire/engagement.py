"""What the campaign hands to a battle, and what it gets back: the same on a table, on the screen and in `auto`."""

from typing import Literal

from msgspec import Struct, field

from hexside.games.vire import clock

ALLIED, GERMAN = "allied", "german"
"""The sides. The German's seat is named as his side is; the Americans sit at `us-1` to `us-4`."""

Rank = Literal["private", "sl", "pl0", "pl1"]
Mode = Literal["table", "screen", "auto"]
WorkKind = Literal["foxhole", "fortified"]
Ending = Literal["germans broke", "exited", "americans broke", "called off", "nightfall", "patrol back"]


class Man(Struct, frozen=True, omit_defaults=True):
    id: str
    """His company's letter and the number on his base, as `K/14`."""
    squad: int
    """From 1 to 3, or 0 for the headquarters."""
    rank: Rank = "private"
    weapon: Literal["rifle", "smg", "bar"] = "rifle"
    acting: bool = False
    """Just promoted. An acting SL has a rifleman's morale and pin values; an acting PL is a `pl0`."""
    hero: bool = False


class Support(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: str
    """`radio5`, `radio6`, `radio7`, `tank`, `at-gun`, `mmg`, `mortar`, `bazooka`, `flamethrower` or `charge`."""
    figures: int = 0
    """The men who come with it, the gunner among them. With none, it is a tank, or a man of the platoon carries it."""


class Contingent(Struct, frozen=True, omit_defaults=True):
    """One player's part of the American force."""

    seat: str
    men: tuple[Man, ...]
    support: tuple[Support, ...] = ()
    tired: tuple[str, ...] = ()
    """The men of last night's patrol. They come on only after `rest` time passages."""
    rest: int = 0
    scouts: tuple[str, ...] = ()
    """In a daylight patrol, the men who start on the table. Bringing on any other makes it an attack."""


class Work(Struct, frozen=True):
    kind: WorkKind
    hex: str
    size: int
    """Figures in foxholes, or inches of frontage."""


class Defence(Struct, frozen=True, omit_defaults=True):
    """All of this is hidden from the Americans."""

    points: int
    armour: bool = False
    """Whether a StuG may be bought."""
    purchase: dict[str, int] = field(default_factory=dict)
    """How many of each item of the German force list, works included."""
    break_point: int = 50
    """Per cent."""
    green: bool = False
    """Green troops, with each PL one level down."""
    standing: tuple[Work, ...] = ()
    """The works that survived the last battle here. They must be paid for again to be used."""
    digging: bool = True
    """Whether works may be placed anywhere else, which takes a night."""


class Engagement(Struct, frozen=True, omit_defaults=True):
    id: str
    """Also the id of its `Battle` and its `Outcome`, and the key of the lane in which it is fought."""
    area: str
    start: int
    """On the campaign's clock, which gives the light."""
    platoons: tuple[Contingent, ...]
    defence: Defence
    mode: Mode = "screen"
    patrol: bool = False

    @property
    def seats(self) -> tuple[str, ...]:
        """The Americans' seats."""
        return tuple(platoon.seat for platoon in self.platoons)

    @property
    def most_passages(self) -> int:
        """The time passage at which it is dark, and the attack has failed."""
        return -((self.start - clock.nightfall(clock.day_of(self.start))) // clock.HOUR)

    def time(self, passages: int) -> int:
        return min(self.start + passages * clock.HOUR, clock.nightfall(clock.day_of(self.start)))


class Outcome(Struct, frozen=True, omit_defaults=True):
    id: str
    ending: Ending
    passages: int
    killed: tuple[str, ...] = ()
    """The ids of the platoons' men. So are `routed` and `heroes`."""
    routed: tuple[str, ...] = ()
    heroes: tuple[str, ...] = ()
    support: tuple[str, ...] = ()
    """The ids of the support that survives, unspent."""
    german_losses: int = 0
    """Figures killed, routed or captured."""
    prisoners: int = 0
    """Those escorted off the table."""
    works: tuple[Work, ...] = ()
    """Those that survive."""
    attacked: bool = True
    """False for a daylight patrol that stayed one."""

    @property
    def taken(self) -> bool:
        return self.ending in ("germans broke", "exited")


def breaks_at(figures: int, per_cent: int = 50) -> int:
    """The losses that break a force: half, rounded up, or a bombardment's lower share, rounded down."""
    return -(-figures // 2) if per_cent == 50 else max(1, figures * per_cent // 100)


def needed_to_exit(tanks: int) -> int:
    """The figures that must leave by the far edge, beside so many tanks."""
    return (20, 12, 6)[min(tanks, 2)]


def wins_by_exit(figures: int, tanks: int) -> bool:
    return figures >= needed_to_exit(tanks)
