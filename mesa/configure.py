"""Decides, when meson sets a Mesa tree up, whether the library can be used, and writes the tree's facts.

usage: python3 -m mesa.configure OUT_DIR C_COMPILER... --rustc RUSTC...

On success it prints the `--cfg` flags that this tree needs. Otherwise it prints why not, and fails.
"""

import hashlib
import sys
from pathlib import Path

from .facts import Facts
from .probe import Obstacle, run

# In the library's folder: the tree's files that were compared, as sha256sum lists them.
COMPARED = "compared.sha256"
# There instead, if the comparison found a difference.
REFUSED = "refused.txt"


def digest(path: Path) -> str:
    """Git for Windows changes the ends of lines, which changes no answer."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def require_unchanged(library: Path, tree: Path) -> None:
    if (library / REFUSED).exists():
        raise Obstacle((library / REFUSED).read_text(encoding="utf-8").strip())
    rows = [line.split() for line in (library / COMPARED).read_text().splitlines()]
    changed = [name for known, name in rows if not (tree / name).exists() or digest(tree / name) != known]
    if changed:
        others = f" and {len(changed) - 3} more" if len(changed) > 3 else ""
        raise Obstacle(f"{', '.join(changed[:3])}{others} changed after mesa/apply ran: run it again")


def write_facts(library: Path, compiler: Path, out: Path, c_compiler: list[str]) -> list[str]:
    """Gives the `--cfg` flags."""
    facts = Facts(compiler, library)
    folders = [out / "probe", compiler, compiler.parent, compiler.parent.parent / "include"]
    folders[0].mkdir(parents=True, exist_ok=True)
    facts.read([*c_compiler, *(f"-I{folder}" for folder in folders)], folders[0])
    for name, text in facts.files().items():
        # A file that keeps its time spares the library a rebuild.
        if not (out / name).exists() or (out / name).read_text() != text:
            (out / name).write_text(text)
    return ["--cfg=mediump_outputs"] * facts.has_mediump_outputs


def main() -> None:
    library = Path(__file__).absolute().parent.parent
    out, split = Path(sys.argv[1]), sys.argv.index("--rustc")
    try:
        require_unchanged(library, library.parents[2])
        flags = write_facts(library, library.parent, out, sys.argv[2:split])
        # The build would find these errors too, but too late to fall back on Mesa's C.
        trial = [*flags, "--emit=metadata", f"--out-dir={out / 'probe'}", str(library / "src/lib.rs")]
        run([*sys.argv[split + 1 :], *trial], "it does not compile with this tree")
    except (Obstacle, OSError) as obstacle:
        sys.exit(str(obstacle))
    print(*flags)


if __name__ == "__main__":
    main()
