"""What has changed since the last release. Each entry is in CHANGELOG.md, and a release empties the lists."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from checks.support.commands import Argument

from .differences import Difference


class Change(NamedTuple):
    """An answer of the inspector that differs."""

    reason: str
    # Globs for the modules that it is for, apart by spaces. Each is for the end of a path, less `.spv`.
    modules: str
    # A pattern for the start of each kind of difference that it makes, as the check prints them.
    kinds: str
    # A pattern that must be in the old or the new value, as JSON.
    values: str = ""

    def is_for(self, arguments: Sequence[Argument]) -> bool:
        paths = [argument for argument in arguments if isinstance(argument, Path)]
        return any(path.match(f"{module}.spv") for path in paths for module in self.modules.split())


class Upgrade(NamedTuple):
    """An edit to a page or a program of the last release: an upgrade step, or a corrected answer."""

    reason: str
    file: str
    old: str
    new: str


CHANGES: list[Change] = []

UPGRADES = [
    # These are Mesa's answers for two shaders, once the old harness's exception for that field is gone.
    *(
        Upgrade("an input attachment has fb_fetch_output", "ctests/parity/mesa-25.2.6.record", old, new)
        for old, new in [("cec1f87e94e6c3f1", "67b4a1efb8daa441"), ("d5b59baae4c6283b", "e60bd7effee571a7")]
    ),
    Upgrade(
        "a stored shader gains fields",
        "ctests/standalone/shader_cache.c",
        "blob.size == sample.size && memcmp(blob.data, sample.words, blob.size) == 0",
        "blob.size >= sample.size",
    ),
    *(
        Upgrade(
            "nirlayout_member_is_specialized takes a block and a path",
            "ctests/reflect/interface.c",
            f"(found, taps, {member})",
            f"(found, found->blocks[0], &(uint32_t){{{member}}}, 1)",
        )
        for member in (0, 1)
    ),
    Upgrade("the version is 0.3", "docs/platforms.md", "(nirlayout 0.2 ", "(nirlayout 0.3 "),
    Upgrade(
        "options have no reserved fields",
        "ctests/standalone/abi.c",
        "IS(sizeof(nirlayout_xfb_limits), 64);",
        "",
    ),
    Upgrade(
        "a struct_size of 0 is accepted",
        "ctests/reflect/interface.c",
        '{0}));\n   require_message("0", ',
        '{.struct_size = 1}));\n   require_message("1", ',
    ),
    Upgrade(
        "a struct_size of 0 is accepted",
        "ctests/link/pipeline.c",
        "   REQUIRE(!nirlayout_capture_packed_stream_output(shader, &world, 1, NULL, 0, &packing, NULL));\n"
        '   require_message("struct_size", "0");\n',
        "",
    ),
]

# The cases of its C harnesses that assert an answer which has been corrected, each with the reason.
CORRECTED_CASES: dict[str, str] = {}


def explanation(kind: str, difference: Difference, arguments: Sequence[Argument]) -> str | None:
    values = json.dumps([difference.before, difference.after])
    matches = (
        change
        for change in CHANGES
        if re.match(change.kinds, kind) and re.search(change.values, values) and change.is_for(arguments)
    )
    return next((change.reason for change in matches), None)
