"""Where two JSON values differ, named so that differences of one kind can be counted together."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class Difference(NamedTuple):
    # The keys that lead to it. An item of a list is named by its `kind`, if it has one, and never by its index.
    path: str
    change: str
    before: Any = None
    after: Any = None


NEW_KEY = "is a new key"


def differences(before: Any, after: Any, path: str = "") -> Iterator[Difference]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            # A member's members are the same kind of thing as it is.
            inner = path if path.endswith(f".{key}") else f"{path}.{key}"
            if key not in after:
                yield Difference(inner, "is gone", before[key])
            elif key not in before:
                yield Difference(inner, NEW_KEY, None, after[key])
            else:
                yield from differences(before[key], after[key], inner)
    elif isinstance(before, list) and isinstance(after, list):
        yield from _list_differences(before, after, path)
    else:
        yield Difference(path, "changes", before, after)


def _list_differences(before: list[Any], after: list[Any], path: str) -> Iterator[Difference]:
    if len(before) == len(after):
        for old, new in zip(before, after):
            kind = f"[{old['kind']}]" if isinstance(old, dict) and "kind" in old else ""
            yield from differences(old, new, path + kind)
        return
    gained = list(after)
    for old in before:
        matches = (new for new in gained if all(found.change == NEW_KEY for found in differences(old, new)))
        if (match := next(matches, None)) is None:
            yield Difference(path, "loses an item", old)
        else:
            gained.remove(match)
    yield from (Difference(path, "gains an item", None, new) for new in gained)
