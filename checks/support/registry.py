"""Declaring a check."""

from collections.abc import Callable
from dataclasses import dataclass

from .context import Context
from .needs import NOTHING, Needs
from .report import Report

Function = Callable[[Context, Report], None]


@dataclass(frozen=True)
class Check:
    name: str
    summary: str
    function: Function
    needs: Needs
    ci: bool

    def is_named(self, name: str) -> bool:
        """A name such as `mesa` stands for all of `mesa/...`."""
        return f"{self.name}/".startswith(f"{name.rstrip('/')}/")


CHECKS: list[Check] = []


def check(
    name: str, needs: Needs = NOTHING, *, ci: bool = False, summary: str = ""
) -> Callable[[Function], Function]:
    """Registers a function as a check. Its docstring's first line is the summary, unless one is given."""

    def register(function: Function) -> Function:
        CHECKS.append(Check(name, summary or (function.__doc__ or "").split("\n")[0], function, needs, ci))
        return function

    return register
