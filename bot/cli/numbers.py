"""A whole number as an option's value, refused in plain words."""

import re

import click


class Between(click.types.IntParamType):
    def __init__(self, least: int, most: int) -> None:
        self._least, self._most = least, most

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return f"{self._least}-{self._most}"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        text = str(value).strip()
        if not (re.fullmatch("[0-9]{1,9}", text) and self._least <= int(text) <= self._most):
            wanted = f"a whole number from {self._least} to {self._most}"
            self.fail(f"give {wanted}, not “{text:.30}”.", param, ctx)
        return int(text)
