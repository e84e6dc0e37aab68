"""A game whose content is a folder of data files. See docs/formats.md."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import msgspec
from msgspec import Struct, field

from hexside.board.board import Board
from hexside.content.files import blaming, read, read_table
from hexside.content.maps import read_map
from hexside.content.reference import read_reference
from hexside.engine.scenario import GameOption, Scenario
from hexside.engine.sources import Reference
from hexside.engine.title import C, Heading, S, Title

T = TypeVar("T")


class _GameFile(Struct, forbid_unknown_fields=True):
    id: str
    title: str
    summary: str
    credit: str
    sides: dict[str, str]
    order: int = 100
    options: dict[str, GameOption] = field(default_factory=dict)


class _Common(Struct):
    """The keys that every scenario file has. The rest are the game's own."""

    title: str
    map: str
    summary: str = ""
    briefing: str = ""
    order: int = 0
    playable: bool = True
    long: bool = False
    seats: tuple[str, ...] = ()
    options: dict[str, GameOption] = field(default_factory=dict)


class FileTitle(Title[S, C]):
    data: ClassVar[Path]

    def __init__(self) -> None:
        self._boards: dict[str, Board] = {}

    @cached_property
    def heading(self) -> Heading:
        game = self._game
        return Heading(**{name: getattr(game, name) for name in Heading.__struct_fields__})

    @cached_property
    def reference(self) -> Reference:
        return read_reference(self.data)

    def scenarios(self) -> Sequence[Scenario]:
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
            for name, (common, _) in sorted(self._scenarios.items(), key=lambda item: (item[1][0].order, item[0]))
        ]

    def particulars(self, scenario: Scenario, kind: type[T]) -> T:
        """The game's own keys of a scenario's file."""
        name = scenario.id.partition("/")[2]
        with blaming(self.data / "scenarios" / f"{name}.toml"):
            return msgspec.convert(self._scenarios[name][1], kind)

    def board_of(self, scenario: Scenario) -> Board:
        return self.board(self._scenarios[scenario.id.partition("/")[2]][0].map)

    def board(self, name: str) -> Board:
        if name not in self._boards:
            self._boards[name] = read_map(self.data / "maps" / f"{name}.toml")
        return self._boards[name]

    def lesson_files(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted((self.data / "lessons").glob("*.toml"))}

    @cached_property
    def _game(self) -> _GameFile:
        return read(self.data / "game.toml", _GameFile)

    @cached_property
    def _scenarios(self) -> dict[str, tuple[_Common, dict[str, Any]]]:
        found = {}
        for path in (self.data / "scenarios").glob("*.toml"):
            table = read_table(path)
            with blaming(path):
                common = msgspec.convert(table, _Common)
            found[path.stem] = common, {key: table[key] for key in table if key not in _Common.__struct_fields__}
        return found
