"""The tables that are checked in are what their script makes of Khronos's packages."""

import sys

from checks.support.commands import run
from checks.support.context import Context
from checks.support.needs import CURRENT_SPIRV_TOOLS, Conda, Needs
from checks.support.paths import ROOT
from checks.support.registry import check
from checks.support.report import Report

# To follow a newer release, change these, and run this check with --record.
HEADERS = Conda("spirv-headers", ("spirv-headers=1.4.350",))
REGISTRY = "vulkan-object==1.4.366"


@check("reflection/khronos-tables", Needs(conda=(HEADERS,)) | CURRENT_SPIRV_TOOLS)
def khronos_tables(context: Context, report: Report) -> None:
    """the grammar, the formats and the requirements are Khronos's; --record renews them"""
    folder = context.scratch("khronos-tables")
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        f"--target={folder / 'pypi'}",
        REGISTRY,
    )
    sources = context.tools / HEADERS.folder / "include/spirv", folder / "pypi/vulkan_object/vk.xml"
    run(sys.executable, ROOT / "scripts/khronos-tables", *sources, f"--root={folder}")
    tables = {path.relative_to(folder): path.read_text() for path in (folder / "src").rglob("*.rs")}
    if context.record:
        for name, text in tables.items():
            (ROOT / name).write_text(text)
    stale = [str(name) for name, text in tables.items() if (ROOT / name).read_text() != text]
    report.expect(bool(tables), f"the script writes {len(tables)} files")
    report.expect_none(stale, "each is the one that is checked in")
