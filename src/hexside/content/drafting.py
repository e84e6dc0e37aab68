"""What a game tells the editor: what may be painted, what may be placed, and how its scenario files hold it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from hexside.board.board import About, Board
from hexside.board.grid import Grid, Label
from hexside.content.outline import Keys
from hexside.content.setups import Known, Problem, SetUp
from hexside.engine.errors import BadValue
from hexside.engine.names import PieceName
from hexside.engine.scene import Face

Draft = dict[str, Any]
"""A scenario's file as plain data. It fits its types, and need not be playable yet."""

OBJECTIVES = "objectives"
COLOURS = ("#3f6fb5", "#b5433f", "#e0b53c", "#4f9a5b", "#8d5fa8", "#c9772e", "#6fa3c7", "#d9d4c3")


class Words(Struct, frozen=True, kw_only=True):
    """What the game's maps are made of."""

    terrain: tuple[str, ...]
    """The first is plain ground."""
    features: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    edges: tuple[str, ...] = ()
    heights: tuple[int, ...] = (0, 1, 2, 3)


class Stock(Struct, frozen=True):
    """A counter, or a kind of counter, that may be placed."""

    id: str
    title: str
    group: str = ""
    side: str | None = None
    """None if either side may have it."""


class Group(Struct, frozen=True):
    """A formation that new pieces may join."""

    id: str
    title: str
    side: str


class Placing(Struct, frozen=True, forbid_unknown_fields=True):
    stock: str
    side: str
    hex: Label
    group: str | None = None
    """None for a new formation."""
    entry: str = ""
    """One of the game's `entries`. With none, it starts on the map."""


class Posted(Struct, frozen=True):
    """A piece that a scenario has."""

    keys: Keys
    name: str
    side: str
    hex: str | None
    face: Face
    due: str = ""
    """When it arrives, in a few characters."""


class Mark(Struct, frozen=True):
    """A set of hexes that means something to a scenario. That with the id `objectives` is drawn as they are."""

    id: str
    title: str
    hexes: dict[str, int | None]
    """With what each is worth."""
    side: str | None = None


class Drafting(ABC):
    kind: ClassVar[type[Struct]]
    """The game's own keys of a scenario."""
    about: ClassVar[About]
    """Of a new map."""
    sizes: ClassVar[tuple[tuple[int, int], tuple[int, int]]] = ((4, 99), (4, 99))
    """The fewest and the most columns, then rows, of a new map."""
    advice: ClassVar[str] = ""
    """What a designer should know before placing forces."""
    unlisted: ClassVar[tuple[str, ...]] = ()
    """The keys, at any depth, that the editor's form leaves out, such as those that hold the pieces on the map."""
    labels: ClassVar[Mapping[str, str]] = {}
    """What the form calls a key, at any depth, or a kind of entry, where the key's own words would not do."""

    @property
    @abstractmethod
    def words(self) -> Words: ...

    @abstractmethod
    def check_tables(self) -> None:
        """Raises ValueError if the rules cannot read them."""

    def grid(self, columns: int, rows: int) -> Grid:
        return Grid((1, columns), (1, rows), "digits")

    def check_map(self, board: Board) -> None:
        for word in sorted({board.hex(label).terrain for label in board.hexes} - set(self.words.terrain)):
            raise BadValue(f"the game has no terrain {word!r}. It has {', '.join(self.words.terrain)}", "legend")

    @abstractmethod
    def blank(self, board: Board) -> Draft:
        """The game's own keys, with no forces."""

    def copied(self, draft: Draft, board: Board) -> Draft:
        """A scenario, to go with its own copy of its map."""
        return draft

    def stock(self) -> Sequence[Stock]:
        """Empty in a game whose forces are not set up by its scenarios."""
        return ()

    def entries(self, draft: Draft) -> dict[str, str]:
        """The ways to come into play other than by starting on the map, with their titles."""
        return {}

    def groups(self, draft: Draft) -> Sequence[Group] | None:
        """None where a counter's formation is printed on it."""
        return None

    def posted(self, draft: Draft) -> Iterator[Posted]:
        return iter(())

    def place(self, draft: Draft, placing: Placing) -> None:
        """A counter of which there is only one is taken from wherever it was."""
        raise ValueError("this game's forces are not placed by its scenarios")

    def move(self, draft: Draft, keys: Keys, hex: Label) -> None:
        part_at(draft, keys)["at"] = hex

    def remove(self, draft: Draft, keys: Keys) -> None:
        del part_at(draft, keys[:-1])[keys[-1]]

    def marks(self, draft: Draft, board: Board) -> Sequence[Mark]:
        return ()

    def toggle(self, draft: Draft, mark: str, hex: Label) -> None:
        """By default a mark is a key whose value is hexes with spaces between them."""
        draft[mark] = " ".join(toggled(draft.get(mark, "").split(), hex))

    def known(self) -> Known:
        """The names that a pasted set-up may use, each for the `id` of some stock."""
        return Known(PieceName(stock.id, (stock.title,)) for stock in self.stock())

    def paste(self, draft: Draft, setup: SetUp, board: Board) -> Iterator[Problem]:
        """Add a set-up, whose names and hexes have been checked, and give what could not be used."""
        sides = {stock.id: stock.side for stock in self.stock()}
        for one in setup.placements:
            side = sides[one.known_as or ""] or one.side
            if side is None:
                cause = "say whose it is, with Allied Set Up: or German Set Up: above it"
                yield Problem(line=one.line, text=one.name, cause=cause)
                continue
            group = next((group.id for group in self.groups(draft) or () if group.side == side), None)
            self.place(draft, Placing(one.known_as or "", side, board.hex(one.hex or "").label, group))
        for line in sorted(entry.line for entries in _beyond_hexes(setup) for entry in entries):
            yield Problem(line=line, text="", cause="for this game, only counters in hexes can be pasted")


def _beyond_hexes(setup: SetUp) -> list[Sequence[Any]]:
    return [setup.off_map, setup.left_out, setup.arrivals, setup.orders]


def part_at(draft: Draft, keys: Keys) -> Any:
    found: Any = draft
    for key in keys:
        found = found[key]
    return found


def toggled(hexes: Sequence[str], hex: Label) -> list[str]:
    return [other for other in hexes if other != hex] if hex in hexes else [*hexes, hex]


def unique(stem: str, taken: Sequence[str]) -> str:
    """The stem, and the lowest number that makes it new."""
    return next(name for number in range(1, len(taken) + 2) if (name := f"{stem}{number}") not in taken)
