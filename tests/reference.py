"""Writes docs/commands.md from the commands' declarations: `python -m tests.reference`."""

from itertools import groupby
from pathlib import Path

import click

from bot import cli, commands

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

<!-- Made from the declarations by `python -m tests.reference`. Do not edit. -->

## In the chat

On Discord these are slash commands. On Matrix they start with `!`, and the short forms work there and in the
terminal. Typed arguments come in the order shown or by name (`seats:4`); those in brackets may be left out.
Letter case never matters. A command that cannot be carried out changes nothing and says why.
"""
PROGRAM = """
## The program

Each command takes `--config FILE`. Without it, `config.toml` in the current folder is read if there is one;
[config.example.toml](../config.example.toml) explains every key. Results go to standard output, and progress
and errors to standard error.
"""


def page():
    parts = [INTRODUCTION]
    for group, members in groupby(commands.every(), key=lambda command: command.group):
        parts += [f"\n### {group.capitalize()}\n\n", table(map(chat_row, members))]
    program = sorted(cli.whole().commands.items())
    return "".join([*parts, PROGRAM, "\n", table(program_row(*named) for named in program)])


def chat_row(command):
    short = "".join(f", `/{name}`" for name in command.short)
    arguments = [f"`{argument.name}`: {argument.help}" for argument in command.arguments]
    return f"`/{command.usage}`{short}", "<br>".join([command.help, *arguments])


def program_row(name, command):
    context = click.Context(command)
    usage = " ".join(["chouette", name, *command.collect_usage_pieces(context)[1:]])
    records = [option.get_help_record(context) for option in command.params if option.name != "config"]
    options = [f"`{flags}`: {' '.join(text.split())}" for flags, text in filter(None, records) if text]
    return f"`{usage}`", "<br>".join([" ".join(command.help.split()), *options])


def table(rows):
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in rows]
    return "".join(["| command | what it does |\n|---|---|\n", *lines])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
