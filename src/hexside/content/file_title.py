"""A game whose content is a folder of data files, over which a pack's files may be laid. See docs/formats.md."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar, cast

from msgspec import Struct, field, structs

from hexside.board.board import Board
from hexside.content import corrections
from hexside.content.corrections import COUNTERS, Corrections, advice, corrected, read_corrections
from hexside.content.drafting import Drafting
from hexside.content.files import Document, given, shipped
from hexside.content.maps import board_in, picture_of
from hexside.content.reference import read_reference
from hexside.engine.scenario import GameOption, Scenario
from hexside.engine.sources import Reference, Table
from hexside.engine.title import C, Content, Heading, S, Title

T = TypeVar("T")


class _GameFile(Struct, forbid_unknown_fields=True):
    id: str
    title: str
    summary: str
    credit: str
    sides: dict[str, str]
    order: int = 100
    options: dict[str, GameOption] = field(default_factory=dict)


class Common(Struct):
    """The keys that every scenario file has. The rest are the game's own."""

    title: str
    map: str
    summary: str = ""
    """One line, for its card in the lobby."""
    briefing: str = ""
    order: int = 0
    playable: bool = True
    draft: bool = False
    long: bool = False
    seats: tuple[str, ...] = ()
    options: dict[str, GameOption] = field(default_factory=dict)


def own_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: table[key] for key in table if key not in Common.__struct_fields__}


def scenario_path(name: str) -> str:
    return f"scenarios/{name}.toml"


def map_path(name: str) -> str:
    return f"maps/{name}.toml"


class FileTitle(Title[S, C]):
    data: ClassVar[Path]

    def __init__(self) -> None:
        self.content: Content = {}
        self._ours: Any = self
        self._boards: dict[str, Board] = {}

    @property
    def ours(self) -> Self:
        """The game with no pack."""
        return cast(Self, self._ours)

    def revised(self, content: Content) -> Self:
        title = type(self)()
        title.content, title._ours = content, self._ours
        return title

    def drafting(self) -> Drafting | None:
        """With none, the game's scenarios cannot be edited in the browser."""
        return None

    # Files

    def has(self, path: str) -> bool:
        return path in self.content or path in self.ours._shipped

    def document(self, path: str) -> Document:
        if path in self.content:
            return given(f"{self._game.id}/{path}", self.content[path])
        if not self.has(path):  # A pack may have given its name.
            raise ValueError(f"there is no file {path[:100]!r}")
        return shipped(self.data / path)

    def names(self, folder: str) -> list[str]:
        """Of the `scenarios` or the `maps`."""
        paths = dict.fromkeys([*self.ours._shipped, *self.content])
        return [Path(path).stem for path in paths if path.startswith(f"{folder}/") and path.endswith(".toml")]

    def common(self, name: str) -> Common:
        return self.document(scenario_path(name)).read(Common)

    def borrowed(self, name: str) -> Iterable[str]:
        """The paths of any other scenarios and maps that a scenario's setting reads."""
        return ()

    def needs(self, name: str) -> Content:
        if not self.has(path := scenario_path(name)):
            return self.content
        paths = [corrections.FILE, path, map_path(self.common(name).map), *self.borrowed(name)]
        maps = [path for path in paths if path.startswith("maps/") and path in self.content]
        paths += filter(None, (picture_of(self.document(path)) for path in maps))
        return {path: self.content[path] for path in sorted(paths) if path in self.content}

    @cached_property
    def _shipped(self) -> list[str]:
        found = (path for folder in ("scenarios", "maps") for path in (self.data / folder).glob("*.toml"))
        return sorted(path.relative_to(self.data).as_posix() for path in found)

    @cached_property
    def _game(self) -> _GameFile:
        return shipped(self.data / "game.toml").read(_GameFile)

    @cached_property
    def heading(self) -> Heading:
        game = self._game
        return Heading(**{name: getattr(game, name) for name in Heading.__struct_fields__})

    # Tables

    @cached_property
    def corrections(self) -> Corrections:
        if corrections.FILE not in self.content:
            return {}
        document, known = self.document(corrections.FILE), [table.id for table in self.ours.tables]
        found = read_corrections(document)
        for id in found.keys() - set(known):
            raise document.flaw(f"there is no table {id!r}. {advice(id, known)}", (id,))
        return found

    @cached_property
    def reference(self) -> Reference:
        if self.ours is self:
            return read_reference(self.data)
        return structs.replace(self.ours.reference, tables=tuple(map(self._corrected, self.ours.reference.tables)))

    def roster(self) -> Table | None:
        """The table `counters`, before its own corrections, in a game that keeps them elsewhere than `tables.toml`."""
        return None

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        """All that an owner may correct."""
        roster = self.roster()
        return (*self.reference.tables, *([self._corrected(roster)] if roster else []))

    @property
    def counters(self) -> Table | None:
        return next((table for table in self.tables if table.id == COUNTERS), None)

    def _corrected(self, table: Table) -> Table:
        if table.id not in self.corrections:
            return table
        with self.document(corrections.FILE).blaming():
            return corrected(table, self.corrections[table.id])

    # Scenarios and maps

    def scenarios(self) -> Sequence[Scenario]:
        return self._scenarios

    @cached_property
    def _scenarios(self) -> list[Scenario]:
        found = {name: self.common(name) for name in self.names("scenarios")}
        return [
            Scenario(
                id=f"{self._game.id}/{name}",
                title=common.title,
                seats=common.seats or tuple(self._game.sides),
                options=self._game.options | common.options,
                summary=common.summary,
                briefing=common.briefing.strip(),
                playable=common.playable,
                long=common.long,
            )
            for name, common in sorted(found.items(), key=lambda item: (item[1].order, item[0]))
        ]

    def particulars(self, scenario: Scenario, kind: type[T]) -> T:
        """The game's own keys of a scenario's file."""
        document = self.document(scenario_path(scenario.id.partition("/")[2]))
        return document.read(kind, own_keys(document.table))

    def map_of(self, name: str) -> str:
        """The name of a scenario's map, which is there."""
        map = self.common(name).map
        if not self.has(map_path(map)):
            cause = f"there is no map {map!r}. {advice(map, self.names('maps'))}"
            raise self.document(scenario_path(name)).flaw(cause, ("map",))
        return map

    def board_of(self, scenario: Scenario) -> Board:
        return self.board(self.map_of(scenario.id.partition("/")[2]))

    def board(self, name: str) -> Board:
        if self.ours is not self and map_path(name) not in self.content:
            return self.ours.board(name)
        if name not in self._boards:
            document = self.document(map_path(name))
            self._boards[name] = board_in(document, self.content.get(picture_of(document) or "", ""))
        return self._boards[name]

    def lesson_files(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted((self.data / "lessons").glob("*.toml"))}
