"""The benchmark's large shaders: GLSL from a seed, compiled by glslang."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from checks.support.commands import run
from checks.support.spirv import compile_glsl

MEMBER_TYPES = ["float", "vec2", "vec3", "vec4", "ivec2", "uint", "mat3", "mat4"]


def interface(scale: int, generator: random.Random) -> tuple[list[str], list[str]]:
    """Declarations and statements. At scale 1, about the most that a game's vertex shader binds."""
    declarations, statements = ["layout(location = 0) in vec4 position;"], ["vec4 value = position;"]

    def members(count: int) -> str:
        return " ".join(f"{generator.choice(MEMBER_TYPES)} member{i};" for i in range(count))

    for i in range(24 * scale):
        kind = "uniform" if i % 2 else "readonly buffer"
        declarations += [
            f"struct Item{i} {{ {members(8)} }};",
            f"layout(binding = {i}) {kind} Block{i} {{ vec4 bias; {members(30)} Item{i} items[4]; }} block{i};",
        ]
        statements.append(f"value += block{i}.bias;")
    for i in range(32 * scale):
        declarations.append(f"layout(set = 1, binding = {i}) uniform sampler2D map{i};")
        statements.append(f"value += textureLod(map{i}, value.xy, 0);")
    # Ten times this many still fit below location 255.
    for i in range(22 * scale):
        declarations.append(
            f"layout(location = {i}, xfb_buffer = {i % 4}, xfb_offset = {i // 4 * 16}) out vec4 out{i};"
        )
        statements.append(f"out{i} = value;")
    return declarations, statements


def function(number: int, generator: random.Random) -> Iterator[str]:
    yield f"vec4 shade{number}(vec4 a) {{ vec4 b = a.wzyx;"
    for _ in range(20):
        k = generator.randrange(1, 200) / 8
        yield generator.choice(
            [
                f"a = a * {k} + b;",
                f"b = mix(a, b, clamp(a.x, 0.0, {k}));",
                f"if (dot(a, b) > {k}) a = normalize(b); else b -= a;",
                f"for (int i = 0; i < 3; i++) a += sin(b * {k});",
            ]
        )
    yield "return a + b; }"


def compile_module(path: Path, scale: int, functions: int) -> Path:
    """A vertex shader with an interface of that scale, which calls that many functions."""
    generator = random.Random(1)
    declarations, statements = interface(scale, generator)
    for number in range(functions):
        declarations += function(number, generator)
        statements.insert(1, f"value = shade{number}(value);")
    source = path.with_suffix(".vert")
    source.write_text("\n".join(["#version 450", *declarations, "void main() {", *statements, "}\n"]))

    limits = path.with_suffix(".conf")
    limited = r"(MaxTransformFeedbackInterleavedComponents|MaxCombinedTextureImageUnits) \d+"
    limits.write_text(re.sub(limited, r"\1 4096", run("glslangValidator", "-c")))
    return compile_glsl(source, path, "-V", limits)
