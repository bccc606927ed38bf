"""Real draws on llvmpipe and lavapipe, whose captured values are checked."""

from pathlib import Path

from checks.support.commands import attempt
from checks.support.paths import SHADERS
from checks.support.report import Report
from checks.support.spirv import compile_glsl

from .programs import SOURCES, compile_inside, compile_plain
from .side import vulkan_environment
from .suite import inside_mesa
from .workspace import Workspace

PIPELINES = [["aggregates.vert"], ["block_array.vert"], ["empty.vert", "streams.geom"]]


def compile_shader(name: str, folder: Path) -> Path:
    return compile_glsl(SOURCES.parent / "shaders" / name, folder / f"{name}.spv")


@inside_mesa("gl-spirv", ci=True)
def check_gl_spirv(work: Workspace, report: Report) -> None:
    """an array of matrices in an ARB_gl_spirv program links and is captured"""
    folder = work.scratch("gl-spirv")
    program = compile_plain(folder / "gl_spirv", ["gl_spirv.c"], "-lEGL", "-lOpenGL")
    command = [program, SHADERS / "xfb_matrix_array.vert.spv"]
    stock = attempt(*command, env=work.stock.gl_environment(), cwd=folder, timeout=120)
    report.note(f"stock Mesa ends with status {stock.returncode}: {stock.stderr.strip()[-200:]}")

    env = work.ours.gl_environment()
    ours = attempt(*command, env=env, cwd=folder, timeout=120)
    report.expect_success(ours, "xfb_matrix_array.vert is one varying, captured with the right values")
    # An overrun need not crash. The loader's and LLVM's reads are not our concern.
    checked = attempt("valgrind", "--quiet", "--undef-value-errors=no", *command, env=env, timeout=600)
    clean = checked.returncode == 0 and "Invalid write" not in checked.stderr
    report.expect(clean, "valgrind sees no write out of bounds in it", checked.stderr[-3000:])


@inside_mesa("vulkan", ci=True)
def check_vulkan(work: Workspace, report: Report) -> None:
    """lavapipe puts each value at the buffer and offset that the gather gave"""
    folder = work.scratch("vulkan")
    programs = [
        compile_inside(work, side, ["vulkan_xfb.c", "vulkan_draw.c"], "-lvulkan") for side in work.sides
    ]
    for pipeline in PIPELINES:
        modules = [compile_shader(name, folder) for name in pipeline]
        stock, ours = (
            attempt(program, *modules, env=vulkan_environment(side.lavapipe), timeout=120)
            for side, program in zip(work.sides, programs, strict=True)
        )
        values = len(ours.stdout.splitlines())
        report.expect_success(
            ours, f"{pipeline[-1]}: {values} values are in place, and nothing else is written"
        )
        same = (ours.returncode, ours.stdout) == (stock.returncode, stock.stdout)
        report.expect(same, f"{pipeline[-1]}: stock captures the same", stock.stdout[-500:] + stock.stderr)
