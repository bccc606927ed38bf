"""What an engine gets: a header of its own, rules that Vulkan still has, and hosts that run."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from checks.support import manual
from checks.support.commands import STRICT, attempt, describe
from checks.support.context import Context
from checks.support.libraries import compiler
from checks.support.needs import CORPUS, LAVAPIPE, Conda, Needs
from checks.support.paths import HELPER_HEADERS, ROOT, SHADERS
from checks.support.registry import check
from checks.support.report import Report

from .layer import LAYER, layer_environment

HEADER = ROOT / "include/nirlayout_reflect.h"
CPP23 = ["-xc++", "-std=c++23", "-Wpedantic", *STRICT]
REGISTRY = Conda("vulkan-registry", ("--no-deps", "libvulkan-headers>=1.4.341"))
# The rules that are newer than the registry that conda-forge may have, by the patch number that added them.
ADDED_IN = {"VUID-RuntimeSpirv-MeshEXT-12380": 345}


@check("link/engine-header", LAVAPIPE | Needs(debian=("g++",)), ci=True)
def engine_header(context: Context, report: Report) -> None:
    """the header for engines defines only prefixed names, and is all that the example and the tutorial need"""
    folder = context.scratch("engine-header")
    code = re.sub(r"//.*", "", HEADER.read_text())
    outermost = re.sub(r"\([^()]*\)|(?<=[a-z]) \{[^{}]*\}", "", code)
    defined = set(re.findall(r"#define (\w+)", code) + re.findall(r"^ +(\w+) = ", code, re.MULTILINE))
    defined |= set(re.findall(r"(\w+);", outermost)) - {"glsl_type", "nir_shader", "nir_variable"}
    report.expect_none(
        (name for name in defined if not name.lower().startswith("nirlayout_")),
        f"its {len(defined)} names have the prefix",
    )
    report.expect_none(re.findall(r'#include "(.*)"', code), "it includes none of Mesa's headers")

    (folder / HEADER.name).write_text(HEADER.read_text())
    (folder / "layout.c").write_text(manual.files("docs/tutorial-engine.md")["layout.c"])
    draw = ROOT / "examples/draw"
    for source in (folder / "layout.c", draw / "main.c"):
        for language in ([*compiler(), "-std=c11", "-Wpedantic", *STRICT], [*compiler(is_cpp=True), *CPP23]):
            outcome = attempt(*language, "-fsyntax-only", f"-I{folder}", source)
            standard = next(word for word in language if word.startswith("-std="))
            report.expect_success(outcome, f"{source.name} compiles with that header alone, as {standard}")
    program = context.nirlayout.link([draw / "main.c"], folder / "draw", "-lvulkan")
    report.expect_success(attempt(program, "quad.vert.spv", "quad.frag.spv", cwd=draw), "the example draws")


@check("link/vuids", Needs(conda=(REGISTRY,)), ci=True)
def vuids(context: Context, report: Report) -> None:
    """every VUID that the library cites is in Vulkan's registry"""
    text = (context.tools / REGISTRY.folder / "share/vulkan/registry/validusage.json").read_text()
    version = json.loads(text)["version info"]["api version"]
    listed = set(re.findall(r'"vuid": *"([^"]+)"', text))
    cited = {
        vuid
        for file in ROOT.glob("src/**/*.rs")
        for vuid in re.findall(r'"(VUID-[\w-]+\d)"', file.read_text())
    }
    newer = {vuid for vuid, patch in ADDED_IN.items() if patch > int(version.split(".")[2])} - listed
    report.expect_none(cited - listed - newer, f"Vulkan {version} has {len(cited - newer)} cited VUIDs")
    for vuid in sorted(newer):
        report.note(f"{vuid} is newer than that registry")


def entry_points(context: Context, command: str, module: Path, *options: str) -> list[Any]:
    found = context.inspect(command, *options, module)[1]
    return list(found.get("entry_points", [found]))


def struct_sizes(context: Context, module: Path, entry: str) -> Iterator[str]:
    """Each block's place, with the size that its generated struct asserts."""
    chosen = f"--entry={entry}"
    for block in entry_points(context, "blocks", module, chosen)[0].get("blocks", []):
        place = "push" if block["kind"] == "push_constant" else f"{block['set']}:{block['binding']}"
        by_binding = f"{block['kind']}_set{block['set']}_binding{block['binding']}"
        only = f"--block={block['instance'] or block['name']}"
        header = attempt(context.inspector, "struct", "--lang=c", chosen, only, module).stdout
        sizes = dict(re.findall(r"ASSERT\(sizeof\((\w+)\) == (\d+)\)", header))
        # A block's own struct comes after those in it.
        if sizes:
            yield f"{place}={sizes.get(by_binding, list(sizes.values())[-1])}"


@check("link/zeroed-hosts", CORPUS | Needs(debian=("libvulkan-dev",), conda=(LAYER,)))
def zeroed_hosts(context: Context, report: Report) -> None:
    """a host made from the default layout and structs runs each compute shader, under the validation layer"""
    prefix, source = context.tools / LAYER.folder, Path(__file__).with_name("run_zeroed.c")
    flags = [*HELPER_HEADERS, f"-I{prefix / 'include'}", "-lvulkan"]
    program = context.nirlayout.link([source], context.scratch("zeroed-hosts") / "run_zeroed", *flags)
    tally: Counter[str] = Counter()
    wrong = []
    for module in [*context.modules, *sorted(SHADERS.rglob("*.spv"))]:
        stages = context.inspect("layout", "--mutable", module)[1].get("stages", [])
        names = [stage["entry_point"] for stage in stages if stage["stage"] == "compute"]
        # One test module has thousands of entry points that are alike.
        for name in names[:8]:
            sizes = struct_sizes(context, module, f"{name}:compute")
            outcome = attempt(program, module, name, *sizes, env=layer_environment(prefix), timeout=60)
            if outcome.returncode == 77:
                why = outcome.stdout.splitlines()[-1]
                tally[why] += 1
                if context.verbose:
                    report.note(f"{module}: {why}")
            elif outcome.returncode:
                wrong.append(f"{module}: {describe(outcome)}")
            else:
                tally["run with no error"] += 1
    report.tally(tally)
    report.expect_none(wrong, "none crashes, and the layer reports nothing")
