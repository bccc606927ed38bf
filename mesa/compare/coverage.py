"""The lines of a replaced file that the comparison did not run, and so knows nothing about."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

# A line that no call can reach, by its function. This one follows a test for the same three base types.
UNREACHABLE = {"glsl_simple_explicit_type": re.compile(r"default: return &\w+_error;")}
STOP = re.compile(r"\b(assert\((!\"|0|false)|unreachable\()", re.IGNORECASE)
ALLOCATION = re.compile(r"(\w+) = .*(alloc\w*|_create)\(")


class Line(NamedTuple):
    function: str
    number: int
    text: str


def _indent(text: str) -> int:
    return len(text.expandtabs()) - len(text.expandtabs().lstrip())


def _code(report: str) -> Iterator[tuple[str, int, str]]:
    """Each line's count, number and text in the output of gcov, with comments blanked."""
    rows = re.findall(r"^ *([^:\s]+): *([1-9]\d*):(.*)$", report, re.MULTILINE)
    source = "\n".join(text for _, _, text in rows)
    blanked = re.sub(
        r"/\*.*?\*/|//[^\n]*", lambda found: "\n" * found[0].count("\n"), source, flags=re.DOTALL
    )
    for (count, number, _), text in zip(rows, blanked.split("\n")):
        if text.strip():
            yield count, int(number), text


def never_run(report: str) -> list[Line]:
    """Leaves out assertions, what follows one that always fails, and the paths for a failed allocation."""
    found: list[Line] = []
    function, allocated, unreachable = "", "", dict(UNREACHABLE)
    # Lines are excused while they are indented at least this far.
    excused: int | None = None
    in_assertion = False
    for count, number, text in _code(report):
        statement = text.strip()
        if definition := re.match(r"(\w+) ?\(", text):
            function = definition[1]
        if excused is not None and _indent(text) < excused:
            excused = None
        in_assertion |= statement.lower().startswith(("assert(", "unreachable("))

        # Code that this machine does not compile has no count at all.
        if re.match(r"#\s*(if|el)", statement) and not re.fullmatch(r"#\s*ifndef NDEBUG", statement):
            found.append(Line(function, number, statement))
        elif count.startswith(("#####", "=====")) and excused is None and not in_assertion:
            is_label = statement.endswith(":")
            if function in unreachable and unreachable[function].fullmatch(statement):
                del unreachable[function]
            elif not is_label:
                found.append(Line(function, number, statement))

        if excused is None and STOP.match(statement):
            excused = _indent(text)
        elif allocated and re.match(rf"if \((!{allocated}|{allocated} == NULL)\)", statement):
            excused = _indent(text) + 1
        allocated = allocation[1] if (allocation := ALLOCATION.search(statement)) else ""
        in_assertion &= not statement.endswith(";")
    return found
