"""`needs` beside what spirv-val accepts under each of its layout flags.

spirv-val 2026.4 aligns a struct of vectors less strictly than the specification and its own earlier
releases do. Where it disagrees, Debian's older one is asked, and the outcome is counted apart.
So is a member in a matrix's padding, which needs scalarBlockLayout by the specification: spirv-val
always accepts one after a row-major matrix, and never after a column-major one.
"""

import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

from checks.support.commands import Failure, each, succeeds
from checks.support.context import Context
from checks.support.needs import CORPUS, CURRENT_SPIRV_TOOLS, Needs
from checks.support.registry import check
from checks.support.report import Report
from checks.support.spirv import OP_DECORATE, Module, compile_glsl

from . import seeded

VALIDATOR, OLDER_VALIDATOR = "spirv-val", "/usr/bin/spirv-val"
VALIDATORS = CURRENT_SPIRV_TOOLS | Needs(debian=("spirv-tools",))
NOT_JUDGED = "invalid for another cause"
BLOCKS = 200
QUALIFIERS = ["std140 uniform", "std430 uniform", "scalar uniform", "std430 buffer", "scalar buffer"]
# From the strictest to the laxest. Each accepts all that those before it do.
LEVELS = {
    "Vulkan 1.0": [],
    "Vulkan 1.1": ["--relax-block-layout"],
    "uniformBufferStandardLayout": ["--relax-block-layout", "--uniform-buffer-standard-layout"],
    "scalarBlockLayout": ["--scalar-block-layout"],
    "workgroupMemoryExplicitLayoutScalarBlockLayout": [
        "--scalar-block-layout",
        "--workgroup-scalar-block-layout",
    ],
    "invalid": ["--skip-block-layout"],
}
ENVIRONMENTS = [
    "vulkan1.0",
    "vulkan1.1",
    "vulkan1.1",
    "vulkan1.1",
    "vulkan1.1spv1.4",
    "vulkan1.2",
    "vulkan1.3",
]
OP_SOURCE, OP_MEMBER_DECORATE = 3, 72
ARRAY_STRIDE, MATRIX_STRIDE, OFFSET = 6, 7, 35


def accepts(validator: str, module: Path, environment: str, level: str) -> bool:
    return succeeds(validator, "--target-env", environment, *LEVELS[level], module)


def theirs(validator: str, module: Path, environment: str, guess: str) -> str:
    """The strictest level that accepts the module. A right `guess` saves trying them all."""
    stricter = list(LEVELS)[: list(LEVELS).index(guess)][-1:]
    levels = [guess] if not any(accepts(validator, module, environment, level) for level in stricter) else []
    found = (level for level in [*levels, *LEVELS] if accepts(validator, module, environment, level))
    return next(found, NOT_JUDGED)


def ours(context: Context, module: Path, environment: str) -> str:
    levels = ["Vulkan 1.0"]
    _, file = context.inspect("blocks", module)
    for block in (block for entry in file.get("entry_points", [file]) for block in entry["blocks"]):
        levels += block["needs"] + ["invalid"] * bool(block["faults"])
        # From 1.1 on, spirv-val cannot be asked for the strict alignment of vectors.
        levels += ["Vulkan 1.1"] * (block["relaxed"] and environment == "vulkan1.0")
    return max(levels, key=list(LEVELS).index)


def has_member_in_matrix_padding(context: Context, module: Path) -> bool:
    _, file = context.inspect("blocks", module)
    for block in (block for entry in file.get("entry_points", [file]) for block in entry["blocks"]):
        for matrix in (member for member in block["members"] if member["matrix_stride"] and member["size"]):
            columns, _, rows = matrix["type"].split("mat")[1].split("[")[0].partition("x")
            components = int(columns if matrix["row_major"] else rows or columns)
            component_size = {"d": 8, "f": 2}.get(matrix["type"][0], 4)
            padding = matrix["matrix_stride"] - components * component_size
            # An array of structs that end in the matrix has the same padding after its last element.
            holders = (member for member in block["members"] if matrix["path"].startswith(member["path"]))
            ends = [member["offset"] + member["size"] for member in holders if member["size"]]
            if any(end <= member["offset"] < end + padding for end in ends for member in block["members"]):
                return True
    return False


def compare(context: Context, module: Path) -> tuple[str, str]:
    """The outcome, and a line about it."""
    environment = ENVIRONMENTS[module.read_bytes()[5]]
    level = ours(context, module, environment)
    first = theirs(VALIDATOR, module, environment, level)
    if first in (level, NOT_JUDGED):
        return first, ""
    if has_member_in_matrix_padding(context, module):
        return "with a member in a matrix's padding", ""
    with tempfile.NamedTemporaryFile() as copy:
        second = theirs(OLDER_VALIDATOR, without_source(module).write(Path(copy.name)), environment, level)
    outcome = "as only the older spirv-val has it" if second == level else "DISAGREE"
    return outcome, f"{module}: we say {level}, spirv-val {first}, the older one {second}"


def without_source(path: Path) -> Module:
    """An older spirv-val refuses a language that it does not know, such as Slang."""
    module = Module(path)
    module.instructions = [words for words in module.instructions if words[0] != OP_SOURCE]
    return module


def disturbed(path: Path, random: Random) -> Module:
    module = Module(path)
    with_a_number = ((OP_DECORATE, 4), (OP_MEMBER_DECORATE, 5))
    kinds = (ARRAY_STRIDE, MATRIX_STRIDE, OFFSET)
    words = random.choice(
        [
            words
            for words in module.instructions
            if (words[0], len(words)) in with_a_number and words[-2] in kinds
        ]
    )
    words[-1] = abs(words[-1] + random.choice([-16, -12, -8, -4, -4, -2, 1, 2, 4, 4, 8, 16])) or 4
    return module


def seeded_modules(folder: Path, qualifiers: str, seed: int) -> list[Path]:
    rule, storage = qualifiers.split()
    block = seeded.draw_block(seed, rule, storage == "buffer")
    source = folder / f"{rule}-{storage}-{seed}.comp"
    source.write_text(seeded.glsl([block], qualifiers, copies=False))
    modules = [source.with_suffix(f".{variant}.spv") for variant in range(3)]
    compile_glsl(source, modules[0])
    for module in modules[1:]:
        disturbed(modules[0], Random(module.name)).write(module)
    return modules


def compare_all(context: Context, report: Report, title: str, modules: list[Path]) -> None:
    results = each(partial(compare, context), modules)
    outcomes = Counter(outcome for outcome, _ in results)
    if outcomes[NOT_JUDGED] == len(modules):
        raise Failure(f"{title}: spirv-val accepts no module")
    lines = [line for outcome, line in results if outcome == "DISAGREE"]
    report.expect_none(lines, f"{title}: spirv-val agrees on {len(modules)} modules")
    report.tally(outcomes)


@check("blocks/features-corpus", VALIDATORS | CORPUS)
def of_corpus(context: Context, report: Report) -> None:
    """the layout features that the corpus needs are those that spirv-val asks for"""
    compare_all(context, report, "the corpus", context.modules)


@check("blocks/features-seeded", VALIDATORS)
def of_seeded(context: Context, report: Report) -> None:
    """seeded blocks, some with a disturbed offset or stride, need what spirv-val asks for"""
    folder = context.scratch("features")
    for qualifiers in QUALIFIERS:
        made = each(partial(seeded_modules, folder, qualifiers), range(context.cases or BLOCKS))
        compare_all(context, report, qualifiers, [module for modules in made for module in modules])
