"""Checking a pack: its files are read, and each scenario is set up and played for a few moves."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from hexside.content import catalogue, corrections
from hexside.content.drafting import OBJECTIVES
from hexside.content.file_title import FileTitle, map_path, own_keys, scenario_path
from hexside.content.files import Flaw
from hexside.content.maps import picture_of
from hexside.engine import referee, views
from hexside.engine.dice import Dice
from hexside.engine.errors import BadFile
from hexside.engine.events import UMPIRE
from hexside.engine.game import Game, match_of
from hexside.engine.title import Content
from hexside.packs.pack import ABOUT, Pack, content_of
from hexside.packs.pack_files import read_pack
from hexside.packs.time_limit import TooSlow, within

TRIAL_MOVES = 25
MOST_LISTED = 20
SECONDS_FOR_A_SCENARIO, SECONDS_FOR_A_PACK = 60, 600

_Files = tuple[tuple[str, str], ...]


def read_checked(paths: Iterable[str | PathLike[str]] | None) -> list[Pack]:
    if isinstance(paths, str | PathLike):
        raise ValueError("packs takes a list of folders or zips")
    return [sound(read_pack(Path(path)), str(path)) for path in paths or ()]


def sound(pack: Pack, name: str) -> Pack:
    if found := problems(pack):
        raise refusal(name, found)
    return pack


def refusal(name: str, found: Sequence[object], most: int = MOST_LISTED) -> BadFile:
    lines = [*found[:most], *([f"and {len(found) - most} more"] * (len(found) > most))]
    listed = "".join(f"\n  {line}" for line in lines)
    return BadFile(f"{name} has {len(found)} problem{'s' * (len(found) > 1)}:{listed}")


def problems(pack: Pack) -> list[Flaw]:
    """What keeps a pack from being used."""
    try:
        with within(SECONDS_FOR_A_PACK, f"checking it took over {SECONDS_FOR_A_PACK} seconds. Split it into several"):
            return _problems(pack)
    except TooSlow as error:
        return [Flaw(ABOUT, None, str(error))]


def _problems(pack: Pack) -> list[Flaw]:
    found = _caught(lambda: pack.about) if ABOUT in pack.files else [Flaw(ABOUT, None, "it is missing")]
    for game in pack.games:
        try:
            catalogue.file_title(game)
        except ValueError as error:
            found.append(Flaw(game, None, f"a folder must be named for a game. {error}".rstrip(".")))
        else:
            found += _game_problems(game, tuple(pack.whole(game).items()))
    return list({str(flaw): flaw for flaw in found}.values())


@lru_cache(16)
def _game_problems(game: str, files: _Files) -> list[Flaw]:
    whole = dict(files)
    title = catalogue.file_title(game, whole)
    found = table_problems(game, whole)
    for name in title.names("maps"):
        if map_path(name) in whole:
            found += _caught(_check_map, title, name, not found)
    names = [name for name in title.names("scenarios") if scenario_path(name) in whole]
    for name in names:
        found += _caught(check_types, title, name)
    if found:
        return found
    finished = content_of([Pack({f"{game}/{path}": text for path, text in files})], game)
    return [flaw for name in names if scenario_path(name) in finished for flaw in unplayable(game, name, finished)]


def warnings(pack: Pack, others: Iterable[Pack] = ()) -> Iterator[Flaw]:
    """In a pack with no problems, what its author should know; and whoever uses it beside these others."""
    for other in others:
        yield from _clashes(pack, other)
    for game in pack.games:
        whole, finished = pack.whole(game), content_of([pack], game)
        title = catalogue.file_title(game, whole)
        yield from _added_rows(title)
        for path in whole:
            if pack.is_draft(f"{game}/{path}"):
                yield title.document(path).flaw("it is a draft, and so is not offered for play", ("draft",))
            picture = picture_of(title.document(path)) if path.startswith("maps/") else None
            if picture and picture not in whole:
                yield title.document(path).flaw(f"{picture} is missing, so the map is drawn", ("picture",))
        for name in title.ours.names("scenarios"):
            needed = catalogue.title(game, finished).needs(name)
            if scenario_path(name) not in needed and any(path.startswith("maps/") for path in needed):
                try:
                    yield from _trial(game, name, tuple(needed.items()), strict=False)
                except TooSlow as error:
                    yield Flaw(ABOUT, None, str(error))


def _clashes(pack: Pack, other: Pack) -> Iterator[Flaw]:
    for path in (path for path, text in pack.files.items() if "/" in path and other.files.get(path, text) != text):
        what = "has a file of this name"
        if path.endswith(f"/{corrections.FILE}"):
            layers = [corrections.read_corrections(each.document(path)) for each in (pack, other)]
            if corrections.merged(layers) == corrections.merged(layers[::-1]):
                continue
            what = "corrects some of these cells"
        yield Flaw(path, None, f"the pack {other.about.title} {what} too. While both are in use, the later counts")


def _added_rows(title: FileTitle[Any, Any]) -> Iterator[Flaw]:
    """A misspelt name makes a new row, which the rules may never read."""
    for table in title.ours.tables if title.corrections else ():
        ours = {row.id for row in table.rows}
        if added := [name for name in title.corrections.get(table.id, ()) if name not in ours]:
            near = "".join(f" Did you mean {name}?" for name in get_close_matches(added[0][:80], ours, 1, 0.8))
            more = f", and {len(added) - 1} more" * (len(added) > 1)
            cause = f"it adds to {table.id} a row that we lack, {added[0]}{more}.{near}"
            yield title.document(corrections.FILE).flaw(cause, (table.id, "rows", added[0]))


def _caught(check: Callable[..., object], *arguments: object) -> list[Flaw]:
    try:
        check(*arguments)
    except Flaw as flaw:
        return [flaw]
    return []


def table_problems(game: str, content: Content) -> list[Flaw]:
    return list(_table_problems(game, content[corrections.FILE])) if corrections.FILE in content else []


@lru_cache(64)
def _table_problems(game: str, text: str) -> list[Flaw]:
    title = catalogue.file_title(game, {corrections.FILE: text})
    try:
        with title.document(corrections.FILE).blaming():
            if title.tables and (drafting := title.drafting()):
                drafting.check_tables()
    except Flaw as flaw:
        return [flaw]
    ours = title.ours.scenarios()
    names = [scenario.id.partition("/")[2] for scenario in [each for each in ours if not each.long] or ours[:1]]
    # Our set-ups are reconstructions, so one that breaks a corrected limit is no reason to refuse the correction.
    return next(filter(None, (_trial(game, name, ((corrections.FILE, text),), strict=False) for name in names)), [])


def _check_map(title: FileTitle[Any, Any], name: str, with_tables: bool) -> None:
    board = title.board(name)
    if with_tables and (drafting := title.drafting()):
        with title.document(map_path(name)).blaming():
            drafting.check_map(board)


def check_types(title: FileTitle[Any, Any], name: str) -> None:
    """What even a draft must get right."""
    title.map_of(name)
    document = title.document(scenario_path(name))
    if drafting := title.ours.drafting():
        document.read(drafting.kind, own_keys(document.table))


def unplayable(game: str, name: str, content: Content) -> list[Flaw]:
    """Why a scenario, whose files can be read, cannot be played."""
    needed = catalogue.title(game, content).needs(name)
    return list(_trial(game, name, tuple(needed.items()), strict=scenario_path(name) in needed)) if needed else []


@lru_cache(256)
def _trial(game: str, name: str, files: _Files, *, strict: bool) -> list[Flaw]:
    """Raises TooSlow, which is thus not kept: a busy computer may have been the cause."""
    cause = f"{game}/{name} took over {SECONDS_FOR_A_SCENARIO} seconds to set up and play for {TRIAL_MOVES} moves"
    with within(SECONDS_FOR_A_SCENARIO, cause):
        return _played(game, name, dict(files), strict)


def _played(game: str, name: str, content: Content, strict: bool) -> list[Flaw]:
    id, chance = f"{game}/{name}", Random(0)
    try:
        title = catalogue.file_title(game, content)
        if strict and (wants := list(_wants(title, name))):
            return [Flaw(title.document(scenario_path(name)).name, None, want) for want in wants]
        setup = catalogue.setup(id, None, content)
        trial = Game(referee.begin(setup, Dice(0)))
        views.view(match_of(trial), UMPIRE)
        for _ in range(TRIAL_MOVES):
            if strict and (faults := list(setup.title.faults(match_of(trial).situation))):
                return [catalogue.blamed(id, content, ValueError(fault)) for fault in faults[:MOST_LISTED]]
            if trial.waiting:
                trial.play(trial.waiting[0], chance.choice(trial.actions(trial.waiting[0])))
        views.view(match_of(trial), UMPIRE)
    except Exception as error:  # A game's code, given a stranger's data, can fail in any way at all.
        return [catalogue.blamed(id, content, error)]
    return []


def _wants(title: FileTitle[Any, Any], name: str) -> Iterator[str]:
    drafting, draft = title.drafting(), title.document(scenario_path(name)).table
    if drafting is None:
        return
    placed = {piece.side for piece in drafting.posted(draft)}
    if drafting.stock() and not list(title.borrowed(name)):
        yield from (
            f"the {people} have no forces" for side, people in title.heading.sides.items() if side not in placed
        )
    for mark in drafting.marks(draft, title.board(draft["map"])):
        if mark.id == OBJECTIVES and not mark.hexes:
            yield "there is no objective"
