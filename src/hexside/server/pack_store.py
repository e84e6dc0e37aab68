"""The packs that a server has, in its database. Each change is one transaction."""

import re
import secrets
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import NamedTuple

import sqlalchemy as sa
from msgspec import structs

from hexside.packs.archives import MIB
from hexside.packs.pack import NAME, Pack, is_picture, slug
from hexside.packs.pack_files import MOST_ZIPPED
from hexside.server.database import Database
from hexside.server.schema import pack_files, packs, pictures

OWN, OWN_TITLE = "my-box", "My box"
"""The pack that is always there to be worked in. It is stored once it has been changed."""
MOST_PACKS = 200
MOST_PICTURE_BYTES = MOST_ZIPPED - 16 * MIB
"""In a pack that is being worked in, so that its export can be installed again."""
MOST_TRIES = 8
NAMED_PICTURES = sa.select(pack_files.c.text).where(pack_files.c.path.like("%/pictures/%"))


class NoSuchPack(ValueError):
    def __init__(self, id: str) -> None:
        super().__init__(f"There is no pack {id[:80]!r}.")


class Installed(NamedTuple):
    id: str
    in_use: bool
    revision: str
    """New at each change. Empty until it is stored."""
    pack: Pack


class PackStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._read: dict[str, Installed] = {}

    def all(self) -> list[Installed]:
        """In the order of their installing, whichever process last changed them."""
        with self._database.reading() as db:
            found = []
            for row in db.execute(packs.select().order_by(packs.c.number, packs.c.id)).all():
                known = self._read.get(row.id)
                pack = known.pack if known and known.revision == row.revision else _load(db, row.id)
                found.append(Installed(row.id, row.in_use, row.revision, pack))
        self._read = {each.id: each for each in found}
        return found

    def in_use(self) -> list[Pack]:
        return [each.pack for each in self.all() if each.in_use]

    def get(self, id: str) -> Installed:
        found = next((each for each in self.all() if each.id == id), None)
        if found is None and id != OWN:
            raise NoSuchPack(id)
        return found or Installed(OWN, True, "", Pack.new(OWN_TITLE))

    def whole(self, id: str) -> Pack:
        """With the pictures that its maps name."""
        pack = self.get(id).pack.tidied()
        wanted = pictures.c.digest.in_([pack.files[path] for path in pack.files if is_picture(path)])
        with self._database.asking() as db:
            found = {row.digest: row.data for row in db.execute(pictures.select().where(wanted))}
        return structs.replace(pack, pictures=found)

    def picture(self, digest: str) -> bytes | None:
        if not re.fullmatch("[0-9a-f]{64}", digest):
            return None
        with self._database.asking() as db:
            data: bytes | None = db.scalar(sa.select(pictures.c.data).where(pictures.c.digest == digest))
        return data

    def beside(self, id: str) -> list[Pack]:
        """The others in use."""
        return [each.pack for each in self.all() if each.in_use and each.id != id]

    def install(self, pack: Pack, replace: str | None = None) -> str:
        """Gives its id. Unless it is to replace the pack with a given id, it is kept beside any of the same title."""
        present = {each.id: each for each in self.all()}
        pack = _distinct(pack, [each.pack for id, each in present.items() if id != replace])
        same = (id for id, each in present.items() if each.pack.files == pack.files)
        id = self.get(replace).id if replace else next(same, None) or slug(pack.about.title, present)
        if id not in present and len(present) >= MOST_PACKS:
            raise ValueError(f"A server may have {MOST_PACKS} packs at most. Remove one first.")
        if not self._commit(present.get(id) or Installed(id, True, "", pack), pack):
            raise ValueError("Another pack was installed at the same moment. Try again.")
        self.use(id, True)
        return id

    def change(self, id: str, how: Callable[[Pack], Pack]) -> Pack:
        """If `how` raises, nothing has changed. If another change is first, it runs again."""
        for _ in range(MOST_TRIES):
            before = self.get(id)
            after = how(before.pack)
            if after.pictures:
                self._check_room(after)
            if after.files == before.pack.files or self._commit(before, after):
                return after
        raise ValueError("The pack is being changed from somewhere else. Try again.")

    def _check_room(self, pack: Pack) -> None:
        """For the pictures that it has at hand, beside those that are stored."""
        digests = [digest for path, digest in pack.files.items() if is_picture(path)]
        stored = sa.select(pictures.c.digest, sa.func.length(pictures.c.data)).where(pictures.c.digest.in_(digests))
        with self._database.asking() as db:
            sizes = {row[0]: row[1] for row in db.execute(stored)}
        sizes |= {digest: len(data) for digest, data in pack.pictures.items()}
        if sum(sizes[digest] for digest in digests) > MOST_PICTURE_BYTES:
            raise ValueError(
                f"A pack's pictures may be {MOST_PICTURE_BYTES // MIB} MiB in all. Use a smaller one, or another pack."
            )

    def use(self, id: str, in_use: bool) -> None:
        with self._database.writing() as db:
            if not (
                re.fullmatch(NAME, id)
                and db.execute(packs.update().where(packs.c.id == id).values(in_use=in_use)).rowcount
            ):
                raise NoSuchPack(id)

    def remove(self, id: str) -> None:
        with self._database.writing() as db:
            self._database.one_at_a_time(db)  # Or a picture could go just as another pack came to name it.
            if not (re.fullmatch(NAME, id) and db.execute(packs.delete().where(packs.c.id == id)).rowcount):
                raise NoSuchPack(id)
            _drop_unnamed_pictures(db)

    def _commit(self, before: Installed, after: Pack) -> bool:
        id, old = before.id, before.pack.files if before.revision else {}
        with self._database.writing() as db:
            self._database.one_at_a_time(db)
            if (db.scalar(sa.select(packs.c.revision).where(packs.c.id == id)) or "") != before.revision:
                return False
            if not before.revision:
                last = db.scalar(sa.select(sa.func.max(packs.c.number))) or 0
                db.execute(packs.insert().values(id=id, number=last + 1, in_use=True, revision=""))
            db.execute(packs.update().where(packs.c.id == id).values(revision=secrets.token_hex(8)))
            gone = [path for path in old if after.files.get(path) != old[path]]
            db.execute(pack_files.delete().where((pack_files.c.pack == id) & pack_files.c.path.in_(gone)))
            for path, text in after.files.items():
                if old.get(path) != text:
                    db.execute(pack_files.insert().values(pack=id, path=path, text=text))
            for digest in after.pictures.keys() - set(db.scalars(sa.select(pictures.c.digest))):
                db.execute(pictures.insert().values(digest=digest, data=after.pictures[digest]))
            if any(map(is_picture, gone)):
                _drop_unnamed_pictures(db)
        return True


def _distinct(pack: Pack, others: Sequence[Pack]) -> Pack:
    """With a number after its title if a different pack has that title, since players know packs by nothing else."""
    holders = {other.about.title.casefold(): other for other in others}
    numbered = (pack.retitled(f"{pack.about.title[:240]} ({number})") for number in count(2))
    return next(
        one for one in chain([pack], numbered) if holders.get(one.about.title.casefold(), one).files == one.files
    )


def _load(db: sa.Connection, id: str) -> Pack:
    rows = db.execute(pack_files.select().where(pack_files.c.pack == id))
    return Pack(dict(sorted((row.path, row.text) for row in rows)))


def _drop_unnamed_pictures(db: sa.Connection) -> None:
    db.execute(pictures.delete().where(pictures.c.digest.not_in(NAMED_PICTURES)))
