from tests.scenario import NAMES, play_an_evening


async def test_four_members_play_an_evening(found):
    await play_an_evening(await found(*NAMES, version="10"))
