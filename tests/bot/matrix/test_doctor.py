import os
import shutil
import subprocess

import pytest

from bot import app
from bot.runtime.world import World
from bot.services.matrix.service import MatrixService
from engine.refusal import Refusal


async def examine(club):
    service = MatrixService(club.config, World())
    async with app.opened(club.config, [service], World()) as (bot,):
        findings = await service.examine(bot.inbox)
    return "\n".join(f"{'FAULT' * f.fault}{'WARNING' * f.warning} {f.what}" for f in findings)


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
async def test_the_doctor_names_each_fault_and_its_own_request_lifts_the_rate_limit(found):
    club = await found(encrypted=True, limited=True, power=0, started=False)
    private = await club["mod"].make_room()
    club.configure(rooms=[club.alias, private])
    said = await examine(club)
    assert f"WARNING The bot joins {club.alias} when it first runs" in said
    assert f"FAULT The bot is not in {private}" in said
    await club.start_bot()
    said = await examine(club)
    assert "room version 12, encrypted" in said
    assert "is cross-signed" in said
    assert "WARNING No moderators' room is set" in said
    assert "cannot delete, timeout, kick, ban" in said
    assert "WARNING The bot is not exempt" in said
    environment = {"PATH": os.environ["PATH"], "ADMIN_TOKEN": club.synapse.admin.token}
    subprocess.run(["sh", "-c", said.splitlines()[-1]], env=environment, check=True, capture_output=True)
    await club["mod"].set_power(club.club, club.bot, 100)
    said = await examine(club)
    assert "rate limits are lifted" in said
    assert "cannot delete" not in said
    assert "No table is open" in await club.answer("mod", "!tables")  # the running bot was not disturbed

    await club.stop_bot()
    shutil.rmtree(club.config.keys_folder)  # a new device, which a new identity has to sign
    await club.start_bot()
    await club.stop_bot()
    assert "is cross-signed" in await examine(club)


async def test_a_wrong_setting_stops_the_bot_with_its_name(found):
    club = await found(encrypted=True, started=False)
    for wrong, name in (
        ({"password": "wrong"}, "matrix.password"),
        ({"access_token": "wrong"}, "matrix.access_token"),
        ({"access_token": club["mod"].token}, "matrix.user"),
        ({"rooms": ["#nowhere:localhost"]}, "matrix.rooms"),
    ):
        club.configure(**wrong)
        assert name in (await examine(club)).partition("FAULT")[2]
        with pytest.raises(Refusal, match=name):
            await club.start_bot()
        await club.stop_bot()

    club.configure(access_token=club.login.token)
    await club.start_bot()
    assert "No table is open" in await club.answer("mod", "!tables")
    await club.stop_bot()
    shutil.rmtree(club.config.keys_folder)
    assert "FAULT The bot cannot encrypt" in await examine(club)
    with pytest.raises(Refusal, match="cannot encrypt"):
        await club.start_bot()
