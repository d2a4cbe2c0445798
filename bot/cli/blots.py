"""`chouette blots`."""

import click

from bot.cli import subcommand


@subcommand("blots")
@click.option("--men", default=5, show_default=True, help="2 to 5.")
@click.option("--faces", default=2, show_default=True, help="On each die, 2 to 20.")
def blots(men: int, faces: int) -> None:
    """Solve the blot-avoiding solitaire exactly."""
    from bot.wording.strategy import report
    from engine.blots.rules import Puzzle
    from engine.blots.solver import solve

    click.echo(report(solve(Puzzle(men, faces))), nl=False)
