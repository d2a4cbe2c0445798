"""What is said in the team's chat. It never mentions the box: on some services that would let the box in."""

from dataclasses import replace

from bot.message import Choice, Message, code, line, listed, prose, said, strong
from bot.messages.scene import scene
from bot.tables.sitting import Sitting
from engine import notation, turns
from engine.game import Game
from engine.news import Chat, Suggestion
from engine.waiting import turn_of


def gathered(sitting: Sitting, game: Game) -> Message:
    team = listed([strong(sitting.name(player)) for player in game.order[1:]])
    return said(
        line(f"Team chat of game {game.id}, for ", team, "."),
        "The crew can `/suggest` a play, and the captain can `/adopt` it.",
    )


def disbanded(game: Game) -> Message:
    return said(f"Game {game.id} is over.")


def chat(sitting: Sitting, item: Chat) -> Message:
    return said(line(strong(sitting.name(item.by)), f": {item.text}"))


def suggested(sitting: Sitting, suggestion: Suggestion) -> Message:
    game = sitting.table.game
    assert game and game.dice
    play, name = notation.read(suggestion.play, game.board, game.dice), sitting.name(suggestion.by)
    picture = scene(sitting, game, f"{name} suggests {suggestion.play}", sitting.table.rated)
    return Message(
        (line(strong(name), " suggests ", code(suggestion.play), prose(". The captain can `/adopt` it.")),),
        picture=replace(picture, board=play.after, arrows=play.steps, arrows_by=game.turn),
        choices=(_adopt(game, suggestion.play),),
    )


def suggestions(sitting: Sitting, game: Game, reader: str) -> Message:
    made = turns.suggestions(sitting.table)
    lines = [line(strong(sitting.name(s.by)), " suggests ", code(s.play), ".") for s in made]
    if reader == game.captain:
        choices = tuple(_adopt(game, play) for play in dict.fromkeys(s.play for s in made))
    else:
        choices = (Choice("Suggest a play", "suggest", decision=turn_of(game)),)
    return Message(tuple(lines) or (line("Nobody has suggested a play yet."),), choices=choices, secret=True)


def _adopt(game: Game, play: str) -> Choice:
    return Choice(f"Adopt {play}", "move", {"play": play}, turn_of(game))
