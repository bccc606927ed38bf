"""Asks a C compiler for the values of constants, without running anything on its target.

The compiler stores them in an object file after a marker, where they are found whatever its format.
"""

from __future__ import annotations

import subprocess
from collections.abc import Sequence
from pathlib import Path

MARKER = "<nirlayout probe>"


class Obstacle(Exception):
    """The library cannot be built in this tree. The message says why."""


def run(command: Sequence[str | Path], failure: str) -> str:
    """Gives what the command prints. If it fails, its first error follows `failure` in an Obstacle."""
    outcome = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if outcome.returncode:
        lines = (outcome.stderr + outcome.stdout).splitlines() or ["it printed nothing"]
        raise Obstacle(f"{failure}: {next((line for line in lines if 'error' in line.lower()), lines[-1])}")
    return outcome.stdout


class Probe:
    """Questions are collected first, so that the compiler runs once."""

    def __init__(self, preamble: str) -> None:
        self.preamble = preamble
        self.numbers: dict[str, int] = {}
        self.images: dict[tuple[str, str], bytes] = {}

    def ask_number(self, expression: str) -> None:
        self.numbers[expression] = 0

    def ask_image(self, c_type: str, field: str) -> None:
        """Asks for the bytes of a struct in which only this integer field is set, and to all ones."""
        self.images[c_type, field] = b""
        self.ask_number(f"sizeof({c_type})")

    def _source(self, numbers: Sequence[str]) -> str:
        members = "".join(f"   {c_type} image{index};\n" for index, (c_type, _) in enumerate(self.images))
        return (
            f"{self.preamble}\n"
            "#define BYTE(value, shift) (unsigned char)((unsigned long)(value) >> shift)\n"
            "#define NUMBER(value) { BYTE(value, 0), BYTE(value, 8), BYTE(value, 16), BYTE(value, 24) }\n"
            f"struct probe {{\n   char marker[{len(MARKER) + 1}];\n"
            f"   unsigned char numbers[{len(numbers)}][4];\n{members}}};\n"
            f'const struct probe nirlayout_probe = {{\n   "{MARKER}",\n   {{\n'
            + "".join(f"      NUMBER({number}),\n" for number in numbers)
            + "   },\n"
            + "".join(f"   {{ .{field} = ~0u }},\n" for _, field in self.images)
            + "};\n"
        )

    def answer(self, compile_command: Sequence[str], folder: Path) -> None:
        """`compile_command` lacks only its source, and writes probe.o in `folder`."""
        places = [f"offsetof(struct probe, image{index})" for index in range(len(self.images))]
        questions = [*self.numbers, *places]
        (folder / "probe.c").write_text(self._source(questions))
        run([*compile_command, folder / "probe.c"], "this tree's headers lack what the library needs")
        _, marker, rest = (folder / "probe.o").read_bytes().partition(MARKER.encode() + b"\0")
        if not marker:
            raise Obstacle("the C compiler's object files hold no plain data")
        values = {
            question: int.from_bytes(rest[4 * index : 4 * index + 4], "little")
            for index, question in enumerate(questions)
        }
        self.numbers = {question: values[question] for question in self.numbers}
        for (c_type, field), place in zip(self.images, places):
            start = values[place] - len(marker)
            self.images[c_type, field] = rest[start : start + values[f"sizeof({c_type})"]]
