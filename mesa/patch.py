"""The changes that put the library into a Mesa tree."""

import hashlib
from pathlib import Path

from .configure import COMPARED, digest
from .dependencies import COMPILER, REPLACED, REPLACED_C, dependencies, functions_in
from .excerpt import excerpt
from .probe import Obstacle

PROJECT = Path(__file__).resolve().parent.parent
LIBRARY = COMPILER / "nirlayout"
COPIED = [
    "LICENSE",
    "rustfmt.toml",
    "mesa/*.[ch]",
    *(f"mesa/{module}.py" for module in ("__init__", "configure", "facts", "probe", "structs")),
    *(f"meson/{step}/*" for step in ("toolchain", "protection", "flags")),
]

OPTION = """option(
  'nirlayout',
  type : 'feature',
  value : 'auto',
  description : 'Use nirlayout for GLSL types and the transform feedback gather',
)

"""

# For each file, what it says in stock Mesa and what it says afterwards.
EDITS = {
    "meson.options": [("option(\n  'platforms',", OPTION + "option(\n  'platforms',")],
    "src/compiler/meson.build": [
        ("\nfiles_libcompiler = ", "\nsubdir('nirlayout')\n\nfiles_libcompiler = "),
        ("  'glsl_types.c',", "  with_nirlayout ? [] : 'glsl_types.c',"),
        (" builtin_types_c]", "\n   with_nirlayout ? nirlayout_object : builtin_types_c]"),
    ],
    "src/compiler/nir/meson.build": [
        (
            "  'nir_gather_xfb_info.c',",
            "  with_nirlayout ? '../nirlayout/mesa/gather.c' : 'nir_gather_xfb_info.c',",
        ),
    ],
}
# A tree that nirlayout 0.2 patched also has these.
FORMER_INSERTIONS = ["  link_whole : nirlayout_type_checks,\n", "nirlayout_xfb_checks, "]

# New contents, by path from the top of the tree.
Files = dict[Path, bytes]


def locate(tree: Path, name: str) -> Path:
    # Mesa 25.0 has the older name for its options.
    return Path("meson_options.txt" if name == "meson.options" and not (tree / name).exists() else name)


def _rewrite(tree: Path, name: str, with_library: bool) -> bytes:
    original = (tree / locate(tree, name)).read_bytes().decode()
    text = original.replace("\r\n", "\n")
    for stock, ours in [*EDITS[name], *(("", insertion) for insertion in FORMER_INSERTIONS)]:
        text = text.replace(ours, stock)
    if "nirlayout" in text:
        raise Obstacle(f"{locate(tree, name)} names nirlayout in a line that was edited by hand")
    for stock, ours in EDITS[name] if with_library else []:
        if text.count(stock) != 1:
            raise Obstacle(f"{locate(tree, name)} should hold {stock.strip()!r} once")
        text = text.replace(stock, ours)
    return (text.replace("\n", "\r\n") if "\r\n" in original else text).encode()


def meson_files(tree: Path, with_library: bool) -> Files:
    return {locate(tree, name): _rewrite(tree, name, with_library) for name in EDITS}


def patch(tree: Path) -> Files:
    """All that the library adds to the tree or changes in it, given that its answers are the tree's."""
    if missing := [str(path) for path in REPLACED if not (tree / path).exists()]:
        raise Obstacle(f"this Mesa has no {missing[0]}, so the library has nothing to replace")
    functions = {name for path in REPLACED_C for name in functions_in(tree / path)}
    copied = {path: text.encode() for path, text in excerpt(PROJECT / "src/lib.rs", functions).items()}
    copied |= {path: path.read_bytes() for pattern in COPIED for path in PROJECT.glob(pattern)}
    files = {LIBRARY / path.relative_to(PROJECT): content for path, content in copied.items()}
    version = hashlib.sha256(b"".join(content for _, content in sorted(files.items()))).hexdigest()
    stamp = f"\n# This changes with the library, so that meson runs again after an update.\n# {version}\n"
    files[LIBRARY / "meson.build"] = (PROJECT / "mesa/meson.build").read_bytes() + stamp.encode()
    hashes = (f"{digest(tree / path)}  {path.as_posix()}\n" for path in dependencies(tree))
    files[LIBRARY / COMPARED] = "".join(hashes).encode()
    return files | meson_files(tree, with_library=True)


def write(tree: Path, files: Files, owned: Path = LIBRARY) -> None:
    """Writes the files, and removes any others from the `owned` folder."""
    # Files that are already right keep their times, so that nothing is rebuilt.
    for name, content in files.items():
        path = tree / name
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    for path in [*sorted((tree / owned).rglob("*"), reverse=True), tree / owned]:
        if path.is_file() and path.relative_to(tree) not in files:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()
