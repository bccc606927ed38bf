"""Asks Khronos's validation layer, on lavapipe, about pipelines whose layouts nirlayout gave."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from checks.inside_mesa.side import vulkan_environment
from checks.support.commands import STRICT, Failure, attempt, describe, run
from checks.support.context import Context
from checks.support.libraries import compiler
from checks.support.needs import Conda
from checks.support.paths import HELPER_HEADERS
from checks.support.spirv import Module

from .changes import GEOMETRY, MODE_OPCODE, TESS_CONTROL, entry_point

# Debian 12's layer and lavapipe know neither mesh shaders nor ray tracing.
LAYER = Conda("vulkan", ("vulkan-validation-layers>=1.4.341", "libvulkan-headers", "mesa-lavapipe"))

# SPIR-V's execution models, in the order of their bits in VkShaderStageFlags.
EXECUTION_MODELS = [0, 1, 2, 3, 4, 5, 5364, 5365, 5313, 5315, 5316, 5317, 5314, 5318]
# VkPrimitiveTopology, by the execution mode of a geometry shader's input.
TOPOLOGIES = {19: 0, 20: 1, 21: 6, 22: 3, 23: 8}
TRIANGLE_LIST, PATCH_LIST = 3, 10


@dataclass
class Job:
    """A pipeline to create. `layout` is the JSON of `nirlayout layout`."""

    files: list[Path]
    layout: Any
    has_maintenance4: bool = True
    compiles: bool = True

    def records(self) -> str:
        modules = {entry_point(module)[0]: module for module in map(Module, self.files)}
        words: list[object] = []
        for file in self.files:
            model, name = entry_point(Module(file))
            words += ["stage", 1 << EXECUTION_MODELS.index(model), file, name]
        for group in self.layout["sets"]:
            for each in group["bindings"]:
                count = each["count"] or each["min_count"]
                words += ["binding", group["set"], each["binding"], each["vk_descriptor_type"], count]
                words.append(each["stage_flags"])
        for each in self.layout["push_constant_ranges"]:
            words += ["range", each["stage_flags"], each["offset"], each["size"]]
        for each in self.layout["vertex_attributes"]:
            words += ["attribute", each["location"], each["vk_format"]]
        modes = [mode[2] for mode in modules[GEOMETRY].all(MODE_OPCODE)] if GEOMETRY in modules else []
        topology = next((TOPOLOGIES[mode] for mode in modes if mode in TOPOLOGIES), TRIANGLE_LIST)
        topology = PATCH_LIST if TESS_CONTROL in modules else topology
        words += ["create", topology, int(self.has_maintenance4), int(self.compiles)]
        return " ".join(map(str, words))


@dataclass
class Verdict:
    """`errors` has the layer's message for each VUID. `result` is a VkResult, or None if the driver crashed."""

    errors: dict[str, str]
    result: int | None


def layer_environment(prefix: Path) -> dict[str, str]:
    return vulkan_environment(prefix / "lib/libvulkan_lvp.so") | {
        "VK_LOADER_LAYERS_DISABLE": "~implicit~",
        "VK_LAYER_PATH": str(prefix / "share/vulkan/explicit_layer.d"),
        "LD_LIBRARY_PATH": str(prefix / "lib"),
        # By default the layer stops reporting a rule after ten errors, and remembers valid modules.
        "VK_LAYER_ENABLE_MESSAGE_LIMIT": "0",
        "VK_LAYER_CHECK_SHADERS_CACHING": "0",
    }


class Layer:
    def __init__(self, context: Context) -> None:
        self.folder, prefix = context.scratch("validation-layer"), context.tools / LAYER.folder
        self.program = self.folder / "create_pipelines"
        source = Path(__file__).with_name("create_pipelines.c")
        run(
            *compiler(),
            *STRICT,
            *HELPER_HEADERS,
            f"-I{prefix / 'include'}",
            source,
            "-o",
            self.program,
            "-lvulkan",
        )
        self.environment = layer_environment(prefix)

    def judge(self, jobs: list[Job]) -> list[Verdict]:
        verdicts: list[Verdict] = []
        records = [job.records() for job in jobs]
        while len(verdicts) < len(jobs):
            (self.folder / "jobs").write_text("\n".join(records[len(verdicts) :]))
            outcome = attempt(self.program, self.folder / "jobs", env=self.environment, timeout=3600)
            errors: dict[str, str] = {}
            for kind, _, rest in (line.partition(" ") for line in outcome.stdout.splitlines()):
                if kind == "error":
                    errors[rest.partition(" ")[0]] = rest.partition(" ")[2]
                elif kind == "done":
                    verdicts.append(Verdict(errors, int(rest)))
                    errors = {}
            if outcome.returncode > 0:
                raise Failure(describe(outcome))
            if outcome.returncode < 0:
                verdicts.append(Verdict(errors, None))
        return verdicts
