"""Changes that a release of Mesa might make, as edits to the src/compiler of 26.1.6."""

import re
from pathlib import Path
from typing import NamedTuple

from checks.support.commands import Failure

TYPES_C, TYPES_H, BUILTINS = "glsl_types.c", "glsl_types.h", "builtin_types.py"
XFB_H = "nir/nir_xfb_info.h"


class Edit(NamedTuple):
    file: str
    pattern: str
    replacement: str
    # The edit is made in this function's text, if there is one.
    function: str = ""
    # 0 replaces every match.
    times: int = 1


def make(tree: Path, edits: list[Edit]) -> None:
    for edit in edits:
        path = tree / "src/compiler" / edit.file
        text = path.read_text()
        body = re.search(rf"^(static \w+ )?{edit.function}\(.*?^\}}", text, re.DOTALL | re.MULTILINE)
        start, end = body.span() if edit.function and body else (0, len(text))
        part, made = re.subn(
            edit.pattern, edit.replacement, text[start:end], count=edit.times, flags=re.DOTALL | re.MULTILINE
        )
        if not made or edit.function and not body:
            raise Failure(f"{edit} finds nothing to change")
        path.write_text(text[:start] + part + text[end:])


def _append(file: str, text: str) -> Edit:
    return Edit(file, r"\Z", text)


def _swap(file: str, first: str, second: str) -> Edit:
    return Edit(file, rf"({first})(.*?)({second})", r"\3\2\1")


def _handle(name: str, kind: str, dim: str, is_arrayed: bool, texel: str) -> Edit:
    enums = f'"GLSL_TYPE_{kind}", "GLSL_SAMPLER_DIM_{dim}", 0, {int(is_arrayed)}, "GLSL_TYPE_{texel}"'
    return _append(BUILTINS, f'sampler_type("{name}", "GL_SAMPLER_2D", {enums})\n')


def _case_beside(label: str, new: str, *functions: str) -> list[Edit]:
    return [Edit(TYPES_C, f"case {label}:", rf"case {new}: \g<0>", function) for function in functions]


def _like_uint(kind: str) -> list[Edit]:
    """Eleven built-ins with 16-bit texels, which their constructor finds as it finds the 32-bit ones."""
    shapes = {
        "1D": "1D",
        "2D": "2D",
        "3D": "3D",
        "Cube": "CUBE",
        "2DRect": "RECT",
        "Buffer": "BUF",
        "2DMS": "MS",
    }
    shapes |= {f"{name}Array": shapes[name] for name in ("1D", "2D", "Cube", "2DMS")}
    stem = kind.lower()
    edits = [
        _handle(f"u16{stem}{name}", kind, dim, "Array" in name, "UINT16") for name, dim in shapes.items()
    ]
    # The case for 32 bits is doubled, and its first copy is then renamed.
    edits.append(
        Edit(TYPES_C, r"^   case GLSL_TYPE_UINT:.*?^      break;\n", r"<\g<0>>\g<0>", f"glsl_{stem}_type")
    )
    inside_copy = r"(?=[^<]*?^>)"
    renames = [
        ("GLSL_TYPE_UINT:", "GLSL_TYPE_UINT16:"),
        (f"_u{stem}", f"_u16{stem}"),
        (r"_usubpass\w+", "_error"),
    ]
    for old, new in renames[: 3 if kind == "IMAGE" else 2]:
        edits.append(Edit(TYPES_C, old + inside_copy, new, f"glsl_{stem}_type", times=0))
    return [*edits, Edit(TYPES_C, r"^[<>]", "", f"glsl_{stem}_type", times=0)]


YUV, Y2Y = "GLSL_TYPE_YUV_CSC_STANDARD_EXT", "GLSL_SAMPLER_DIM_EXTERNAL_2D_Y2Y"
YUV_CASE = rf"case {YUV}: return &glsl_type_builtin_yuvCscStandardEXT;\n\g<0>"

WIDE_COOPERATIVE_MATRICES = [
    Edit("nir/nir_intrinsics.py", r'glsl_cmat_description", "\w+"', r"\g<0>, size = 2", times=0),
    Edit(
        TYPES_H,
        r"(struct glsl_cmat_description \{).*?\}",
        r"\1 uint16_t rows, cols, element_type; uint8_t scope, use; }",
    ),
    Edit(TYPES_C, r"STATIC_ASSERT[^\n]*", "", "glsl_cmat_type"),
    Edit(
        TYPES_C,
        r"const uint32_t key =.*?;",
        "uint64_t key; memcpy(&key, desc, sizeof(key));",
        "glsl_cmat_type",
    ),
    Edit(TYPES_C, r"_mesa_hash_uint\(&key\)", "_mesa_hash_pointer((void *)key)", "glsl_cmat_type"),
    Edit(TYPES_C, r"_mesa_hash_table_create_u32_keys", "_mesa_pointer_hash_table_create", "glsl_cmat_type"),
    Edit(TYPES_C, r"^ +struct glsl_cmat_description cmat_desc;\n", ""),
    Edit(TYPES_C, r"encoded.cmat_desc = [^;]*;[^;]*;", "blob_write_bytes(blob, &type->cmat_desc, 8);"),
    Edit(
        TYPES_C,
        r"encoded.u32 = [^;]*;\s*return glsl_cmat_type\([^;]*;",
        "return glsl_cmat_type(blob_read_bytes(blob, 8));",
    ),
]
YUV_STANDARDS = [
    Edit(TYPES_H, r"^ +GLSL_TYPE_BOOL,", rf"\g<0> {YUV},"),
    Edit(TYPES_H, "case GLSL_TYPE_SUBROUTINE:", rf"case {YUV}: \g<0>", "glsl_base_type_get_bit_size"),
    Edit(
        BUILTINS,
        r'^simple_type\("atomic_uint"',
        rf'simple_type("yuvCscStandardEXT", "0", "{YUV}", 1, 1)\n\g<0>',
    ),
    Edit(TYPES_C, "case GLSL_TYPE_BOOL:", YUV_CASE, "glsl_get_base_glsl_type"),
    Edit(
        TYPES_C,
        "case GLSL_TYPE_BOOL:",
        YUV_CASE.replace(": ", ": assert(rows == 1); "),
        "glsl_simple_explicit_type",
    ),
    *_case_beside(
        "GLSL_TYPE_BOOL",
        YUV,
        *("glsl_get_bare_type", "encode_type_to_blob", "decode_type_from_blob"),
        *("glsl_get_component_slots", "glsl_get_component_slots_aligned"),
        *("glsl_count_vec4_slots", "glsl_count_dword_slots"),
        *(f"glsl_get_{rule}_size_align_bytes" for rule in ("natural", "word", "vec4")),
    ),
]
Y2Y_SAMPLERS = [
    Edit("shader_enums.h", r"^ +GLSL_SAMPLER_DIM_EXTERNAL,", rf"\g<0> {Y2Y},"),
    _handle("samplerExternal2DY2YEXT", "SAMPLER", Y2Y.removeprefix("GLSL_SAMPLER_DIM_"), False, "FLOAT"),
    *_case_beside("GLSL_SAMPLER_DIM_EXTERNAL", Y2Y, "glsl_get_sampler_dim_coordinate_components"),
    *(
        Edit(
            TYPES_C,
            "case GLSL_SAMPLER_DIM_CUBE:",
            rf"case {Y2Y}: return &glsl_type_builtin_error;\n\g<0>",
            name,
            0,
        )
        for name in ("glsl_sampler_type", "glsl_texture_type", "glsl_image_type")
    ),
    Edit(
        TYPES_C,
        f"case {Y2Y}: return ",
        r"\g<0>!shadow && !array ? &glsl_type_builtin_samplerExternal2DY2YEXT : ",
        "glsl_sampler_type",
    ),
]
# Other files of 26.1.6 still use these two, so they only leave the enum.
NO_NARROW_BOOLEANS = [
    Edit("nir/nir_defines.h", r"^ +nir_type_bool(8|16) =[^\n]*\n", "", times=0),
    Edit(
        "nir/nir.h",
        r'^#include "nir_defines.h"',
        r"\g<0>\n#define nir_type_bool8 14\n#define nir_type_bool16 22",
    ),
]

# These must end with the library in the tree.
ROUTINE = {
    "a comment": [_append(TYPES_C, "/* A distribution's note. */\n")],
    "a built-in": [
        _handle("vtextureCube", "TEXTURE", "CUBE", False, "VOID"),
        Edit(
            TYPES_C,
            r"case GLSL_TYPE_VOID:\s*switch \(dim\) \{",
            r"\g<0>\ncase GLSL_SAMPLER_DIM_CUBE: return array ? &glsl_type_builtin_error : &glsl_type_builtin_vtextureCube;",
            "glsl_texture_type",
        ),
    ],
    "an enumerator": [
        Edit(TYPES_H, r"^ +GLSL_TYPE_DOUBLE,", r"GLSL_TYPE_NEW, \g<0>"),
        Edit("shader_enums.h", r"^ +GLSL_SAMPLER_DIM_CUBE,", r"GLSL_SAMPLER_DIM_NEW, \g<0>"),
    ],
    "a moved flag": [Edit(TYPES_H, "unsigned centroid:1;", r"unsigned added:1; \g<0>")],
    "moved fields": [
        _swap(TYPES_H, "uint8_t vector_elements;", "uint8_t matrix_columns;"),
        _swap(TYPES_H, "unsigned sampler_shadow:1;", "unsigned has_builtin_name:1;"),
        _swap(TYPES_H, "int component;", "int xfb_stride;"),
        Edit(TYPES_H, r"^ +\} fields;", r"\g<0> void *added;"),
        _swap(XFB_H, "uint8_t buffers_written;", "uint8_t streams_written;"),
        _swap(XFB_H, "uint16_t stride;", "uint16_t varying_count;"),
        _swap(XFB_H, "uint8_t location;", "uint8_t component_offset;"),
    ],
    "a function that is dropped": [
        Edit(TYPES_H, r"[^\n]*\bglsl_channel_type\([^\n]*", ""),
        Edit(TYPES_C, r"const glsl_type \*\nglsl_channel_type\(.*?^\}", ""),
    ],
    "the changes after 26.1": [
        *WIDE_COOPERATIVE_MATRICES,
        *YUV_STANDARDS,
        *_like_uint("SAMPLER"),
        *_like_uint("IMAGE"),
        *Y2Y_SAMPLERS,
        *NO_NARROW_BOOLEANS,
    ],
}

# These must end with Mesa's C, and a message that names the function.
BEHAVIOURAL = {
    "a function": (
        "glsl_type_is_wide",
        [
            Edit(TYPES_H, r"^bool glsl_type_is_leaf", r"bool glsl_type_is_wide(const glsl_type *t);\n\g<0>"),
            _append(TYPES_C, "bool\nglsl_type_is_wide(const glsl_type *t)\n{\n   return t->length > 4;\n}\n"),
        ],
    ),
    "an inline function": (
        "glsl_type_contains_32bit",
        [Edit(TYPES_H, "return ", "return t->base_type == GLSL_TYPE_BOOL || ", "glsl_type_is_32bit")],
    ),
    "a line that no sample reaches": (
        "glsl_get_aoa_size",
        [Edit(TYPES_C, r"^\{", r"{\n   if (t->length == 123456)\n      return 1;", "glsl_get_aoa_size")],
    ),
}
