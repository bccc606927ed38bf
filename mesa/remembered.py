"""The comparisons that have been made and found nothing, so that they need not be made again."""

import contextlib
import hashlib
import os
from pathlib import Path

from .configure import COMPARED
from .patch import LIBRARY, PROJECT, Files

# The releases that this version of the library was compared with before it was released.
TESTED = PROJECT / "mesa/tested.txt"


def tree_hash(files: Files) -> str:
    """Covers every file of the tree that an answer depends on."""
    return hashlib.sha256(files[LIBRARY / COMPARED]).hexdigest()


def _record(files: Files) -> Path:
    """The user's own record holds for one tree, one library and one way to compare them."""
    library = [content for path, content in sorted(files.items()) if path.is_relative_to(LIBRARY)]
    comparison = [path.read_bytes() for path in sorted(PROJECT.glob("mesa/compare/*.*"))]
    key = hashlib.sha256(b"\0".join([*library, *comparison])).hexdigest()
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "nirlayout/compared", key)


def is_known(files: Files) -> bool:
    return tree_hash(files) in TESTED.read_text().split() or os.path.exists(_record(files))


def remember(files: Files) -> None:
    # A package's build may have no home to write to. It then compares again next time.
    with contextlib.suppress(OSError):
        _record(files).parent.mkdir(parents=True, exist_ok=True)
        _record(files).touch()
