"""`hexside pack` and `hexside export`. The commands that use the database import the server late."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from msgspec import structs

from hexside.cli.output import AsJson, emit
from hexside.cli.serving import Db
from hexside.content import catalogue
from hexside.content.files import Flaw
from hexside.packs import charts, checking
from hexside.packs.contents import contents
from hexside.packs.editing import Bench
from hexside.packs.pack import Pack
from hexside.packs.pack_files import folder_pack, read_pack, write_folder, zipped

if TYPE_CHECKING:
    from hexside.server.pack_store import PackStore

app = typer.Typer(help="Check and install packs: your own scenarios, maps, charts and counters.", no_args_is_help=True)
export = typer.Typer(help="Write a game's content out, to be corrected.", no_args_is_help=True)

Packs = Annotated[
    list[Path] | None, typer.Option("--pack", metavar="PATH", help="A pack's folder or zip. Repeat it for several.")
]
Source = Annotated[Path, typer.Argument(help="A pack's folder or zip.")]
Name = Annotated[str, typer.Argument(help="As `hexside pack list` gives it.")]
Game = Annotated[str, typer.Option(help="Such as last-blitzkrieg.")]
Spreadsheet = Annotated[Path, typer.Argument(help="A new file, ending in .csv or .xlsx.")]
Corrected = Annotated[Path | None, typer.Option("--pack", metavar="PATH", help="With this pack's corrections.")]


@contextmanager
def _store(db: str | None) -> Iterator["PackStore"]:
    from hexside.server.database import Database, default_url
    from hexside.server.pack_store import PackStore

    with closing(Database(db or default_url()).migrate()) as database:
        yield PackStore(database)


def _described(pack: Pack) -> dict[str, Any]:
    return structs.asdict(pack.about) | {"contents": list(contents(pack))}


def _lines(report: dict[str, Any]) -> Iterator[str]:
    for item in report["contents"]:
        remark = " (a draft)" if item.draft else " (in place of ours)" * item.replaces
        yield f"  {item.game}/{item.path}: {item.title}{remark}"
    yield from (f"  Warning: {Flaw(**warning)}" for warning in report.get("warnings", ()))


def _flaws(found: Iterable[Flaw]) -> list[dict[str, object]]:
    return [{"file": flaw.file, "line": flaw.line, "cause": flaw.cause} for flaw in found]


@app.command()
def check(path: Source, as_json: AsJson = False) -> None:
    """Read a pack and try each of its scenarios. A problem is given with its file and line."""
    try:
        pack = read_pack(path)
        problems = checking.problems(pack)
    except Flaw as flaw:
        problems = [flaw]
    if problems:
        emit({"problems": _flaws(problems)}, as_json, lambda _: None)
        raise checking.refusal(str(path), problems)
    report = _described(pack) | {"problems": [], "warnings": _flaws(checking.warnings(pack))}
    emit(report, as_json, lambda _: "\n".join([f"{report['title']} is in order.", *_lines(report)]))


@app.command()
def install(
    path: Source,
    replace: Annotated[
        str | None, typer.Option(metavar="NAME", help="Put it in the place of this installed pack.")
    ] = None,
    db: Db = None,
    as_json: AsJson = False,
) -> None:
    """Check a pack, and put it to use in the lobby. The server may be running."""
    (pack,) = checking.read_checked([path])
    with _store(db) as store:
        id = store.install(pack, replace)
        report = {"id": id} | _described(pack) | {"warnings": _flaws(checking.warnings(pack, store.beside(id)))}
    emit(report, as_json, lambda _: "\n".join([f"Installed {report['title']} as {report['id']}.", *_lines(report)]))


@app.command("list")
def list_packs(db: Db = None, as_json: AsJson = False) -> None:
    """List the installed packs. Where two have the same file, the later counts."""
    with _store(db) as store:
        found = [{"id": each.id, "in_use": each.in_use} | _described(each.pack) for each in store.all()]

    def text(each: dict[str, Any]) -> str:
        return "\n".join([f"{each['id']}: {each['title']}{'' if each['in_use'] else ' (not in use)'}", *_lines(each)])

    emit(found, as_json, lambda _: "\n".join(map(text, found)) or "No pack is installed.")


@app.command()
def remove(name: Name, db: Db = None, as_json: AsJson = False) -> None:
    """Remove an installed pack. Games in progress keep what they need of it."""
    with _store(db) as store:
        store.remove(name)
    emit({"removed": name}, as_json, lambda _: f"Removed {name}.")


@export.command("pack")
def export_pack(
    name: Name, file: Annotated[Path, typer.Argument(help="A new zip.")], db: Db = None, as_json: AsJson = False
) -> None:
    """Write an installed pack as a zip."""
    with _store(db) as store:
        _write(file, zipped(store.whole(name)), as_json)


@export.command()
def scenario(
    id: Annotated[str, typer.Argument(metavar="SCENARIO", help="Such as d-day/omaha.")],
    pack: Annotated[Path, typer.Option(metavar="DIR", help="A pack's folder. A new one is made if need be.")],
    as_json: AsJson = False,
) -> None:
    """Copy the files of a built-in scenario and its map into a pack. Those that it has already are left."""
    before, (game, _, name) = checking.sound(folder_pack(pack), str(pack)), id.partition("/")
    catalogue.setup(id)  # For its advice on a name that we lack.
    after = Bench(before, game).with_ours(name).pack
    write_folder(pack, before, after)
    added = sorted(after.files.keys() - before.files.keys())
    emit(
        {"files": added},
        as_json,
        lambda _: "\n".join(f"Wrote {pack / path}" for path in added) or "It has them already.",
    )


@export.command()
def counters(file: Spreadsheet, game: Game, pack: Corrected = None, as_json: AsJson = False) -> None:
    """Write a game's counters as a spreadsheet."""
    _spreadsheet(file, game, pack, "counters", as_json)


@export.command()
def tables(file: Spreadsheet, game: Game, pack: Corrected = None, as_json: AsJson = False) -> None:
    """Write a game's other tables as a spreadsheet."""
    _spreadsheet(file, game, pack, "tables", as_json)


def _spreadsheet(file: Path, game: str, path: Path | None, part: charts.Part, as_json: bool) -> None:
    if file.suffix.lower() not in (".csv", ".xlsx"):
        raise ValueError(f"{file} must end in .csv or .xlsx")
    title = charts.tabled(checking.read_checked([path])[0] if path else Pack({}), game.partition("/")[0])
    _write(file, charts.exported(title, part, "csv" if file.suffix.lower() == ".csv" else "xlsx"), as_json)


def _write(file: Path, data: bytes, as_json: bool) -> None:
    if file.exists():
        raise ValueError(f"{file} exists already, and an export never overwrites a file.")
    file.write_bytes(data)
    emit({"files": [str(file)]}, as_json, lambda _: f"Wrote {file}")
