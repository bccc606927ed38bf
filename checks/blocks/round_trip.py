"""Seeded blocks under each rule, from a host's structs to a shader.

A C program fills the generated structs by their members' names, knowing no offset. A compute shader
copies every scalar out on lavapipe. That shader comes from glslang, from Slang for hlsl, or from naga
for wgsl, so each value arrives only if our offsets are those of that compiler.
"""

import re
import struct
from functools import partial
from pathlib import Path

from checks.support.commands import STRICT, each, run
from checks.support.context import Context
from checks.support.needs import CURRENT_SPIRV_TOOLS, LAVAPIPE, NOTHING, Needs
from checks.support.paths import HELPER_HEADERS
from checks.support.registry import check
from checks.support.report import Report
from checks.support.spirv import compile_glsl

from . import seeded
from .seeded import BLOCKS_IN_A_SHADER, Block, Leaf

HERE = Path(__file__).resolve().parent
C_COMPILER = ["cc", "-std=c11", *STRICT, "-Wpedantic", *HELPER_HEADERS]
BLOCKS = 200
UNIFORM_RULES = ["std140", "hlsl"]
# The compiler of each rule's shader, where that is not glslang.
COMPILERS = {
    **dict.fromkeys(("std140", "std430", "scalar", "opencl"), NOTHING),
    "hlsl": Needs(programs=("slangc",)),
    "wgsl": Needs(programs=("naga",)),
}

# For each struct and field: the struct that it holds, if any, and its lengths.
Declarations = dict[str, dict[str, tuple[str, list[int]]]]


def declarations(header: str) -> Declarations:
    found: Declarations = {}
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", header, re.DOTALL):
        fields = re.findall(r"^ +(?:struct )?(\w+) (\w+)([][0-9]*);", body, re.MULTILINE)
        found[name] = {
            field: (ty, [int(n or 0) for n in re.findall(r"\[(\d*)\]", lengths)])
            for ty, field, lengths in fields
        }
    return found


def place(known: Declarations, block: Block, leaf: Leaf) -> str:
    """Spells a scalar as a programmer would who has read the header."""
    is_runtime = block.body.members[-1].lengths[:1] == [0] and leaf.path[0] == block.body.members[-1].name
    outer, record, name = "(*block)", "", ""
    inner = block.body.name
    indices: list[int] = []
    for depth, step in enumerate([*leaf.path, *(leaf.within[::-1] if block.row_major else leaf.within)]):
        if isinstance(step, str) or len(indices) == len(known[record][name][1]):
            outer += f".{name}{seeded.suffix(indices)}" if name else ""
            record, name, indices = inner, step if isinstance(step, str) else "value", []
        if isinstance(step, int):
            if step == known[record][name][1][len(indices)] and not (is_runtime and depth == 1):
                name, indices = f"{name}_last", []
            else:
                indices.append(step)
        inner = known[record][name][0]
    # An array of scalars with a stride has each in a struct.
    return f"{outer}.{name}{seeded.suffix(indices)}{'.value' if inner in known else ''}"


def value(leaf: Leaf, index: int) -> int:
    """No two scalars in a block have the same, but for Booleans."""
    return index % 2 if leaf.scalar == "bool" else index + 1


def host_program(header: Path, blocks: list[Block]) -> str:
    known = declarations(header.read_text())
    lines = [f'#include "{header}"', '#include "run_compute.h"', "void fill(void **buffers)", "{"]
    for binding, block in enumerate(blocks):
        lines.append(f"{{ {block.body.name} *block = buffers[{binding}];")
        for index, leaf in enumerate(seeded.leaves(block.body, [], [])):
            bits = value(leaf, index)
            if leaf.scalar == "float16_t":
                (bits,) = struct.unpack("H", struct.pack("e", bits))
            lines.append(f"{place(known, block, leaf)} = {bits};")
        lines.append("}")
    return "\n".join([*lines, "}\n"])


def glsl_module(source: str, stem: Path) -> Path:
    stem.with_suffix(".comp").write_text(source)
    return compile_glsl(stem.with_suffix(".comp"), stem.with_suffix(".spv"), "--target-env", "vulkan1.2")


def compile_shader(rule: str, blocks: list[Block], stem: Path) -> Path:
    source, module = stem.with_suffix(f".{rule}"), stem.with_suffix(".spv")
    if rule == "hlsl":
        source.write_text(seeded.hlsl(blocks))
        order = f"-matrix-layout-{'column' if blocks[0].row_major else 'row'}-major"
        options = f"-target spirv -entry main -stage compute -O0 -fvk-use-dx-layout {order}"
        run("slangc", source, *options.split(), "-o", module)
    elif rule == "wgsl":
        source.write_text(seeded.wgsl(blocks))
        run("naga", source, module)
    elif rule == "opencl":
        glsl_module(seeded.glsl(blocks, "std430 buffer", widened=True), stem)
    else:
        glsl_module(seeded.glsl(blocks, f"{rule} {'uniform' if rule in UNIFORM_RULES else 'buffer'}"), stem)
    return module


def seeded_shader(folder: Path, rule: str, first: int) -> tuple[list[Block], Path]:
    is_storage = rule not in UNIFORM_RULES
    blocks = [seeded.draw_block(first + index, rule, is_storage) for index in range(BLOCKS_IN_A_SHADER)]
    return blocks, compile_shader(rule, blocks, folder / f"{rule}-{first}")


def first_seeds(context: Context) -> range:
    """The seed of each shader's first block."""
    return range(0, context.cases or BLOCKS, BLOCKS_IN_A_SHADER)


def check_shader(inspector: Path, folder: Path, rule: str, first: int) -> tuple[int, list[str]]:
    """Gives the number of values, and a line for each that did not arrive."""
    is_uniform = rule in UNIFORM_RULES
    blocks, module = seeded_shader(folder, rule, first)
    stem = module.with_suffix("")

    # What GLSL cannot declare is laid out by --rule, from the same members under another.
    described: list[str | Path] = [module]
    if rule in ("opencl", "hlsl", "wgsl"):
        twin = seeded.glsl(blocks, "scalar buffer", copies=False)
        described = ["--rule", rule, glsl_module(twin, folder / f"{rule}-{first}-twin")]
    header, host = stem.with_suffix(".h"), stem.with_suffix(".c")
    header.write_text(run(inspector, "struct", "--lang", "c", *described))
    host.write_text(host_program(header, blocks))
    run(*C_COMPILER, "-I", HERE, host, folder / "run_compute.o", "-lvulkan", "-o", stem)

    expected = [
        (f"{block.body.name}{seeded.suffix(leaf.path)}{seeded.suffix(leaf.within)}", value(leaf, index))
        for block in blocks
        for index, leaf in enumerate(seeded.leaves(block.body, [], []))
    ]
    arrived = map(
        int, run(stem, module, ("u" if is_uniform else "s") * len(blocks), str(len(expected))).split()
    )
    pairs = zip(expected, arrived, strict=True)
    return len(expected), [f"{path} is {got}, not {wanted}" for (path, wanted), got in pairs if got != wanted]


def round_trip(rule: str, context: Context, report: Report) -> None:
    folder = context.scratch(f"round-trip-{rule}")
    run(*C_COMPILER, "-c", HERE / "run_compute.c", "-o", folder / "run_compute.o")
    results = each(partial(check_shader, context.inspector, folder, rule), first_seeds(context))
    report.expect_none(
        (line for _, lines in results for line in lines),
        f"all {sum(count for count, _ in results)} values of {len(results) * BLOCKS_IN_A_SHADER} blocks arrive",
    )


for rule, compiler in COMPILERS.items():
    check(
        f"blocks/round-trip/{rule}",
        CURRENT_SPIRV_TOOLS | LAVAPIPE | compiler,
        summary=f"values reach a shader on lavapipe through the generated {rule} structs",
    )(partial(round_trip, rule))
