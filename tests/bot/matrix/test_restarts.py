"""No command is lost or run twice, whichever side goes down."""

import asyncio

from tests.memory_chat import until


async def talk(club, count):
    """Chat with commands among it, whose answers show their order. Returns the commands' ids."""
    commands = []
    for n in range(count):
        person = club[("ann", "bo")[n % 2]]
        if n % 3:
            await person.write(club.club, f"chat {n}")
        else:
            commands.append(await person.write(club.club, f"!seed s{n}"))
    return commands


def answered(club):
    relations = [event["content"].get("m.relates_to", {}) for event in club["mod"].messages(sender=club.bot)]
    return [
        relation["m.in_reply_to"]["event_id"] for relation in relations if [*relation] == ["m.in_reply_to"]
    ]


async def test_commands_sent_while_the_bot_was_dead_are_run_once_and_in_order(found):
    club = await found("ann", "bo", encrypted=True, started=False)
    ann, bo, room = club["ann"], club["bo"], club.club
    await ann.write(room, "!open name:early")
    async with club.program():
        await until(lambda: room in club.rooms_of_the_bot())
        sent = [await ann.write(room, "!open head-to-head")]
        await bo.sees("You are at Table 1")
    sent += await talk(club, 60)  # more than one sync holds, so that there is a gap to fill
    sent.append(await bo.write(room, "!sit"))
    await ann.write(room, "!start")
    async with club.program():
        await club["mod"].sees("s0")
    await club.start_bot()
    await until(lambda: club.table().game)
    await club.quiet()
    await club["mod"].look()
    assert answered(club) == sent
    assert [table.title for table in club.app.inbox.tables(room)] == [""]
    announced = await club["mod"].sees("takes its dice")
    assert "Ann s54, Bo s57" in announced["content"]["body"]

    mover, move = club.next_command()
    other = next(member for member in club.table().order if member != mover)
    await club.stop_bot()
    await club[mover].write(room, move)
    await club[other].write(room, "!roll")
    await club.start_bot()
    await club[other].sees("too late")
    assert (club.table().waiting[0].player, club.table().waiting[0].kind) == (other, "roll")


async def test_no_clock_runs_out_and_nothing_is_lost_while_synapse_restarts(found):
    club = await found("ann", "bo")
    await club.start("ann", "bo")
    await club["mod"].look()
    earlier, turn = answered(club), club.table().turn
    club.synapse.stop()
    await club.time.skip(3600)
    assert not await club.service.listening()
    await asyncio.to_thread(club.synapse.start)
    assert club.table().turn == turn

    sent = await talk(club, 30)
    await club.handled(sent[-1])
    await club["mod"].look()
    assert answered(club) == earlier + sent
    await club.say(*club.next_command())
    assert club.table().turn != turn


async def test_a_slow_command_holds_back_the_cursor_but_not_play(found):
    club = await found("ann")
    carry_out = club.app.inbox.request

    async def never_reviewing(request):
        return await (asyncio.Event().wait() if request.command == "review" else carry_out(request))

    club.app.inbox.request = never_reviewing
    sent = [await club["mod"].write(club.club, "!review"), await club.say("ann", "!sit")]
    await club.time.skip(2)  # time for the cursor to be stored
    await club.quiet()
    await club.stop_bot()
    await club.start_bot()
    await club.handled(sent[0])
    await club["mod"].look()
    assert answered(club) == sent[::-1]


async def test_one_members_long_command_holds_up_nobody_elses_move(found):
    club = await found("ann", "bo", "cy")
    await club.start("ann", "bo")
    carry_out, turn = club.app.inbox.request, club.table().turn

    async def never_forgetting(request):
        return await (asyncio.Event().wait() if request.command == "forget" else carry_out(request))

    club.app.inbox.request = never_forgetting
    await club["cy"].write(club.club, "!forget confirm")
    await club.say(*club.next_command())
    assert club.table().turn != turn


async def test_a_command_whose_key_comes_late_is_run_when_it_comes_though_the_bot_restarted_meanwhile(found):
    club = await found("ann", encrypted=True)
    ann, room = club["ann"], club.club
    await club.say("ann", "!tables")
    olm = ann.client.olm
    ((_, keys),) = olm.share_group_session_parallel(room, [club.bot], ignore_unverified_devices=True)
    olm.outbound_group_sessions[room].shared = True
    sealed = olm.group_encrypt(
        room, {"type": "m.room.message", "content": {"msgtype": "m.text", "body": "!sit"}}
    )
    sent = await ann.put(f"rooms/{room}/send/m.room.encrypted/late", sealed)
    await club.quiet()
    assert club.table() is None
    await club.say("mod", "!tables")
    await club.time.skip(2)  # time for the cursor to be stored
    await club.quiet()
    await club.stop_bot()
    await club.start_bot()
    await ann.put("sendToDevice/m.room.encrypted/late", keys)
    await club.handled(sent["event_id"])
    assert ann.id in club.table().members
