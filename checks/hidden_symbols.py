"""A Windows driver that links the static library does not export it."""

import re

from checks.platforms.harnesses import with_harnesses
from checks.platforms.machines import WINDOWS
from checks.support.commands import defined_symbols, run
from checks.support.context import Context
from checks.support.paths import include_flags
from checks.support.registry import check
from checks.support.report import Report

# It marks no export, so MinGW's linker exports every symbol that is not excluded.
DRIVER = """
#include "nir.h"
const glsl_type *driver_type(void) { return glsl_array_type(&glsl_type_builtin_vec4, 2, 0); }
"""


@check("platforms/windows-exports", WINDOWS.needs, ci=True)
def windows_exports(context: Context, report: Report) -> None:
    """a MinGW DLL that links the static library exports none of its symbols"""
    archive = with_harnesses(context, WINDOWS, "nirlayout:static_library") / "libnirlayout.a"
    folder = context.scratch("windows-exports")
    source, driver = folder / "driver.c", folder / "driver.dll"
    source.write_text(DRIVER)
    run(*WINDOWS.binaries["c"], "-shared", *include_flags(), source, archive, "-o", driver)

    listing = run("objdump", "--private-headers", driver).partition("[Ordinal/Name Pointer] Table")[2]
    exports = set(re.findall(r"\] (\S+)", listing.partition("\n\n")[0]))
    ours = defined_symbols("--extern-only", archive)
    report.expect("driver_type" in exports, "the driver exports its own function", listing[:1000])
    report.expect_none(exports - {"driver_type"}, f"it exports none of the library's {len(ours)} symbols")
