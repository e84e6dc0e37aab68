"""Games in the database. Each change is one transaction, so an action is stored whole or not at all."""

import hashlib
import secrets
from datetime import UTC, datetime
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec import structs

from hexside.content import catalogue
from hexside.engine import save_files, saves
from hexside.engine.errors import BadFile
from hexside.engine.events import SPECTATOR, Event
from hexside.engine.loading import unpack
from hexside.engine.moment import Entry
from hexside.engine.views import plain
from hexside.server.schema import actions, checkpoints, games, open_database, originals, tokens
from hexside.server.sitting import Sitting


class Overtaken(Exception):
    """Another process has changed the game since it was read."""


class Store:
    def __init__(self, url: str) -> None:
        self.engine = open_database(url)

    def close(self) -> None:
        self.engine.dispose()

    def create(self, sitting: Sitting) -> dict[str, str]:
        """Returns a token for each seat."""
        with self.engine.begin() as db:
            db.execute(games.insert().values(id=sitting.id, local=sitting.local, **_row(sitting)))
            _write_history(db, None, sitting)
            return _issue_tokens(db, sitting)

    def commit(self, before: Sitting, after: Sitting) -> None:
        row = _row(after)
        with self.engine.begin() as db:
            current = (games.c.id == before.id) & (games.c.sequence == before.sequence)
            if not db.execute(games.update().where(current).values(**row)).rowcount:
                raise Overtaken
            _write_history(db, None if before.original else before, after)
            if before.original:
                db.execute(originals.insert().values(game=before.id, sequence=before.sequence, save=before.original))

    def original(self, id: str) -> bytes | None:
        """The save as it was before the last time that changed rules made it play moves again."""
        newest = sa.select(originals.c.save).where(originals.c.game == id).order_by(originals.c.sequence.desc())
        with self.engine.begin() as db:
            save: bytes | None = db.scalar(newest.limit(1))
        return save

    def sequence(self, id: str) -> int | None:
        with self.engine.begin() as db:
            found: int | None = db.scalar(sa.select(games.c.sequence).where(games.c.id == id))
        return found

    def load(self, id: str) -> Sitting | None:
        with self.engine.begin() as db:
            game = db.execute(games.select().where(games.c.id == id)).first()
            rows = db.execute(actions.select().where(actions.c.game == id).order_by(actions.c.sequence)).all()
            points = db.execute(checkpoints.select().where(checkpoints.c.game == id).order_by("number")).all()
        if game is None:
            return None
        record: list[Entry] = []
        events: list[Event] = []
        try:
            save_files.check_versions(game.header, catalogue.INSTALLED)
            for row in rows:
                record[row.entries_kept :] = msgspec.json.decode(row.entries, type=list[Entry])
                events[row.events_kept :] = msgspec.json.decode(row.events, type=list[Event])
            save = saves.Save(
                **structs.asdict(msgspec.json.decode(game.header, type=saves.Header)),
                present=msgspec.json.decode(game.present, type=saves.Snapshot),
                checkpoints=tuple(msgspec.json.decode(point.snapshot, type=saves.Snapshot) for point in points),
                record=tuple(record),
                events=tuple(events),
            )
            match = unpack(save, catalogue.INSTALLED)
        except (BadFile, msgspec.DecodeError) as error:
            raise BadFile(f"Cannot open this game: {error}.") from error
        replayed = match.notices != save.notices or len(match.now.record) != len(record)
        return Sitting(
            id=id,
            match=match,
            players=game.players,
            local=game.local,
            at=game.at,
            sequence=game.sequence,
            original=save_files.encode(structs.replace(save, players=game.players)) if replayed else None,
        )

    def delete_local(self, id: str) -> bool:
        with self.engine.begin() as db:
            return bool(db.execute(games.delete().where((games.c.id == id) & games.c.local)).rowcount)

    def local_games(self) -> list[dict[str, Any]]:
        columns = sa.select(games.c.id, games.c.summary, games.c.players, games.c.updated)
        with self.engine.begin() as db:
            rows = db.execute(columns.where(games.c.local).order_by(games.c.updated.desc())).all()
        return [{"id": row.id, **row.summary, "players": row.players, "updated": row.updated} for row in rows]

    def waiting_for_the_computer(self) -> list[str]:
        with self.engine.begin() as db:
            return list(db.scalars(sa.select(games.c.id).where(games.c.computer_to_play)))

    def issue_tokens(self, sitting: Sitting) -> dict[str, str]:
        with self.engine.begin() as db:
            return _issue_tokens(db, sitting)

    def seat_of(self, id: str, token: str) -> str | None:
        mine = (tokens.c.digest == _digest(token)) & (tokens.c.game == id)
        with self.engine.begin() as db:
            seat: str | None = db.scalar(sa.select(tokens.c.seat).where(mine))
        return seat


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _row(sitting: Sitting) -> dict[str, Any]:
    match = sitting.match
    summary = {
        "scenario": match.setup.scenario.id,
        "title": match.setup.scenario.title,
        "heading": match.setup.title.scene(match.situation, SPECTATOR).heading,
        "waiting": match.now.waiting,
        "result": match.now.result,
    }
    return {
        "sequence": sitting.sequence,
        "computer_to_play": sitting.computer_to_play is not None,
        "updated": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "players": sitting.players,
        "at": sitting.at,
        "summary": plain(summary),
        "header": _json(saves.header(match)),
        "present": _json(saves.present(match)),
    }


def _write_history(db: sa.Connection, before: Sitting | None, after: Sitting) -> None:
    """Only what is new since `before`, so that an action costs the same however long the game."""
    now, then = after.match.now, before.match.now if before else None
    entries = now.record.shared_with(then.record) if then else 0
    events = now.log.shared_with(then.log) if then else 0
    db.execute(
        actions.insert().values(
            game=after.id,
            sequence=after.sequence,
            entries_kept=entries,
            entries=_json(now.record.since(entries)),
            events_kept=events,
            events=_json(now.log.since(events)),
        )
    )
    if then and then.checkpoints is now.checkpoints:
        return
    stored = {id(point) for point in then.checkpoints} if then else set()
    kept = [point.number for point in now.checkpoints if id(point) in stored]
    db.execute(checkpoints.delete().where((checkpoints.c.game == after.id) & checkpoints.c.number.not_in(kept)))
    for point in now.checkpoints:
        if point.number not in kept:
            snapshot = _json(saves.snapshot(after.match.setup, point.number, point.moment))
            db.execute(checkpoints.insert().values(game=after.id, number=point.number, snapshot=snapshot))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _issue_tokens(db: sa.Connection, sitting: Sitting) -> dict[str, str]:
    issued = {seat: secrets.token_urlsafe(24) for seat in sitting.at}
    rows = [{"digest": _digest(token), "game": sitting.id, "seat": seat} for seat, token in issued.items()]
    db.execute(tokens.insert(), rows)
    return issued
