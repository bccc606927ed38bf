"""Cut real driver functions from Mesa, compile them unchanged against nirlayout, and run two of them."""

import difflib
import re
from dataclasses import dataclass
from pathlib import Path

from checks.support.commands import Failure, Outcome, attempt, run
from checks.support.context import Context
from checks.support.libraries import Library
from checks.support.needs import REFERENCE_SOURCE, Needs
from checks.support.paths import SHADERS
from checks.support.registry import check
from checks.support.report import Report

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Driver:
    name: str
    source: str
    functions: tuple[str, ...]
    runner: str | None = None
    flags: tuple[str, ...] = ()


DRIVERS = [
    Driver("turnip", "freedreno/vulkan/tu_shader.cc", ("tu_gather_xfb_info",), "turnip.cc"),
    Driver("lavapipe", "gallium/frontends/lavapipe/lvp_pipeline.c", ("lvp_shader_xfb_init",), "lavapipe.c"),
    Driver("radv", "amd/vulkan/radv_shader_info.c", ("gather_xfb_info",)),
    Driver("amd", "amd/common/nir/ac_nir_prerast_utils.c", ("sort_xfb", "ac_nir_get_sorted_xfb_info")),
    Driver("nak", "nouveau/compiler/nak_nir.c", ("nak_xfb_from_nir",)),
    Driver(
        "zink",
        "gallium/drivers/zink/zink_compiler.c",
        (
            "find_packed_output",
            "check_psiz",
            "is_clipcull_dist",
            "find_var_with_location_frac",
            "zink_flat_flags",
            "zink_shader_has_cubes",
        ),
    ),
    Driver(
        "brw",
        "intel/compiler/brw_nir.c",
        ("brw_needs_vertex_attributes_bypass", "brw_nir_find_complete_variable_with_location"),
    ),
    Driver(
        "ir3",
        "gallium/drivers/freedreno/ir3/ir3_cmdline.c",
        ("insert_sorted", "sort_varyings", "fixup_varying_slots", "assign_var_locations"),
    ),
    Driver("v3d", "gallium/drivers/v3d/v3d_program.c", ("v3d_get_slot_for_driver_location",)),
    Driver("dxil-nir", "microsoft/compiler/dxil_nir.c", ("variable_location_cmp", "dxil_sort_ps_outputs")),
    Driver(
        "dxil",
        "microsoft/compiler/nir_to_dxil.c",
        (
            "find_patch_matching_variable_by_driver_location",
            "insert_sorted_by_binding",
            "sort_uniforms_by_binding_and_remove_structs",
        ),
    ),
    Driver("spirv-to-dxil", "microsoft/spirv_to_dxil/dxil_spirv_nir.c", ("merge_ubos_and_ssbos",)),
    Driver("clc", "microsoft/clc/clc_compiler.c", ("add_kernel_inputs_var",)),
    Driver("d3d12", "gallium/drivers/d3d12/d3d12_pipeline_state.cpp", ("find_so_variable",)),
    Driver("llvmpipe", "gallium/drivers/llvmpipe/lp_state_fs.c", ("find_output_by_frag_result",)),
    Driver("r300", "gallium/drivers/r300/compiler/r300_nir.c", ("have_too_many_ubos",)),
    Driver("r300-rc", "gallium/drivers/r300/compiler/nir_to_rc.c", ("ntr_fixup_varying_slots",)),
    Driver(
        "r600",
        "gallium/drivers/r600/sfn/sfn_nir.cpp",
        ("insert_uniform_sorted", "sort_uniforms", "insert_fsoutput_sorted", "sort_fsoutput"),
    ),
    # It asserts on high_16bits, which the classic nir_xfb_output_info lacks.
    Driver(
        "state-tracker",
        "mesa/state_tracker/st_program.c",
        ("xfb_compare_dst_offset", "get_stream_output_info_from_nir"),
        flags=("-DNDEBUG",),
    ),
    Driver("vulkan-runtime", "vulkan/runtime/vk_nir.c", ("nir_vk_is_not_xfb_output",)),
]

OUR_INCLUDE_LINE = re.compile(
    r'^#include "(?:compiler/)?(?:nir/)?(?:nir|nir_xfb_info|glsl_types|shader_enums)\.h"$', re.MULTILINE
)
# Mesa's own code is not written for these warnings, and most of it is not called here.
RELAXED = [
    "-Wno-sign-compare",
    "-Wno-unused-parameter",
    "-Wno-unused-function",
    "-Wno-missing-field-initializers",
]


def cut(driver: Driver, tree: Path, stubs: str = "stubs.h") -> str:
    """The driver's include lines that the library serves, the stubs, and its functions as they stand."""
    path = tree / "src" / driver.source
    text = path.read_text()
    pieces = [*OUR_INCLUDE_LINE.findall(text), f'#include "{stubs}"']
    for function in driver.functions:
        # Mesa puts the return type on a line of its own, and the closing brace in the first column.
        found = re.search(rf"^.+\n{function}\([^;{{]*\{{(?s:.*?)^\}}$", text, re.MULTILINE)
        if not found:
            raise Failure(f"{path} does not define {function}")
        line = text.count("\n", 0, found.start()) + 1
        pieces += [f'#line {line} "{path}"', found.group()]
    return "\n".join(pieces) + "\n"


def compile_object(driver: Driver, library: Library, work: Path) -> Outcome:
    is_cpp = driver.source.endswith((".cc", ".cpp"))
    source = HERE / driver.runner if driver.runner else work / f"{driver.name}.inc"
    flags = [*RELAXED, *driver.flags, f"-I{HERE}", f"-I{work}", "-x", "c++" if is_cpp else "c"]
    return attempt(*library.compile_command(is_cpp), *flags, "-c", source, "-o", work / f"{driver.name}.o")


def table_differences(program: Path, captures: Path) -> str:
    outputs = (captures.read_text(), run(program, captures.with_suffix(".spv")))
    expected, actual = (output.splitlines(keepends=True) for output in outputs)
    return "".join(difflib.unified_diff(expected, actual, captures.name, program.name))


@check("drivers/reference", REFERENCE_SOURCE | Needs(debian=("g++",)), ci=True)
def drivers(context: Context, report: Report) -> None:
    """functions cut from real drivers compile unchanged, and two of them fill their tables"""
    work, library = context.scratch("drivers"), context.nirlayout
    for driver in DRIVERS:
        (work / f"{driver.name}.inc").write_text(cut(driver, context.mesa_tree()))
        compiled = compile_object(driver, library, work)
        report.expect_success(compiled, f"{driver.name} compiles: {', '.join(driver.functions)}")
        if driver.runner and compiled.returncode == 0:
            program = library.link([HERE / "print_table.c", work / f"{driver.name}.o"], work / driver.name)
            for captures in sorted(SHADERS.glob("*.captures")):
                differences = table_differences(program, captures)
                report.expect(
                    not differences, f"{driver.name} fills its table for {captures.stem}", differences
                )
    report.note(f"{sum(len(driver.functions) for driver in DRIVERS)} functions from {len(DRIVERS)} files")
