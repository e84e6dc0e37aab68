"""Games in the database. Each change is one transaction, so an action is stored whole or not at all."""

from collections.abc import Collection
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec import Struct, structs

from hexside.content import catalogue
from hexside.engine import save_files, saves
from hexside.engine.chain import Chain
from hexside.engine.errors import BadFile
from hexside.engine.events import SPECTATOR
from hexside.engine.loading import unpack
from hexside.engine.moment import Match, Result
from hexside.engine.scenario import Seat
from hexside.server import calls, history, peers
from hexside.server.company import Company, Remark, timestamp
from hexside.server.database import Database
from hexside.server.history import Row, as_text
from hexside.server.schema import actions, checkpoints, contents, games, originals, talk
from hexside.server.sitting import Sitting

MOST_TO_CATCH_UP = 200
"""Further behind than this, it is quicker to read the whole game."""

_THIS = games.c.id == sa.bindparam("game")
_SEQUENCE = sa.select(games.c.sequence).where(_THIS)
_UPDATE = games.update().where(_THIS & (games.c.sequence == sa.bindparam("expected")))
_HEAD = sa.select(*(column for column in games.c if column is not games.c.present)).where(_THIS)
_LISTED = sa.select(*games.c["id", "local", "updated", "players", "company", "summary"]).order_by(
    games.c.updated.desc()
)
_ROWS = (
    actions.select()
    .where((actions.c.game == sa.bindparam("game")) & (actions.c.sequence > sa.bindparam("after")))
    .order_by(actions.c.sequence)
)
_TALK = (
    sa.select(talk.c.remark)
    .where((talk.c.game == sa.bindparam("game")) & (talk.c.number >= sa.bindparam("first")))
    .order_by(talk.c.number)
)


class Overtaken(Exception):
    """Another process has changed the game since it was read."""


class Summary(Struct, frozen=True):
    """What anyone at the game may know, for lists that do not open it."""

    scenario: str
    title: str
    heading: str
    seats: list[Seat]
    waiting: tuple[str, ...]
    called: list[str]
    result: Result | None


class Listing(Struct, frozen=True):
    id: str
    local: bool
    updated: str
    players: dict[str, str]
    company: Company
    summary: Summary

    @property
    def public(self) -> dict[str, Any]:
        shown = {"id": self.id, "local": self.local, "updated": self.updated, "players": self.players}
        return shown | structs.asdict(self.summary) | {"names": self.company.names}


class Store:
    def __init__(self, database: Database, notice_delay: float | None = None) -> None:
        """With no delay, there are no turn notices."""
        self.database, self._notice_delay = database, notice_delay

    def create(self, sitting: Sitting) -> None:
        row, setup = _row(sitting, None), sitting.match.setup
        with self.database.writing() as db:
            db.execute(games.insert(), {"id": sitting.id, **row})
            history.write(db, sitting.id, sitting.sequence, None, sitting.match)
            _write_talk(db, sitting, 0)
            if setup.content:
                db.execute(
                    contents.insert().values(game=sitting.id, edition=setup.edition, files=as_text(setup.content))
                )

    def commit(self, before: Sitting, after: Sitting, actor: str | None) -> None:
        stored = None if before.original else before.match
        row = _row(after, stored)
        with self.database.writing() as db:
            if not db.execute(_UPDATE, {"game": before.id, "expected": before.sequence, **row}).rowcount:
                raise Overtaken
            history.write(db, after.id, after.sequence, stored, after.match)
            _write_talk(db, after, len(before.talk))
            if before.original:
                db.execute(originals.insert().values(game=before.id, sequence=before.sequence, save=before.original))
            if self._notice_delay is not None and not after.local:
                calls.write(db, before, after, actor, self._notice_delay)
            peers.tell(self.database, db, after.id)

    def delete(self, id: str) -> None:
        with self.database.writing() as db:
            db.execute(games.delete().where(games.c.id == id))
            peers.tell(self.database, db, id)

    def sequence(self, id: str) -> int | None:
        with self.database.asking() as db:
            found: int | None = db.scalar(_SEQUENCE, {"game": id})
        return found

    def sequences(self, ids: Collection[str]) -> dict[str, int]:
        with self.database.asking() as db:
            rows = db.execute(sa.select(games.c.id, games.c.sequence).where(_among(ids)))
            return {row.id: row.sequence for row in rows}

    def load(self, id: str, known: Sitting | None = None) -> Sitting | None:
        """Given the game as it was a little while ago, only what has happened since is read."""
        try:
            return (known and self._catch_up(known)) or self._load_whole(id)
        except (BadFile, msgspec.DecodeError) as error:
            raise BadFile(f"Cannot open this game: {error}.") from error

    def _catch_up(self, known: Sitting) -> Sitting | None:
        with self.database.reading() as db:
            game = db.execute(_HEAD, {"game": known.id}).first()
            if game and game.sequence == known.sequence:
                return known
            if game is None or known.original or not 0 < game.sequence - known.sequence <= MOST_TO_CATCH_UP:
                return None
            rows = db.execute(_ROWS, {"game": known.id, "after": known.sequence}).all()
            remarks = _read_talk(db, known.id, len(known.talk))
        match = history.caught_up(known.match, game.header, rows)
        return _sitting(game, match, known.talk.plus(remarks)) if match else None

    def _load_whole(self, id: str) -> Sitting | None:
        with self.database.reading() as db:
            game = db.execute(games.select().where(games.c.id == id)).first()
            rows = db.execute(_ROWS, {"game": id, "after": -1}).all()
            points = sa.select(checkpoints.c.snapshot).where(checkpoints.c.game == id).order_by(checkpoints.c.number)
            snapshots, remarks = db.scalars(points).all(), _read_talk(db, id, 0)
            files = db.scalar(sa.select(contents.c.files).where(contents.c.game == id))
        if game is None:
            return None
        save = history.assembled(game.header, game.present, snapshots, rows)
        save = structs.replace(save, content=msgspec.json.decode(files or "{}", type=dict[str, str]))
        sitting = _sitting(game, unpack(save, catalogue.INSTALLED), Chain(remarks))
        if sitting.match.notices == save.notices and len(sitting.match.now.record) == len(save.record):
            return sitting
        return structs.replace(sitting, original=save_files.encode(structs.replace(save, players=sitting.players)))

    def content(self, edition: str) -> dict[str, str] | None:
        """Of any game that is played with this edition."""
        with self.database.asking() as db:
            files = db.scalar(sa.select(contents.c.files).where(contents.c.edition == edition).limit(1))
        return msgspec.json.decode(files, type=dict[str, str]) if files else None

    def original(self, id: str) -> bytes | None:
        """The save as it was before the last time that changed rules made it play moves again."""
        newest = sa.select(originals.c.save).where(originals.c.game == id).order_by(originals.c.sequence.desc())
        with self.database.asking() as db:
            save: bytes | None = db.scalar(newest.limit(1))
        return save

    def listings(self, ids: Collection[str] | None = None) -> list[Listing]:
        """Of these games, or else of the local ones. The newest is first."""
        with self.database.asking() as db:
            rows = db.execute(_LISTED.where(games.c.local if ids is None else _among(ids))).all()
        return [
            Listing(
                row.id,
                row.local,
                row.updated,
                msgspec.json.decode(row.players),
                msgspec.json.decode(row.company, type=Company),
                msgspec.json.decode(row.summary, type=Summary),
            )
            for row in rows
        ]


def _among(ids: Collection[str]) -> sa.ColumnElement[bool]:
    return games.c.id.in_(list(ids))


def _row(sitting: Sitting, stored: Match | None) -> dict[str, Any]:
    match, setup = sitting.match, sitting.match.setup
    summary = Summary(
        scenario=setup.scenario.id,
        title=setup.scenario.title,
        heading=setup.title.scene(match.situation, SPECTATOR).heading,
        seats=list(setup.seats.values()),
        waiting=match.now.waiting,
        called=sitting.called,
        result=match.now.result,
    )
    row = {
        "sequence": sitting.sequence,
        "local": sitting.local,
        "computer_to_play": sitting.computer_to_play is not None,
        "updated": timestamp(),
        "players": as_text(sitting.players),
        "at": as_text(sitting.at),
        "company": as_text(sitting.company),
        "summary": as_text(summary),
    }
    if match is not stored:
        row |= {"header": as_text(saves.header(match)), "present": as_text(saves.present(match))}
    return row


def _sitting(game: Row, match: Match, remarks: Chain[Remark]) -> Sitting:
    return Sitting(
        id=game.id,
        match=match,
        players=msgspec.json.decode(game.players),
        local=game.local,
        at=msgspec.json.decode(game.at),
        company=msgspec.json.decode(game.company, type=Company),
        talk=remarks,
        sequence=game.sequence,
    )


def _read_talk(db: sa.Connection, id: str, first: int) -> list[Remark]:
    return [msgspec.json.decode(text, type=Remark) for text in db.scalars(_TALK, {"game": id, "first": first})]


def _write_talk(db: sa.Connection, sitting: Sitting, first: int) -> None:
    for number, remark in enumerate(sitting.talk.since(first), first):
        db.execute(talk.insert(), {"game": sitting.id, "number": number, "remark": as_text(remark)})
