"""`chouette play` and `chouette console`."""

import click

from bot.cli import load_config, subcommand, until_stopped


@subcommand("console")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
def console(as_json: bool) -> None:
    """Be every member of a club: each line is NAME: /command."""
    from bot.app import serve
    from bot.services.terminal import console as service

    until_stopped(serve(load_config(), [service.Console(service.as_json if as_json else service.as_text)]))
