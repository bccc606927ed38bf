"""Random blocks, and their declarations in GLSL, HLSL and WGSL."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random

# For each scalar of GLSL: what its vectors start with, and its names in HLSL and WGSL.
SCALARS = {
    "float": ("", "float", "f32"),
    "int": ("i", "int", "i32"),
    "uint": ("u", "uint", "u32"),
    "float16_t": ("f16", "half", "f16"),
    "bool": ("b", "bool", ""),
    "double": ("d", "double", ""),
    "int64_t": ("i64", "int64_t", ""),
    "uint16_t": ("u16", "uint16_t", ""),
    "int8_t": ("i8", "", ""),
    "uint8_t": ("u8", "", ""),
}
FLOATS = ("float", "float16_t", "double")
MOST_SCALARS = 120
# Those of one shader have one order of matrices.
BLOCKS_IN_A_SHADER = 10
# How many elements of a runtime array are filled.
RUNTIME_ELEMENTS = 2


@dataclass
class Number:
    """A scalar, a vector or a matrix."""

    scalar: str
    rows: int = 1
    columns: int = 1


@dataclass
class Member:
    name: str
    type: "Number | Struct"
    # That of a runtime array is 0.
    lengths: list[int] = field(default_factory=list)


@dataclass
class Struct:
    name: str
    members: list[Member]


@dataclass
class Block:
    body: Struct
    structs: list[Struct]
    row_major: bool


@dataclass
class Leaf:
    """One scalar of a block."""

    scalar: str
    # Members' names and arrays' indices.
    path: list[str | int]
    # Its column and row, or its component.
    within: list[int]


def count(ty: Number | Struct) -> int:
    if isinstance(ty, Number):
        return ty.rows * ty.columns
    return sum(count(m.type) * math.prod(n or RUNTIME_ELEMENTS for n in m.lengths) for m in ty.members)


def leaves(ty: Number | Struct, lengths: list[int], path: list[str | int]) -> Iterator[Leaf]:
    if lengths:
        for index in range(lengths[0] or RUNTIME_ELEMENTS):
            yield from leaves(ty, lengths[1:], [*path, index])
    elif isinstance(ty, Struct):
        for member in ty.members:
            yield from leaves(member.type, member.lengths, [*path, member.name])
    else:
        for column in range(ty.columns):
            for row in range(ty.rows):
                yield Leaf(ty.scalar, path, [column] * (ty.columns > 1) + [row] * (ty.rows > 1))


def draw_struct(random: Random, name: str, scalars: list[str], structs: list[Struct]) -> Struct:
    def draw_type() -> Number | Struct:
        kind, scalar = random.randrange(7), random.choice(["float"] * 3 + scalars)
        if kind < 2 and structs:
            return random.choice(structs)
        if kind == 2 and scalar in FLOATS:
            return Number(scalar, random.randint(2, 4), random.randint(2, 4))
        return Number(scalar, random.choice([1, 1, 2, 3, 3, 4]))

    def draw_lengths() -> list[int]:
        return [random.randint(1, 3) for _ in range(random.choice([0, 0, 0, 0, 1, 1, 2]))]

    return Struct(name, [Member(f"m{n}", draw_type(), draw_lengths()) for n in range(random.randint(1, 6))])


def draw_block(seed: int, rule: str, is_storage: bool) -> Block:
    """Draws only what the language of `rule` can declare."""
    random = Random(f"{rule} {seed}")
    language = {"hlsl": 1, "wgsl": 2}.get(rule)
    scalars = [scalar for scalar, names in SCALARS.items() if language is None or names[language]]
    while True:
        structs: list[Struct] = []
        for index in range(2):
            structs.append(draw_struct(random, f"S{seed}_{index}", scalars, structs))
        body = draw_struct(random, f"B{seed}", scalars, structs)
        if is_storage and random.randrange(3) == 0:
            body.members[-1].lengths.insert(0, 0)
        if count(body) <= MOST_SCALARS:
            return Block(body, structs, rule != "wgsl" and seed // BLOCKS_IN_A_SHADER % 2 == 0)


def suffix(path: list[str | int] | list[int]) -> str:
    return "".join(f".{step}" if isinstance(step, str) else f"[{step}]" for step in path)


def dimensions(member: Member) -> str:
    return "".join(f"[{length or ''}]" for length in member.lengths)


def reads(blocks: list[Block]) -> Iterator[tuple[int, str]]:
    """Every scalar, numbered, as all three languages spell it."""
    expressions = (
        f"b{binding}{suffix(leaf.path)}{suffix(leaf.within)}"
        for binding, block in enumerate(blocks)
        for leaf in leaves(block.body, [], [])
    )
    return enumerate(expressions)


def glsl(blocks: list[Block], qualifiers: str, copies: bool = True, widened: bool = False) -> str:
    """With `widened`, three components are declared as four, which is how OpenCL stores them."""

    def spell(ty: Number | Struct) -> str:
        if isinstance(ty, Struct):
            return ty.name
        rows, columns = ty.rows, ty.columns
        if widened and columns > 1 and block.row_major:
            columns += columns == 3
        elif widened:
            rows += rows == 3
        shape = f"mat{columns}x{rows}" if columns > 1 else f"vec{rows}"
        return ty.scalar if rows == 1 else SCALARS[ty.scalar][0] + shape

    def members(struct: Struct) -> str:
        return " ".join(f"{spell(m.type)} {m.name}{dimensions(m)};" for m in struct.members)

    layout, storage = qualifiers.split()
    lines = ["#version 450"]
    for extension in ["scalar_block_layout", "shader_explicit_arithmetic_types"]:
        lines.append(f"#extension GL_EXT_{extension} : require")
    for binding, block in enumerate(blocks):
        lines += [f"struct {struct.name} {{ {members(struct)} }};" for struct in block.structs]
        order = "row_major" if block.row_major else "column_major"
        place = f"layout({layout}, {order}, binding = {binding}) {storage}"
        lines.append(f"{place} {block.body.name} {{ {members(block.body)} }} b{binding};")
    if copies:
        lines.append(f"layout(binding = {len(blocks)}) buffer Copies {{ int copies[]; }};")
    body = [f"copies[{index}] = int({read});" for index, read in reads(blocks) if copies]
    return "\n".join([*lines, "void main() {", *body, "}\n"])


def declared_structs(block: Block, declare: Callable[[Member], str], ending: str) -> list[str]:
    """The block's structs and then its body, for a language in which the body is a struct too."""
    return [
        f"struct {struct.name} {{ {' '.join(map(declare, struct.members))} }}{ending}"
        for struct in [*block.structs, block.body]
    ]


def hlsl(blocks: list[Block]) -> str:
    """HLSL's rows are GLSL's columns. The order of matrices is left to the compiler's options."""

    def spell(ty: Number | Struct) -> str:
        if isinstance(ty, Struct):
            return ty.name
        scalar = SCALARS[ty.scalar][1]
        if ty.columns > 1:
            return f"{scalar}{ty.columns}x{ty.rows}"
        return scalar if ty.rows == 1 else f"{scalar}{ty.rows}"

    lines = []
    for binding, block in enumerate(blocks):
        lines += declared_structs(block, lambda m: f"{spell(m.type)} {m.name}{dimensions(m)};", ";")
        lines.append(f"[[vk::binding({binding})]] ConstantBuffer<{block.body.name}> b{binding};")
    lines.append(f"[[vk::binding({len(blocks)})]] RWStructuredBuffer<int> copies;")
    body = [f"copies[{index}] = int({read});" for index, read in reads(blocks)]
    return "\n".join([*lines, "[numthreads(1, 1, 1)] void main() {", *body, "}\n"])


def wgsl(blocks: list[Block]) -> str:
    def spell(ty: Number | Struct, lengths: list[int]) -> str:
        if lengths:
            return f"array<{spell(ty, lengths[1:])}{f', {lengths[0]}' if lengths[0] else ''}>"
        if isinstance(ty, Struct):
            return ty.name
        shape = f"mat{ty.columns}x{ty.rows}" if ty.columns > 1 else f"vec{ty.rows}"
        return SCALARS[ty.scalar][2] if ty.rows == 1 else f"{shape}<{SCALARS[ty.scalar][2]}>"

    lines = ["enable f16;"]
    for binding, block in enumerate(blocks):
        lines += declared_structs(block, lambda m: f"{m.name}: {spell(m.type, m.lengths)},", "")
        lines.append(f"@group(0) @binding({binding}) var<storage> b{binding}: {block.body.name};")
    lines.append(f"@group(0) @binding({len(blocks)}) var<storage, read_write> copies: array<i32>;")
    body = [f"copies[{index}] = i32({read});" for index, read in reads(blocks)]
    return "\n".join([*lines, "@compute @workgroup_size(1) fn main() {", *body, "}\n"])
