"""`chouette legal` and `chouette board`."""

import click

from bot.cli import subcommand
from engine.refusal import Refusal


# An XGID without its label may start with a dash.
@subcommand("legal", ignore_unknown_options=True, help_option_names=["--help"])
@click.argument("xgid")
@click.argument("play", nargs=-1)
def legal(xgid: str, play: tuple[str, ...]) -> None:
    """List a position's legal plays, or check one."""
    from engine import notation
    from engine.formats import ids
    from engine.plays import legal_plays

    position = ids.read(xgid)
    if position.dice is None:
        raise Refusal("That position has no dice, so there is nothing to play.")
    plays = legal_plays(position.board, position.dice)
    for each in [notation.read(" ".join(play), position.board, position.dice)] if play else plays:
        if each.steps:
            click.echo(notation.write(each))
