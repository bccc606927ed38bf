"""Every command of the inspector gives what an earlier one did, but for new keys and the changelog's changes."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from checks.link.corpus import pipelines, stage_of
from checks.support.commands import Argument, attempt, each
from checks.support.context import Context, build_inspector
from checks.support.needs import CORPUS
from checks.support.registry import check
from checks.support.report import Report

from .changes import explanation
from .checkout import HISTORY, RELEASE, cargo_options, check_out
from .differences import NEW_KEY, Difference, differences

RULES = ["std140", "std430", "scalar", "opencl", "hlsl", "wgsl", "dxc_std140", "dxc_std430"]
CAPTURE_LISTS = {
    "xfb --varyings": ["--varyings=gl_Position,gl_SkipComponents2,gl_NextBuffer,outUV"],
    "xfb --stream-output": ["--stream-output=0,SV_Position,0,1,3,0", "--stream-output=0,TEXCOORD,0,0,2,1"],
}
MODULES_IN_A_BATCH = 8
EXAMPLE_WIDTH = 160
# A word of generated C or Rust that is not where a member's name goes. A member may be named as a type is.
NOT_A_MEMBER = r"(?<!->)(?<!, )\b(?!(?<=\w )\w+[;\[])\w+\b(?!:)"

# The command that names a kind of difference, and the inspector's arguments.
Question = tuple[str, list[Argument]]


def questions(modules: list[Path]) -> Iterator[Question]:
    for module in modules:
        for command in ("interface", "blocks", "xfb", "check"):
            yield command, [command, "--json", module]
        for language in ("c", "rust"):
            yield f"struct --lang {language}", ["struct", "--lang", language, module]
        if stage_of(module) in ("vert", "tese", "geom"):
            for name, options in CAPTURE_LISTS.items():
                yield name, ["xfb", "--json", *options, module]
    for first in range(0, len(modules), MODULES_IN_A_BATCH):
        for rule in RULES:
            batch = modules[first : first + MODULES_IN_A_BATCH]
            yield "blocks --rule", ["blocks", "--json", "--rule", rule, *batch]
    for pair in pairwise(sorted(modules, key=stage_of)):
        yield "diff", ["diff", "--json", *pair]
    for pipeline in pipelines(modules):
        for command in ("link", "layout"):
            yield command, [command, "--json", *pipeline]


def generated_code(text: str) -> dict[str, set[str]]:
    """The names of types and the comments are set apart, so that a change to them cannot hide one of layout."""
    types = set(re.findall(r"\bstruct (\w+)", text))
    comments = set(re.findall(r"(\w+)(?:\[\d*\])*(?:;|: .*,) // (.*)", text))
    # An include guard is a hash of all the rest.
    code = re.sub(r" *//.*|.*_DEFINED", "", text)
    code = re.sub(NOT_A_MEMBER, lambda word: "TYPE" if word[0] in types else word[0], code)
    return {"types": types, "comments": set(map(": ".join, comments)), "code": set(code.split("\n")) - {""}}


def answer(inspector: Path, arguments: list[Argument]) -> dict[str, Any]:
    outcome = attempt(inspector, *arguments, timeout=60)
    if "--json" in arguments and outcome.stdout:
        return {"status": outcome.returncode, "json": json.loads(outcome.stdout)}
    return {"status": outcome.returncode, **generated_code(outcome.stdout)}


def earlier_inspector(context: Context) -> Path:
    before = context.before or RELEASE
    if Path(before).is_file():
        return Path(before).resolve()
    options = ["--no-default-features", "--features=cli", *cargo_options(context)]
    return build_inspector(check_out(context, before), *options)


def example(arguments: list[Argument], found: Difference) -> str:
    before, after = (json.dumps(value)[:EXAMPLE_WIDTH] for value in (found.before, found.after))
    return f"{' '.join(map(str, arguments))}\n   {before}\n   {after}"


def compare(context: Context, report: Report, modules: list[Path]) -> None:
    inspectors, asked = (earlier_inspector(context), context.inspector), list(questions(modules))

    def ask(question: Question) -> list[Difference]:
        before, after = (answer(inspector, question[1]) for inspector in inspectors)
        return list(differences(before, after))

    # For each kind and its explanation, one example from each run that shows it.
    kinds: dict[tuple[str, str | None], list[str]] = defaultdict(list)
    for (command, arguments), found in zip(asked, each(ask, asked)):
        examples = {}
        for difference in found:
            if difference.change == NEW_KEY:
                continue
            kind = f"{command}: {difference.path[1:]} {difference.change}"
            reason = explanation(kind, difference, arguments)
            examples[kind, reason] = example(arguments, difference)
        for key, text in examples.items():
            kinds[key].append(text)

    unexplained = 0
    for (kind, reason), runs in sorted(kinds.items(), key=str):
        if reason:
            report.note(f"{len(runs):5} runs of {kind}: {reason}")
            if context.verbose:
                report.note(runs[0])
        else:
            unexplained += 1
            shown = runs if context.verbose else runs[:2]
            report.expect(False, f"in {len(runs)} runs of {kind}, for no known reason", "\n".join(shown))
    report.expect(not unexplained, f"{len(asked)} runs on {len(modules)} modules differ only in known ways")


@check("released/json", HISTORY, ci=True)
def of_test_shaders(context: Context, report: Report) -> None:
    """the inspector answers as the last release's does, on that release's test shaders"""
    compare(context, report, sorted(check_out(context, RELEASE).glob("tests/shaders/**/*.spv")))


@check("released/corpus", HISTORY | CORPUS)
def of_corpus(context: Context, report: Report) -> None:
    """the inspector answers as the last release's does, on the corpus"""
    compare(context, report, context.modules)
