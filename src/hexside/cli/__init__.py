"""The `hexside` command."""

import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated

import typer

from hexside.cli import batches, importing, looking, packing, serving
from hexside.lab.extras import MissingExtra

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def hexside(
    context: typer.Context, show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Play WWII wargames in your browser. With no command, serves the lobby and opens it."""
    if show_version:
        typer.echo(f"Hexside {version('hexside')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        # Through the command line, so that its environment variables count.
        app(["serve"], prog_name="hexside")


for command in (serving.serve, looking.scenarios, looking.rules, looking.replay, looking.sight):
    app.command()(command)
app.command()(serving.backup)
app.command()(serving.restore)
app.command()(batches.simulate)
app.command()(batches.soak)
app.add_typer(importing.app, name="import")
app.add_typer(packing.export, name="export")
app.add_typer(packing.app, name="pack")


def main() -> None:
    """A user's mistake gets one message and exit status 2."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A pipe on Windows lacks most characters.
    try:
        app(prog_name="hexside")
    except (ValueError, OSError, MissingExtra) as error:
        print(f"hexside: {error}", file=sys.stderr)
        sys.exit(2)
