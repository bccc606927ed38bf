"""Compare the machine code that hardware drivers emit with and without nirlayout. No GPU is needed.

radeonsi, freedreno and v3d compile piglit's shader tests on Mesa's drm-shim, and RADV and turnip compile
ours. Last, the library is built with a wrong std140 rule, which each OpenGL driver must show.
"""

import os
import re
import shlex
from functools import partial
from pathlib import Path
from typing import NamedTuple

from checks.support.commands import Argument, Failure, attempt, each, run
from checks.support.context import Context
from checks.support.needs import REFERENCE_SOURCE, Conda, Needs
from checks.support.paths import SHADERS
from checks.support.registry import check
from checks.support.report import Report

from .captures import compile_shader
from .programs import compile_plain
from .side import Side, vulkan_environment
from .suite import DRIVER_BUILD, OLDEST_RUST
from .workspace import APPLY, Workspace


class Driver(NamedTuple):
    shim: str
    variables: str
    instruction: str  # Matches a line of its disassembly.
    vulkan_library: str = ""


# Without LLVM there is no disassembler, so ACO lists its hardware instructions and registers itself.
AMD_CODE = r"^\t.*"
# The listing starts with the SHA-1 of the binary.
ADRENO_CODE = r"^MESA: info: (?:Native code|[^;@]).*"
DRIVERS = {
    "radeonsi": Driver(
        "amdgpu",
        "AMDGPU_GPU_ID=navi21 AMD_DEBUG=vs,tcs,tes,gs,ps,cs,asm,nooptvariant radeonsi_sync_compile=true",
        AMD_CODE,
    ),
    "freedreno": Driver(
        "freedreno",
        "MESA_LOADER_DRIVER_OVERRIDE=msm IR3_SHADER_DEBUG=disasm FD_MESA_DEBUG=serialc",
        ADRENO_CODE,
    ),
    "v3d": Driver(
        "v3d",
        "MESA_LOADER_DRIVER_OVERRIDE=v3d V3D_DEBUG=qpu MESA_GL_VERSION_OVERRIDE=4.6COMPAT MESA_GLSL_VERSION_OVERRIDE=460"
        " MESA_EXTENSION_OVERRIDE='GL_ARB_gpu_shader5 GL_ARB_enhanced_layouts GL_ARB_gl_spirv'",
        r"^0x[0-9a-f]{16} .*",
    ),
    "RADV": Driver("", "RADV_FORCE_FAMILY=navi21 RADV_DEBUG=vs,cs,asm", AMD_CODE, "libvulkan_radeon.so"),
    "turnip": Driver("freedreno", "IR3_SHADER_DEBUG=disasm", ADRENO_CODE, "libvulkan_freedreno.so"),
}
GROUPS = [
    "glsl-1.40/uniform_buffer",
    "arb_uniform_buffer_object",
    "arb_shader_storage_buffer_object",
    "arb_enhanced_layouts",
    "arb_gl_spirv",
]
TESTS_PER_GROUP = 25
# radeonsi wants libdrm 2.4.121, which is newer than Debian 12's.
LIBDRM = Conda("libdrm", ("--no-deps", "libdrm"))
WRONG_RULE = (
    "src/layout/std140.rs",
    "aggregate_alignment: Alignment::VEC4",
    "aggregate_alignment: Alignment::of(32)",
)


class HardwareWorkspace(Workspace):
    options = (
        "-Dgallium-drivers=radeonsi,freedreno,v3d",
        "-Dvulkan-drivers=amd,freedreno",
        "-Dllvm=disabled",
        "-Damd-use-llvm=false",
        "-Dtools=drm-shim",
    )
    products = tuple(
        name
        for driver in DRIVERS.values()
        for name in (driver.vulkan_library, f"lib{driver.shim}_noop_drm_shim.so")
    )


def piglit_tests() -> list[list[Argument]]:
    """Evenly spaced through each group, so that nobody picks them."""
    runner = next(Path("/usr/lib").glob("**/piglit/bin/shader_runner"), None)
    if not runner:
        raise Failure("piglit is not installed")
    chosen = []
    for group in GROUPS:
        tests = sorted(runner.parent.parent.glob(f"*tests/spec/{group}/**/*.shader_test"))
        chosen += tests[:: max(len(tests) // TESTS_PER_GROUP, 1)]
    return [[runner, test, "-auto", "-fbo"] for test in chosen]


def vulkan_tests(work: Workspace) -> list[list[Argument]]:
    folder = work.scratch("vulkan")
    program = compile_plain(folder / "vulkan_compile", ["vulkan_compile.c"], "-lvulkan")
    compiled = [
        compile_shader(name, folder) for name in ("aggregates.vert", "block_array.vert", "shared.comp")
    ]
    return [[program, shader] for shader in [*compiled, *sorted(SHADERS.glob("xfb_*.vert.spv"))]]


def listings(driver: Driver, side: Side, tests: list[list[Argument]], libdrm: Path) -> list[list[str]]:
    env = side.gl_environment() | dict(setting.split("=") for setting in shlex.split(driver.variables))
    env |= vulkan_environment(side.folder / driver.vulkan_library) if driver.vulkan_library else {}
    # The shim sees only the calls of the system's libdrm, which the newer libdrm_amdgpu is content with.
    system_libdrm = run("cc", "-print-file-name=libdrm.so.2").strip()
    shim = side.folder / f"lib{driver.shim}_noop_drm_shim.so" if driver.shim else ""
    env |= {"GALLIUM_THREAD": "0", "LD_PRELOAD": f"{shim} {system_libdrm} {libdrm}/lib/libdrm_amdgpu.so.1"}

    def listing(test: list[Argument]) -> list[str]:
        outcome = attempt(*test, env=env, timeout=600)
        if '"result": "skip"' in outcome.stdout:
            return []
        return re.findall(driver.instruction, outcome.stdout + outcome.stderr, re.MULTILINE)

    return each(listing, tests)


def build_wrong(work: Workspace) -> Side:
    name, right, wrong = WRONG_RULE
    rule = work.tree / "src/compiler/nirlayout" / name
    if right not in rule.read_text():
        raise Failure(f"{name} no longer says {right}")
    rule.write_text(rule.read_text().replace(right, wrong))
    side = Side(work.root / "wrong", work.version, unchanging=False)
    try:
        work.rebuild(side)
    finally:
        run(APPLY, work.tree)
    return side


def compare(work: Workspace, wrong: Side, libdrm: Path, name: str, report: Report) -> None:
    driver = DRIVERS[name]
    tests = vulkan_tests(work) if driver.vulkan_library else piglit_tests()
    listings_of = partial(listings, driver, tests=tests, libdrm=libdrm)
    stock = work.stock.remembered(f"code-{name}-{len(tests)}", listings_of)
    compiled = sum(map(bool, stock))
    # Some tests must fail to link, and v3d lacks what many others need.
    report.expect(3 * compiled > len(tests), f"stock emits code for {compiled} of {len(tests)} tests")

    def differing(side: Side) -> list[str]:
        return [str(test[1]) for test, ours, theirs in zip(tests, listings_of(side), stock) if ours != theirs]

    report.expect_none(
        differing(work.ours), f"all {sum(map(len, stock)):,} lines of machine code are stock's"
    )
    if not driver.vulkan_library:
        caught = differing(wrong)
        report.expect(bool(caught), f"a wrong std140 rule changes the code of {len(caught)} tests")


@check("hardware", DRIVER_BUILD | REFERENCE_SOURCE | OLDEST_RUST | Needs(conda=(LIBDRM,)))
def hardware(context: Context, report: Report) -> None:
    """five hardware drivers emit the same machine code as on stock Mesa"""
    libdrm = context.tools / LIBDRM.folder
    os.environ["PKG_CONFIG_PATH"] = str(libdrm / "lib/pkgconfig")
    # What a driver emits does not depend on how the driver itself was optimised.
    work = HardwareWorkspace(
        context.mesa_tree(), context.mesa_work / "hardware", assertions=False, optimization="0"
    )
    work.build_stock(llvm_config="false")
    work.build_ours()
    wrong = build_wrong(work)
    for name in DRIVERS:
        with report.section(f"hardware/{name}"):
            compare(work, wrong, libdrm, name, report)
