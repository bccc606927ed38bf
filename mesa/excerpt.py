"""The part of the library's Rust source that the build inside Mesa compiles.

It is cut by lines, which relies on the source being as rustfmt leaves it.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path

# The conditions that are the same in every such build. Those that are not here stay in the copy.
SETTLED = {
    **dict.fromkeys(["in_mesa", "c_library", "hidden_symbols"], True),
    **dict.fromkeys(["standalone", "mesa_util", "feature", "test", "miri"], False),
}
NOT_IN_TREE = '#[allow(dead_code, reason = "this Mesa has no such function")]'


def _evaluate(tokens: list[str]) -> bool | None:
    """Takes one `cfg` condition from the front of `tokens`. None if it depends on the build."""
    name = tokens.pop(0)
    if name not in ("all", "any", "not"):
        return SETTLED.get(name)
    values = []
    tokens.pop(0)
    while tokens[0] != ")":
        values.append(_evaluate(tokens))
    tokens.pop(0)
    if name == "not":
        return None if values[0] is None else not values[0]
    decisive = name == "any"
    return decisive if decisive in values else None if None in values else not decisive


def _holds(line: str) -> bool | None:
    """Whether the line's `cfg` attribute holds. None for any other line."""
    found = re.fullmatch(r"\s*#\[cfg\((.*)\)\]", line)
    return _evaluate(re.findall(r"\w+|[()]", re.sub(r'"[^"]*"', "", found[1]))) if found else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _introduces(line: str) -> bool:
    return line.lstrip().startswith(("#[", "//")) and not line.lstrip().startswith("//!")


def _end_of_item(lines: list[str], start: int) -> int:
    """The index after the item, field or statement whose attributes begin at `start`."""
    while _introduces(lines[start]):
        start += 1
    end = start + 1
    for index in range(end, len(lines)):
        if line := lines[index].lstrip():
            depth = _indent(lines[index]) - _indent(lines[start])
            if depth < 0 or depth == 0 and not line.startswith((")", "]", "}", "{", ".", "where")):
                break
            end = index + 1
    return end


def _without_other_builds(text: str) -> str:
    lines, index = text.splitlines(), 0
    kept: list[str] = []
    while index < len(lines):
        holds = _holds(lines[index])
        if holds is False:
            while kept and _introduces(kept[-1]):
                kept.pop()
            index = _end_of_item(lines, index)
        else:
            kept += [] if holds else [lines[index]]
            index += 1
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(kept))
    return re.sub(r"(?<=\{\n)\n|\n(?=\n *\})", "", text).rstrip() + "\n"


def _without_examples(text: str) -> str:
    """They use the Rust API, which is left out."""
    return re.sub(r"^ *//[/!]\n *//[/!] ```.*?^ *//[/!] ```\n", "", text, flags=re.DOTALL | re.MULTILINE)


def _modules(path: Path, text: str) -> list[Path]:
    folder = path.parent if path.name in ("lib.rs", "mod.rs") else path.with_suffix("")
    found = [folder / name for name in re.findall(r'path = "([^"]+)"', text)]
    for name in re.findall(r"^(?:pub\S* )?mod (\w+);", text, re.MULTILINE):
        found += [file for file in (folder / f"{name}.rs", folder / name / "mod.rs") if file.exists()]
    return found


def excerpt(root: Path, functions: Collection[str] | None = None) -> dict[Path, str]:
    """The crate at `root`, by file. It exports only those of Mesa's functions that are in `functions`."""

    def export(found: re.Match[str]) -> str:
        is_exported = functions is None or found[2] in functions or found[2].startswith("nirlayout_")
        return found[0] if is_exported else NOT_IN_TREE + found[1]

    files, waiting = {}, [root]
    while waiting:
        path = waiting.pop()
        text = _without_examples(_without_other_builds(path.read_text(encoding="utf-8")))
        files[path] = re.sub(r"#\[unsafe\(no_mangle\)\](\n.* fn (\w+))", export, text)
        waiting += _modules(path, text)
    # Only the first line of the crate's comment is true of this part.
    files[root] = re.sub(r"(?<=\n)(//!.*\n)+", "", files[root], count=1)
    return files
