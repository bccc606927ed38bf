"""Run the C harnesses under the sanitizers, with the Rust code instrumented too."""

import json
from pathlib import Path

from checks.support.commands import attempt, each, run
from checks.support.context import Context
from checks.support.needs import Needs
from checks.support.paths import MESON, ROOT
from checks.support.registry import check
from checks.support.report import Report

# Each sanitizer, with what the names of its harnesses start with.
SANITIZERS = {"address": "", "thread": "threads-"}
# Instrumenting Rust takes an unstable flag. clang's runtime serves both languages.
COMPILERS = {"CC": "clang", "CXX": "clang++", "RUSTC_BOOTSTRAP": "1"}
# An older runtime lacks these names, and checks the plain functions instead.
ALIASES = " ".join(f"-Wl,--defsym=__tsan_mem{verb}=mem{verb}" for verb in ("set", "cpy", "move"))
# The shared library has the same code, and the others test the build or run a driver of the system's.
LEFT_OUT = {"nirlayout:long", "nirlayout:scripts"}


def configure(build: Path, sanitizer: str) -> None:
    flag = f"-fsanitize={sanitizer}"
    options = [
        *("-Dtests=true", "-Dexport_static=true", "-Doptimization=s", "-Ddebug=false", "-Db_lundef=false"),
        *(f"-D{language}_args={flag}" for language in ("c", "cpp")),
        *(f"-D{language}_link_args={flag} {ALIASES}" for language in ("c", "cpp")),
        f"-Drust_args=-Zsanitizer={sanitizer} -Cunsafe-allow-abi-mismatch=sanitizer",
    ]
    run(MESON, "setup", "--reconfigure", build, ROOT, *options, env=COMPILERS)


def harnesses(build: Path, prefix: str) -> dict[str, Path]:
    """The name and program of each test."""
    tests = json.loads((build / "meson-info/intro-tests.json").read_text())
    return {
        test["name"]: Path(test["cmd"][0]).relative_to(build)
        for test in tests
        if test["name"].startswith(prefix)
        and not test["name"].endswith("-shared")
        and not LEFT_OUT.intersection(test["suite"])
    }


@check("sanitizers", Needs(debian=("clang", "libclang-rt-dev", "ninja-build")), ci=True)
def sanitizers(context: Context, report: Report) -> None:
    """the C harnesses pass under the address, leak and thread sanitizers"""

    def build_for(sanitizer: str) -> tuple[Path, dict[str, Path]]:
        build = context.work / "sanitizers" / sanitizer
        configure(build, sanitizer)
        tests = harnesses(build, SANITIZERS[sanitizer])
        run("ninja", "-C", build, "libnirlayout.a", *set(tests.values()), env=COMPILERS)
        return build, tests

    # A build is mostly one run of rustc, so the two share the cores well.
    for sanitizer, (build, tests) in zip(SANITIZERS, each(build_for, SANITIZERS)):
        wanted = run("nm", "--undefined-only", build / "libnirlayout.a")
        report.expect(f"__{sanitizer[0]}san_" in wanted, f"the {sanitizer} sanitizer is in the Rust code")
        options = ["--no-rebuild", "--timeout-multiplier=10", "--print-errorlogs"]
        outcome = attempt(MESON, "test", "-C", build, *options, *tests)
        report.expect_success(outcome, f"it finds nothing in {len(tests)} harnesses")
