"""The files of a Mesa tree that an answer of the replaced code depends on."""

import os
import re
from pathlib import Path

from .facts import without_comments

COMPILER = Path("src/compiler")
REPLACED_C = [COMPILER / "glsl_types.c", COMPILER / "nir/nir_gather_xfb_info.c"]
REPLACED = [*REPLACED_C, COMPILER / "builtin_types.py", COMPILER / "builtin_types_c.py"]
# Where included headers are looked for, and where the functions that those files call are defined.
HEADER_FOLDERS = ["src/compiler", "src/compiler/nir", "src", "include"]
SOURCE_FOLDERS = ["src/compiler", "src/compiler/nir", "src/util"]


def functions_in(source: Path) -> set[str]:
    """Mesa starts a line with the name of each function that it defines."""
    return set(re.findall(r"^(\w+) ?\(", source.read_text(encoding="utf-8", errors="replace"), re.MULTILINE))


def _included(tree: Path, source: Path) -> list[Path]:
    """Conditions are ignored, so that the list is the same for every machine."""
    found: list[Path] = []
    for name in re.findall(
        r'#\s*include\s*["<]([^">]+)', source.read_text(encoding="utf-8", errors="replace")
    ):
        folders = [source.parent, *(tree / folder for folder in HEADER_FOLDERS)]
        headers = [folder / name for folder in folders if (folder / name).is_file()]
        # A header that the build generates stands for the scripts that are named after it.
        generators = [script for folder in folders[1:3] for script in folder.glob(f"{Path(name).stem}*.py")]
        found += headers[:1] or generators
    return found


def dependencies(tree: Path) -> list[Path]:
    """The replaced files, those that define what they call, and all that any of them includes."""
    called = {
        name for path in REPLACED_C for name in re.findall(r"(\w+) ?\(", without_comments(tree / path))
    } - {name for path in REPLACED_C for name in functions_in(tree / path)}
    sources = (source for folder in SOURCE_FOLDERS for source in (tree / folder).glob("*.c"))
    definers = [source for source in sources if any(name.islower() for name in functions_in(source) & called)]
    found: set[Path] = set()
    waiting = [*(tree / path for path in REPLACED), *definers]
    while waiting:
        path = Path(os.path.normpath(waiting.pop()))
        if path not in found:
            found.add(path)
            waiting += _included(tree, path)
    return sorted(path.relative_to(tree) for path in found)
