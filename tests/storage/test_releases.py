"""A database of every schema there has been opens, with its tables and games as they were written then.

`releases/NNNN.json` holds rows as the release with that schema wrote them, and never changes once released.
A release that changes a stored format adds its own: python -m tests.storage.test_releases
"""

import asyncio
import json
import tempfile
from pathlib import Path

import pytest
from sqlalchemy import MetaData, create_engine, insert, make_url, select
from sqlalchemy.ext.asyncio import create_async_engine

from engine.verify import verify
from storage import games, migrate, schema
from tests.club import config_for
from tests.memory_chat import memory_club, until

SAMPLES = Path(__file__).with_name("releases")


def load(connection, sample, revision):
    """Makes the sample's database, and takes it as far as `revision`."""
    migrate.upgrade(connection, sample.stem)
    then, rows = MetaData(), json.loads(sample.read_text())
    then.reflect(connection)
    for table in then.sorted_tables:
        for row in rows.get(table.name, ()):
            connection.execute(insert(table), row)
    migrate.upgrade(connection, revision)


async def make(url, *arguments):
    if url.startswith("sqlite"):
        engine = create_engine(make_url(url).set(drivername="sqlite"))
        with engine.begin() as connection:
            load(connection, *arguments)
        engine.dispose()
    else:
        engine = create_async_engine(url)
        async with engine.begin() as connection:
            await connection.run_sync(load, *arguments)
        await engine.dispose()


@pytest.mark.parametrize("revision", migrate.revisions())
async def test_a_club_goes_on_from_each_schema(tmp_path, url, revision):
    await make(url, max(path for path in SAMPLES.glob("*.json") if path.stem <= revision), revision)
    async with memory_club(config_for(tmp_path, storage={"url": url})) as chat:
        await chat.desk.settled()
        assert [post.table for post in chat.boards(1)] == [chat.table(1)]
        assert "cy" in (await chat.say("ann", "/ladder")).message.text()
        live = chat.table(1).game
        for _ in range(4):
            assert (await chat.take_turn(1)).ok
        await chat.do(chat.table(1).box, "/leave confirm")
        stored = await chat.desk.house.database.read(lambda connection: games.after(connection, 0, 9))
    assert [game.record.game == live for game in stored] == [False, True]
    for game in stored:
        verify(game.record)


async def write_sample():
    """A chouette with one game finished, another in progress, and a board that the chat is still owed."""
    with tempfile.TemporaryDirectory() as folder:
        async with memory_club(config_for(folder)) as chat:
            await chat.start("ann", "bo", "cy")
            first = chat.table(1).game
            while chat.table(1).game == first:
                await chat.take_turn(1)
            await until(lambda: chat.table(1).game and not chat.owes(1))
            for text in (None, None, None, "/double", None, None):
                await (chat.do(chat.table(1).mover, text) if text else chat.take_turn(1))
            await chat.desk.settled()
            chat.trouble = lambda post: asyncio.Event().wait()
            await chat.take_turn(1)
        with create_engine(f"sqlite:///{folder}/club.db").connect() as connection:
            rows = {name: _rows(connection, table) for name, table in schema.metadata.tables.items()}
    kept = {name: found for name, found in rows.items() if found and name != "requests"}
    (SAMPLES / f"{migrate.revisions()[-1]}.json").write_text(json.dumps(kept, indent=1) + "\n")


def _rows(connection, table):
    """Without the numbers that the database gives out: inserting in order gives the same again."""
    columns = [column for column in table.columns if column is not table.autoincrement_column]
    return [dict(row) for row in connection.execute(select(*columns).order_by(*table.primary_key)).mappings()]


if __name__ == "__main__":
    asyncio.run(write_sample())
