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


STRUCT = r"struct --lang \w+: "
VARYING = r"interface: json\.(in|out)puts"
FINDINGS = r"diff: json\.changes (gains|loses)"
# The modules that DXC, glslang's HLSL front end and Slang compiled.
HLSL = """
    *.hlsl *.slang hlsl/* hlsl/*/* slang/* cbuffer_unused/* user_type/*byte_address_buffer*
    push_constants/pointer_in_struct* push_constants/push_constant_basic_[23] variable_access/atomics_1
    variable_access/copy_array_[13] variable_access/copy_struct_1 variable_access/phy_storage_buffer_used_[23]
"""
CHANGES = [
    Change("generated types have the source's names", HLSL, rf"{STRUCT}types"),
    Change(
        "a struct under two layouts is named by each",
        "layout_row_major_nested.comp layout_scalar_tail.comp stage_buffers.comp*",
        rf"{STRUCT}types",
    ),
    Change("a member's comment is in the shader's language", HLSL, rf"{STRUCT}comments"),
    Change("a pointer's comment says what it points at", "*", rf"{STRUCT}comments gains", "the address of"),
    Change("a pointer's comment says what it points at", "buffer_handle_[2689]", rf"{STRUCT}comments loses"),
    Change(
        "diff compares the members of payloads",
        "*",
        r"diff: json\.changes gains",
        '"subject": "member .* of payload',
    ),
    Change("diff compares requirements", "info/node.spvasm", FINDINGS, '"subject": "requirement'),
    Change(
        "diff pairs the other of two blocks that alias",
        "struct_offset_order",
        FINDINGS,
        "UniformBufferObject",
    ),
    Change(
        "push constants that end in a struct keep its padding",
        "pointer_access_chain_phy_storage_buffer",
        r"blocks --rule: json\.blocks\[push_constant\]\.(padded_size|wasted|members\.wasted)",
    ),
    Change(
        "a cull distance has its own name and component",
        "*",
        rf"{VARYING}\[CLIP_DIST\d\]\.(builtin|component)",
        r'("CULL_DIST0"| 0)\]$',
    ),
    Change(
        "a mesh or task shader's built-ins have their own names", "*.mesh *.task mesh_shader_ext/*", VARYING
    ),
    Change(
        "diff compares every stage's inputs and outputs, and what is in a heap",
        "*",
        FINDINGS,
        r'"subject": "((vertex )?input|(fragment )?output|heap item)|"capture .*"length source"',
    ),
    Change(
        "diff compares all that interface and blocks show",
        "*",
        r"diff: json\.changes gains",
        r'"property": "(use|length query|dynamic indexing|HLSL type)"|"subject": "payload .*"(type|location)"',
    ),
    Change("diff finds more", "*", r"diff: (json\.same|status)", r"^\[(true, false|0, 1)\]"),
    Change(
        "diff compares blocks in shared memory",
        "dead_variables.comp queries.comp shared_block.comp",
        FINDINGS,
        '"subject": "block',
    ),
    Change(
        "diff lists an added or removed item's properties as interface does",
        "*",
        r"diff: json\.changes\[(added|removed)\]\.(old|new|message)",
    ),
    Change("a counter on another buffer's binding is an error", "link/counters.comp.hlsl", "check: "),
    Change(
        "a conflict between descriptors cites its own pipeline's rule, and says what to do",
        "cases/dxc_default.comp.hlsl cases/binding_conflict.vert cases/drift.vert",
        r"(check|link|layout): json\.diagnostics\.(message|rule)",
        "--mutable|07990",
    ),
    Change(
        "a layout has each declaration of a constant", "cases/drift.vert", r"layout: json\.spec_constants"
    ),
    Change(
        "the rule for a mesh shader's payload is 12380",
        "cases/task_payload.mesh",
        r"link: json\.interfaces\.diagnostics\.rule",
        "12380",
    ),
]

UPGRADES = [
    Upgrade(
        "a conflict between descriptors cites its own pipeline's rule, and says what to do",
        "docs/inspector.md",
        "compute shader [VUID-VkGraphicsPipelineCreateInfo-layout-07990]",
        "compute shader: give each its own binding, or allow both with --mutable (`allows_mutable`) "
        "[VUID-VkComputePipelineCreateInfo-layout-07990]",
    ),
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
