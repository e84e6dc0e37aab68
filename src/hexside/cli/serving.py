"""`hexside serve`, `backup` and `restore`. They import the server late, as other commands should not wait for it."""

from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.output import AsJson, emit

Db = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="HEXSIDE_DB",
        help="As sqlite:///games.db or postgresql://user@host/name. By default, a file in your data folder.",
    ),
]


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8044, or the next that is free.")
    ] = None,
    db: Db = None,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open the lobby in your browser.")] = True,
    host: Annotated[
        str, typer.Option(metavar="IP", help="0.0.0.0 serves other computers too. Starting games then needs the key.")
    ] = "127.0.0.1",
    url: Annotated[
        str | None, typer.Option(help="The address that players use, as behind a TLS proxy. It too brings the key.")
    ] = None,
    key: Annotated[
        str | None, typer.Option(envvar="HEXSIDE_KEY", help="The host's key. By default, one is made and printed.")
    ] = None,
    notify: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[NAME=]URL",
            envvar="HEXSIDE_NOTIFY",
            help="An Apprise address for every turn notice; or, with a name, one that a player may choose.",
        ),
    ] = None,
    notice_delay: Annotated[
        int, typer.Option(min=0, metavar="SECONDS", help="How long a seat is waited for before its notice is sent.")
    ] = 60,
) -> None:
    """Serve the lobby and your games: on this computer only, unless --host or --url is given."""
    from hexside.server.database import default_url
    from hexside.server.launch import launch
    from hexside.server.notices import read_addresses
    from hexside.server.settings import Settings

    channels, contacts = read_addresses(notify or ())
    settings = Settings(
        db=db or default_url(), address=url, key=key, channels=channels, contacts=contacts, notice_delay=notice_delay
    )
    launch(settings, "127.0.0.1" if host == "localhost" else host, port, open_browser)


def backup(file: Path, db: Db = None, as_json: AsJson = False) -> None:
    """Copy every game and pack to a new file. The server may be running."""
    from hexside.server.backups import back_up
    from hexside.server.database import default_url

    done = {"file": str(file), "games": back_up(db or default_url(), file)}
    emit(done, as_json, lambda _: f"Games backed up to {file}: {done['games']}. It holds their secrets: keep it safe.")


def restore(file: Path, db: Db = None, as_json: AsJson = False) -> None:
    """Bring back a backup's packs and games, with their links. One that the database has already is left as it is."""
    from hexside.server import backups
    from hexside.server.database import default_url

    done = backups.restore(db or default_url(), file)
    kept = f" Already there, and left as they are: {len(done.kept)}." if done.kept else ""
    lines = [f"Games restored: {len(done.restored)}.{kept}"]
    if done.packs_restored:
        lines.append(f"Packs restored: {', '.join(done.packs_restored)}.")
    if done.packs_kept:
        lines.append(
            f"Packs not restored, as the database has packs of those names: {', '.join(done.packs_kept)}. "
            "To get one, restore into a new database, and export it from there."
        )
    emit(done, as_json, lambda _: "\n".join(lines))
