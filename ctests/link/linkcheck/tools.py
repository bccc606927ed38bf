"""The programs that the checks run."""

import json
import shutil
import subprocess
import sys
from typing import Any


def require(program: str) -> str:
    found = shutil.which(program)
    if not found:
        sys.exit(f"CANNOT CHECK: {program} is not there")
    return found


def inspect(inspector: str, *arguments: object) -> tuple[int, Any]:
    """The inspector's exit status, and the first object of its JSON."""
    done = subprocess.run([inspector, *map(str, arguments), "--json"], capture_output=True, check=False)
    return done.returncode, json.loads(done.stdout)[0]
