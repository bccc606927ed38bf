"""Give each module's ids other numbers, and expect the same answers.

SPIRV-Tools tells the ids from the literals, so the reader's own grammar has no say.
"""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from checks.support.commands import attempt, each
from checks.support.context import Context
from checks.support.needs import CORPUS, CURRENT_SPIRV_TOOLS
from checks.support.paths import SHADERS
from checks.support.registry import check
from checks.support.report import Report

# A string comes first, since it may hold what looks like an id.
TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|%\d+', re.DOTALL)
TARGET = re.compile(r"^\s*(%\d+) = Op(?:Variable|UntypedVariableKHR|Function) ", re.MULTILINE)
COMMANDS = ("interface", "blocks", "xfb")


def numberings(text: str, generator: random.Random) -> Iterator[dict[str, int]]:
    ids = list(dict.fromkeys(token for token in TOKEN.findall(text) if token[0] == "%"))
    # Variables and functions take the numbers that literals are most likely to have.
    targets = set(TARGET.findall(text))
    generator.shuffle(ids)
    yield {id: number for number, id in enumerate(sorted(ids, key=lambda id: id not in targets), 1)}
    # These are too far apart for an array.
    yield dict(zip(ids, generator.sample(range(1, 4_000_000), len(ids))))


def with_numbers(text: str, numbers: dict[str, int]) -> str:
    return TOKEN.sub(lambda found: f"%{numbers[found[0]]}" if found[0] in numbers else found[0], text)


def renumbered(module: Path, stem: Path) -> list[Path]:
    """Gives no copies of a module that SPIRV-Tools cannot take apart."""
    source = stem.with_suffix(".spvasm")
    if attempt("spirv-dis", "--raw-id", module, "-o", source).returncode:
        return []
    text, copies = source.read_text(errors="surrogateescape"), []
    for index, numbers in enumerate(numberings(text, random.Random(module.name))):
        source.write_text(with_numbers(text, numbers), errors="surrogateescape")
        copy = stem.with_suffix(f".{index}.spv")
        if attempt("spirv-as", "--preserve-numeric-ids", source, "-o", copy).returncode:
            return []
        # The version and the generator have a meaning for the reader.
        copy.write_bytes(module.read_bytes()[:12] + copy.read_bytes()[12:])
        copies.append(copy)
    return copies


def without_ids(answer: dict[str, Any]) -> str:
    """A message calls what has no name by its id."""
    return re.sub(r"%\d+|from constant \d+", "", json.dumps(answer | {"file": None}))


@check("reflection/renumbering", CORPUS | CURRENT_SPIRV_TOOLS)
def renumbering(context: Context, report: Report) -> None:
    """no answer changes when a module's ids are renumbered"""
    folder, modules = context.scratch("renumbering"), [*context.modules, *sorted(SHADERS.rglob("*.spv"))]
    copies = each(lambda pair: renumbered(pair[1], folder / str(pair[0])), enumerate(modules))
    pairs = [(module, copy) for module, own in zip(modules, copies) for copy in own]
    left_out = [module.name for module, own in zip(modules, copies) if not own]
    report.note(f"{len(pairs)} copies of {len(modules)} modules; SPIRV-Tools refuses {left_out or 'none'}")
    report.expect(len(left_out) * 100 < len(modules), "nearly every module can be renumbered")
    for command in COMMANDS:
        before, after = (
            json.loads(attempt(context.inspector, command, "--json", *files).stdout) for files in zip(*pairs)
        )
        answers = zip(pairs, before, after, strict=True)
        changed = [
            f"{pair[0]} as {pair[1]}" for pair, old, new in answers if without_ids(old) != without_ids(new)
        ]
        report.expect_none(changed, f"`{command}` says the same of every copy")
