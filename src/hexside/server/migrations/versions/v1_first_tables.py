"""Games, their actions and checkpoints, and seats' tokens."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    def game(primary_key: bool) -> sa.Column[str]:
        key = sa.ForeignKey("games.id", ondelete="CASCADE")
        return sa.Column("game", sa.String(32), key, primary_key=primary_key, nullable=False, index=not primary_key)

    op.create_table(
        "games",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("sequence", sa.Integer, nullable=False),
        sa.Column("local", sa.Boolean, nullable=False),
        sa.Column("computer_to_play", sa.Boolean, nullable=False),
        sa.Column("updated", sa.String(32), nullable=False),
        sa.Column("players", sa.JSON, nullable=False),
        sa.Column("at", sa.JSON, nullable=False),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("header", sa.Text, nullable=False),
        sa.Column("present", sa.Text, nullable=False),
    )
    op.create_table(
        "actions",
        game(primary_key=True),
        sa.Column("sequence", sa.Integer, primary_key=True),
        sa.Column("entries_kept", sa.Integer, nullable=False),
        sa.Column("entries", sa.Text, nullable=False),
        sa.Column("events_kept", sa.Integer, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
    )
    op.create_table(
        "checkpoints",
        game(primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("snapshot", sa.Text, nullable=False),
    )
    op.create_table(
        "originals",
        game(primary_key=True),
        sa.Column("sequence", sa.Integer, primary_key=True),
        sa.Column("save", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "tokens",
        sa.Column("digest", sa.String(64), primary_key=True),
        game(primary_key=False),
        sa.Column("seat", sa.String(64), nullable=False),
    )
