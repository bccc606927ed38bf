"""Declaring the checks that compare stock Mesa's drivers with those that have nirlayout inside.

The work folder keeps the builds and stock Mesa's results, so a second run relinks and tests only our side.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from checks.support.context import Context, version_of
from checks.support.needs import (
    CHOSEN_MESA,
    CURRENT_SPIRV_TOOLS,
    GLSLANG,
    MESA_BUILD_TOOLS,
    NOTHING,
    Needs,
    rust,
)
from checks.support.registry import check
from checks.support.report import Report

from .workspace import Workspace

Comparison = Callable[[Workspace, Report], None]

LIBRARIES = ("libdrm-dev", "libglvnd-dev", "libelf-dev", "libexpat1-dev", "libzstd-dev", "zlib1g-dev")
# Without waffle-utils, piglit skips hundreds of tests and reports no error.
TOOLS = ("llvm-15-dev", "libvulkan-dev", "spirv-tools", "piglit", "waffle-utils", "valgrind")
DRIVER_BUILD = MESA_BUILD_TOOLS | GLSLANG | Needs(debian=LIBRARIES + TOOLS)
OLDEST_RUST = rust("1.82")
COMPARISONS: dict[str, Comparison] = {}


@cache
def stock_workspace(context: Context) -> Workspace:
    """The workspace of the release that `--mesa` names, with stock Mesa built."""
    tree = context.mesa_tree(CHOSEN_MESA)
    name = version_of(tree) + ("-assertions" if context.assertions else "")
    work = Workspace(tree, context.mesa_work / name, context.assertions, context.optimization, context.cases)
    work.build_stock(context.llvm_config)
    return work


@cache
def workspace(context: Context) -> Workspace:
    """The same, with both sides built."""
    work = stock_workspace(context)
    work.build_ours()
    return work


def inside_mesa(name: str, *, ci: bool = False) -> Callable[[Comparison], Comparison]:
    def register(comparison: Comparison) -> Comparison:
        COMPARISONS[name] = comparison
        needs = DRIVER_BUILD | Needs(mesa=(CHOSEN_MESA,))

        @check(f"mesa/{name}", needs, ci=ci, summary=comparison.__doc__ or "")
        def with_both_sides(context: Context, report: Report) -> None:
            comparison(workspace(context), report)

        return comparison

    return register


def check_series(version: str, context: Context, report: Report) -> None:
    work = workspace(replace(context, mesa=version))
    for name, comparison in COMPARISONS.items():
        with report.section(f"series/{version}/{name}"):
            comparison(work, report)


# Mesa 26.1 wants a newer glslang than Debian 12's.
for version, tools in {"25.0.7": NOTHING, "26.1.6": CURRENT_SPIRV_TOOLS}.items():
    check(
        f"series/{version}",
        DRIVER_BUILD | OLDEST_RUST | tools | Needs(mesa=(version,)),
        summary=f"the whole `mesa` group on Mesa {version}, with the oldest supported Rust",
    )(partial(check_series, version))
