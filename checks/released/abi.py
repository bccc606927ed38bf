"""A program that was built for the last release runs with this shared library, or the soname differs.

The library's own debug information has Rust's view of its types. So abidiff is given an object that
has C's: a pointer to each symbol that the library exports, and to each type that its headers define.
"""

import json
import re
import shutil
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from checks.support.commands import Failure, attempt, defined_symbols, describe, run
from checks.support.context import Context
from checks.support.libraries import meson_build
from checks.support.needs import Needs
from checks.support.paths import MESON, ROOT, include_flags
from checks.support.registry import check
from checks.support.report import Report

from .checkout import HISTORY, RELEASE, check_out

SHARED = "nirlayout:shared_library"
# abidiff's exit status has these bits if it could not compare.
ABIDIFF_ERROR = 3


class Edit(NamedTuple):
    """A change to the headers, which shows that the comparison can both fail and pass."""

    what: str
    is_break: bool
    old: str
    new: str


def appended_to(struct: str) -> tuple[str, str]:
    return rf"(struct {struct} \{{[^}}]*)", r"\1uint64_t added;\n"


EDITS = [
    Edit("a moved field", True, r"(uint32_t max_buffers;)([^;]*;)", r"\2\1"),
    Edit("a narrower argument", True, r"(glsl_array_type\([^,]*,\s*)\w+", r"\1uint8_t"),
    Edit("a renumbered enumerator", True, r"(VARYING_SLOT_VAR0 = )\d+", r"\g<1>200"),
    Edit("a changed constant", True, r"(#define NIR_MAX_XFB_STREAMS )\d+", r"\g<1>8"),
    Edit("a longer item of an array", True, *appended_to("nirlayout_set_binding")),
    Edit("a new option", False, *appended_to("nirlayout_xfb_limits")),
    Edit("a new field at the end of a result", False, *appended_to("nirlayout_interface")),
]


class Abi(NamedTuple):
    # As abidw writes them.
    declarations: Path
    constants: dict[str, str]
    growable_structs: set[str]


def growable_structs(headers: str) -> set[str]:
    """Options, and the results that a program reaches only through a pointer to each."""
    options = re.findall(r"struct (\w+) \{[^}]* struct_size;", headers)
    results = re.findall(r"struct (nirlayout_\w+) \*(?:const \*|\w+\()", headers)
    in_arrays = re.findall(r"struct (\w+) (?:\*\w+;|\w+\[)", headers)
    return {*options, *results} - {*in_arrays}


def read_abi(checkout: Path, library: Path, folder: Path) -> Abi:
    paths = sorted(checkout.glob("include/**/*.h"))
    headers = "".join(path.read_text() for path in paths)
    includes = "".join(f'#include "{path}"\n' for path in paths)
    declared = set(re.findall(r"\w+", headers))
    types = [
        f"__typeof__({name if name in declared else 'void'}) *symbol_{name};"
        for name in sorted(defined_symbols("--dynamic", library))
    ]
    tagged = r"^(?:typedef )?(struct|union|enum) (?:[A-Z_]+ )?([a-z_]\w*) \{"
    for kind, tag in re.findall(tagged, headers, re.MULTILINE):
        types.append(f"{kind} {tag} *tag_{tag};")
    types += [f"{name} *type_{name};" for name in re.findall(r"^\} (\w+);", headers, re.MULTILINE)]

    source, shim, declarations = (folder / f"abi.{suffix}" for suffix in ("c", "so", "xml"))
    source.write_text(includes + "\n".join(types) + "\n")
    run("cc", "-g", "-shared", "-fPIC", *include_flags(checkout), source, "-o", shim)
    run("abidw", "--out-file", declarations, shim)
    # abidiff sees neither macros nor the values of an enum that has no name.
    nameless = "".join(re.findall(r"^enum \{[^}]*", headers, re.MULTILINE))
    constants = re.findall(r"^#define (?!NIRLAYOUT_VERSION)(\w+) +(\(?\d.*)", headers, re.MULTILINE)
    constants += re.findall(r"(\w+) = (\w+)", nameless)
    return Abi(declarations, dict(constants), growable_structs(headers))


def without_appended_fields(old: Abi, new: Abi) -> Path:
    """The new declarations, less the fields at the end of a growable struct that old programs do not know."""
    known = {struct.get("name"): struct for struct in ElementTree.parse(old.declarations).iter("class-decl")}
    tree = ElementTree.parse(new.declarations)
    for struct in tree.iter("class-decl"):
        if struct.get("name") in old.growable_structs:
            before = known[struct.get("name")]
            if appended := struct[len(before) :]:
                del struct[-len(appended) :]
                struct.set("size-in-bits", before.attrib["size-in-bits"])
    path = new.declarations.with_name("known.xml")
    tree.write(path)
    return path


def breaks(old: Abi, new: Abi) -> str:
    """What would break a program that was built for `old`. It is empty if nothing would."""
    outcome = attempt("abidiff", "--no-added-syms", old.declarations, without_appended_fields(old, new))
    if outcome.returncode & ABIDIFF_ERROR:
        raise Failure(describe(outcome))
    changed = [name for name, value in old.constants.items() if new.constants.get(name, value) != value]
    return (outcome.stdout if outcome.returncode else "") + "".join(
        f"{name} has changed\n" for name in changed
    )


def shared_library(build: Path) -> tuple[Path, str]:
    """The file that a configured build makes, and its soname."""
    targets = json.loads((build / "meson-info/intro-targets.json").read_text())
    path = next(Path(target["filename"][0]) for target in targets if target["type"] == "shared library")
    return path, re.findall(r"-soname,(\S+)", (build / "build.ninja").read_text())[0]


@check("released/abi", HISTORY | Needs(debian=("abigail-tools",)), ci=True)
def abi(context: Context, report: Report) -> None:
    """abidiff finds nothing that breaks a program built for the last release, unless the soname differs"""
    meson_build(ROOT, context.build, targets=[SHARED])
    library, soname = shared_library(context.build)
    ours = read_abi(ROOT, library, context.scratch("abi"))

    for edit in EDITS:
        folder, count = context.scratch("abi-edited"), 0
        for header in shutil.copytree(ROOT / "include", folder / "include").rglob("*.h"):
            text, made = re.subn(edit.old, edit.new, header.read_text())
            header.write_text(text)
            count += made
        if not count:
            raise Failure(f"the headers have no place for {edit.what}")
        found = breaks(ours, read_abi(folder, library, folder))
        verdict = "fails" if edit.is_break else "passes"
        report.expect(bool(found) == edit.is_break, f"{edit.what} {verdict} the comparison", found)

    tree = check_out(context, context.before or RELEASE)
    run(MESON, "setup", "--reconfigure", tree / "build", tree)
    released_library, released_soname = shared_library(tree / "build")
    if soname != released_soname:
        report.expect(True, f"the soname is {soname}, so programs built for {released_soname} keep theirs")
        return
    meson_build(tree, tree / "build", targets=[SHARED])
    found = breaks(read_abi(tree, released_library, context.scratch("abi-released")), ours)
    report.expect(not found, f"programs built for {soname} still run", found)
