"""Seeded changes of one token in the replaced files, which the comparison must notice."""

import random
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from checks.support.commands import Failure
from checks.support.context import Context
from checks.support.needs import MESA_BUILD_TOOLS, Needs
from checks.support.registry import check
from checks.support.report import Report
from mesa import patch
from mesa.compare import Comparison
from mesa.dependencies import REPLACED_C
from mesa.probe import Obstacle

from .trees import work_for

VERSION = "26.1.6"
MUTATIONS = 100
OPERATORS = [
    ["==", "!="],
    ["<", "<=", ">", ">="],
    ["&&", "||"],
    ["+", "-"],
    ["+=", "-=", "|="],
    ["*", "/", "%"],
    ["<<", ">>"],
    ["&", "|"],
    ["true", "false"],
    ["MIN2", "MAX2"],
]
# Names with one of these prefixes stand in for each other.
FAMILIES = ["GLSL_TYPE_", "GLSL_SAMPLER_DIM_", "GLSL_MATRIX_LAYOUT_", "glsl_type_builtin_", "glsl_type_is_"]
TOKEN = re.compile(
    r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|^#include[^\n]*|\w+|->|\+\+|--|[<>]{2}|[-+|=!<>]=|&&|\|\||\S',
    re.DOTALL | re.MULTILINE,
)

# The mutations that no call can tell from the original, by file and line, and why.
ASSERTION = "It is in an assertion, which gives no answer."
PAST_ASSERTION = "Only a call that breaks the assertion before it gets there."
EQUIVALENT: dict[tuple[str, int], str] = {
    ("glsl_types.c", 764): ASSERTION,
    ("glsl_types.c", 1338): "The bit that the scope moves into is clear for every numeric type.",
    ("glsl_types.c", 1344): ASSERTION,
    ("glsl_types.c", 2111): PAST_ASSERTION,
    ("glsl_types.c", 2254): PAST_ASSERTION,
    ("glsl_types.c", 2405): "An array of vectors is the same by rows as by columns.",
    ("glsl_types.c", 2440): PAST_ASSERTION,
    ("glsl_types.c", 3257): "An encoded alignment of 1 decodes to 1 either way.",
    ("nir_gather_xfb_info.c", 300): "No intrinsic's offset reaches the bit that the location moves into.",
    ("nir_gather_xfb_info.c", 383): "The extra rounds have no later output to merge.",
}


class Mutation(NamedTuple):
    file: Path
    line: int
    old: str
    new: str
    text: str


def _alternatives(token: str, words: list[str]) -> list[str]:
    if re.fullmatch(r"\d+|0x[\da-f]+", token):
        return [str(int(token, 0) + step) for step in (-1, 1) if int(token, 0) + step >= 0]
    families = [[word for word in words if word.startswith(prefix)] for prefix in FAMILIES]
    return [other for group in [*OPERATORS, *families] if token in group for other in group if other != token]


def mutations(tree: Path) -> Iterator[Mutation]:
    texts = {file: (tree / file).read_text() for file in REPLACED_C}
    tokens = [(file, token) for file, text in texts.items() for token in TOKEN.finditer(text)]
    words = sorted({token[0] for _, token in tokens if token[0].isidentifier()})
    generator = random.Random(1)
    generator.shuffle(tokens)
    for file, token in tokens:
        if choices := _alternatives(token[0], words):
            text, new = texts[file], generator.choice(choices)
            line = text.count("\n", 0, token.start()) + 1
            yield Mutation(file, line, token[0], new, text[: token.start()] + new + text[token.end() :])


@check("follow/mutations", MESA_BUILD_TOOLS | Needs(mesa=(VERSION,)))
def check_mutations(context: Context, report: Report) -> None:
    """of 100 seeded one-token changes to the replaced files, each that can change an answer is refused"""
    tree, folder = context.mesa_tree(VERSION), context.scratch("mutations")
    comparison = Comparison(tree, work_for(context, VERSION), lambda _: None)
    comparison.build(patch.patch(tree))
    if differences := comparison.differences():
        raise Failure(f"the tree differs as it is: {differences}")

    tried, refused, unexplained = 0, 0, []
    for mutation in mutations(tree):
        (folder / mutation.file.name).write_text(mutation.text)
        try:
            comparison.compile_reference(folder / mutation.file.name)
            is_refused = comparison.differs()
        except Obstacle:
            continue
        finally:
            comparison.compile_reference(comparison.meson.tree / mutation.file)
        tried, refused = tried + 1, refused + is_refused
        if not is_refused:
            place = (mutation.file.name, mutation.line)
            change = f"{place[0]}:{place[1]}: {mutation.old} becomes {mutation.new}"
            report.note(textwrap.fill(f"{change}. {EQUIVALENT.get(place, '')}", 110, subsequent_indent="  "))
            unexplained += [change] * (place not in EQUIVALENT)
        if tried == (context.cases or MUTATIONS):
            break
    report.expect_none(unexplained, f"{refused} of {tried} are refused, and the others can change no answer")
