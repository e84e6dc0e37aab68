"""Games, their actions and checkpoints, their players' talk, turn notices, leases, and packs."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    def game() -> sa.Column[str]:
        return sa.Column("game", sa.String(32), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)

    op.create_table(
        "games",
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
    op.create_table(
        "actions",
        game(),
        sa.Column("sequence", sa.Integer, primary_key=True),
        sa.Column("entries_kept", sa.Integer, nullable=False),
        sa.Column("entries", sa.Text, nullable=False),
        sa.Column("events_kept", sa.Integer, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
    )
    op.create_table(
        "checkpoints",
        game(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("snapshot", sa.Text, nullable=False),
    )
    op.create_table(
        "originals",
        game(),
        sa.Column("sequence", sa.Integer, primary_key=True),
        sa.Column("save", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "talk",
        game(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("remark", sa.Text, nullable=False),
    )
    op.create_table(
        "calls",
        game(),
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("due", sa.Double, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
    )
    op.create_table(
        "leases",
        game(),
        sa.Column("process", sa.String(32), nullable=False),
        sa.Column("until", sa.Double, nullable=False),
    )
    op.create_table(
        "contents",
        game(),
        sa.Column("edition", sa.String(32), nullable=False, index=True),
        sa.Column("files", sa.Text, nullable=False),
    )
    op.create_table(
        "packs",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("in_use", sa.Boolean, nullable=False),
        sa.Column("revision", sa.String(32), nullable=False),
    )
    op.create_table(
        "pack_files",
        sa.Column("pack", sa.String(64), sa.ForeignKey("packs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("path", sa.Text, primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "pictures",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
