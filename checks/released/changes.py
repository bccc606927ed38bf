"""The kinds of answer that have changed since the last release. Each is an entry of CHANGELOG.md."""

import re
from pathlib import Path
from typing import NamedTuple


class Change(NamedTuple):
    reason: str
    # A pattern for the kinds of difference that it makes, as the check prints them.
    kinds: str
    # A pattern for the modules, where the same kind of difference in any other would be a fault.
    modules: str = ""


CHANGES: list[Change] = []


def explanation(kind: str, files: list[Path]) -> str | None:
    for change in CHANGES:
        if re.fullmatch(change.kinds, kind) and any(re.search(change.modules, str(file)) for file in files):
            return change.reason
    return None
