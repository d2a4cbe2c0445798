"""A message on a terminal."""

from rich.console import Console
from rich.text import Text

from bot.message import Line, Message, Span
from render import terminal
from render.scene import Scene

_STYLES = {"strong": "bold", "mention": "bold yellow", "code": "cyan", "block": "cyan", "command": "green"}


def show(message: Message, label: str = "") -> None:
    screen = Console(highlight=False)

    def words(lines: tuple[Line, ...]) -> None:
        for line in lines:
            whole = not screen.is_terminal or any(span.style == "block" for span in line)  # to be copied
            screen.print(Text.assemble((label, "dim"), *map(_text, line)), soft_wrap=whole)

    words(message.lines)
    if isinstance(message.picture, Scene):
        screen.print(terminal.draw(message.picture), soft_wrap=True)
    words(message.prompt)
    screen.file.flush()


def _text(span: Span) -> Text:
    text = "".join(c for c in span.text if c == "\n" or not (c < " " or "\x7f" <= c <= "\x9f"))
    return Text("/" * (span.style == "command") + text, _STYLES.get(span.style, ""))
