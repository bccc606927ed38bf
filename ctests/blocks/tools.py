"""What the checks of blocks share: running the inspector and the outside tools."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def need(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        sys.exit(f"NOT RUN: this check needs {', '.join(missing)} on the path")


def run(*command: str | Path) -> bytes:
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode != 0:
        said = (done.stdout[-2000:] + done.stderr[:4000]).decode(errors="replace")
        sys.exit(f"FAILED: {' '.join(map(str, command[:20]))}\n{said}")
    return done.stdout


def each(job: Callable[[Item], Outcome], items: Iterable[Item]) -> list[Outcome]:
    inspector()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(job, items))


@cache
def inspector() -> str:
    """The program that NIRLAYOUT names, or else this checkout's."""
    if given := os.environ.get("NIRLAYOUT"):
        return given
    run("cargo", "build", "--quiet", "--locked", "--manifest-path", ROOT / "Cargo.toml")
    return str(Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug/nirlayout")


def blocks(module: Path, *options: str) -> list[Any]:
    """The blocks of every entry point, as JSON."""
    (file,) = json.loads(run(inspector(), "blocks", "--json", *options, module))
    return [block for entry in file.get("entry_points", [file]) for block in entry["blocks"]]
