"""`hexside serve`."""

from typing import Annotated

import typer


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8044, or the next that is free.")
    ] = None,
    db: Annotated[
        str | None, typer.Option(metavar="URL", help="As sqlite:///games.db. By default, a file in your data folder.")
    ] = None,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open the lobby in your browser.")] = True,
) -> None:
    """Serve the lobby and your games, on this computer only."""
    # Imported here, as the other commands should not wait for the web framework to load.
    from hexside.server.launch import launch

    launch(port, db, open_browser)
