"""The gathers in a build without assertions, where captures that break a rule have an answer too."""

from itertools import zip_longest

from checks.support.commands import attempt, run
from checks.support.report import Report
from mesa.compare import HERE, calls

from .programs import VALGRIND, compile_inside
from .suite import inside_mesa
from .workspace import Workspace

GATHERS = [
    "nir_shader_gather_xfb_info",
    "nir_gather_xfb_info_with_varyings",
    "nir_gather_xfb_info_from_intrinsics",
    "nir_print_xfb_info",
]
CASES = 20_000
CASES_UNDER_VALGRIND = 300


@inside_mesa("gather", ci=True)
def check_gather(work: Workspace, report: Report) -> None:
    """the gathers from variables and from stores, and their printing, are stock's"""
    generated = work.scratch("gather") / "calls.c"
    generated.write_text(calls.write(work.source / "src/compiler", [])[0])
    sources = [*map(str, sorted(HERE.glob("*.c"))), str(generated)]
    cases = work.cases or CASES
    programs = [compile_inside(work, side, sources, f"-I{HERE}") for side in work.sides]
    for gather in GATHERS:
        stock, ours = (
            run(program, gather, env={"NIRLAYOUT_CASES": str(cases)}).splitlines() for program in programs
        )
        differing = (f"stock:{a}\nours: {b}" for a, b in zip_longest(stock, ours) if a != b or "crash" in a)
        report.expect_none(differing, f"{gather}: {len(stock) - 1} calls answer as on stock")

    # The program's children say that they crashed if valgrind finds a fault in them.
    options = ["--show-leak-kinds=definite", "--errors-for-leak-kinds=definite", "--error-exitcode=1"]
    checked = attempt(
        *VALGRIND, *options, programs[1], *GATHERS, env={"NIRLAYOUT_CASES": str(CASES_UNDER_VALGRIND)}
    )
    is_clean = checked.returncode == 0 and "crash" not in checked.stdout
    report.expect(is_clean, f"{CASES_UNDER_VALGRIND} cases of each are clean under valgrind", checked.stderr)
