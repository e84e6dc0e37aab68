"""`hexside import`: commands that read a player's own files. One that meets any problem stores nothing."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec import structs

from hexside.cli.output import AsJson, emit
from hexside.cli.setups import setup_lines
from hexside.content import catalogue
from hexside.content.file_title import scenario_path
from hexside.content.files import blaming
from hexside.content.map_writing import Laid, sketch_of
from hexside.content.setups import Known, check, read_setup, read_text
from hexside.engine.sources import cell_text
from hexside.engine.wording import counted
from hexside.packs import spreadsheets, vassal_maps
from hexside.packs.archives import read_bytes
from hexside.packs.charts import Part
from hexside.packs.checking import refusal, sound
from hexside.packs.comparing import Comparison, compared
from hexside.packs.editing import Bench, refiled
from hexside.packs.pack import Pack, slug
from hexside.packs.pack_files import folder_pack, write_folder
from hexside.packs.records import plain_counters, read_for_any_game
from hexside.packs.vassal import Module, ModuleBoard, read_module
from hexside.packs.vassal_hexes import off_centre, regions

app = typer.Typer(help="Read your own files.", no_args_is_help=True)

Game = Annotated[str | None, typer.Option(help="Check it against this game.")]
Into = Annotated[
    Path | None,
    typer.Option("--pack", metavar="DIR", help="With --game, store it in this pack's folder, which may be new."),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would change in the pack, and store nothing.")]


def _opened(game: str | None, folder: Path | None) -> tuple[str, Pack]:
    if folder and game is None:
        raise ValueError("--pack needs --game, to say which game the file is for")
    game = "" if game is None else catalogue.title(game.partition("/")[0]).heading.id
    return game, sound(folder_pack(folder), str(folder)) if folder else Pack({})


def _store(folder: Path, before: Pack, after: Pack) -> None:
    kept = write_folder(folder, before, after)
    changed = [path for path in after.files if after.files[path] != before.files.get(path)]
    drafts = [path for path in changed if after.is_draft(path)]
    typer.echo(f"Stored in {folder}: {', '.join(changed) or 'no new file'}.", err=True)
    for copy in kept:
        typer.echo(f"The file as it was, with any comments, is kept as {copy}", err=True)
    for path in drafts:
        game, _, name = path.removesuffix(".toml").split("/")
        causes = "; ".join(flaw.cause for flaw in Bench(after, game).flaws(name))
        typer.echo(f"{game}/{name} is a draft, to be finished in the editor: {causes}.", err=True)


@app.command()
def setup(
    file: Annotated[Path, typer.Argument(help="A text file, with lines such as: C38.26: 741 Arm Bn (Support)")],
    game: Game = None,
    folder: Into = None,
    map: Annotated[str | None, typer.Option(help="The map of a new scenario, in a game that has several.")] = None,
    as_json: AsJson = False,
) -> None:
    """Read a set-up in the notation of the Battalion Combat Series. It is stored as a scenario named for the file."""
    id, before = _opened(game, folder)
    bench, name = Bench(before, id) if id else None, slug(file.stem)
    known = (
        bench.drafting.known() if bench else Known(name for title in catalogue.titles() for name in title.piece_names())
    )
    if bench and not known:
        raise ValueError(f"{bench.title.heading.title} has no list of counters to check a set-up against")
    found = read_setup(read_text(file), known)
    if not (found.placements or found.off_map or found.left_out or found.arrivals or found.orders or found.problems):
        raise ValueError(f"{file.name} holds no placement, such as: C38.26: 741 Arm Bn [4] (Support)")
    if bench and folder:
        if scenario_path(name) not in bench.title.content:
            name = bench.free_name(name) if bench.title.has(scenario_path(name)) else name
            bench = bench.on_map(name, file.stem, map or _only_map(bench))
        bench = bench.pasted(name, found)
    elif bench:
        check(found, known, [bench.board(each) for each in ([map] if map else bench.title.names("maps"))])
    emit(found, as_json, lambda found: print("\n".join(setup_lines(found))))
    if found.problems:
        raise refusal(file.name, found.problems, len(found.problems))
    if bench and folder:
        _store(folder, before, refiled(bench.pack, id))


def _only_map(bench: Bench) -> str:
    maps = bench.title.names("maps")
    maps = maps if len(bench.title.ours.names("maps")) > 1 else bench.title.ours.names("maps")
    if len(maps) > 1:
        raise ValueError(f"say which map it is for, with --map and one of {', '.join(maps)}")
    return maps[0]


@app.command()
def counters(
    file: Annotated[Path, typer.Argument(help="CSV or xlsx, with columns such as formation, unit and steps.")],
    game: Game = None,
    folder: Into = None,
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Read a spreadsheet of counters. With --game, show what it changes."""
    _spreadsheet(file, "counters", game, folder, dry_run, as_json)


@app.command()
def tables(
    file: Annotated[Path, typer.Argument(help="CSV or xlsx, as `hexside export tables` writes it.")],
    game: Game = None,
    folder: Into = None,
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Read a spreadsheet of a game's tables. With --game, show what it changes."""
    _spreadsheet(file, "tables", game, folder, dry_run, as_json)


def _spreadsheet(file: Path, part: Part, game: str | None, folder: Path | None, dry_run: bool, as_json: bool) -> None:
    id, before = _opened(game, folder)
    with blaming(file):
        data = read_bytes(file, spreadsheets.MOST_BYTES, "a spreadsheet")
        if id:
            found, after = compared(data, before, id)
        else:
            records = read_for_any_game(data)
            found, after = Comparison(list(plain_counters(records)), [], records.problems, records.notes), before
        if not (found.rows or found.problems):
            raise ValueError("it has a header, and no row under it")
    report = {part: found.rows, "problems": found.problems, "notes": found.notes} | (
        {"changes": found.changes} if id else {}
    )
    emit(report, as_json, lambda _: print("\n".join(_sheet_lines(found, bool(id)))))
    if found.problems:
        raise refusal(file.name, found.problems)
    if folder and not dry_run:
        _store(folder, before, after)


def _sheet_lines(found: Comparison, checked: bool) -> Iterator[str]:
    for row in () if checked else found.rows:
        yield ", ".join(f"{key} {cell_text(value)}" for key, value in row.items() if value is not None)
    yield from map(str, found.changes)
    yield from found.notes
    changes = f", with {counted(len(found.changes), 'change')}" if checked else ""
    yield f"\n{counted(len(found.rows), 'row')} read{changes}."


@app.command()
def vassal(
    file: Annotated[Path, typer.Argument(help="A .vmod, or a bare buildFile.")],
    game: Game = None,
    folder: Into = None,
    map: Annotated[
        str | None, typer.Option(help="Lay the picture under this map of the game, by its hex numbers.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read a VASSAL module's boards. It has no terrain or rules: each is stored as a blank map over its picture."""
    id, before = _opened(game, folder)
    if map and not id:
        raise ValueError("--map needs --game")
    with blaming(file):
        module = read_module(file)
        bench = _laid(Bench(before, id), module, map) if id else None
    boards = [_board(board) for board in module.boards]
    report = {
        "name": module.name,
        "version": module.version,
        "boards": boards,
        "notes": list(dict.fromkeys(module.notes)),
    }
    emit(report, as_json, lambda _: print("\n".join(_module_lines(report))))
    if bench and folder:
        _store(folder, before, refiled(bench.pack, id))


def _laid(bench: Bench, module: Module, map: str | None) -> Bench:
    if map:
        ours = bench.board(map)
        board, anchors = vassal_maps.anchors_on(ours, module)
        bench, file = vassal_maps.with_picture(bench, module, board)
        module.notes.append(f"The board {board.name} lies under {ours.about.title}.")
        return bench.with_map(map, ours.grid, structs.replace(sketch_of(ours), picture=Laid(file, anchors)))
    boards = [board for board in module.boards if regions(board)]
    if not 0 < len(boards) <= vassal_maps.MOST_MAPS:
        raise ValueError(
            f"it has {len(boards)} boards with a hex grid, and 1 to {vassal_maps.MOST_MAPS} can be made maps"
        )
    for board in boards:
        bench, name, notes = vassal_maps.new_map(bench, module, board)
        module.notes += [f"The board {board.name} makes the map {name}.", *notes]
    return bench


def _board(board: ModuleBoard) -> dict[str, Any]:
    first = next(iter(regions(board)), None)
    furthest = max((off_centre(first.grid, stack) for stack in board.stacks), default=None) if first else None
    return {
        "name": board.name,
        "image": board.image,
        "size": board.size,
        "grid": first.grid if first else None,
        "numbering": first.numbering if first else None,
        "zones": [{"name": zone.name, "grid": zone.grid, "numbering": zone.numbering} for zone in board.zones],
        "stacks": len(board.stacks),
        "off_centre": None if furthest is None else math.ceil(10 * furthest) / 10,
    }


def _module_lines(report: dict[str, Any]) -> Iterator[str]:
    boards: Sequence[dict[str, Any]] = report["boards"]
    yield f"{report['name']} {report['version']}: {counted(len(boards), 'board')}".strip()
    for board in boards:
        yield f"\n{board['name']}"
        size = ", {} by {} pixels".format(*board["size"]) if board["size"] else ""
        yield f"  picture   {board['image'] or 'none'}{size}"
        if grid := board["grid"]:
            sideways = ", sideways" * grid.sideways
            yield f"  hex grid  dx {grid.dx:g}, dy {grid.dy:g}, x0 {grid.x0:g}, y0 {grid.y0:g}{sideways}"
            yield f"  numbering {'yes' if board['numbering'] else 'none'}"
        else:
            yield "  hex grid  none"
        if board["off_centre"] is not None:
            yield f"  stacks    {board['stacks']}, all within {board['off_centre']:g} pixels of a hex's centre"
    yield ""
    yield from report["notes"]
