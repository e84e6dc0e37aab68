"""Backups. One is an SQLite database, whichever kind it was taken from, so that migrations bring an old one forward."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
from msgspec import Struct

from hexside.server.database import Database, Unavailable
from hexside.server.pack_store import NAMED_PICTURES
from hexside.server.schema import calls, games, leases, metadata, pack_files, packs, pictures

_SQLITE = b"SQLite format 3\0"
_OF_A_GAME = [games.c.id, *(of.c.game for of in metadata.sorted_tables if "game" in of.c and of not in (calls, leases))]
"""The key of each table that holds a part of a game. Notices and leases would be stale by the time of a restore."""


class Restored(Struct, frozen=True):
    restored: list[str]
    kept: list[str]
    """Games that the database has already."""
    packs_restored: list[str]
    packs_kept: list[str]


def back_up(url: str, path: Path) -> int:
    """Every game as of one moment, while servers go on playing. The file is whole or absent. Returns how many."""
    if path.exists():
        raise ValueError(f"{path} exists already, and a backup never overwrites a file.")
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {path.parent}.")
    with closing(Database(url)) as source, tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as folder:
        if source.file and not source.file.is_file():
            raise ValueError(f"There is no database {source.name}.")
        draft = Path(folder, "backup")
        with closing(Database(str(draft)).migrate()) as copy:
            with source.migrate().reading() as old, copy.writing() as new:
                ids = list(old.scalars(sa.select(games.c.id)))
                _copy(old, new, ids)
                _copy_packs(old, new)
            with copy.asking() as db:
                db.exec_driver_sql("PRAGMA journal_mode = DELETE")
        draft.rename(path)
    return len(ids)


def restore(url: str, path: Path) -> Restored:
    """All or nothing. A game that the database has is never replaced, so restoring cannot lose a move."""
    with path.open("rb") as file:
        if file.read(len(_SQLITE)) != _SQLITE:
            raise ValueError(f"{path} is not a Hexside backup.")
    if Path(f"{path}-wal").exists():
        raise ValueError(f"{path} is a database in use, not a backup. Make one from it with `hexside backup`.")
    with tempfile.TemporaryDirectory() as folder:
        # A copy, since opening an old backup migrates it.
        copy = shutil.copyfile(path, Path(folder, "backup"))
        with closing(Database(str(copy))) as source:
            _check(source, path)
            with closing(Database(url).migrate()) as target, source.reading() as old, target.writing() as new:
                target.one_at_a_time(new)
                ids, present = list(old.scalars(sa.select(games.c.id))), set(new.scalars(sa.select(games.c.id)))
                missing = [id for id in ids if id not in present]
                _copy(old, new, missing)
                theirs, ours = (set(db.scalars(sa.select(packs.c.id))) for db in (old, new))
                _copy_packs(old, new)
    return Restored(missing, [id for id in ids if id in present], sorted(theirs - ours), sorted(theirs & ours))


def _check(backup: Database, path: Path) -> None:
    try:
        with backup.migrate().asking() as db:
            verdict = db.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
    except (ValueError, Unavailable) as error:
        verdict = str(error.__cause__ or error).partition("\n")[0].removeprefix("(sqlite3.DatabaseError) ")
    if verdict != "ok":
        raise ValueError(f"Cannot restore from {path}: {verdict}")


def _copy_packs(source: sa.Connection, target: sa.Connection) -> None:
    """Those that the target lacks, after its own and in their order."""
    present = set(target.scalars(sa.select(packs.c.id)))
    last = target.scalar(sa.select(sa.func.max(packs.c.number))) or 0
    for pack in source.execute(packs.select().where(packs.c.id.not_in(present))).mappings().all():
        target.execute(packs.insert(), dict(pack) | {"number": last + pack["number"]})
        _copy_rows(source, target, pack_files.c.pack, pack["id"])
    for digest in set(target.scalars(NAMED_PICTURES)) - set(target.scalars(sa.select(pictures.c.digest))):
        _copy_rows(source, target, pictures.c.digest, digest)


def _copy(source: sa.Connection, target: sa.Connection, ids: list[str]) -> None:
    for id in ids:
        for key in _OF_A_GAME:
            _copy_rows(source, target, key, id)


def _copy_rows(source: sa.Connection, target: sa.Connection, key: sa.Column[str], value: str) -> None:
    if rows := [dict(row) for row in source.execute(key.table.select().where(key == value)).mappings()]:
        target.execute(key.table.insert(), rows)
