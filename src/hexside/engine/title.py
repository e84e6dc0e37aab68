"""The contract between the engine and a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeVar, get_args, get_origin

from msgspec import Struct, field, structs

from hexside.board.board import Board
from hexside.board.sight import Sightlines
from hexside.engine.lanes import Lane, matter_of
from hexside.engine.names import PieceName
from hexside.engine.options import Option
from hexside.engine.papers import Paper
from hexside.engine.questions import DICE
from hexside.engine.scenario import Choice, Scenario, Seat
from hexside.engine.scene import Scene
from hexside.engine.sources import Reference
from hexside.engine.steps import Next, Rulebook, Step

if TYPE_CHECKING:
    from hexside.engine.tactics import Tactics

S = TypeVar("S", bound=Struct)
C = TypeVar("C")
W = TypeVar("W", bound=Struct)

Content = Mapping[str, str]
"""What packs bring to one game: each file's text by its path in the game's folder, and each picture's digest."""


class Situation(Generic[S, C]):
    """A position to read: the `state`, which changes, and the `setting` and `board`, which never do."""

    __slots__ = ("_lane", "board", "setting", "state")

    def __init__(self, state: S, setting: C, board: Board, lane: str = "") -> None:
        self.state, self.setting, self.board, self._lane = state, setting, board, lane

    @property
    def matter(self) -> tuple[str, ...]:
        """The keys given to `together`, outermost first, of the lane that is running or that the viewer is asked in."""
        return matter_of(self._lane)

    def supposing(self, **changes: Any) -> "Situation[S, C]":
        return Situation(structs.replace(self.state, **changes), self.setting, self.board, self._lane)


class Musing(Situation[S, C], Generic[S, C, W]):
    """A position as one seat's scripted player weighs it. The `temper` holds the weights."""

    __slots__ = ("seat", "temper")

    def __init__(self, g: Situation[S, C], seat: str, temper: W) -> None:
        super().__init__(g.state, g.setting, g.board, g._lane)
        self.seat, self.temper = seat, temper

    def supposing(self, **changes: Any) -> "Musing[S, C, W]":
        return Musing(super().supposing(**changes), self.seat, self.temper)


class Decision(Struct, Generic[S, C], frozen=True):
    """What a game's scripted player is given, in a world whose secrets have been dealt afresh."""

    g: Musing[S, C, Any]
    seat: str
    step: Step
    """The rule that is asking, with its arguments."""
    given: tuple[Any, ...]
    """The values of that step's answers so far."""
    options: tuple[Option[Any], ...]
    chance: Random
    memory: dict[str, Any]
    """The agent's own, from one decision to the next. It may be empty at any time, as after a restart."""


class Redeal(Struct, Generic[S], frozen=True):
    state: S
    step: Callable[[Step], Step] | None = None
    """Rewrites a pending step whose arguments or answers hold a secret."""


class Inset(Struct, frozen=True):
    """Another map on which part of a game is played, such as one battle of a campaign."""

    board: Board
    sightlines: Sightlines | None = None


class Scorecard(Struct, frozen=True, kw_only=True):
    """A game in figures, for the lab's reports. Each is keyed by what it counts, such as `German steps lost`."""

    length: dict[str, float] = field(default_factory=dict)
    losses: dict[str, float] = field(default_factory=dict)
    score: dict[str, float] = field(default_factory=dict)
    fighting: dict[str, int] | None = None
    """How much fell in each hex. By default the lab counts the log's fire and losses."""


class Heading(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    summary: str
    credit: str
    sides: dict[str, str]
    order: int = 100
    """In the lobby, where the game that is easiest to learn comes first."""


class Title(ABC, Generic[S, C]):
    """A game. `S` is its state, a frozen Struct of flat dicts; `C` is its setting, built once and shared."""

    state_type: type[S]
    rulebook: ClassVar[Rulebook]
    revision: ClassVar[int] = 1
    """Raise it when a change to the rules could alter a game in progress."""
    tactics: "Tactics[S, C, Any] | None" = None
    """With none, the veteran tries single actions, and plays each out to the end of the game."""

    @property
    @abstractmethod
    def heading(self) -> Heading: ...

    @property
    @abstractmethod
    def reference(self) -> Reference: ...

    @abstractmethod
    def scenarios(self) -> Sequence[Scenario]: ...

    @abstractmethod
    def board_of(self, scenario: Scenario) -> Board: ...

    def seats(self, scenario: Scenario, options: Mapping[str, Choice]) -> tuple[Seat, ...]:
        return tuple(Seat(side, side, self.heading.sides[side]) for side in scenario.seats)

    @abstractmethod
    def setting(self, scenario: Scenario, options: Mapping[str, Choice]) -> C: ...

    @abstractmethod
    def opening(self, setting: C) -> tuple[S, Next]:
        """The position before anything is rolled or decided, and the first steps."""

    @abstractmethod
    def scene(self, g: Situation[S, C], viewer: str) -> Scene:
        """What a seat, the `umpire` or a `spectator` may see."""

    @abstractmethod
    def rookie(self, decision: Decision[S, C]) -> Option[Any]:
        """The scripted player's choice."""

    @abstractmethod
    def faults(self, g: Situation[S, C]) -> Iterable[str]:
        """The invariants that this position breaks. The conformance suite asks at every pause."""

    def secrets(self, g: Situation[S, C], seat: str) -> Set[str]:
        """A key for each thing hidden from the seat, dropped only when the seat learns it. That bars undo."""
        return frozenset()

    def redeal(self, g: Situation[S, C], seat: str, chance: Random) -> Redeal[S]:
        """Deal the secrets afresh, from what the seat knows and `chance` alone."""
        return Redeal(g.state)

    def sightlines(self, setting: C) -> Sightlines | None:
        """The same object that the rules ask, so that the sight tool cannot disagree with them."""
        return None

    def surveyed(self, g: Situation[S, C]) -> str:
        """Where play has changed the terrain, the name of the inset whose lines of sight now hold. Public."""
        return ""

    def insets(self, setting: C) -> Sequence[str]:
        """The names that `inset` takes."""
        return ()

    def inset(self, setting: C, name: str) -> Inset:
        """The map that a scene or a plate names. Maps are public. Raises ValueError if there is no such map."""
        raise ValueError(f"{self.heading.title} has no map {name!r}")

    def paper(self, g: Situation[S, C], viewer: str, id: str) -> Paper:
        """One of the papers that the viewer's scene lists."""
        raise ValueError(f"{self.heading.title} has no paper {id!r}")

    def delegated(self, g: Situation[S, C], seat: str) -> bool:
        """Whether the seat's player has left the present question to the computer. The server then answers it."""
        return False

    def automatic(self, g: Situation[S, C], seat: str) -> bool:
        """Whether no player is to be asked the present question at all: `rookie` answers it, with no pause."""
        return False

    def turn(self, g: Situation[S, C]) -> int:
        """The turn, from 1. A `long` scenario must give it, so that a quick test can stop after the first."""
        return 1

    def scorecard(self, g: Situation[S, C]) -> Scorecard:
        return Scorecard()

    @property
    def has_secrets(self) -> bool:
        return type(self).redeal is not Title.redeal

    @cached_property
    def has_automatic(self) -> bool:
        return type(self).automatic is not Title.automatic

    def revised(self, content: Content) -> Self:
        """The game with a pack's files laid over its own."""
        raise ValueError(f"{self.heading.title} takes no packs")

    def needs(self, name: str) -> Content:
        """Of the content that it was revised with, the part on which one scenario depends."""
        return {}

    def piece_names(self) -> Sequence[PieceName]:
        """The names that a set-up may use."""
        return ()

    @cached_property
    def homes(self) -> dict[type, str]:
        """For each kind of record, the field of the state that holds them by id."""
        fields = structs.fields(self.state_type)
        return {get_args(each.type)[1]: each.name for each in fields if get_origin(each.type) is dict}


class Setup(Struct, frozen=True):
    """All that stays the same through a game."""

    title: Title[Any, Any]
    scenario: Scenario
    options: dict[str, Choice]
    seats: dict[str, Seat]
    board: Board
    setting: Any
    catalogue: "Catalogue"
    """Where it came from, and so where another save is looked up."""
    content: Content = field(default_factory=dict)
    edition: str = ""
    """A digest of the content. Empty where there is none."""

    def situation(self, state: Any, lane: str = "") -> Situation[Any, Any]:
        return Situation(state, self.setting, self.board, lane)

    def is_automatic(self, state: Any, lane: Lane) -> bool:
        asked = lane.question.seat if lane.question and self.title.has_automatic else DICE
        return asked != DICE and self.title.automatic(self.situation(state, lane.name), asked)

    def inset(self, name: str) -> Inset:
        """With no name, the scenario's own map."""
        return self.title.inset(self.setting, name) if name else Inset(self.board, self.title.sightlines(self.setting))

    def sightlines(self, inset: str = "") -> Sightlines:
        found = self.inset(inset).sightlines
        if found is None:
            raise ValueError(f"{self.title.heading.title} has no lines of sight")
        return found


class Catalogue(Protocol):
    """The installed games. Each method raises ValueError for a name that it does not know."""

    def title(self, game: str, /) -> Title[Any, Any]: ...

    def setup(self, scenario: str, options: Mapping[str, object], content: Content, /) -> Setup: ...
