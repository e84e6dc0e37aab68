"""The contract between the engine and a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, TypeVar, get_args, get_origin

from msgspec import Struct, structs

from hexside.board.board import Board
from hexside.board.sight import Sightlines
from hexside.engine.names import PieceName
from hexside.engine.questions import Option
from hexside.engine.scenario import Choice, Scenario, Seat
from hexside.engine.scene import Scene
from hexside.engine.sources import Reference
from hexside.engine.steps import Next, Rulebook, Step

S = TypeVar("S", bound=Struct)
C = TypeVar("C")


class Situation(Generic[S, C]):
    """A position to read: the `state`, which changes, and the `setting` and `board`, which never do."""

    __slots__ = ("board", "setting", "state")

    def __init__(self, state: S, setting: C, board: Board) -> None:
        self.state, self.setting, self.board = state, setting, board

    def supposing(self, **changes: Any) -> "Situation[S, C]":
        return Situation(structs.replace(self.state, **changes), self.setting, self.board)


class Decision(Struct, Generic[S, C], frozen=True):
    """What a game's scripted player is given, in a world whose secrets have been dealt afresh."""

    g: Situation[S, C]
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


class Heading(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    summary: str
    credit: str
    sides: dict[str, str]


class Title(ABC, Generic[S, C]):
    """A game. `S` is its state, a frozen Struct of flat dicts; `C` is its setting, built once and shared."""

    state_type: type[S]
    rulebook: ClassVar[Rulebook]
    revision: ClassVar[int] = 1
    """Raise it when a change to the rules could alter a game in progress."""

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

    def piece_names(self) -> Sequence[PieceName]:
        """The names that a set-up may use."""
        return ()

    @cached_property
    def homes(self) -> dict[type, str]:
        """For each kind of record, the field of the state that holds them by id."""
        fields = structs.fields(self.state_type)
        return {get_args(field.type)[1]: field.name for field in fields if get_origin(field.type) is dict}


class Setup(Struct, frozen=True):
    """All that stays the same through a game."""

    title: Title[Any, Any]
    scenario: Scenario
    options: dict[str, Choice]
    seats: dict[str, Seat]
    board: Board
    setting: Any

    def situation(self, state: Any) -> Situation[Any, Any]:
        return Situation(state, self.setting, self.board)

    def sightlines(self) -> Sightlines:
        found = self.title.sightlines(self.setting)
        if found is None:
            raise ValueError(f"{self.title.heading.title} has no lines of sight")
        return found


FindSetup = Callable[[str, Mapping[str, object]], Setup]
"""From a scenario's id and options."""
