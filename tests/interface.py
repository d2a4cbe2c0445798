"""All that a program may rely on: commands, flags, config keys, and the engine's names.

`released.json` is what the latest release printed for `python -m tests.interface`.
"""

import importlib
import inspect
import json
import pkgutil
import re
import sys
from pathlib import Path
from typing import TypeVar, get_args

from pydantic import BaseModel

import engine
from bot import cli, commands
from bot.config import Config

RELEASED = Path(__file__).with_name("released.json")


def described():
    return {"chat": _chat(), "program": _program(), "config": _config(), "engine": _engine()}


def _chat():
    """Each name of each command, with its arguments in the order in which they are typed."""
    return {
        name: " ".join(map(_argument, command.arguments))
        for command in commands.every()
        for name in (command.name, *command.short)
    }


def _argument(argument):
    """A colon marks one that goes by name only, and an exclamation mark one that is required."""
    marks = ":" * argument.named_only + "!" * argument.required
    return f"{argument.name}{marks}={'|'.join(argument.choices) or argument.kind}"


def _program():
    return {
        name: " ".join(flag + "!" * each.required for each in command.params for flag in each.opts)
        for name, command in cli.whole().commands.items()
    }


def _config():
    sections = {}
    for name, field in Config.model_fields.items():
        kinds = get_args(field.annotation) or [field.annotation]
        sections[name] = " ".join(next(kind for kind in kinds if issubclass(kind, BaseModel)).model_fields)
    return sections


def _engine():
    """Constants, functions, classes and their members, each with any parameters."""
    found = {}
    for info in pkgutil.walk_packages(engine.__path__, "engine."):
        for name, value in vars(importlib.import_module(info.name)).items():
            if _is_ours(name, value, info.name):
                found[f"{info.name}:{name}"] = parameters(value)
                members = (
                    vars(value).keys() - getattr(value, "__slots__", ()) if inspect.isclass(value) else ()
                )
                for member in sorted(member for member in members if not member.startswith("_")):
                    found[f"{info.name}:{name}.{member}"] = parameters(getattr(value, member))
    return found


def _is_ours(name, value, module):
    declared = re.search(
        rf"(?m)^((def|class) {name}\b|{name}\b.* = )", inspect.getsource(sys.modules[module])
    )
    return declared and not name.startswith("_") and not isinstance(value, TypeVar)


def parameters(value):
    if not inspect.isfunction(inspect.unwrap(value.__init__ if inspect.isclass(value) else value)):
        return ""
    listed = inspect.signature(value).parameters.values()
    return " ".join(
        each.name + ":" * (each.kind is each.KEYWORD_ONLY) + "!" * (each.default is each.empty)
        for each in listed
    )


if __name__ == "__main__":
    print(json.dumps(described(), indent=1))
