"""Commands that look something up."""

from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Group
from rich.table import Table
from rich.text import Text

import hexside
from hexside.cli.output import AsJson, emit
from hexside.cli.packing import Packs
from hexside.content import catalogue
from hexside.engine import save_files
from hexside.engine.errors import BadFile
from hexside.engine.events import UMPIRE
from hexside.engine.game import Game
from hexside.engine.loading import verify
from hexside.engine.scenario import Scenario
from hexside.engine.sources import Reference, cell_text
from hexside.packs.checking import read_checked
from hexside.packs.pack import content_of, setup_with


def scenarios(packs: Packs = None, as_json: AsJson = False) -> None:
    """List the scenarios."""
    emit(hexside.scenarios(packs=packs or ()), as_json, _scenario_table)


def _scenario_table(found: list[Scenario]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Scenario", no_wrap=True)
    table.add_column("Title")
    table.add_column("Seats")
    for scenario in found:
        table.add_row(scenario.id, scenario.title, ", ".join(scenario.seats) if scenario.playable else "set-up only")
    return table


def rules(
    game: Annotated[str, typer.Argument(help="Such as d-day.")], packs: Packs = None, as_json: AsJson = False
) -> None:
    """List a game's rules and tables, each with its source."""
    game = game.partition("/")[0]
    emit(catalogue.title(game, content_of(read_checked(packs), game)).reference, as_json, _reference_text)


def _reference_text(reference: Reference) -> Group:
    parts: list[Any] = [reference.introduction]
    for chapter in reference.chapters:
        parts.append(Text(f"\n{chapter.title.upper()}", "bold"))
        for rule in chapter.rules:
            parts += [Text.assemble((f"\n{rule.id} {rule.title}", "bold"), f" [{rule.source}]"), rule.text]
            parts += [Text(rule.note, "italic")] if rule.note else []
    for table in reference.tables:
        shown = Table("", *table.columns.values(), "Source", "Note", title=f"\n{table.title}", title_justify="left")
        for row in table.rows:
            shown.add_row(row.id, *(cell_text(row.cells.get(key)) for key in table.columns), row.source, row.note)
        parts.append(shown)
    return Group(*parts)


def replay(file: Annotated[Path, typer.Argument(help="A saved game.")], as_json: AsJson = False) -> None:
    """Check a save by replaying it, and print its log."""
    try:
        match = verify(save_files.read(file, catalogue.INSTALLED), catalogue.INSTALLED)
    except BadFile as error:
        raise BadFile(f"Cannot replay {file}: {str(error).rstrip('.')}.") from error
    game = Game(match)
    report = {"scenario": match.setup.scenario.id, "result": game.result, "log": game.log(UMPIRE)}
    emit(report, as_json, lambda _: "\n".join(map(transcript_line, game.log(UMPIRE))))


def transcript_line(event: dict[str, Any]) -> str:
    indent = {"turn": "", "result": "", "phase": "  "}.get(event.get("kind", ""), "    ")
    dice = f" (rolled {', '.join(map(str, event['dice']))})" if "dice" in event else ""
    return f"{indent}{event['text']}{dice}"


def sight(
    scenario: str,
    start: Annotated[str, typer.Argument(metavar="FROM")],
    end: Annotated[str, typer.Argument(metavar="TO")],
    packs: Packs = None,
    as_json: AsJson = False,
) -> None:
    """Trace a line of sight between two hexes, and say what blocks it."""
    setup = setup_with(read_checked(packs), scenario)
    emit(setup.sightlines().between(start, end), as_json, lambda line: line.reason)
