from tests.scenario import play_an_evening


async def test_an_evening_is_played_on_discord(stage):
    await play_an_evening(stage)
    assert not stage.strict.refused
