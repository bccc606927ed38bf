"""Reads a Mesa tree's enums, structs and built-in types, and writes them as Rust for the library."""

import re
import runpy
import sys
from pathlib import Path
from typing import Any

from . import structs
from .probe import Obstacle, Probe, run
from .structs import INTEGER, Struct

HEADERS = ["glsl_types.h", "shader_enums.h", "nir/nir_defines.h", "nir/nir_xfb_info.h"]
# Most of what nir.h includes is not generated until the build. Mesa 25.0's nir_xfb_info.h includes
# it, but needs only this much.
PREAMBLE = """#define NIR_H
#include "glsl_types.h"
#include "nir/nir_defines.h"
typedef struct nir_shader nir_shader;
#include "nir/nir_xfb_info.h"
#include "util/glheader.h"
"""

TYPE = Struct(
    "RawType",
    "struct glsl_type",
    {
        "cmat_desc": "[u8; cmat_bits::SIZE]",
        "name_id": "*const core::ffi::c_char",
        "fields": "*const core::ffi::c_void",
        **dict.fromkeys(["gl_type", "length", "explicit_stride", "explicit_alignment"], "u32"),
        **dict.fromkeys(["vector_elements", "matrix_columns"], "u8"),
    },
    byte_fields=("base_type", "sampled_type"),
    flags=(
        *("sampler_dimensionality", "sampler_shadow", "sampler_array"),
        *("interface_packing", "interface_row_major", "packed", "has_builtin_name"),
    ),
)
FIELD = Struct(
    "Field<'a>",
    "struct glsl_struct_field",
    {
        "type": "crate::types::MemberType<'a>",
        "name": "crate::util::NamePtr<'a>",
        **dict.fromkeys(["location", "component", "offset", "xfb_buffer", "xfb_stride"], "i32"),
        **dict.fromkeys(["image_format", "flags"], "u32"),
    },
)
OUTPUT = Struct(
    "XfbOutput",
    "nir_xfb_output_info",
    {
        "offset": "u16",
        "high_16bits": "bool",
        **dict.fromkeys(["buffer", "location", "component_mask", "component_offset"], "u8"),
    },
)
MEDIUMP_FIELDS = {"data_is_16bit": "bool", "mediump": "bool", "mediump_upconvert_type": INTEGER}
OTHER_STRUCTS = [
    Struct("XfbBuffer", "nir_xfb_buffer_info", {"stride": "u16", "varying_count": "u16"}),
    Struct(
        "XfbVarying",
        "nir_xfb_varying_info",
        {"type": "crate::types::TypePtr<'static>", "buffer": "u8", "offset": "u16"},
    ),
    Struct(
        "XfbInfo",
        "nir_xfb_info",
        {
            **dict.fromkeys(["buffers_written", "streams_written"], "u8"),
            "buffers": "[XfbBuffer; 4]",
            "buffer_to_stream": "[u8; 4]",
            "output_count": "u16",
            "outputs": "[XfbOutput; 0]",
        },
    ),
    Struct("XfbVaryings", "nir_xfb_varyings_info", {"varying_count": "u16", "varyings": "[XfbVarying; 0]"}),
    Struct(
        "Blob",
        "struct blob",
        {
            "data": "*mut u8",
            **dict.fromkeys(["allocated", "size"], "usize"),
            **dict.fromkeys(["fixed_allocation", "out_of_memory"], "bool"),
        },
    ),
    Struct(
        "BlobReader",
        "struct blob_reader",
        {**dict.fromkeys(["data", "end", "current"], "*const u8"), "overrun": "bool"},
    ),
]
CMAT = "struct glsl_cmat_description"
CMAT_FIELDS = ["element_type", "scope", "rows", "cols", "use"]
FIELD_FLAGS = [
    *("interpolation", "centroid", "sample", "matrix_layout", "patch", "precision", "explicit_xfb_buffer"),
    *("memory_read_only", "memory_write_only", "memory_coherent", "memory_volatile", "memory_restrict"),
    "per_primitive",
]
# The enumerators that the library uses as plain numbers.
CONSTANTS = [
    *("GLSL_TYPE_YUV_CSC_STANDARD_EXT", "VARYING_SLOT_CLIP_DIST0", "VARYING_SLOT_CLIP_DIST1"),
    *("nir_type_float", "nir_type_int", "nir_type_uint"),
]
# Enumerators that a tree lacks are numbered from here, which is past what its bitfields can hold.
FIRST_ABSENT = 32

Builtin = dict[str, Any]


def without_comments(path: Path) -> str:
    return re.sub(r"/\*.*?\*/|//[^\n]*", " ", path.read_text(encoding="utf-8"), flags=re.DOTALL)


def enums_in(headers: str) -> dict[str, list[str]]:
    """The enumerators of each enum, by its name in C."""
    found = re.findall(r"\benum\s*(\w*)\s*\{([^}]*)\}\s*(\w*)", headers)
    return {
        typedef or f"enum {tag}": re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)", body)
        for tag, body, typedef in found
    }


def builtins_of(compiler: Path) -> list[Builtin]:
    """The tree's built-in types, with the error type first."""
    listed: list[Builtin] = runpy.run_path(str(compiler / "builtin_types.py"))["BUILTIN_TYPES"]
    return sorted(listed, key=lambda builtin: builtin["name"] != "error")


class Facts:
    def __init__(self, compiler: Path, library: Path) -> None:
        self.compiler = compiler
        self.sources = "".join(
            path.read_text(encoding="utf-8") for path in sorted(library.glob("src/**/*.rs"))
        )
        headers = "".join(without_comments(compiler / name) for name in HEADERS)
        self.words = set(re.findall(r"\w+", headers))
        self.builtins = builtins_of(compiler)
        self.has_mediump_outputs = "data_is_16bit" in self.words
        output = OUTPUT._replace(
            fields={**OUTPUT.fields, **(MEDIUMP_FIELDS if self.has_mediump_outputs else {})}
        )
        self.structs = [TYPE, FIELD, output, *OTHER_STRUCTS]

        # Each `c_enum!` in the library names the variants for one of the tree's enums.
        in_tree = enums_in(headers)
        self.enums: dict[str, list[str]] = {}
        self.variants: dict[str, str] = {}
        for name, c_name, body in re.findall(r'pub enum (\w+): u8 as "([^"]+)" \{([^}]*)\}', self.sources):
            variants = {enumerator: variant for variant, enumerator in re.findall(r"(\w+) as (\w+)", body)}
            if c_name not in in_tree:
                raise Obstacle(f"this tree has no {c_name}")
            self.enums[name] = list(dict.fromkeys([*variants, *in_tree[c_name]]))
            self.variants |= {
                enumerator: variants.get(enumerator, enumerator) for enumerator in self.enums[name]
            }
        self.probe = Probe(PREAMBLE)

    def read(self, compile_command: list[str], out: Path) -> None:
        """Has the C compiler answer for the target."""
        formats = self.compiler.parent / "util/format"
        python = [sys.executable, "-B"]
        run(
            [*python, self.compiler / "builtin_types_h.py", out / "builtin_types.h"],
            "builtin_types_h.py fails",
        )
        enums = run(
            [*python, formats / "u_format_table.py", formats / "u_format.yaml", "--enums"], "no formats"
        )
        (out / "util/format").mkdir(parents=True, exist_ok=True)
        (out / "util/format/u_format_gen.h").write_text(enums)

        for struct in self.structs:
            structs.ask(self.probe, struct)
        for field in CMAT_FIELDS:
            self.probe.ask_image(CMAT, field)
        for flag in self.words.intersection(FIELD_FLAGS):
            self.probe.ask_image(FIELD.c_type, flag)
        for name in sorted(self.words & {*self.variants, *CONSTANTS}):
            self.probe.ask_number(name)
        for builtin in self.builtins:
            self.probe.ask_number(builtin["gl_type"] or "0")
        self.probe.answer(compile_command, out)

    def _enum(self, name: str) -> str:
        absent = iter(range(FIRST_ABSENT, 256))
        by_value: dict[int, str] = {}
        for enumerator in self.enums[name]:
            value = self.probe.numbers[enumerator] if enumerator in self.words else next(absent)
            by_value.setdefault(value, enumerator)
        rows = (f"{self.variants[c_name]} as {c_name} = {value},\n" for value, c_name in by_value.items())
        declaration = f'#[doc = "The tree\'s own."] pub enum {name}: u8 as "" {{\n{"".join(rows)}}}'
        return f"crate::abi::c_enum::numbered_enum! {{ {declaration} }}\n"

    def _field_bits(self) -> str:
        start = self.probe.numbers[f"offsetof({FIELD.c_type}, flags)"]
        masks = {}
        for flag in FIELD_FLAGS:
            image = self.probe.images.get((FIELD.c_type, flag), b"")
            masks[flag] = image[start : start + 4]
            if any(image) and not any(masks[flag]):
                raise Obstacle(f"{flag} is no longer among the flags of {FIELD.c_type}")
        return structs.bits_module("field_bits", masks, 4)

    def _cmat_bits(self) -> str:
        size = self.probe.numbers[f"sizeof({CMAT})"]
        if size > 8:
            raise Obstacle(f"{CMAT} has grown past 8 bytes")
        masks = {field: self.probe.images[CMAT, field] for field in CMAT_FIELDS}
        return structs.bits_module("cmat_bits", masks, 8, f"pub const SIZE: usize = {size};\n")

    def _tree(self) -> str:
        constants = (
            f"pub const {name}: u32 = {self.probe.numbers.get(name, 'u32::MAX')};\n" for name in CONSTANTS
        )
        declared = (structs.declare(self.probe, struct) for struct in self.structs)
        return "".join(
            [*constants, *map(self._enum, self.enums), *declared, self._field_bits(), self._cmat_bits()]
        )

    def _builtin(self, builtin: Builtin, name_offset: int) -> str:
        base, gl_type = self.variants[builtin["base_type"]], self.probe.numbers[builtin["gl_type"] or "0"]
        value = f"RawType::new(BaseType::{base}, {builtin['vector_elements']}, {builtin['matrix_columns']})"
        value += f".into_builtin({gl_type}, {name_offset})"
        if "sampled_type" in builtin:
            dim, sampled = (self.variants[builtin[key]] for key in ("sampler_dimensionality", "sampled_type"))
            arrayed, shadow = (str(bool(builtin[key])).lower() for key in ("sampler_array", "sampler_shadow"))
            value += (
                f".with_handle(Handle {{ dim: SamplerDim::{dim}, sampled: BaseType::{sampled},"
                f" arrayed: {arrayed}, shadow: {shadow} }})"
            )
        return value

    def _builtins(self) -> str:
        code, values, names = "", "", "INVALID\0"
        for builtin in self.builtins:
            value = self._builtin(builtin, len(names))
            code += f"#[unsafe(no_mangle)]\npub(crate) static glsl_type_builtin_{builtin['name']}: RawType = {value};\n"
            values += f"{value},\n"
            names += builtin["name"] + "\0"
        # Mesa's table is a string literal, which has one more NUL.
        table = list(names.encode() + b"\0")
        everyone = ", ".join(f"&glsl_type_builtin_{builtin['name']}" for builtin in self.builtins)
        return (
            f"{code}#[unsafe(no_mangle)]\n"
            f"pub(crate) static glsl_type_builtin_names: [u8; {len(table)}] = {table};\n"
            f"const VALUES: &[RawType] = &[{values}];\n"
            f"static ALL: [&RawType; {len(self.builtins)}] = [{everyone}];\n"
        )

    def _vector_getters(self) -> str:
        return "".join(
            f'#[unsafe(no_mangle)]\npub extern "C" fn glsl_{builtin["name"][:-1]}_type(components: u32) -> TypeRef {{'
            f" simple_type(BaseType::{self.variants[builtin['base_type']]} as u32, components, 1) }}\n"
            for builtin in self.builtins
            if builtin["name"].endswith("vec2")
        )

    def files(self) -> dict[str, str]:
        """What the library's sources include from the build folder, by file name."""
        builtins, getters = self._builtins(), self._vector_getters()
        exported = re.findall(r"no_mangle\)\]\n[^\n]*?\b(fn|static) (\w+)", self.sources + builtins + getters)
        symbols = "".join(f"{'function' if kind == 'fn' else 'data'} {name}\n" for kind, name in exported)
        has_two_indices = "IO_XFB2" in (self.compiler / "nir/nir_intrinsics.py").read_text(encoding="utf-8")
        return {
            "tree.rs": self._tree(),
            "builtins.rs": builtins,
            "families.rs": getters,
            "symbols.rs": f"crate::util::sys::set_visibility! {{\n{symbols}}}\n",
            "tree.h": f"#define HOST_HAS_TWO_XFB_INDICES {int(has_two_indices)}\n",
        }
