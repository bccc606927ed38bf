"""Running other programs."""

import os
import shlex
import subprocess
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

Argument = str | Path
Outcome = subprocess.CompletedProcess[str]
Item = TypeVar("Item")
Result = TypeVar("Result")

STRICT = ["-Wall", "-Wextra", "-Werror"]


class Failure(Exception):
    """A check cannot go on."""


class Skip(Exception):
    """A check cannot run here. The message says what it lacks."""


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


def succeeds(*command: Argument) -> bool:
    return attempt(*command).returncode == 0


def each(job: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The results in order, from as many threads as there are cores."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(job, items))


def describe(outcome: Outcome) -> str:
    command = shlex.join(map(str, outcome.args))
    tail = outcome.stdout.splitlines()[-30:] + outcome.stderr.splitlines()[-30:]
    return "\n".join([f"status {outcome.returncode} from {command[:300]}", *(line[:300] for line in tail)])


def defined_symbols(*arguments: Argument) -> dict[str, Symbol]:
    """What `nm` finds defined, given its options and files."""
    rows = map(str.split, run("nm", "--defined-only", "--portability", *arguments).splitlines())
    return {row[0]: Symbol(row[1], int(row[3], 16) if row[3:] else 0) for row in rows if len(row) > 2}


def offline_wrapper() -> list[str]:
    """Words that run a command without a network, or none where this user may not do that."""
    wrapper = ["unshare", "--map-root-user", "--net"]
    return wrapper if succeeds(*wrapper, "true") else []
