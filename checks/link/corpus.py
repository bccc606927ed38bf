"""Runs `link`, `check` and `xfb --stream-output` on the corpus, and on seeded changes.

Files named STEM.STAGE.spv with one stem form a pipeline.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

from checks.support.commands import attempt
from checks.support.context import Context
from checks.support.needs import CORPUS, CURRENT_SPIRV_TOOLS
from checks.support.registry import check
from checks.support.report import Report
from checks.support.spirv import COMPONENT, INPUT, LOCATION, OP_FLOAT, OP_INT, OUTPUT, Module, Variable

STAGES = ["vert", "tesc", "tese", "geom", "task", "mesh", "frag"]
SHARED_RULES = {"04716", "04920", "04921", "04922", "04923", "07703", "08721", "08722", "10583"}
# The pipelines of SaschaWillems/Vulkan whose files have several stems, by folder.
ACROSS_STEMS = [
    ("displacement", "base.vert displacement.tesc displacement.tese base.frag"),
    ("geometryshader", "base.vert normaldebug.geom base.frag"),
    ("tessellation", "base.vert passthrough.tesc passthrough.tese base.frag"),
    ("tessellation", "base.vert pntriangles.tesc pntriangles.tese base.frag"),
    ("viewportarray", "scene.vert multiview.geom scene.frag"),
]


def stage_of(file: Path) -> str:
    return file.with_suffix("").suffix[1:]


class Trials:
    def __init__(self, context: Context) -> None:
        self.inspect = context.inspect
        self.changed, self.random = context.scratch("link-corpus") / "changed.spv", Random(1)
        self.tally: Counter[str] = Counter()
        self.wrong: dict[str, list[str]] = defaultdict(list)

    def count(self, kind: str, holds: bool, *details: object) -> None:
        self.tally[kind] += 1
        if not holds:
            self.wrong[kind].append(" ".join(map(str, details)))

    def link(self, files: list[Path]) -> None:
        status, found = self.inspect("link", *self.random.sample(files, len(files)))
        diagnostics = [each for interface in found.get("interfaces", []) for each in interface["diagnostics"]]
        self.count("pipelines link", status == 0, *files, found.get("error"), diagnostics)
        if status == 0:
            self.change_pipeline(files)

    def change_pipeline(self, files: list[Path]) -> None:
        # Shortening an input is valid with maintenance4, so that is switched off where it can be.
        is_strict = self.inspect("link", "--no-maintenance4", *files)[0] == 0
        for pair in pairwise(files):
            outputs, inputs = Module(pair[0]).variables(OUTPUT), Module(pair[1]).variables(INPUT)
            read = {variable.location for variable in inputs}
            # An input that moved onto an unread output could match it.
            unread = {variable.location for variable in outputs} - read
            for file, variables in zip(pair, (outputs, inputs), strict=True):
                for variable in (each for each in variables if each.location in read):
                    for kind, module in self.changes(file, variable, unread, is_strict):
                        changed = [module.write(self.changed) if each == file else each for each in files]
                        status, found = self.inspect("link", *["--no-maintenance4"] * is_strict, *changed)
                        self.count(
                            f"changes of {kind} caught", status == 1, file, variable, found.get("error")
                        )

    def changes(
        self, file: Path, variable: Variable, avoid: set[int], is_strict: bool
    ) -> Iterator[tuple[str, Module]]:
        def edited(edit: Callable[..., None], *arguments: object) -> Module:
            module = Module(file)
            edit(module, variable, *arguments)
            return module

        location = self.random.choice(sorted(set(range(12)) - avoid - {variable.location}))
        yield "location", edited(Module.decorate, LOCATION, location)
        if vector := Module(file).vector(variable.pointee):
            (opcode, _, *operands), length = vector
            scalar = [opcode, *operands]
            yield "component", edited(Module.decorate, COMPONENT, self.random.randint(1, 3))
            scalars = [[OP_FLOAT, 32], [OP_FLOAT, 16], [OP_FLOAT, 64], [OP_INT, 32, 0], [OP_INT, 32, 1]]
            yield (
                "type",
                edited(Module.retype, self.random.choice([x for x in scalars if x != scalar]), length),
            )
            if is_strict:
                other = self.random.choice([each for each in (1, 2, 3, 4) if each != length])
                yield "length", edited(Module.retype, scalar, other)

    def validate(self, kind: str, file: Path, *details: object) -> None:
        """spirv-val stops at its first error, so that one must be among ours."""
        options = ["--target-env", "vulkan1.4", "--scalar-block-layout"]
        said = attempt("spirv-val", *options, file)
        theirs = set(re.findall(r"\[VUID-\w+-\w+-(\d+)\]", said.stderr)) & SHARED_RULES
        found = self.inspect("check", file)[1]
        reports = found.get("entry_points", [found])
        ours = {each["rule"].split("-")[-1] for report in reports for each in report["diagnostics"]}
        if said.returncode and not theirs:
            self.count(f"{kind} that spirv-val refuses for a rule of its own", True)
        else:
            agrees = theirs <= ours if theirs else not ours
            self.count(
                f"{kind} {'refused' if theirs else 'accepted'} by both", agrees, *details, ours, theirs
            )

    def validate_changes(self, file: Path) -> None:
        # spirv-val does not check a mesh shader's locations, and we let vertex attributes alias.
        for storage_class in {"vert": [OUTPUT], "mesh": [], "task": []}.get(stage_of(file), [INPUT, OUTPUT]):
            if variables := Module(file).variables(storage_class):
                variable = self.random.choice(variables)
                for decoration, value in (
                    (LOCATION, self.random.randrange(4)),
                    (COMPONENT, self.random.randint(1, 4)),
                ):
                    module = Module(file)
                    module.decorate(variable, decoration, value)
                    self.validate(
                        "changed modules", module.write(self.changed), file, variable, decoration, value
                    )

    def stream_out(self, file: Path) -> None:
        """Streams out the last component of each output that DXC named."""
        module = Module(file)
        entries: list[str] = []
        expected: list[Any] = []
        for variable in module.variables(OUTPUT):
            semantic = re.fullmatch(r"out\.var\.(\D+)(\d*)", variable.name)
            if semantic and (vector := module.vector(variable.pointee)):
                entries += [
                    f"0,{semantic[1].lower()},{semantic[2] or 0},{vector[1] - 1},1,0",
                    "0,NULL,0,0,2,0",
                ]
                expected.append([variable.location, vector[1] - 1, 12 * len(expected)])
        if entries:
            found = self.inspect("xfb", *(f"--stream-output={entry}" for entry in entries), file)[1]
            captures = [capture for buffer in found["buffers"] for capture in buffer["captures"]]
            places = [[capture["location"], capture["component"], capture["offset"]] for capture in captures]
            self.count("DXC modules streamed out", places == expected, file, found)


def pipelines(files: list[Path]) -> Iterator[list[Path]]:
    """Each in the order of its stages."""
    grouped = set()
    for folder in sorted({file.parent for file in files}):
        for names in (names for name, names in ACROSS_STEMS if name == folder.name):
            pipeline = [folder / f"{name}.spv" for name in names.split()]
            grouped.update(pipeline)
            yield pipeline
    stems = defaultdict(list)
    for stage in STAGES:
        for file in (each for each in files if stage_of(each) == stage and each not in grouped):
            stems[file.parent, file.name.split(".")[0]].append(file)
    yield from (stages for _, stages in sorted(stems.items()) if len(stages) > 1)


@check("link/corpus", CORPUS | CURRENT_SPIRV_TOOLS)
def corpus(context: Context, report: Report) -> None:
    """the corpus's pipelines link, changes to them are caught, and `check` agrees with spirv-val"""
    trials = Trials(context)
    for pipeline in pipelines(context.modules):
        trials.link(pipeline)
    for file in (module for module in context.modules if stage_of(module) in STAGES):
        trials.validate_changes(file)
        if stage_of(file) in ("vert", "tese", "geom"):
            trials.stream_out(file)
    for file in context.modules:
        trials.validate("modules", file, file)
    for kind, count in sorted(trials.tally.items()):
        report.expect_none(trials.wrong[kind], f"{count} {kind}")
