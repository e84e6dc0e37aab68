"""One battle as it stands: the figures, their groups, the works, the smoke and the hands of cards."""

from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct, field, structs

from hexside.games.vire import clock
from hexside.games.vire.engagement import ALLIED, GERMAN, Work, WorkKind
from hexside.kit import Label

ROUNDS_AN_HOUR = 2

Kind = Literal["squad", "hq", "mmg", "mortar", "at-gun", "afv"]
Place = Literal["waiting", "table", "exited", "home"]

_pinned = attrgetter("pinned")


class Figure(Struct, frozen=True, omit_defaults=True, gc=False):
    grade: str
    weapon: str
    id: str = ""
    """A man of a platoon has one. Germans and the crews of support weapons do not."""
    support: str = ""
    """The id of the American support weapon that he serves."""
    pinned: bool = False
    hero: bool = False


class Gear(Struct, frozen=True, omit_defaults=True):
    """What any man of a group can use: a radio, a charge, a Panzerfaust."""

    weapon: str
    support: str = ""


class Group(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    seat: str
    name: str
    label: str
    kind: Kind
    men: tuple[Figure, ...]
    """Leaders and gunners first. An AFV is one figure."""
    gear: tuple[Gear, ...] = ()
    place: Place = "waiting"
    hex: Label = ""
    hidden: bool = False
    trail: tuple[Label, ...] = ()
    """Its last move, from start to end. It counts as moving until its next turn."""
    acted: bool = False
    cover: int = 0
    facing: int = 0
    bogged: bool = False
    ranged: Label = ""
    """The hex at which it last fired a heavy weapon."""
    prisoners: int = 0
    rest: int = 0
    """The time passages before it may come on."""
    radioman: bool = False

    @property
    def side(self) -> str:
        return side_of(self.seat)

    @property
    def afv(self) -> bool:
        return self.kind == "afv"

    @property
    def pinned(self) -> int:
        return sum(map(_pinned, self.men))

    def but(self, **changes: Any) -> "Group":
        return structs.replace(self, **changes)


class Works(Struct, frozen=True, omit_defaults=True):
    kind: WorkKind
    size: int
    """Figures in foxholes, or inches of frontage."""
    facing: int
    known: bool = False

    @property
    def walls(self) -> tuple[int, ...]:
        """The hexsides that a frontage covers, at two inches each, spreading round the corners from its facing."""
        return tuple((self.facing + turn) % 6 for turn in (0, 1, -1, 2, -2, 3)[: -(-self.size // 2)])


class Smoke(Struct, frozen=True):
    hexes: tuple[Label, ...]
    strength: int
    seat: str


class Stores(Struct, frozen=True, omit_defaults=True):
    """The works that the German has paid for, and where he may put them."""

    foxhole: int = 0
    fortified: int = 0
    digging: bool = True
    standing: tuple[Work, ...] = ()


class Battle(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    area: str
    start: int
    americans: tuple[str, ...]
    groups: dict[str, Group]
    break_point: int = 50
    stores: Stores = Stores()
    works: dict[Label, Works] = field(default_factory=dict)
    patrol: bool = False
    """True until the Americans bring on more than their scouts."""
    round: int = 0
    """0 while the sides deploy."""
    turn: str = GERMAN
    hands: dict[str, tuple[str, ...]] = field(default_factory=dict)
    played: bool = False
    discards: int = 0
    """Both of this turn."""
    smoke: tuple[Smoke, ...] = ()
    revealed: int = 0
    """German groups are numbered as they are found, so that a number says nothing of the rest."""
    american_moves: int = 0
    """American moves. Each one learns something, if only that nobody was there."""
    german_losses: int = 0
    american_losses: int = 0
    killed: tuple[str, ...] = ()
    routed: tuple[str, ...] = ()
    heroes: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()
    """The seats that have called off their part."""

    @property
    def passages(self) -> int:
        return max(0, self.round - 1) // ROUNDS_AN_HOUR

    @property
    def nightfall(self) -> int:
        return clock.nightfall(clock.day_of(self.start))

    @property
    def time(self) -> int:
        return min(self.start + self.passages * clock.HOUR, self.nightfall)

    def on_table(self, side: str) -> list[Group]:
        german = side == GERMAN
        return [group for group in self.groups.values() if group.hex and (group.seat == GERMAN) == german]

    def known_enemies(self, seat: str) -> list[Group]:
        german = seat == GERMAN
        return [it for it in self.groups.values() if it.hex and not it.hidden and (it.seat == GERMAN) != german]

    def of(self, seat: str) -> list[Group]:
        return [group for group in self.groups.values() if group.seat == seat]

    def but(self, **changes: Any) -> "Battle":
        return structs.replace(self, **changes)

    def having(self, *groups: Group) -> "Battle":
        """With these groups as given. One that has no men left is gone."""
        merged = self.groups.copy()
        for group in groups:
            merged[group.id] = group
            if not group.men:
                del merged[group.id]
        return structs.replace(self, groups=merged)


def side_of(seat: str) -> str:
    return GERMAN if seat == GERMAN else ALLIED
