"""What is asked of the database."""

import contextlib

from sqlalchemy import Engine, event


@contextlib.contextmanager
def noted():
    """The list of the statements that are run in this block."""
    statements = []

    def note(connection, cursor, statement, *_):
        statements.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield statements
    finally:
        event.remove(Engine, "before_cursor_execute", note)
