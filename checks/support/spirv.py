"""Reads, edits and compiles little-endian SPIR-V modules."""

import struct
from dataclasses import dataclass
from pathlib import Path

from .commands import Argument, run

OP_NAME, OP_ENTRY_POINT, OP_INT, OP_FLOAT, OP_VECTOR, OP_ARRAY, OP_POINTER = 5, 15, 21, 22, 23, 28, 32
OP_VARIABLE, OP_DECORATE = 59, 71
LOCATION, COMPONENT = 30, 31
INPUT, OUTPUT = 1, 3


def compile_glsl(source: Path, module: Path, *options: Argument) -> Path:
    """`options` are glslang's, and default to Vulkan 1.0. The stage comes from the source's suffix."""
    run("glslangValidator", *(options or ["-V"]), source, "-o", module)
    return module


def encode(instructions: list[list[int]], header: list[int]) -> bytes:
    """Each instruction is an opcode and its operands."""
    body = [word for each in instructions for word in (len(each) << 16 | each[0], *each[1:])]
    return struct.pack(f"<{len(header) + len(body)}I", *header, *body)


@dataclass
class Variable:
    id: int
    name: str
    storage_class: int
    location: int
    pointee: int


class Module:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        words = list(struct.unpack(f"<{len(data) // 4}I", data))
        self.header: list[int] = words[:5]
        at = 5
        # Each is an opcode and its operands.
        self.instructions: list[list[int]] = []
        while at < len(words):
            self.instructions.append([words[at] & 0xFFFF, *words[at + 1 : at + (words[at] >> 16)]])
            at += words[at] >> 16
        kinds = (OP_INT, OP_FLOAT, OP_VECTOR, OP_ARRAY, OP_POINTER)
        self.types = {each[1]: each for each in self.instructions if each[0] in kinds}

    def write(self, path: Path) -> Path:
        path.write_bytes(encode(self.instructions, self.header))
        return path

    def all(self, opcode: int) -> list[list[int]]:
        return [each for each in self.instructions if each[0] == opcode]

    def variables(self, storage_class: int) -> list[Variable]:
        """Those of the first entry point that have a location of their own."""
        locations = {each[1]: each[3] for each in self.all(OP_DECORATE) if each[2] == LOCATION}
        names = {each[1]: struct.pack(f"<{len(each) - 2}I", *each[2:]) for each in self.all(OP_NAME)}
        listed = {word for entry in self.all(OP_ENTRY_POINT)[:1] for word in entry[3:]}
        return [
            Variable(
                id, names.get(id, b"").rstrip(b"\0").decode(), own, locations[id], self.types[pointer][3]
            )
            for _, pointer, id, own, *_ in self.all(OP_VARIABLE)
            if own == storage_class and id in locations and id in listed
        ]

    def vector(self, ty: int) -> tuple[list[int], int] | None:
        """The scalar type and length of a scalar or vector, within any arrays."""
        found = self.types.get(ty)
        if not found:
            return None
        if found[0] == OP_ARRAY:
            return self.vector(found[2])
        return (self.types[found[2]], found[3]) if found[0] == OP_VECTOR else (found, 1)

    def decorate(self, variable: Variable, decoration: int, value: int) -> None:
        start = [OP_DECORATE, variable.id, decoration]
        position = self.instructions.index([OP_DECORATE, variable.id, LOCATION, variable.location])
        self.instructions[position:position] = [[*start, value]]
        self.instructions[position + 1 :] = [x for x in self.instructions[position + 1 :] if x[:3] != start]

    def retype(self, variable: Variable, scalar: list[int], length: int) -> None:
        """Changes the declaration alone. `scalar` is an opcode and its operands, without an id."""
        declaration = next(each for each in self.all(OP_VARIABLE) if each[2] == variable.id)

        def define(opcode: int, *operands: int) -> int:
            self.instructions.insert(
                self.instructions.index(declaration), [opcode, self.header[3], *operands]
            )
            self.header[3] += 1
            return self.header[3] - 1

        def like(ty: int) -> int:
            if self.types[ty][0] == OP_ARRAY:
                return define(OP_ARRAY, like(self.types[ty][2]), self.types[ty][3])
            return define(OP_VECTOR, define(*scalar), length) if length > 1 else define(*scalar)

        declaration[1] = define(OP_POINTER, variable.storage_class, like(variable.pointee))
