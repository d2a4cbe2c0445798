from tests import season


async def test_a_league_names_its_winner_and_the_next_promotes_and_relegates(found):
    club = await found(*season.NAMES[:4])
    await season.two_leagues(club, {name: club[name].id for name in season.NAMES[:4]}, to_the_end=False)
