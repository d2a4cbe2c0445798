"""Alembic's entry point. `storage.migrate` hands it a connection that is already in a transaction."""

from alembic import context

from storage.schema import metadata

# The metadata gives constraints their names, without which no later migration could alter one.
context.configure(
    connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True
)
context.run_migrations()
