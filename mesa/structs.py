"""Declares Mesa's structs in Rust, with each field where the tree's C compiler has it."""

from typing import NamedTuple

from .probe import Obstacle, Probe

# Stands for the unsigned integer that is as large as C's field.
INTEGER = "integer"


class Struct(NamedTuple):
    rust_name: str
    c_type: str
    # The Rust type of each field that the library uses. Any others become gaps.
    fields: dict[str, str]
    # Bitfields that are one whole byte, and hold a base type.
    byte_fields: tuple[str, ...] = ()
    # Bitfields that Rust reads from one word, which `flags()` gives.
    flags: tuple[str, ...] = ()


class Slot(NamedTuple):
    offset: int
    size: int
    name: str
    rust_type: str


def rust_name(c_name: str, struct: Struct) -> str:
    return c_name if c_name != "type" else "ty" if struct.rust_name.startswith("Field") else "r#type"


def ask(probe: Probe, struct: Struct) -> None:
    probe.ask_number(f"sizeof({struct.c_type})")
    for field in struct.fields:
        probe.ask_number(f"offsetof({struct.c_type}, {field})")
        probe.ask_number(f"sizeof((({struct.c_type} *)0)->{field})")
    for field in (*struct.byte_fields, *struct.flags):
        probe.ask_image(struct.c_type, field)


def bits_module(name: str, masks: dict[str, bytes], word: int, more: str = "") -> str:
    """A constant for each bitfield, given the bytes of its mask, which start a word of `word` bytes."""
    rows = (
        f"pub const {field.upper()}: Bits = "
        f"Bits::of(u{8 * word}::from_ne_bytes({list(mask.ljust(word, bytes(1)))}){' as u64' * (word < 8)});\n"
        for field, mask in masks.items()
    )
    return f"pub mod {name} {{\nuse crate::abi::bits::Bits;\n{''.join(rows)}{more}}}\n"


def _set_bytes(image: bytes) -> list[int]:
    return [offset for offset, byte in enumerate(image) if byte]


def _flag_bytes(probe: Probe, struct: Struct) -> list[int]:
    offsets = {offset for flag in struct.flags for offset in _set_bytes(probe.images[struct.c_type, flag])}
    if len(offsets) > 4:
        raise Obstacle(f"the flags of {struct.c_type} lie in more than four bytes")
    return sorted(offsets)


def _slots(probe: Probe, struct: Struct) -> list[Slot]:
    slots = [Slot(offset, 1, f"flags{offset}", "u8") for offset in _flag_bytes(probe, struct)]
    for field, rust_type in struct.fields.items():
        offset = probe.numbers[f"offsetof({struct.c_type}, {field})"]
        size = probe.numbers[f"sizeof((({struct.c_type} *)0)->{field})"]
        rust_type = f"u{8 * size}" if rust_type == INTEGER else rust_type
        slots.append(Slot(offset, size, rust_name(field, struct), rust_type))
    for field in struct.byte_fields:
        image = probe.images[struct.c_type, field]
        if image.strip(bytes(1)) != b"\xff":
            raise Obstacle(f"{field} in {struct.c_type} is no longer one whole byte")
        slots.append(Slot(_set_bytes(image)[0], 1, field, "BaseType"))
    return sorted(slots)


def _flag_methods(probe: Probe, struct: Struct) -> str:
    offsets = _flag_bytes(probe, struct)
    getters = [f"self.flags{offset}" for offset in offsets] + ["0"] * (4 - len(offsets))
    setters = (f"flags{offset}: bytes[{index}]" for index, offset in enumerate(offsets))
    masks = {
        flag: bytes(probe.images[struct.c_type, flag][offset] for offset in offsets) for flag in struct.flags
    }
    return bits_module("type_bits", masks, 4) + (
        f"impl {struct.rust_name} {{\n"
        f"pub(crate) const fn flags(&self) -> u32 {{ u32::from_ne_bytes([{', '.join(getters)}]) }}\n"
        "pub(crate) const fn with_flags(self, flags: u32) -> Self {\n"
        f"let bytes = flags.to_ne_bytes();\nSelf {{ {', '.join(setters)}, ..self }}\n}}\n}}\n"
    )


def declare(probe: Probe, struct: Struct) -> str:
    """The struct, and assertions that Rust lays it out as C does."""
    size, name = probe.numbers[f"sizeof({struct.c_type})"], struct.rust_name.replace("'a", "'static")
    fields, checks, end = [], [f'assert!(size_of::<{name}>() == {size}, "{struct.c_type} has changed");'], 0
    for slot in [*_slots(probe, struct), Slot(size, 0, "", "")]:
        if slot.offset < end:
            raise Obstacle(f"{slot.name} in {struct.c_type} shares its bytes with another field")
        if slot.offset > end:
            fields.append(f"pub(crate) gap{end}: core::mem::MaybeUninit<[u8; {slot.offset - end}]>,")
        end = slot.offset + slot.size
        if slot.name:
            fields.append(f"pub(crate) {slot.name}: {slot.rust_type},")
            rust_type = slot.rust_type.replace("'a", "'static")
            checks.append(
                f"assert!(core::mem::offset_of!({name}, {slot.name}) == {slot.offset}"
                f' && size_of::<{rust_type}>() == {slot.size}, "{slot.name} in {struct.c_type} has changed");'
            )
    return "\n".join(
        [
            f"#[derive(Clone, Copy, Debug)]\n#[repr(C)]\npub struct {struct.rust_name} {{",
            *fields,
            "}\nconst _: () = {",
            *checks,
            "};",
            _flag_methods(probe, struct) if struct.flags else "",
        ]
    )
