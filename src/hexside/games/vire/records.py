"""What the umpire of a campaign writes down: the areas, the platoons and the diaries."""

from msgspec import Struct, field

from hexside.games.vire.clock import START
from hexside.games.vire.engagement import Man, Mode, Support, Work
from hexside.games.vire.wording import company


class Area(Struct, frozen=True, omit_defaults=True):
    id: str
    taken_by: tuple[str, ...] = ()
    taken_at: int | None = None
    assaults: int = 0
    """The attacks that it has beaten off. A report from before the last of them is out of date."""
    engaged: bool = False
    """Fought over today."""
    mode: Mode | None = None
    """How its next battle is to be fought, where the players have agreed to differ from the default."""

    # The rest is hidden from the Americans until they take it.
    level: str | None = None
    points: int | None = None
    deployed: int = 0
    """The active German's deployment points."""
    offer: int = 0
    """How many more of them the dice allow."""
    garrison: dict[str, int] = field(default_factory=dict)
    """The force that a daylight patrol met, and that the attack will meet too."""
    works: tuple[Work, ...] = ()

    @property
    def row(self) -> int:
        return int(self.id[1])


class Report(Struct, frozen=True):
    points: int
    row: str
    """Of the patrol success table."""
    time: int
    assaults: int


class Guns(Struct, frozen=True):
    """A bombardment that has been asked for. The player knows only how long he has waited."""

    die: int
    waited: int = 0


class Order(Struct, frozen=True):
    start: int
    scouts: int = 0


class Platoon(Struct, frozen=True, omit_defaults=True):
    id: str
    """Its player's seat."""
    score: int = 0
    """As it was last posted for all to see."""
    bonus: int = 0
    """The part of the score that does not count against a downgrade."""
    clock: int = START
    """When it had regrouped from its last battle."""
    secured: tuple[str, ...] = ()
    target: str | None = None
    fought: str | None = None
    """Where it fought in the round of battles just ended."""

    # The rest is its player's own.
    men: tuple[Man, ...] = ()
    bill: int = 0
    """Points spent since the score was posted."""
    waited: int = 0
    """Minutes of daylight spent on support since `clock`."""
    support: tuple[Support, ...] = ()
    spare: tuple[Support, ...] = ()
    """What survived today's battle, and may be kept for nothing."""
    guns: Guns | None = None
    bombardment: int | None = None
    """Once the guns are ready, what their delay adds to their effect."""
    tired: tuple[str, ...] = ()
    rested: int = 0
    """When the tired men are fit again."""
    reports: dict[str, Report] = field(default_factory=dict)
    warned: str | None = None
    """The area in which it has been told to expect armour."""
    order: Order | None = None
    undecided: bool = False
    proposed: bool = False
    """Its player has asked for this battle to be fought another way."""

    @property
    def name(self) -> str:
        return company(self.id)

    @property
    def next_row(self) -> int:
        return len(self.secured) + 1


class Line(Struct, frozen=True, array_like=True):
    time: int
    text: str
    points: int = 0


class Diary(Struct, frozen=True):
    id: str
    lines: tuple[Line, ...] = ()
