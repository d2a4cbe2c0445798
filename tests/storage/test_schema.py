from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from storage.schema import metadata


def differences(connection):
    return compare_metadata(
        MigrationContext.configure(connection, opts={"compare_server_default": True}), metadata
    )


def keys(connection):
    """Alembic compares no primary keys."""
    return {
        name: inspect(connection).get_pk_constraint(name)["constrained_columns"] for name in metadata.tables
    }


async def test_the_migrations_make_the_schema(database):
    assert await database.read(lambda connection: connection.run_sync(differences)) == []
    declared = {name: table.primary_key.columns.keys() for name, table in metadata.tables.items()}
    assert await database.read(lambda connection: connection.run_sync(keys)) == declared
