"""Starting, changing and removing the scenarios and maps of a pack. Each function gives the pack as it then is."""

from collections.abc import Mapping
from copy import deepcopy
from datetime import date
from typing import Any

import msgspec
from msgspec import structs

from hexside.board.board import Board, Hex
from hexside.board.grid import Grid
from hexside.content import catalogue
from hexside.content.drafting import Draft, Drafting
from hexside.content.file_title import Common, FileTitle, map_path, own_keys, scenario_path
from hexside.content.files import Flaw, converted, written
from hexside.content.map_writing import Laid, Sketch, sketch_of, written_map
from hexside.content.setups import Problem, SetUp, check
from hexside.packs import pictures
from hexside.packs.checking import check_types, unplayable
from hexside.packs.pack import Pack, slug
from hexside.packs.time_limit import TooSlow


class Bench:
    """One game as one pack has it, drafts and all."""

    def __init__(self, pack: Pack, game: str) -> None:
        self.pack, self.game = pack, game
        self.title: FileTitle[Any, Any] = catalogue.file_title(game, pack.whole(game))
        drafting = self.title.drafting()
        if drafting is None:
            raise ValueError(f"the scenarios of {self.title.heading.title} cannot be edited")
        self.drafting: Drafting = drafting

    def draft(self, name: str) -> Draft:
        """A copy, to be changed at will."""
        if not self.title.has(scenario_path(name)):
            raise ValueError(f"there is no scenario {self.game}/{name[:80]}")
        return deepcopy(
            {key: value for key, value in self.title.document(scenario_path(name)).table.items() if key != "draft"}
        )

    def board(self, name: str) -> Board:
        if not self.title.has(map_path(name)):
            raise ValueError(f"there is no map {name[:80]!r}. Choose from {', '.join(self.title.names('maps'))}.")
        return self.title.board(name)

    def free_name(self, title: str) -> str:
        return slug(title, {*self.title.names("scenarios"), *self.title.names("maps")})

    def flaws(self, name: str) -> list[Flaw]:
        content = self.pack.whole(self.game)
        if scenario_path(name) in content and self.pack.is_draft(f"{self.game}/{scenario_path(name)}"):
            content[scenario_path(name)] = written(self.draft(name))
        try:
            return unplayable(self.game, name, content)
        except TooSlow as error:
            return [Flaw(f"{self.game}/{scenario_path(name)}", None, str(error))]

    def _with(self, files: Mapping[str, str | None], found: Mapping[str, bytes] | None = None) -> "Bench":
        return Bench(self.pack.changed({f"{self.game}/{path}": text for path, text in files.items()}, found), self.game)

    def with_scenario(self, name: str, draft: Draft) -> "Bench":
        """One that is the same as ours leaves the pack."""
        typed = converted(draft, Common), converted(own_keys(draft), self.drafting.kind)
        values = {key: value for each in typed for key, value in structs.asdict(each).items()}
        draft, path = _as_typed(draft, values), scenario_path(name)
        ours = self.title.ours.has(path) and self.title.ours.document(path).table == draft
        after = self._with({path: None if ours else written(draft)})
        check_types(after.title, name)
        return after

    def with_map(self, name: str, grid: Grid, sketch: Sketch) -> "Bench":
        path, ours = map_path(name), self.title.ours
        if ours.has(path) and sketch == sketch_of(ours.board(name)):
            return self._with({path: None})
        after = self._with(
            {path: written_map(grid, sketch, self.title.document(path).table if self.title.has(path) else {})}
        )
        with after.title.document(path).blaming():
            after.drafting.check_map(after.board(name))
        return after

    def with_picture(self, data: bytes) -> tuple["Bench", str]:
        """And the name by which a map may now call it."""
        digest = pictures.digest_of(data)
        name = f"scan-{digest[:12]}.{pictures.measured(data).format}"
        return self._with({f"pictures/{name}": digest}, {digest: data}), name

    def on_plain(
        self, title: str, grid: Grid, points: set[tuple[int, int]] | None, picture: Laid | None
    ) -> tuple["Bench", str]:
        """A new scenario, and its name, on a map of plain ground that has these of a grid's hexes, or all."""
        name, plain = self.free_name(title), self.drafting.words.terrain[0]
        placed = ((grid.label(*cell), grid.point(*cell)) for cell in grid.cells())
        hexes = tuple(Hex(label, *point, plain) for label, point in placed if points is None or point in points)
        bench = self.with_map(
            name, grid, Sketch(structs.replace(self.drafting.about, title=title), hexes, picture=picture)
        )
        return bench.on_map(name, title, name), name

    def on_map(self, name: str, title: str, map: str) -> "Bench":
        return self.with_scenario(
            name, {"title": title, "map": map, "order": 100, **self.drafting.blank(self.board(map))}
        )

    def blank(self, title: str, columns: int, rows: int) -> tuple["Bench", str]:
        (narrowest, widest), (lowest, highest) = self.drafting.sizes
        if not (narrowest <= columns <= widest and lowest <= rows <= highest):
            raise ValueError(f"a new map has {narrowest} to {widest} columns, and {lowest} to {highest} rows")
        return self.on_plain(title, self.drafting.grid(columns, rows), None, None)

    def copy(self, title: str, source: str) -> tuple["Bench", str]:
        """A new scenario, and its name, with its own copy of the map."""
        name, draft = self.free_name(title), self.draft(source)
        bench = self._with({map_path(name): self.title.document(map_path(draft["map"])).text})
        draft = self.drafting.copied(draft, self.board(draft["map"])) | {"title": title, "map": name, "order": 100}
        return bench.with_scenario(name, draft), name

    def with_ours(self, name: str) -> "Bench":
        """The files of a built-in scenario and its map, to the letter, where the pack has none of its own."""
        paths = [scenario_path(name), map_path(self.draft(name)["map"])]
        return self._with({path: self.title.document(path).text for path in paths})

    def without(self, path: str) -> Pack:
        """A scenario takes its map with it, unless that is one of ours or another scenario has it."""
        if path not in self.title.content or not path.startswith(("scenarios/", "maps/")):
            raise ValueError(f"the pack has no {path[:80]}")
        rest = self._with({path: None})
        used = {map_path(rest.draft(name)["map"]) for name in rest.title.names("scenarios")}
        if path in used and not rest.title.has(path):
            raise ValueError("a scenario is played on this map")
        map = map_path(self.title.document(path).table.get("map", ""))
        return refiled((rest if map in used else rest._with({map: None})).pack.tidied(), self.game)

    def pasted(self, name: str, setup: SetUp) -> "Bench":
        """Unchanged if the set-up has any problem, to which this adds what it finds."""
        draft = self.draft(name)
        board = self.board(draft["map"])
        if not self.drafting.stock():
            raise ValueError(f"{self.title.heading.title} has no set-ups: its forces are deployed in play")
        check(setup, self.drafting.known(), [board])
        unusable: list[Problem] = [] if setup.problems else list(self.drafting.paste(draft, setup, board))
        setup.problems += unusable
        return self if setup.problems else self.with_scenario(name, draft)


def _as_typed(written: Any, typed: Any) -> Any:
    """What was written, with a date wherever its type has one, and without the nulls that TOML lacks."""
    if isinstance(typed, msgspec.Struct):
        typed = structs.asdict(typed)
    if isinstance(written, dict):
        return {key: _as_typed(value, typed.get(key)) for key, value in written.items() if value is not None}
    if isinstance(written, list):
        return [_as_typed(*pair) for pair in zip(written, typed, strict=True)]
    return typed if isinstance(typed, date) else written


def refiled(pack: Pack, game: str) -> Pack:
    """With `draft = true` in just those scenarios that cannot be played, so that a pack is always fit for use."""
    title = catalogue.file_title(game, pack.whole(game))
    names = [name for name in title.names("scenarios") if scenario_path(name) in title.content and title.drafting()]
    for name in names:
        bench, path = Bench(pack, game), f"{game}/{scenario_path(name)}"
        if (unfinished := bool(bench.flaws(name))) != pack.is_draft(path):
            pack = pack.changed({path: written(({"draft": True} if unfinished else {}) | bench.draft(name))})
    return pack
