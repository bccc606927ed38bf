"""The fenced blocks of the manual, for checks that follow it as a user would."""

import re

from .paths import ROOT


def _fences(page: str) -> list[tuple[str, str, str]]:
    """Each block's language, the words after that, and its text."""
    return re.findall(r"^```(\w+) ?([^\n]*)\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)


def blocks(page: str, language: str) -> list[str]:
    return [text for own, _, text in _fences(page) if own == language]


def files(page: str) -> dict[str, str]:
    """The blocks that are marked `file=NAME`, by name."""
    return {mark.removeprefix("file="): text for _, mark, text in _fences(page) if mark.startswith("file=")}
