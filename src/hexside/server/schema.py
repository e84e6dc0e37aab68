"""The database's tables. A change here needs a migration in `migrations/versions`."""

import sqlalchemy as sa

# A later migration can change only a constraint that has a name, and the same one in both databases.
metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)


def _game_key() -> sa.Column[str]:
    return sa.Column("game", sa.String(32), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


# The text columns hold JSON. That of the match is a save file's, so that one format covers both.
games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("sequence", sa.Integer, nullable=False),
    sa.Column("local", sa.Boolean, nullable=False),
    sa.Column("computer_to_play", sa.Boolean, nullable=False),
    sa.Column("updated", sa.String(32), nullable=False),
    sa.Column("players", sa.Text, nullable=False),
    sa.Column("at", sa.Text, nullable=False),
    sa.Column("company", sa.Text, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("header", sa.Text, nullable=False),
    sa.Column("present", sa.Text, nullable=False),
)

# One row an action. It keeps so many entries and events of those before it (fewer, after an undo), and adds its own.
actions = sa.Table(
    "actions",
    metadata,
    _game_key(),
    sa.Column("sequence", sa.Integer, primary_key=True),
    sa.Column("entries_kept", sa.Integer, nullable=False),
    sa.Column("entries", sa.Text, nullable=False),
    sa.Column("events_kept", sa.Integer, nullable=False),
    sa.Column("events", sa.Text, nullable=False),
)

checkpoints = sa.Table(
    "checkpoints",
    metadata,
    _game_key(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("snapshot", sa.Text, nullable=False),
)

# A game as it stood before changed rules made it play moves again, so that nothing is lost if that went badly.
originals = sa.Table(
    "originals",
    metadata,
    _game_key(),
    sa.Column("sequence", sa.Integer, primary_key=True),
    sa.Column("save", sa.LargeBinary, nullable=False),
)

talk = sa.Table(
    "talk",
    metadata,
    _game_key(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("remark", sa.Text, nullable=False),
)

# Turn notices that are yet to be sent.
calls = sa.Table(
    "calls",
    metadata,
    _game_key(),
    sa.Column("seat", sa.Text, primary_key=True),
    sa.Column("due", sa.Double, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False),
)

# The process that thinks for a game's computer seats, and until when it may.
leases = sa.Table(
    "leases",
    metadata,
    _game_key(),
    sa.Column("process", sa.String(32), nullable=False),
    sa.Column("until", sa.Double, nullable=False),
)

# What a game needs of the packs that were in use when it began.
contents = sa.Table(
    "contents",
    metadata,
    _game_key(),
    sa.Column("edition", sa.String(32), nullable=False, index=True),
    sa.Column("files", sa.Text, nullable=False),
)

packs = sa.Table(
    "packs",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("in_use", sa.Boolean, nullable=False),
    sa.Column("revision", sa.String(32), nullable=False),
)

# The text of a picture is its digest.
pack_files = sa.Table(
    "pack_files",
    metadata,
    sa.Column("pack", sa.String(64), sa.ForeignKey("packs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("path", sa.Text, primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
)

pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
