"""What a newcomer needs, in one screen each."""

from bot.chat.message import Message, line, prose, said, strong
from bot.clubs.call import Call
from bot.commands import command, guide
from bot.commands.arguments import Argument
from bot.wording import primer
from engine.refusal import Refusal


@command(
    "help",
    "lobby",
    "Show how to start, or explain a command, a topic or a word.",
    Argument("command", "A command, a topic or a word, such as move, playing or gammon", "text"),
    Argument("page", "Of a long topic; 1 if left out", "integer", named_only=True),
)
async def help(call: Call, command: str | None = None, page: int = 1) -> Message:
    return guide.welcome(call.member.moderator) if command is None else guide.about(command, page)


@command(
    "learn",
    "lobby",
    "Learn backgammon in a few pictures.",
    Argument("lesson", f"1 to {len(primer.LESSONS)}; the first if left out", "integer"),
)
async def learn(call: Call, lesson: int = 1) -> Message:
    if not 1 <= lesson <= len(primer.LESSONS):
        raise Refusal(f"The lessons are numbered 1 to {len(primer.LESSONS)}. `/learn` shows the first.")
    return primer.lesson(lesson)


@command("rules", "lobby", "Explain a chouette, the house rules that are on, and the club's conduct.")
async def rules(call: Call) -> Message:
    clocks = call.club.clocks
    topics = {
        "A chouette": "is backgammon for 3 to 8. One player, the box, plays against the others, the team. The"
        " team's captain moves. The rest, the crew, `/suggest` plays where the box cannot see.",
        "Cubes.": "Each of the team has a cube, and may `/double` it before the team rolls. The box doubles"
        " them all at once. Each plays on with `/take`, or pays and sits out with `/drop`.",
        "Next game.": "A captain who wins becomes the box. The loser of the two goes to the end of the line.",
        "Clocks.": f"You have {clocks.turn_seconds:g} s to roll or move, and {clocks.cube_seconds:g} s to"
        " answer a double. After that the bot rolls, moves or drops for you. Three timeouts cost your seat.",
        "Dice.": "They are fixed before each game, and `/verify` checks them after it.",
        "Conduct.": "Play is for points, never money. Use no engine or outside help in a live game. Be"
        " respectful: moderators look into every `/report`. Abuse or arranging stakes ends a membership.",
    }
    return said(*(line(strong(topic), " ", prose(text)) for topic, text in topics.items()))
