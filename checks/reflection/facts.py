"""Puts each tool's answers in one form, as facts, and explains the differences that are known."""

import re
import struct
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

Json = Any
# What a fact is about, ending in the property. Variables that alias give a fact several values.
Key = tuple[Any, ...]
Facts = Iterator[tuple[Key, Any]]

PUSH_CONSTANT, REFERENCE, SHADER_RECORD = 2, 3, 4
NO_LOCATION = 0xFFFFFFFF
QCOM_IMAGES = {1000440000, 1000440001}
# As lengths: OpIAdd, OpISub, OpUDiv and OpSelect.
OPCODES = {(128,), (130,), (134,), (169,)}


class Difference(NamedTuple):
    key: Key
    ours: set[Any]
    theirs: set[Any]
    reason: str | None = None


def compare(
    ours: Facts, theirs: Facts, explain: Callable[[Difference], str | None]
) -> tuple[int, list[Difference]]:
    """Only the properties that the other tool gives are compared, but both must list the same things."""
    values: dict[Key, tuple[set[Any], set[Any]]] = {}
    for side, facts in enumerate((ours, theirs)):
        for key, value in facts:
            values.setdefault(key, (set(), set()))[side].add(value)
    compared = [
        Difference(key, *sides) for key, sides in values.items() if sides[1] or key[-1] == "is listed"
    ]
    # What one side lacks is reported once, and not again for each of its properties and members.
    absent = {each.key[:-1] for each in compared if each.key[-1] == "is listed" and each.ours != each.theirs}
    found = [
        each
        for each in compared
        if each.ours != each.theirs
        and not any(each.key[:end] in absent for end in range(len(each.key) - (each.key[-1] == "is listed")))
    ]
    return len(compared), [each._replace(reason=explain(each)) for each in found]


def about(subject: Key, **properties: Any) -> Facts:
    yield (*subject, "is listed"), True
    yield from (((*subject, name), value) for name, value in properties.items() if value is not None)


def our_members(subject: Key, members: Json, used: dict[Key, bool]) -> Facts:
    for index, member in enumerate(members):
        given = {
            name: member[name]
            for name in ("name", "type", "offset", "array_stride", "matrix_stride", "row_major")
        }
        yield from about((*subject, index), lengths=tuple(member["lengths"]), **given)
        used[*subject, index] = used.get((*subject, index), False) or member["usage"] != 0
        yield from our_members((*subject, index), member["members"], used)


def our_facts(entries: Json) -> Facts:
    """The other tools describe a whole module, so its entry points are taken together."""
    used: dict[Key, bool] = {}
    for entry in entries:
        for each in entry["descriptors"]:
            subject: Key = ("descriptor", each["set"], each["binding"])
            yield from about(subject, type=each["type"], count=each["count"])
            used[subject] = used.get(subject, False) or each["usage"] != 0
        for block in entry["blocks"]:
            if block["binding"] >= 0 or block["kind"] in (PUSH_CONSTANT, SHADER_RECORD):
                place = (block["set"], block["binding"]) if block["binding"] >= 0 else (block["kind"],)
                yield from about(("block", *place), name=block["name"])
                yield from our_members(("block", *place), block["members"], used)
        for each in entry["push_constant_ranges"]:
            yield ("push constants", "offset"), each["offset"]
        for each in entry["spec_constants"]:
            yield from about(
                ("constant", each["id"]), name=each["name"], type=each["type"], default=each["default"]
            )
    for each in entries[0]["vertex_inputs"]:
        yield from about(("vertex input", each["location"]), format=each["format"])
    yield ("workgroup", "size"), tuple(entries[0]["workgroup_size"])
    yield from (((*subject, "used"), value) for subject, value in used.items())


# Each of spirv-cross's lists, with the VkDescriptorType of its items, and of those that are texel buffers.
CROSS_DESCRIPTORS = {
    "separate_samplers": (0, 0),
    "textures": (1, 4),
    "separate_images": (2, 4),
    "images": (3, 5),
    "ubos": (6, 6),
    "ssbos": (7, 7),
    "subpass_inputs": (10, 10),
    "acceleration_structures": (1000150000, 1000150000),
}


def cross_members(subject: Key, type_name: str, types: Json) -> Facts:
    for index, member in enumerate(types.get(type_name, {}).get("members", [])):
        is_pointer, is_literal = member.get("physical_pointer"), all(member.get("array_size_is_literal", []))
        yield from about(
            (*subject, index),
            name=None if re.fullmatch(r"_m\d+", member["name"]) else member["name"],
            type="uint64_t" if is_pointer else "" if member["type"] in types else member["type"],
            lengths=tuple(reversed(member.get("array", []))) if is_literal and not is_pointer else None,
            offset=member.get("offset", -1),
            array_stride=None if is_pointer else member.get("array_stride", 0),
            matrix_stride=member.get("matrix_stride", 0),
            row_major=member.get("row_major", False),
        )
        if not is_pointer:
            yield from cross_members((*subject, index), member["type"], types)


def cross_facts(theirs: Json) -> Facts:
    types = theirs.get("types", {})
    for kind, (plain, texel) in CROSS_DESCRIPTORS.items():
        for each in (each for each in theirs.get(kind, []) if "binding" in each):
            place, count = (each.get("set", 0), each["binding"]), 1
            for length in each.get("array", []):
                count *= length
            is_literal, is_texel = (
                all(each.get("array_size_is_literal", [])),
                "Buffer" in each.get("type", ""),
            )
            yield from about(
                ("descriptor", *place), type=texel if is_texel else plain, count=count if is_literal else None
            )
            if kind in ("ubos", "ssbos"):
                yield from about(("block", *place))
                yield from cross_members(("block", *place), each["type"], types)
    for each in theirs.get("push_constants", []):
        yield from about(("block", PUSH_CONSTANT))
        yield from cross_members(("block", PUSH_CONSTANT), each["type"], types)
    for each in theirs.get("specialization_constants", []):
        default = each.get("default_value")
        if each["type"] == "float":
            (default,) = struct.unpack("<I", struct.pack("<f", default))
        yield from about(
            ("constant", each["id"]),
            name=each.get("name"),
            type=each["type"],
            default=default and default & 0xFFFFFFFF,
        )
    entry = theirs["entryPoints"][0]
    for each in theirs.get("inputs", []):
        if entry["mode"] == "vert" and "location" in each:
            yield from about(("vertex input", each["location"]))
    if "workgroup_size" in entry and not any(entry["workgroup_size_is_spec_constant_id"]):
        yield ("workgroup", "size"), tuple(entry["workgroup_size"])


def against_spirv_cross(ours: Json, theirs: Json) -> tuple[int, list[Difference]]:
    def explain(each: Difference) -> str | None:
        what, name = each.key[0], each.key[-1]
        known = {
            "it has no list of shader records": each.key == ("block", SHADER_RECORD, "is listed")
            and not each.theirs,
            "it gives a vertex input block as one input": what == "vertex input" and not each.theirs,
            "it does not follow LocalSizeId": what == "workgroup" and each.theirs == {(0, 0, 0)},
            "it gives an array of references as what they point at": name == "type"
            and (each.ours, each.theirs) == ({"uint64_t"}, {""}),
            "it does not know QCOM's descriptor types": name == "type"
            and each.ours <= QCOM_IMAGES
            and each.theirs == {2},
            "blocks alias, and it says less of one": what == "block"
            and bool(each.theirs)
            and each.theirs < each.ours,
        }
        return next((reason for reason, applies in known.items() if applies), None)

    return compare(our_facts(ours), cross_facts(theirs), explain)


def reflect_members(subject: Key, block: Json) -> Facts:
    for index, member in enumerate(block["members"] or []):
        if not isinstance(member, dict):
            continue
        described = member["type_description"]
        array, is_pointer = described["traits"]["array"], bool(described["type_flags"] & 0x40000000)
        is_matrix = member["numeric"]["matrix"]["column_count"] != 0 and not is_pointer
        yield from about(
            (*subject, index),
            name=member["name"],
            offset=member["offset"],
            lengths=None if is_pointer else tuple(array["dims"]),
            # Of several dimensions' strides, it keeps only the innermost.
            array_stride=None if is_pointer or array["dims_count"] > 1 else array["stride"],
            matrix_stride=member["numeric"]["matrix"]["stride"] if is_matrix else 0,
            row_major=is_matrix and bool(member["decorations"] & 4),
            used=not member["flags"] & 1,
        )
        if not is_pointer:
            yield from reflect_members((*subject, index), member)


def reflect_facts(module: Json) -> Facts:
    for each in module["descriptor_bindings"] or []:
        place, count = (each["set"], each["binding"]), 1
        for length in each["array"]["dims"]:
            count *= length
        yield from about(
            ("descriptor", *place), type=each["descriptor_type"], count=count, used=bool(each["accessed"])
        )
        if each["descriptor_type"] in (6, 7):
            yield from about(("block", *place), name=each["type_description"]["type_name"])
            yield from reflect_members(("block", *place), each["block"])
    for each in module["push_constants"] or []:
        yield ("push constants", "offset"), each["offset"]
        yield from about(("block", PUSH_CONSTANT), name=each["type_description"]["type_name"])
        yield from reflect_members(("block", PUSH_CONSTANT), each)
    for each in module["specialization_constants"] or []:
        yield from about(("constant", each["constant_id"]), name=each["name"])
    for each in module["input_variables"] or []:
        if module["spirv_execution_model"] == 0 and each["location"] != NO_LOCATION:
            yield from about(("vertex input", each["location"]), format=each["format"])


def against_spirv_reflect(ours: Json, text: str) -> tuple[int, list[Difference]]:
    # Imported here, so that the checks can be listed and installed without PyYAML.
    import yaml  # type: ignore[import-untyped, unused-ignore]

    facts = list(our_facts(ours))
    references = {key[:-1] for key, value in facts if key[-1] == "type" and value == "uint64_t"}
    used = {key[:-1] for key, value in facts if key[-1] == "used" and value}

    def explain(each: Difference) -> str | None:
        what, subject, name = each.key[0], each.key[:-1], each.key[-1]
        is_member_use = what == "block" and name == "used"
        known = {
            "it gives a vertex input block as one input": what == "vertex input" and not each.theirs,
            "it leaves out a reference that was declared forward": subject in references and not each.theirs,
            "it gives the opcode of an OpSpecConstantOp as a length": name == "lengths"
            and each.theirs <= OPCODES,
            "it misses the use of a member": is_member_use and each.ours == {True},
            "it counts all of a struct that one access chain hands to another": is_member_use
            and subject[:-1] in used,
        }
        return next((reason for reason, applies in known.items() if applies), None)

    return compare(iter(facts), reflect_facts(yaml.load(text, yaml.CSafeLoader)["module"]), explain)
