"""Lists, installs and runs the comparisons with Mesa and other tools. docs/testing.md describes them."""

import argparse
import importlib
import os
import pkgutil
import sys
from dataclasses import fields
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any
from unittest import mock

from .support.commands import Skip
from .support.context import Context
from .support.needs import NOTHING, REFERENCE_VERSION
from .support.paths import ROOT
from .support.registry import CHECKS, Check
from .support.report import Report


def all_checks() -> list[Check]:
    """Importing a module registers its checks, so a new one needs no entry anywhere."""
    for module in pkgutil.walk_packages([str(ROOT / "checks")], "checks."):
        if module.name != "checks.__main__":
            importlib.import_module(module.name)
    return sorted(CHECKS, key=lambda check: check.name.partition("/")[0])


def absolute(text: str) -> Path:
    return Path(text).resolve()


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python3 -m checks", description=__doc__)
    parser.add_argument("action", choices=["list", "install", "run"])
    parser.add_argument("names", nargs="*", metavar="NAME", help="a check, or a group such as `mesa`")
    parser.add_argument("--ci", action="store_true", help="the checks that CI runs; a skip then fails")
    parser.add_argument("--long", action="store_true", help="all the others")
    parser.add_argument("--skip", action="append", default=[], metavar="NAME", help="leave this one out")
    parser.add_argument("--install", action="store_true", help="install what is missing before the run")
    parser.add_argument(
        "--verbose", action="store_true", help="also show needs, known differences and every ratio"
    )

    places = parser.add_argument_group("folders and programs")
    for option, variable, text in [
        ("--work", "NIRLAYOUT_WORK", "holds all that the checks make (target/checks)"),
        ("--tools", "NIRLAYOUT_TOOLS", "holds the tools from conda-forge (WORK/tools)"),
        ("--build", "NIRLAYOUT_BUILD", "meson's build of the library (WORK/build)"),
        ("--mesa-work", "MESA_WORK", "holds a folder of builds for each Mesa release (WORK/mesa)"),
        ("--mesa-build", "MESA_BUILD", "stock Mesa's compiler libraries (MESA_WORK/reference)"),
        ("--inspector", "NIRLAYOUT", "an inspector to use instead of building this checkout's"),
    ]:
        default = os.environ.get(variable)
        places.add_argument(option, type=absolute, default=default, help=f"{text}; or set {variable}")
    places.add_argument(
        "--corpus", type=absolute, action="append", help="a folder of valid SPIR-V modules; or set CORPUS"
    )
    places.add_argument(
        "--mesa",
        default=os.environ.get("MESA_TREE", REFERENCE_VERSION),
        help=f"the version or source folder for the `mesa` group ({REFERENCE_VERSION}); or set MESA_TREE",
    )
    places.add_argument("--before", help="the commit to compare answers and the ABI with (the last release)")
    places.add_argument("--llvm-config", default="llvm-config-15", help="for Mesa's build (%(default)s)")

    effort = parser.add_argument_group("what to run, and for how long")
    effort.add_argument("--assertions", action="store_true", help="build Mesa with its assertions on")
    effort.add_argument("--optimization", default="2", help="level of a new build of the drivers (2)")
    effort.add_argument("--rounds", type=int, default=11, help="processes for each timed figure (11)")
    effort.add_argument("--fuzz-seconds", type=int, default=600, help="for each fuzz target (600)")
    effort.add_argument("--cases", type=int, help="seeded cases, instead of each check's own number")
    effort.add_argument("--workload", default="", help="time only the workloads with this in their name")
    effort.add_argument("--sizes", default="1,8,100", help="of the inputs of every call (%(default)s)")
    effort.add_argument("--record", action="store_true", help="make `parity` rewrite Mesa's recorded answers")
    return parser


def make_context(options: argparse.Namespace) -> Context:
    work = options.work or ROOT / "target/checks"
    corpus = os.environ.get("CORPUS")
    settings: dict[str, Any] = vars(options) | {
        "work": work,
        "tools": options.tools or work / "tools",
        "build": options.build or work / "build",
        "mesa_work": options.mesa_work or work / "mesa",
        "corpus": options.corpus or ([absolute(corpus)] if corpus else []),
        "given_inspector": options.inspector,
    }
    return Context(**{field.name: settings[field.name] for field in fields(Context)})


def run_check(check: Check, context: Context, report: Report) -> None:
    if (missing := check.needs.missing(context.tools)) != NOTHING:
        raise Skip(f"it needs {missing}")
    if check.needs.corpus:
        report.note(f"{len(context.modules)} modules in the corpus")
    for version in check.needs.mesa:
        context.mesa_tree(version)
    path = [*(str(context.tools / tool.folder / "bin") for tool in check.needs.conda), *os.get_exec_path()]
    with mock.patch.dict(os.environ, PATH=os.pathsep.join(path)):
        check.function(context, report)


def main() -> int:
    parser = argument_parser()
    options = parser.parse_intermixed_args()
    checks = all_checks()
    for name in [*options.names, *options.skip]:
        if not any(check.is_named(name) for check in checks):
            parser.error(f"no check is named {name}: see `list`")
    if options.names or options.ci or options.long:
        named = [check for name in options.names for check in checks if check.is_named(name)]
        suites = [check for check in checks if (options.ci if check.ci else options.long)]
        checks = list(dict.fromkeys(named + suites))
    elif options.action != "list":
        parser.error("name some checks, or give --ci or --long")

    if options.action == "list":
        for check in checks:
            print(f"{check.name:30}{'CI' if check.ci else 'long':6}{check.summary}")
            if options.verbose and check.needs != NOTHING:
                print(f"{'':36}needs {check.needs}")
        return 0

    context, report = make_context(options), Report(may_skip=not (options.ci or os.environ.get("CI")))
    left_out = [check for check in checks if any(map(check.is_named, options.skip))]
    if options.action == "install" or options.install:
        with report.section("install", must_judge=False):
            needs = reduce(or_, (check.needs for check in checks if check not in left_out), NOTHING)
            needs.install(context.tools)
            for version in needs.mesa:
                context.mesa_tree(version)
        if options.action == "install":
            return 1 if report.failures or report.skips else 0

    # Mesa's generators would leave __pycache__ folders in its tree.
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    for check in checks:
        with report.section(check.name):
            if check in left_out:
                raise Skip("--skip leaves it out")
            run_check(check, context, report)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
