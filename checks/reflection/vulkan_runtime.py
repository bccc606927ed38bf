"""Compare shader->info and shader->xfb_info with what Mesa's Vulkan runtime gives for each module."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from checks.support.commands import attempt, each
from checks.support.context import Context
from checks.support.needs import CORPUS, REFERENCE_MESA
from checks.support.paths import ROOT
from checks.support.registry import check
from checks.support.report import Report

HERE = Path(__file__).resolve().parent
# We may see more than Mesa, which drops an instruction whose result nothing uses.
EQUAL_SHARE = 0.98
# Mesa 25.2's runtime leaves the strides to the driver, and it lacks the others.
NOT_COMPARED = (
    "xfb_stride",
    "tess.cw",
    "tess.primitive_mode",
    "api_subgroup",
    "min_subgroup",
    "max_subgroup",
)
COUNTS = re.compile(r"num_(textures|images|ubos|ssbos)|ray_queries|.*_distance_array_size")
FLAGS_AND_MASKS = re.compile(
    r"(\w+\.)?(uses_|needs_|writes_|require_|per_|patch_|inputs_|outputs_|system_values_|double_inputs"
    r"|tcs_\w+_invocation_|ms_cross_|active_stream_mask|color_is_dual_source).*"
)

# Where Mesa's answer is no reference, by the end of a module's name and a field.
MESA_FAULTS = {
    ("spv.dataOut.frag.spv", "outputs_written"): "an output has no location, which Vulkan forbids",
    ("PerViewUserDefined.mesh.spv", "per_view_outputs"): "Mesa shifts by more than 64 bits",
}

Fields = dict[str, int]


def members(header: str, struct: str) -> Iterator[str]:
    """The numbers among a struct's members, with one name for each element of an array."""
    body = header.split(f"struct {struct} {{")[1].split("};")[0]
    for name, length in re.findall(r"^   (?!//|const|struct)[\w ]+ (\w+)(?:\[(\d+)\])?;", body, re.MULTILINE):
        yield from (f"{name}[{index}]" for index in range(int(length))) if length else [name]


def field_list() -> Iterator[str]:
    """A statement for each field that our header declares, so that a new one cannot be missed."""
    header = (ROOT / "include/compiler/nir/nir.h").read_text()
    groups = [("1", "", "shader_info")] + [
        (f"HAS_{stage}", f"{stage}.", f"nirlayout_{stage}_info")
        for stage in re.findall(r"struct nirlayout_(\w+)_info \1;", header)
    ]
    for condition, prefix, struct in groups:
        for name in members(header, struct):
            if not (prefix + name).startswith(NOT_COMPARED):
                yield f"if ({condition}) {{ FIELD({prefix}{name}) }}\n"


def fields(program: Path, module: Path) -> Fields | None:
    result = attempt(program, module)
    if result.returncode != 0:
        return None
    return {name: int(value, 16) for name, value in map(str.split, result.stdout.splitlines())}


def mesa_fault(module: Path, name: str) -> str | None:
    known = MESA_FAULTS.items()
    return next((why for (end, field), why in known if module.name.endswith(end) and field == name), None)


def is_larger(name: str, mine: int, theirs: int) -> bool:
    if COUNTS.fullmatch(name):
        return mine > theirs
    return bool(FLAGS_AND_MASKS.fullmatch(name)) and not theirs & ~mine


@cache
def build_programs(context: Context) -> tuple[Path, Path]:
    generated = context.scratch("info-fields")
    (generated / "fields.inc").write_text("".join(field_list()))
    return context.link_both("print-info", [HERE / "print_info.c"], f"-I{generated}")


@check("reflection/recorded-info", REFERENCE_MESA)
def recorded_info(context: Context, report: Report) -> None:
    """the records that tests/shader_info.rs reads are Mesa's answers; --record renews them"""
    stale = []
    for record in sorted((ROOT / "tests/shaders/info").glob("*.info")):
        answers = fields(build_programs(context)[0], record.with_suffix(".spv")) or {}
        kept = (name for name in answers if answers[name] and not re.match(r"xfb_info|\w*stage$", name))
        text = "".join(f"{name} {answers[name]:x}\n" for name in kept)
        if context.record:
            record.write_text(text)
        if not answers or record.read_text() != text:
            stale.append(record.name)
    report.expect_none(stale, "each record is what Mesa gives")


@check("reflection/vulkan-runtime", REFERENCE_MESA | CORPUS)
def vulkan_runtime(context: Context, report: Report) -> None:
    """shader->info and shader->xfb_info are what Mesa's Vulkan runtime gives"""
    mesa, ours = build_programs(context)
    answers = each(lambda module: (fields(mesa, module), fields(ours, module)), context.modules)

    tally: Counter[str] = Counter()
    wrong = []
    for module, (expected, actual) in zip(context.modules, answers):
        if expected is None:
            tally["not compared, since Mesa refuses them"] += 1
            continue
        tally["compared"] += 1
        tally["equal in every field"] += actual == expected
        if actual is None:
            wrong.append(f"{module}: we refuse it")
            continue
        for name, theirs in expected.items():
            mine = actual.get(name, 0)
            if mine != theirs and is_larger(name, mine, theirs):
                tally[f"larger in {name}"] += 1
            elif mine != theirs and (reason := mesa_fault(module, name)):
                tally[f"different in {name}, since {reason}"] += 1
            elif mine != theirs:
                wrong.append(f"{module}: {name} is {mine:#x}, and Mesa's {theirs:#x}")

    report.tally(tally)
    share = tally["equal in every field"] / max(tally["compared"], 1)
    report.expect(share >= EQUAL_SHARE, f"every field is equal on {share:.2%} of the modules")
    report.expect_none(wrong, "every mode and size is Mesa's, and no flag, count or mask is smaller")
