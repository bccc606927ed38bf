"""Running other programs."""

import os
import re
import shlex
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

Argument = str | Path
Outcome = subprocess.CompletedProcess[str]


class Failure(Exception):
    """A check cannot go on."""


class Symbol(NamedTuple):
    kind: str
    size: int


def attempt(
    *command: Argument,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    timeout: float | None = None,
) -> Outcome:
    """Run a command whose exit status the caller judges. `env` adds to the environment."""
    try:
        return subprocess.run(
            command,
            env={**os.environ, **(env or {})},
            cwd=cwd,
            timeout=timeout,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(str(error)) from error


def run(
    *command: Argument,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    timeout: float | None = None,
) -> str:
    """Run a command that must succeed, and give its standard output."""
    outcome = attempt(*command, env=env, cwd=cwd, timeout=timeout)
    if outcome.returncode:
        raise Failure(describe(outcome))
    return outcome.stdout


def describe(outcome: Outcome) -> str:
    command = shlex.join(map(str, outcome.args))
    tail = outcome.stdout.splitlines()[-30:] + outcome.stderr.splitlines()[-30:]
    return "\n".join([f"status {outcome.returncode} from {command[:300]}", *(line[:300] for line in tail)])


def defined_symbols(*arguments: Argument) -> dict[str, Symbol]:
    """What `nm` finds defined, given its options and files."""
    rows = map(str.split, run("nm", "--defined-only", "--portability", *arguments).splitlines())
    return {row[0]: Symbol(row[1], int(row[3], 16) if row[3:] else 0) for row in rows if len(row) > 2}


def llvm_libraries(driver: Path) -> str:
    """Those that the driver links, as LD_PRELOAD takes them."""
    return " ".join(re.findall(r"\[(libLLVM.*)\]", run("readelf", "--dynamic", driver)))
