"""The kinds of answer that have changed since the last release. Each is an entry of CHANGELOG.md."""

import json
import re
from typing import NamedTuple

from .differences import Difference


class Change(NamedTuple):
    reason: str
    # A pattern for the start of each kind of difference that it makes, as the check prints them.
    kinds: str
    # A pattern that must be in the old or the new value, as JSON.
    values: str = ""
    # A pattern that must be in the inspector's arguments, if only some modules are affected.
    arguments: str = ""


BLOCKS = r"blocks( --rule)?: json(\.entry_points)?\.blocks"
CHANGES = [
    Change(
        "a push-constant block ends with its range",
        rf"{BLOCKS}\[push_constant\]\.(padded_size|wasted|members\.wasted|smaller_orders)",
    ),
    Change(
        "a push-constant struct or a pointee has no padding past its range or stride",
        r"struct --lang \w+: lines",
        r"_pad\d|sizeof\(|size_of::|_DEFINED",
    ),
    Change(
        "such a struct is packed if it ends short of its alignment",
        r"struct --lang \w+: lines",
        r"#pragma pack|repr\(C",
    ),
    Change(
        "such a struct's last array gives up its last element",
        r"struct --lang \w+: lines",
        "g_GlobalsBDAPerStage_0",
    ),
    Change(
        "a pointee's size is its pointer's stride", rf"{BLOCKS}\[reference\]\.follows loses", "std140|hlsl"
    ),
    Change(
        "DXC's default layouts are recognised",
        rf"{BLOCKS}\[\w+\]\.(follows gains|smaller_orders\.rule)",
        "dxc_std",
    ),
    Change(
        "a member in another's padding needs scalarBlockLayout",
        rf"{BLOCKS}\[\w+\]\.(faults loses|needs gains)",
        "overlaps the padding|scalarBlockLayout",
    ),
    Change("diff sees all that a host depends on", r"diff: json\.changes gains"),
    Change("diff sees all that a host depends on", r"diff: (json\.same|status)", r"^\[(true, false|0, 1)\]"),
    Change(
        "a constant that is declared twice is one",
        r"diff: (json\.changes loses|json\.same|status)",
        r"specialisation constant|^\[(false, true|1, 0)\]",
        "local_size_id",
    ),
    Change("diff pairs a pointee only with a pointee", r"diff: json\.changes loses", "`Indices`|`Vertices`"),
    Change(
        "stream output says when a module leaves an output's semantic out",
        r"xfb --stream-output: json\.list_errors\.message",
        "not among the module's semantics",
    ),
    Change("link notes what is probably a slip", r"link: json(\.interfaces)?\.diagnostics gains", '"note"'),
]


def explanation(kind: str, difference: Difference, arguments: str) -> str | None:
    values = json.dumps([difference.before, difference.after])
    matches = (
        change
        for change in CHANGES
        if re.match(change.kinds, kind)
        and re.search(change.values, values)
        and re.search(change.arguments, arguments)
    )
    return next((change.reason for change in matches), None)
