"""Run by Alembic, on the connection that `upgrade` hands it."""

from alembic import context

from hexside.server.migrations import VERSION_TABLE
from hexside.server.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table=VERSION_TABLE,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
