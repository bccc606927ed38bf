"""Khronos's validation layer judges `layout` and `link`, on the corpus and on seeded changes to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from checks.support.context import Context
from checks.support.needs import CORPUS, Needs
from checks.support.paths import SHADERS
from checks.support.registry import check
from checks.support.report import Report
from checks.support.spirv import Module

from .changes import CHANGES, Stages, entry_point
from .corpus import pipelines, stage_of
from .layer import LAYER, Job, Layer, Verdict

NEEDS = CORPUS | Needs(debian=("libvulkan-dev",), conda=(LAYER,))
RAY_STAGES = {"rgen", "rmiss", "rchit", "rahit", "rint", "rcall"}
# The rules that `link` claims, by the numbers that end their VUIDs.
CLAIMED = {
    *("00732", "00733", "00734", "00735", "00739", "00740", "02317", "02318", "02322", "04916", "06264"),
    *("06817", "07063", "07754", "07990", "08721", "08722", "08733", "08743", "08746", "09631", "12380"),
}
# The layer's errors about a module alone, or about what the device lacks. No layout could mend them.
MODULE_RULES = ("VUID-VkShaderModuleCreateInfo-", "VUID-StandaloneSpirv-", "VUID-vkCreateShaderModule-")
# The layer takes what tessellation makes from the evaluation shader alone, and else reports this.
LAYER_FAULT = "output topology is Unhandled VkPrimitiveTopology"
# The corpus has no pipeline with both tessellation and a geometry shader. As it is, this one is invalid.
ALL_STAGES = [SHADERS / f"cases/tess_topology.{stage}.spv" for stage in ("vert", "tesc", "tese", "geom")]


def number(rule: str) -> str:
    # A layer older than Vulkan 1.4.345 knows the rule for task payloads by its earlier number.
    return rule.rpartition("-")[2].replace("10883", "12380")


def describe(files: list[Path]) -> str:
    return f"{files[0].parent}: {' '.join(file.name for file in files)}"


def other_pipelines(files: list[Path]) -> Iterator[list[Path]]:
    """Each compute shader, and the ray-tracing shaders of each folder."""
    rays = defaultdict(list)
    for file in files:
        if stage_of(file) in RAY_STAGES:
            rays[file.parent].append(file)
        elif stage_of(file) == "comp":
            yield [file]
    yield from rays.values()


def is_about_a_module(verdict: Verdict) -> bool:
    return any(rule.startswith(MODULE_RULES) and number(rule) not in CLAIMED for rule in verdict.errors)


@check("link/layer-layouts", NEEDS)
def layouts(context: Context, report: Report) -> None:
    """pipelines made from `layout` alone draw no error from the validation layer, and `link` accepts them"""
    graphics = list(pipelines(context.modules))
    jobs = [Job(files, context.inspect("layout", *files)[1]) for files in graphics]
    jobs += [Job(files, context.inspect("layout", *files)[1]) for files in other_pipelines(context.modules)]
    report.expect_none(
        (describe(job.files) for job in jobs if not job.layout.get("valid")),
        f"{len(jobs)} pipelines have a layout",
    )
    jobs = [job for job in jobs if job.layout.get("valid")]

    tally: Counter[str] = Counter()
    wrong, rejected = [], []
    linked = [job.files for job in jobs if stage_of(job.files[0]) != "comp"]
    for job, verdict in zip(jobs, Layer(context).judge(jobs), strict=True):
        if is_about_a_module(verdict):
            tally["have a module that lavapipe cannot take"] += 1
            report.note(f"not created: {describe(job.files)}: {' '.join(verdict.errors)}")
        elif verdict.errors or verdict.result != 0:
            wrong.append(f"{describe(job.files)}: {verdict}")
        else:
            tally["are created with no error"] += 1
        if job.files in linked and context.inspect("link", *job.files)[0] != 0:
            rejected.append(describe(job.files))
    report.tally(tally)
    report.expect_none(wrong, "the layer accepts each layout, its vertex input and a push of each range")
    report.expect_none(rejected, f"`link` accepts the {len(linked)} graphics and ray-tracing pipelines")


@dataclass
class Trial:
    kind: str
    job: Job
    # The rules that `link` finds broken.
    broken: set[str]
    # A fault that was put in on purpose, and that the layer does not look for.
    unseen_fault: str = ""


def make_trial(context: Context, kind: str, files: list[Path], has_maintenance4: bool) -> Trial:
    found: Any = context.inspect("link", *["--no-maintenance4"] * (not has_maintenance4), *files)[1]
    diagnostics = [each for part in [found, *found["interfaces"]] for each in part["diagnostics"]]
    broken = {number(each["rule"]) for each in diagnostics if each["severity"] == "error"}
    return Trial(
        kind, Job(files, context.inspect("layout", *files)[1], has_maintenance4, compiles=False), broken
    )


def seeded_trials(context: Context, bases: list[list[Path]]) -> Iterator[Trial]:
    """Each change is tried on as many pipelines, drawn from those that it applies to."""
    random, folder = Random(1), context.scratch("link-changes")
    # Few pipelines have more than a vertex and a fragment shader, so each set of stages is drawn as often.
    by_stages = defaultdict(list)
    for files in bases:
        by_stages[tuple(map(stage_of, files))].append(files)
    for change in CHANGES:
        made = 0
        while made < (context.cases or 100):
            modules = map(Module, random.choice(random.choice(list(by_stages.values()))))
            stages: Stages = {entry_point(module)[0]: module for module in modules}
            if outcome := change(stages, random):
                made += 1
                files = [
                    each.write(folder / f"{change.__name__}-{made}.{model}.spv")
                    for model, each in stages.items()
                ]
                trial = make_trial(context, change.__name__, files, random.random() < 0.7)
                yield replace(trial, unseen_fault=outcome) if isinstance(outcome, str) else trial


@check("link/layer-changes", NEEDS)
def changes(context: Context, report: Report) -> None:
    """after seeded changes, `link` fails exactly when the validation layer reports a rule that it claims"""
    layer = Layer(context)
    corpus = [make_trial(context, "unchanged", files, True) for files in pipelines(context.modules)]
    verdicts = layer.judge([trial.job for trial in corpus])
    bases = [trial.job.files for trial, verdict in zip(corpus, verdicts, strict=True) if not verdict.errors]
    trials = list(seeded_trials(context, [*bases, ALL_STAGES]))

    tally: Counter[str] = Counter()
    judged: Counter[str] = Counter()
    missed: Counter[str] = Counter()
    wrong = []
    for trial, verdict in zip(trials, layer.judge([trial.job for trial in trials]), strict=True):
        theirs = set(map(number, verdict.errors)) & CLAIMED
        judged.update(theirs & trial.broken)
        missed.update(theirs - trial.broken)
        if is_about_a_module(verdict):
            tally[f"changes of {trial.kind} make a module invalid by itself"] += 1
        elif any(LAYER_FAULT in message for message in verdict.errors.values()):
            tally["cannot be judged, since the layer misses a subdivision in the control shader"] += 1
        elif trial.unseen_fault and trial.broken and not theirs:
            tally[f"fail in `link` alone, since the layer does not see that {trial.unseen_fault}"] += 1
        elif bool(theirs) == bool(trial.broken) and (theirs or not trial.unseen_fault):
            tally[f"changes of {trial.kind} {'fail' if theirs else 'pass'} in both"] += 1
        else:
            wrong.append(
                f"{describe(trial.job.files)}: ours {sorted(trial.broken)}, the layer's {verdict.errors}"
            )
    report.tally(tally)
    report.note(
        "rules that both report: " + ", ".join(f"{rule} ({count})" for rule, count in sorted(judged.items()))
    )
    report.note(f"rules that only the layer reports, in a pipeline that fails in both: {dict(missed)}")
    report.note("rules that the layer never confirmed: " + ", ".join(sorted(CLAIMED - judged.keys())))
    report.expect_none(wrong, f"`link` and the layer agree on {len(trials)} pipelines")
