"""Where two JSON values differ, named so that differences of one kind can be counted together."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class Difference(NamedTuple):
    # The keys that lead to it. An item of a list is named by its `kind`, `change` or `builtin`.
    path: str
    change: str
    before: Any = None
    after: Any = None


NEW_KEY = "is a new key"
FINDING = {"entry_point", "subject", "change", "property"}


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
    elif isinstance(before, set) and isinstance(after, set):
        yield from (Difference(path, "loses an item", old) for old in sorted(before - after))
        yield from (Difference(path, "gains an item", None, new) for new in sorted(after - before))
    else:
        yield Difference(path, "changes", before, after)


def _finding(item: Any) -> Any:
    """What one of `diff`'s findings is about. Other items have no such identity."""
    return [item[key] for key in FINDING] if isinstance(item, dict) and FINDING <= item.keys() else None


def _is_same_item(old: Any, new: Any) -> bool:
    if _finding(old):
        return bool(_finding(old) == _finding(new))
    return all(found.change == NEW_KEY for found in differences(old, new))


def _item_differences(old: Any, new: Any, path: str) -> Iterator[Difference]:
    kind = isinstance(old, dict) and (old.get("kind") or old.get("change") or old.get("builtin"))
    return differences(old, new, f"{path}[{kind}]" if kind else path)


def _list_differences(before: list[Any], after: list[Any], path: str) -> Iterator[Difference]:
    if len(before) == len(after) and not _finding(before[0]):
        for old, new in zip(before, after):
            yield from _item_differences(old, new, path)
        return
    gained = list(after)
    for old in before:
        if (match := next((new for new in gained if _is_same_item(old, new)), None)) is None:
            yield Difference(path, "loses an item", old)
        else:
            gained.remove(match)
            yield from _item_differences(old, match, path)
    yield from (Difference(path, "gains an item", None, new) for new in gained)
