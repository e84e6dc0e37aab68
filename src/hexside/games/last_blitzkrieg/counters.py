"""Both armies as printed on their counters: what never changes in play. The values are in data/counters."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Literal

from msgspec import Struct, field, structs

from hexside.games.last_blitzkrieg.geography import DATA, Side
from hexside.kit import PieceName, Source, blaming, read

SIDES: tuple[Side, ...] = ("allied", "german")
INDEPENDENT_RATING = 3

Movement = Literal["leg", "tac", "truck"]
Trait = Literal["hard", "breakthrough", "recon", "static", "tiger"]


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """Read from a data file, and shared by every game."""


class Armour(Record, frozen=True):
    value: int
    kind: Literal["red", "limited", "stand-off", "light"]
    range: int


class Values(Record, frozen=True, dict=True):
    """One face of a counter."""

    assault: bool = False
    rating: int = 0
    """The Action Rating. In a type, what is added to the counter's."""
    armour: Armour | None = None
    moves: Movement = "leg"
    allowance: int = 0
    support: bool = False
    """This face exists only as Support, never on the map."""

    @property
    def dual(self) -> bool:
        return self.assault and self.armour is not None

    @cached_property
    def unprepared(self) -> bool:
        return not self.assault and self.armour is None


class Sources(Record, frozen=True):
    steps: Source = "house"
    armour: Source = "house"
    """Of the deployed face's Armor Value."""
    rest: Source = "house"
    """Of the Action Ratings, the movement and the move face."""
    corrected: tuple[str, ...] = ()
    """Those of the rest that are the owner's."""


class Counter(Record, frozen=True, kw_only=True, dict=True):
    """A combat unit."""

    name: str
    spellings: tuple[str, ...]
    label: str
    side: Side
    nation: str
    formation: str | None
    """None for an independent unit."""
    type: str
    symbol: str
    steps: int
    deployed: Values
    move: Values | None
    """None if it has one face."""
    traits: frozenset[Trait]
    sources: Sources
    replaceable: bool
    """False if it bears the no-replacement dot."""
    recalled: bool
    """The game does not name it: we filled out a formation that only its notes describe."""

    @property
    def support_only(self) -> bool:
        return self.deployed.support and self.move is None

    @cached_property
    def armoured(self) -> bool:
        """It takes AV replacements, and may go into Support."""
        return any(face.armour for face in (self.deployed, self.move) if face)

    def face(self, move_side: bool) -> Values:
        return self.move if move_side and self.move else self.deployed


class Headquarters(Record, frozen=True):
    name: str
    size: str
    radius: int
    arty: int
    """Its own, before any Asset Points."""
    activation: int
    """The least roll that earns a Second Activation."""
    moves: Movement
    allowance: int
    source: Source = "house"


class Formation(Record, frozen=True, kw_only=True):
    name: str
    label: str
    spellings: tuple[str, ...]
    side: Side
    nation: str
    colour: str
    hq: Headquarters
    trains: str
    """Their name."""
    units: tuple[str, ...]
    buddies: frozenset[str]
    """1.7. Pairwise: a buddy's buddies are not one's own."""


class Armies(Struct, frozen=True, dict=True):
    """Everything goes by its name, which is unique: in the data files, in the state and in actions."""

    formations: dict[str, Formation]
    counters: dict[str, Counter]
    printing: str = ""
    """Empty for our own values; else a digest of an owner's corrections to them."""

    @cached_property
    def hqs(self) -> dict[str, Formation]:
        return {formation.hq.name: formation for formation in self.formations.values()}

    @cached_property
    def trains(self) -> dict[str, Formation]:
        return {formation.trains: formation for formation in self.formations.values()}

    def parent(self, piece: str) -> Formation | None:
        """The formation printed on a unit, an HQ or trains."""
        if counter := self.counters.get(piece):
            return self.formations[counter.formation] if counter.formation else None
        if found := self.hqs.get(piece) or self.trains.get(piece):
            return found
        raise ValueError(f"there is no counter named {piece}")

    def require(self, *formations: str | None) -> None:
        for name in filter(None, formations):
            if name not in self.formations:
                raise ValueError(f"there is no formation named {name}")

    def names(self) -> Iterator[PieceName]:
        for formation in self.formations.values():
            tags = formation.spellings
            yield PieceName(formation.hq.name, tuple(f"{tag} HQ" for tag in tags), tags)
            yield PieceName(formation.trains, tuple(f"{tag} Combat Trains" for tag in tags), tags)
        for counter in self.counters.values():
            tags = self.formations[counter.formation].spellings if counter.formation else ()
            yield PieceName(counter.name, counter.spellings, tags, counter.steps)


class _Type(Record, frozen=True):
    title: str
    symbol: str
    steps: int
    deployed: Values
    move: Values | None = None
    traits: frozenset[Trait] = frozenset()
    sources: Sources = field(default_factory=Sources)


class _Unit(Record, frozen=True):
    name: str
    type: str
    steps: int | None = None
    steps_source: Source = "house"
    rating: int | None = None
    support_only: bool = False
    label: str = ""
    nation: str = ""
    spellings: tuple[str, ...] = ()
    replaceable: bool = True
    recalled: bool = False


class _Formation(Record, frozen=True):
    name: str
    label: str
    nation: str
    colour: str
    rating: int
    hq: Headquarters
    trains: str
    units: tuple[_Unit, ...]
    spellings: tuple[str, ...] = ()
    buddies: tuple[str, ...] = ()
    buddy_of_all: bool = False


class _Army(Record, frozen=True):
    independents: tuple[_Unit, ...]
    formations: tuple[_Formation, ...]


PRINTINGS: dict[str, Armies] = {}
"""The armies as packs have corrected them. A piece in play names its printing, and so finds its values."""


@cache
def armies(printing: str = "") -> Armies:
    return PRINTINGS[printing] if printing else _ours()


@cache
def _types() -> dict[str, _Type]:
    return read(DATA / "counters" / "types.toml", dict[str, _Type])


def of_type(name: str, type: str, formation: str | None, side: Side) -> Counter:
    """A counter with the usual values of a type, which goes by its title."""
    kinds = {kind.title: kind for kind in _types().values()}
    if type not in kinds:
        raise ValueError(f"its type must be one of: {', '.join(kinds)}")
    return structs.replace(_counter(_Unit(name, type), kinds[type], None, side), formation=formation)


@cache
def _ours() -> Armies:
    types, both = _types(), Armies({}, {})
    for side in SIDES:
        path = DATA / "counters" / f"{side}.toml"
        army = read(path, _Army)
        with blaming(path):
            both.formations.update({one.name: _formation(one, side, army) for one in army.formations})
            members = [(unit, formation) for formation in army.formations for unit in formation.units]
            for unit, formation in [*members, *((unit, None) for unit in army.independents)]:
                if unit.name in both.counters:
                    raise ValueError(f"{unit.name} is listed twice")
                if unit.type not in types:
                    raise ValueError(f"{unit.name} has the type {unit.type}, which is not in types.toml")
                both.counters[unit.name] = _counter(unit, types[unit.type], formation, side)
    return both


def _formation(written: _Formation, side: Side, army: _Army) -> Formation:
    return Formation(
        name=written.name,
        label=written.label,
        spellings=(written.name, written.label, *written.spellings),
        side=side,
        nation=written.nation,
        colour=written.colour,
        hq=written.hq,
        trains=written.trains,
        units=tuple(unit.name for unit in written.units),
        buddies=frozenset(
            other.name
            for other in army.formations
            if other is not written and (written.buddy_of_all or other.buddy_of_all or other.name in written.buddies)
        ),
    )


def _counter(unit: _Unit, kind: _Type, formation: _Formation | None, side: Side) -> Counter:
    rating = unit.rating if unit.rating is not None else formation.rating if formation else INDEPENDENT_RATING

    def rated(face: Values) -> Values:
        return structs.replace(face, rating=max(0, rating + face.rating))

    deployed, move = rated(kind.deployed), rated(kind.move) if kind.move else None
    if unit.support_only:
        deployed, move = Values(rating=deployed.rating, armour=deployed.armour, support=True), None
    return Counter(
        name=unit.name,
        spellings=unit.spellings,
        label=unit.label or unit.name.split()[0],
        side=side,
        nation=unit.nation or (formation.nation if formation else "us" if side == "allied" else "german"),
        formation=formation.name if formation else None,
        type=kind.title,
        symbol=kind.symbol,
        steps=unit.steps or kind.steps,
        deployed=deployed,
        move=move,
        traits=kind.traits,
        sources=structs.replace(kind.sources, steps=unit.steps_source) if unit.steps else kind.sources,
        replaceable=unit.replaceable,
        recalled=unit.recalled,
    )
