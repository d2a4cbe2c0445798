"""What is said in the team's chat. It never mentions the box: on some services that would let the box in."""

from dataclasses import replace

from bot.chat.message import Choice, Message, code, line, listed, prose, said, strong
from bot.wording.facts import TableFacts
from bot.wording.scene import scene
from engine import notation, turns
from engine.game import Game
from engine.news import Chat, Suggestion
from engine.waiting import turn_of


def gathered(facts: TableFacts, game: Game) -> Message:
    team = listed([strong(facts.name(player)) for player in game.order[1:]])
    return said(
        line(f"Team chat of game {game.id}, for ", team, "."),
        "The crew can `/suggest` a play, and the captain can `/adopt` it.",
    )


def disbanded(game: Game) -> Message:
    return said(f"Game {game.id} is over.")


def chat(facts: TableFacts, item: Chat) -> Message:
    return said(line(strong(facts.name(item.by)), f": {item.text}"))


def suggested(facts: TableFacts, suggestion: Suggestion) -> Message:
    game = facts.table.game
    assert game and game.dice
    play, name = notation.read(suggestion.play, game.board, game.dice), facts.name(suggestion.by)
    picture = scene(facts, game, f"{name} suggests {suggestion.play}", facts.table.rated)
    return Message(
        (line(strong(name), " suggests ", code(suggestion.play), prose(". The captain can `/adopt` it.")),),
        picture=replace(picture, board=play.after, arrows=play.steps, arrows_by=game.turn),
        choices=(_adopt(game, suggestion.play),),
    )


def suggestions(facts: TableFacts, game: Game, reader: str) -> Message:
    made = turns.suggestions(facts.table)
    lines = [line(strong(facts.name(s.by)), " suggests ", code(s.play), ".") for s in made]
    if reader == game.captain:
        choices = tuple(_adopt(game, play) for play in dict.fromkeys(s.play for s in made))
    else:
        choices = (Choice("Suggest a play", "suggest", decision=turn_of(game)),)
    return Message(tuple(lines) or (line("Nobody has suggested a play yet."),), choices=choices, secret=True)


def _adopt(game: Game, play: str) -> Choice:
    return Choice(f"Adopt {play}", "move", {"play": play}, turn_of(game))
