"""Cut functions from Mesa 26.1's drivers and linker, compile them unchanged, and run them on the corpus."""

import re

from checks.drivers.functions import RELAXED, Driver, compile_object, cut
from checks.drivers.state import HERE, all_modules, build_both, compare
from checks.support.context import Context
from checks.support.needs import CORPUS, REFERENCE_MESA, Needs
from checks.support.registry import check
from checks.support.report import Report

VERSION = "26.1.6"
STUBS = "pass_stubs.h"
CALLS_A_PASS = re.compile(r"\b(NIR_PASS|nir_(remove_|fixup_|sort_var|shader_gather_|assign_io|sweep)\w*)\(")


def driver(source: str, functions: str) -> Driver:
    name = re.sub(r"\W", "-", source.rpartition("/")[2])
    return Driver(name, source, tuple(functions.split()))


# run_functions.c calls these, or what calls them.
RUNNABLE = [
    driver("gallium/drivers/iris/iris_program.c", "iris_fix_edge_flags"),
    driver("gallium/drivers/crocus/crocus_program.c", "crocus_fix_edge_flags"),
    driver("gallium/drivers/i915/i915_screen.c", "i915_finalize_nir"),
    driver("kosmickrisp/vulkan/kk_shader.c", "modify_nir_info"),
    driver("intel/compiler/brw/brw_nir.c", "brw_mesh_compact_io brw_needs_vertex_attributes_bypass"),
    driver("compiler/glsl/gl_nir_link_varyings.c", "resize_input_array"),
    driver(
        "compiler/glsl/gl_nir_linker.c",
        "can_remove_var can_remove_varying_before_linking remove_dead_varyings_pre_linking set_always_active_io",
    ),
    driver(
        "microsoft/compiler/dxil_nir.c",
        "variable_location_cmp nir_var_to_dxil_sysvalue_type dxil_reassign_driver_locations "
        "dxil_sort_by_driver_location dxil_sort_ps_outputs dxil_nir_forward_front_face",
    ),
    driver("microsoft/spirv_to_dxil/dxil_spirv_nir.c", "add_runtime_data_var"),
    driver(
        "gallium/drivers/zink/zink_compiler.c",
        "zink_shader_has_cubes check_psiz zink_flat_flags lower_dual_blend",
    ),
]
ONLY_COMPILED = [
    driver(
        "gallium/drivers/zink/zink_compiler.c",
        "prune_io type_images fix_var_int_floatness update_psiz_location fixup_io_locations "
        "separate_clipcull_array create_bindless_image get_var_slot_count",
    ),
    driver("compiler/glsl/gl_nir_linker.c", "gl_nir_mode_string gl_nir_validate_intrastage_arrays"),
    driver(
        "compiler/glsl/gl_nir_link_varyings.c",
        "compute_variable_location_slot get_varying_type varying_has_user_specified_location",
    ),
    driver("compiler/glsl/gl_nir_lower_packed_varyings.c", "lower_packed_varying_needs_lowering"),
    driver("amd/vulkan/nir/radv_nir_export_multiview.c", "find_layer_out_var"),
    driver("broadcom/compiler/v3d_nir_lower_line_smooth.c", "make_coverage_var"),
    driver("gallium/drivers/d3d12/d3d12_compiler.cpp", "can_remove_dead_sampler"),
    driver("gallium/drivers/r600/sfn/sfn_nir.cpp", "insert_uniform_sorted sort_uniforms"),
    driver("microsoft/spirv_to_dxil/dxil_spirv_nir.c", "merge_ubos_and_ssbos add_push_constant_var"),
    driver("vulkan/runtime/vk_nir.c", "nir_vk_is_not_xfb_output"),
]


@check("drivers/current", Needs(mesa=(VERSION,), debian=("g++",)), ci=True)
def compiled(context: Context, report: Report) -> None:
    """functions of Mesa 26.1's drivers and linker compile unchanged, with ten that call a pass"""
    work, bodies = context.scratch("drivers-current"), []
    for one in [*RUNNABLE, *ONLY_COMPILED]:
        text = cut(one, context.mesa_tree(VERSION), STUBS)
        bodies += text.split("#line")[1:]
        (work / f"{one.name}.inc").write_text(text)
        outcome = compile_object(one, context.nirlayout, work)
        report.expect_success(outcome, f"{one.source} compiles: {', '.join(one.functions)}")
    passes = sum(bool(CALLS_A_PASS.search(body)) for body in bodies)
    report.expect(
        len(bodies) >= 30 and passes >= 10, f"{len(bodies)} functions, of which {passes} call a pass"
    )


@check("drivers/current-run", REFERENCE_MESA | CORPUS | Needs(mesa=(VERSION,)))
def run_on_corpus(context: Context, report: Report) -> None:
    """those that need no instructions give on the corpus what they give in Mesa"""
    work = context.scratch("drivers-runnable")
    (work / "runnable.inc").write_text(
        "".join(cut(one, context.mesa_tree(VERSION), STUBS) for one in RUNNABLE)
    )
    flags = [*RELAXED, "-Wno-missing-prototypes", f"-I{work}", f"-I{HERE}"]
    modules = all_modules(context)
    answers = compare(build_both(context, "run_functions", *flags), ([module] for module in modules))
    answers = [one for one in answers if one.starts_equal()]
    report.expect(
        len(answers) >= 0.9 * len(modules), f"{len(answers)} of {len(modules)} shaders start as Mesa's do"
    )
    called = {step.split()[0] for one in answers for step in one.mesa[1:]}
    report.expect(len(called) >= 10, f"{len(called)} functions run: {', '.join(sorted(called))}")
    report.expect_none(
        (text for one in answers if (text := one.difference())), "each gives what it gives in Mesa"
    )
