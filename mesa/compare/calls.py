"""Writes the comparison's questions from the tree's prototypes: each function gets every sample of each argument."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from ..facts import HEADERS, builtins_of, enums_in, without_comments

HERE = Path(__file__).resolve().parent
TYPE = "const glsl_type *"
ENUMS = ["enum glsl_base_type", "enum glsl_sampler_dim", "enum glsl_interface_packing", "enum glsl_cmat_use"]
# The samples for an `unsigned` whose name has one of these words. Any other gets `counts`.
NUMBERS = {"base_type": "every_glsl_base_type", "stride": "strides", "align": "alignments"}
# How to note a result. Any other type that is no pointer is a number.
RESULTS = {
    "void": "{}",
    TYPE: "note_type({})",
    "const char *": "note_text({})",
    "const glsl_struct_field *": "note_field({})",
    "const struct glsl_cmat_description *": "note_bytes({}, sizeof(struct glsl_cmat_description))",
}


class Argument(NamedTuple):
    loop: str
    value: str
    before: str = ""
    after: str = ""


def _normal(c_type: str) -> str:
    words = re.findall(
        r"\w+|\*", c_type.replace("struct glsl_type", "glsl_type").replace("unsigned int", "unsigned")
    )
    return " ".join(word for word in words if word != "extern")


def _numbers(variable: str, samples: str) -> Argument:
    return Argument(f"EACH({variable}, {samples})", variable, f"note_number({variable});")


def _indexed(variable: str, count: str, value: str, note: str) -> Argument:
    return Argument(f"for (unsigned {variable} = 0; {variable} < {count}; {variable}++)", value, note)


def _argument(variable: str, c_type: str, name: str) -> Argument | None:
    if c_type == TYPE:
        return _indexed(variable, "sample_count", f"samples[{variable}]", f"note_type(samples[{variable}]);")
    if c_type == "const char *":
        return _indexed(variable, "ARRAY_SIZE(names)", f"names[{variable}]", f"note_text(names[{variable}]);")
    if c_type == "glsl_type_size_align_func":
        return _indexed(variable, "ARRAY_SIZE(sizers)", f"sizers[{variable}]", f"note_number({variable});")
    if c_type == "enum glsl_sampler_dim":
        # One more than there are reaches the code that follows Mesa's switches.
        return _indexed(variable, "every_glsl_sampler_dim.count + 1", variable, f"note_number({variable});")
    if c_type in ENUMS:
        return _numbers(variable, f"every_{c_type.split()[1]}")
    if c_type == "bool":
        return _numbers(variable, "booleans")
    if c_type == "unsigned":
        return _numbers(variable, next((found for word, found in NUMBERS.items() if word in name), "counts"))
    if c_type == "unsigned *":
        return Argument("", f"&{variable}", f"unsigned {variable} = 77;", f"note_number({variable});")
    return None


def _questions(function: str, result: str, parameters: str) -> str | None:
    declared = [
        re.fullmatch(r"(.*?)(\w+)", parameter.strip(), re.DOTALL) for parameter in parameters.split(",")
    ]
    typed = [(_normal(found[1]), found[2]) for found in declared if found and found[1]]
    arguments = [_argument(f"a{index}", *parameter) for index, parameter in enumerate(typed)]
    if [c_type for c_type, _ in typed[:2]] == [TYPE, TYPE]:
        first, second = "pairs[a0].first", "pairs[a0].second"
        arguments[:2] = [
            _indexed("a0", "pair_count", first, f"note_type({first});"),
            Argument("", second, f"note_type({second});"),
        ]
    known = [argument for argument in arguments if argument]
    note = RESULTS.get(result, None if "*" in result else "note_number({})")
    if len(known) < len(arguments) or note is None:
        return None
    loops, values, before, after = ([argument[part] for argument in known] for part in range(4))
    return (
        f"QUESTIONS({function})\n{{\n   {' '.join(loops)} {{\n"
        f"#ifdef UNDEFINED_{function}\n      if (UNDEFINED_{function}({', '.join(values)}))\n         continue;\n#endif\n"
        f"      {' '.join(before)}\n"
        f"      CALL({note.format(function + '(' + ', '.join(values) + ')')}; {' '.join(after)});\n   }}\n}}\n"
    )


def by_hand() -> set[str]:
    """The functions whose questions are in this folder's C files."""
    return {name for file in HERE.glob("*.c") for name in re.findall(r"QUESTIONS\((\w+)\)", file.read_text())}


def write(compiler: Path, functions: Collection[str]) -> tuple[str, set[str]]:
    """The C, and the functions that it and the other files have questions for."""
    headers = "".join(without_comments(compiler / name) for name in HEADERS)
    enums, builtins = enums_in(headers), builtins_of(compiler)
    code = '#include "gather.h"\n#include "undefined.h"\n\n'
    for name in [*ENUMS, "mesa_scope"]:
        code += f"const struct values every_{name.split()[-1]} = VALUES({', '.join(enums[name])});\n"
    everyone = "".join(f"   &glsl_type_builtin_{builtin['name']},\n" for builtin in builtins)
    code += f"const glsl_type *const builtins[] = {{\n{everyone}}};\nconst unsigned builtin_count = {len(builtins)};\n"

    output = re.search(r"\{([^{}]*)\}\s*nir_xfb_output_info;", headers)
    fields = re.findall(r"(\w+)\s*(?::\s*\d+\s*)?[;,]", output[1] if output else "")
    notes = "".join(f"   note_number(output->{field});\n" for field in fields)
    code += f"void\nnote_output(const nir_xfb_output_info *output)\n{{\n{notes}}}\n"

    asked = by_hand()
    declarations = re.sub(r"^\s*#.*", ";", headers, flags=re.MULTILINE)
    for result, function, parameters in re.findall(
        r"(?<=[;{}])([\w\s*]+?)\b(\w+)\(([^()]*)\)\s*(?=;)", declarations
    ):
        is_prototype = _normal(result) not in ("", "return")
        if is_prototype and function in functions and function not in asked:
            questions = _questions(function, _normal(result), parameters)
            code += questions or ""
            asked |= {function} if questions else set()
    return code, asked
