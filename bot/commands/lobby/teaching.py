"""What a newcomer needs, in one screen each."""

from itertools import groupby

from bot import commands
from bot.chat.message import Choice, Message, Span, code, line, listed, prose, said, strong
from bot.clubs.call import Call
from bot.commands import command
from bot.commands.arguments import Argument


@command("help", "lobby", "Show how to play here, or explain one command.", Argument("command", "Which one"))
async def help(call: Call, command: str | None = None) -> Message:
    if command is not None:
        return _explain(command.lstrip("/!"))
    lines = [
        line(strong("Start"), prose(": `/sit` takes a seat, and `/practice` plays a bot at once.")),
        line(
            strong("Move"),
            prose(
                ": type from/to in the picture's numbers, as `/move 8/5 6/5`. One checker twice is `24/13`,"
                " two alike `13/7(2)`, entering `bar/22`, bearing off `6/off`."
            ),
        ),
    ]
    for group, members in groupby(commands.every(), key=lambda command: command.group):
        if group != "moderators" or call.member.moderator:
            names = [Span(command.name, "command") for command in members]
            lines.append(line(strong(group.capitalize()), ": ", listed(names, ", ")))
    lines.append(prose("`/rules` explains a chouette, and `/help move` one command."))
    choices = (Choice("Sit", "sit"), Choice("Practice", "practice"), Choice("Rules", "rules"))
    return Message(tuple(lines), choices=choices)


@command("rules", "lobby", "Explain a chouette, and the club's conduct.")
async def rules(call: Call) -> Message:
    clocks = call.club.clocks
    topics = {
        "A chouette": "is backgammon for 3 to 8. One player, the box, plays everybody else, the team. The"
        " captain moves the team's checkers; the crew `/suggest` plays in a chat that the box cannot see.",
        "Cubes.": "Each team member has a cube against the box. Before their side rolls, a member may"
        " `/double` their own, and the box all of them. `/take` plays on for twice the points; `/drop` pays"
        " the cube and sits out. A gammon counts twice, a backgammon three times.",
        "Rotation.": "A captain who wins becomes the box. Whichever of the two loses goes to the back.",
        "Clocks.": f"{clocks.turn_seconds:g} s to roll or move, and {clocks.cube_seconds:g} s to answer a"
        " double; then it is rolled, moved or dropped for you. Three timeouts cost your seat. Leaving drops"
        " your cube.",
        "Dice.": "They are fixed before each game, and `/verify` checks them after it.",
        "Conduct.": "Play is for points, never money. Be respectful: chat is moderated, and a `/report` is"
        " looked into. Abuse or arranging stakes ends a membership. No engine or outside help in a live"
        " game.",
    }
    return said(*(line(strong(topic), " ", prose(text)) for topic, text in topics.items()))


def _explain(word: str) -> Message:
    found = commands.find(word)
    if found is None:
        raise commands.unknown(word)
    lines = [line(Span(found.usage, "command")), line(found.help)]
    lines += [line(code(argument.name), f": {argument.help}") for argument in found.arguments]
    if found.short:
        lines.append(
            line("Where commands are typed, also ", listed([Span(s, "command") for s in found.short]), ".")
        )
    return said(*lines)
