"""Bringing a database up to date. A released migration never changes: a change to the schema is a new one."""

import sqlalchemy as sa

VERSION_TABLE = "hexside_version"
"""Under Alembic's usual name, another program's database could pass for ours."""


def upgrade(db: sa.Connection) -> None:
    # Imported here, as the processes that only think never need it.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    tables = sa.inspect(db).get_table_names()
    if tables and VERSION_TABLE not in tables:
        raise ValueError("it belongs to another program")
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "hexside.server:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise ValueError(f"a newer Hexside has used it; upgrade Hexside ({error})") from error
