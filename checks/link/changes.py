"""Seeded changes to a pipeline's modules. Most leave each module valid, and only the pipeline in doubt."""

import struct
from collections.abc import Callable
from itertools import pairwise
from random import Random

from checks.support.spirv import (
    COMPONENT,
    INPUT,
    LOCATION,
    OP_ARRAY,
    OP_DECORATE,
    OP_ENTRY_POINT,
    OP_FLOAT,
    OP_INT,
    OP_POINTER,
    OP_VARIABLE,
    OP_VECTOR,
    OUTPUT,
    Module,
)

# Execution models.
VERTEX, TESS_CONTROL, TESS_EVALUATION, GEOMETRY, FRAGMENT, TASK, MESH = 0, 1, 2, 3, 4, 5364, 5365
# Opcodes.
MODE_OPCODE, CAPABILITY, CONSTANT, FUNCTION, LOAD, STORE = 16, 17, 43, 54, 61, 62
RETURN, EMIT_MESH_TASKS = 253, 5294
# Decorations, and the built-ins that one of them names.
BUILT_IN, FLAT, PATCH, BINDING, DESCRIPTOR_SET = 11, 14, 15, 33, 34
PRIMITIVE_ID, DRAW_INDEX = 7, 4426
# Execution modes, in groups whose members exclude each other.
SUBDIVISIONS, SPACINGS, VERTEX_ORDERS, GEOMETRY_INPUTS = [22, 24, 25], [1, 2, 3], [4, 5], [19, 20, 21, 22, 23]
WITH_ADJACENCY = [21, 23]
POINT_MODE, XFB, OUTPUT_VERTICES = 10, 11, 26
TASK_PAYLOAD = 5402
# Capabilities.
GEOMETRY_CAPABILITY, TRANSFORM_FEEDBACK, DRAW_PARAMETERS = 2, 53, 4427

FLOAT, INT, UINT = [OP_FLOAT, 32], [OP_INT, 32, 1], [OP_INT, 32, 0]
# No corpus shader has a variable here.
FREE_LOCATION = 20

# A pipeline's modules by execution model, in the order that they run.
Stages = dict[int, Module]
# A change says whether it applies to the pipeline. If it breaks a rule of the specification that the
# layer does not check, it says what the fault is instead.
Outcome = bool | str
Change = Callable[[Stages, Random], Outcome]
CHANGES: list[Change] = []


def change(function: Change) -> Change:
    CHANGES.append(function)
    return function


def entry_point(module: Module) -> tuple[int, str]:
    """The execution model and name of the first entry point."""
    _, model, _, *rest = module.all(OP_ENTRY_POINT)[0]
    return model, struct.pack(f"<{len(rest)}I", *rest).partition(b"\0")[0].decode()


def new_id(module: Module) -> int:
    module.header[3] += 1
    return module.header[3] - 1


def insert_before(module: Module, opcode: int, instruction: list[int]) -> None:
    module.instructions.insert(module.instructions.index(module.all(opcode)[0]), instruction)


def declare_type(module: Module, opcode: int, *operands: int) -> int:
    """SPIR-V forbids a second declaration of a scalar or vector type."""
    same = [each[1] for each in module.all(opcode) if each[2:] == list(operands)]
    if same and opcode != OP_ARRAY:
        return same[0]
    insert_before(module, FUNCTION, [opcode, result := new_id(module), *operands])
    return result


def constant(module: Module, ty: int, value: int) -> int:
    insert_before(module, FUNCTION, [CONSTANT, ty, result := new_id(module), value])
    return result


def array(module: Module, element: int, length: int) -> int:
    return declare_type(module, OP_ARRAY, element, constant(module, declare_type(module, *UINT), length))


def declare_variable(module: Module, storage_class: int, ty: int, *decorations: list[int]) -> int:
    pointer, variable = declare_type(module, OP_POINTER, storage_class, ty), new_id(module)
    insert_before(module, FUNCTION, [OP_VARIABLE, pointer, variable, storage_class])
    for decoration in decorations:
        insert_before(module, OP_DECORATE, [OP_DECORATE, variable, *decoration])
    module.all(OP_ENTRY_POINT)[0].append(variable)
    return variable


def add_capability(module: Module, capability: int) -> None:
    module.instructions.insert(0, [CAPABILITY, capability])


def set_mode(module: Module, group: list[int], mode: list[int]) -> None:
    """Replaces the execution modes in `group`. An empty `mode` only removes them."""
    module.instructions = [x for x in module.instructions if x[0] != MODE_OPCODE or x[2] not in group]
    if mode:
        last = module.all(OP_ENTRY_POINT)[-1]
        module.instructions.insert(module.instructions.index(last) + 1, [MODE_OPCODE, last[2], *mode])


def vertex_count(module: Module, model: int, storage_class: int) -> int | None:
    """The length of the array that a stage puts around each input or output, if it does."""
    modes = {each[2]: each[3:] for each in module.all(MODE_OPCODE)}
    if storage_class == OUTPUT:
        return modes[OUTPUT_VERTICES][0] if model in (TESS_CONTROL, MESH) else None
    if model == GEOMETRY:
        return next(
            count for mode, count in zip(GEOMETRY_INPUTS, [1, 2, 4, 3, 6], strict=True) if mode in modes
        )
    return 32 if model in (TESS_CONTROL, TESS_EVALUATION) else None


def pick_side(stages: Stages, random: Random) -> tuple[Module, int] | None:
    """The outputs of a producer, or the inputs of a consumer."""
    pairs = [pair for pair in pairwise(stages) if pair[0] != TASK]
    sides = [
        side for pair in pairs for side in zip((stages[each] for each in pair), (OUTPUT, INPUT), strict=True)
    ]
    sides = [(module, storage_class) for module, storage_class in sides if module.variables(storage_class)]
    return random.choice(sides) if sides else None


@change
def location(stages: Stages, random: Random) -> Outcome:
    if side := pick_side(stages, random):
        side[0].decorate(random.choice(side[0].variables(side[1])), LOCATION, random.randrange(10))
    return side is not None


@change
def component(stages: Stages, random: Random) -> Outcome:
    if side := pick_side(stages, random):
        side[0].decorate(random.choice(side[0].variables(side[1])), COMPONENT, random.randrange(3))
    return side is not None


@change
def new_varying(stages: Stages, random: Random) -> Outcome:
    """Adds an output and an input whose types and decorations are drawn apart."""
    pairs = [pair for pair in pairwise(stages) if pair[0] != TASK]
    if not pairs:
        return False
    pair, usual = random.choice(pairs), random.choice([FLOAT, INT, UINT])
    scalars = [random.choice([usual] * 9 + [FLOAT, INT, UINT]) for _ in pair]
    lengths = [random.randint(1, 4) for _ in pair]
    patches = [pair[0] == TESS_CONTROL and random.random() < 0.3 for _ in pair]
    for model, storage_class, scalar, length, is_patch in zip(
        pair, (OUTPUT, INPUT), scalars, lengths, patches, strict=True
    ):
        module = stages[model]
        ty = declare_type(module, *scalar)
        ty = declare_type(module, OP_VECTOR, ty, length) if length > 1 else ty
        decorations = [[LOCATION, FREE_LOCATION], *[[FLAT]] * (model == FRAGMENT)]
        if is_patch:
            decorations.append([PATCH])
        elif count := vertex_count(module, model, storage_class):
            ty = array(module, ty, count)
        declare_variable(module, storage_class, ty, *decorations)
    faults = {
        "only one side is Patch": patches[0] != patches[1],
        "an integer changes its sign": sorted(scalars) == [UINT, INT],
        "a scalar reads a vector": lengths[0] > lengths[1] == 1,
    }
    return next((fault for fault, is_made in faults.items() if is_made), True)


@change
def binding(stages: Stages, random: Random) -> Outcome:
    """Moves one resource onto the set and binding of another."""
    places: dict[tuple[int, int], dict[int, list[int]]] = {}
    for model, module in stages.items():
        for each in module.all(OP_DECORATE):
            if each[2] in (DESCRIPTOR_SET, BINDING):
                places.setdefault((model, each[1]), {})[each[2]] = each
    resources = [place for place in places.values() if len(place) == 2]
    if len(resources) < 2:
        return False
    moved, target = random.sample(resources, 2)
    for decoration in moved:
        moved[decoration][3] = target[decoration][3]
    return True


@change
def tessellation_mode(stages: Stages, random: Random) -> Outcome:
    if TESS_CONTROL not in stages:
        return False
    for _ in range(random.randint(1, 2)):
        module = stages[random.choice([TESS_CONTROL, TESS_EVALUATION])]
        group = random.choice([SUBDIVISIONS, SUBDIVISIONS, [OUTPUT_VERTICES], SPACINGS, VERTEX_ORDERS])
        mode = [random.choice(group), *[random.randint(3, 4)] * (group == [OUTPUT_VERTICES])]
        set_mode(module, group, mode if random.random() < 0.6 else [])
    modes = {each[2] for model in (TESS_CONTROL, TESS_EVALUATION) for each in stages[model].all(MODE_OPCODE)}
    differ = any(len(modes.intersection(group)) > 1 for group in (SPACINGS, VERTEX_ORDERS))
    return "the spacings or vertex orders differ" if differ else True


@change
def tessellated_primitive(stages: Stages, random: Random) -> Outcome:
    if not {TESS_CONTROL, GEOMETRY} <= stages.keys():
        return False
    set_mode(stages[TESS_CONTROL], SUBDIVISIONS, [])
    set_mode(stages[TESS_EVALUATION], SUBDIVISIONS, [random.choice(SUBDIVISIONS)])
    if random.random() < 0.3:
        set_mode(stages[random.choice([TESS_CONTROL, TESS_EVALUATION])], [], [POINT_MODE])
    set_mode(stages[GEOMETRY], GEOMETRY_INPUTS, [mode := random.choice(GEOMETRY_INPUTS)])
    return "tessellation makes no adjacency" if mode in WITH_ADJACENCY else True


@change
def primitive_id(stages: Stages, random: Random) -> Outcome:
    """Makes the fragment shader read PrimitiveId, which a geometry shader may be made to write."""
    if FRAGMENT not in stages or not {GEOMETRY, MESH} & stages.keys():
        return False
    module = stages[FRAGMENT]
    add_capability(module, GEOMETRY_CAPABILITY)
    ty = declare_type(module, *INT)
    variable = declare_variable(module, INPUT, ty, [BUILT_IN, PRIMITIVE_ID], [FLAT])
    insert_before(module, RETURN, [LOAD, ty, new_id(module), variable])
    module = stages[GEOMETRY if GEOMETRY in stages else MESH]
    with_built_in = {each[1] for each in module.all(OP_DECORATE) if each[2:] == [BUILT_IN, PRIMITIVE_ID]}
    if any(each[1] in with_built_in for each in module.all(STORE)):
        return True
    if GEOMETRY not in stages or random.random() < 0.5:
        return "nothing writes PrimitiveId"
    ty = declare_type(module, *INT)
    variable = declare_variable(module, OUTPUT, ty, [BUILT_IN, PRIMITIVE_ID])
    insert_before(module, RETURN, [STORE, variable, constant(module, ty, 1)])
    return True


@change
def task_payload(stages: Stages, random: Random) -> Outcome:
    """Gives the mesh shader a payload that it reads, and perhaps the task shader one that it may pass on."""
    variables = [each for module in stages.values() for each in module.all(OP_VARIABLE)]
    if MESH not in stages or any(each[3] == TASK_PAYLOAD for each in variables):
        return False
    if random.random() < 0.1:
        stages.pop(TASK, None)
    for model in [MESH, *[TASK] * (TASK in stages and random.random() < 0.8)]:
        module = stages[model]
        ty = array(module, declare_type(module, *random.choice([UINT, FLOAT])), random.randint(1, 2))
        variable = declare_variable(module, TASK_PAYLOAD, ty)
        if model == MESH:
            insert_before(module, RETURN, [LOAD, ty, new_id(module), variable])
        elif random.random() < 0.8:
            module.all(EMIT_MESH_TASKS)[0].append(variable)
    return True


@change
def draw_index(stages: Stages, random: Random) -> Outcome:
    if MESH not in stages:
        return False
    add_capability(stages[MESH], DRAW_PARAMETERS)
    declare_variable(stages[MESH], INPUT, declare_type(stages[MESH], *INT), [BUILT_IN, DRAW_INDEX])
    if random.random() < 0.5:
        stages.pop(TASK, None)
    return True


@change
def capture(stages: Stages, random: Random) -> Outcome:
    """Gives the Xfb execution mode to one or two stages."""
    able = [model for model in stages if model in (VERTEX, TESS_EVALUATION, GEOMETRY, MESH)]
    for model in random.sample(able, min(len(able), random.randint(1, 2))):
        add_capability(stages[model], TRANSFORM_FEEDBACK)
        set_mode(stages[model], [XFB], [XFB])
    return bool(able)
