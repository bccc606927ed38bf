"""The drivers as shared libraries: what they export and weigh, what they link with, how they unload."""

import shlex
from pathlib import Path
from xml.etree import ElementTree

from checks.support.commands import attempt, defined_symbols, describe, run
from checks.support.report import Report

from .captures import compile_shader
from .programs import SOURCES, STRICT_VALGRIND, VALGRIND, compile_inside, compile_plain
from .side import llvm_libraries, vulkan_environment
from .suite import inside_mesa
from .workspace import Workspace

MOST_GROWTH = 72 * 1024
# These work in memory alone.
HARMLESS_IMPORTS = {
    "bcmp",
    *(
        f"pthread_{name}"
        for name in ("key_create", "key_delete", "getspecific", "setspecific", "mutex_trylock")
    ),
}
ROUNDS = 100
ROUNDS_UNDER_VALGRIND = 2
OUR_FRAMES = ["nirlayout", "glsl_", "gather_xfb_info", "_type_from_blob", "__rust", "__rdl", "alloc::"]


def _stripped_size(library: Path, folder: Path) -> int:
    run("strip", "-o", folder / library.name, library)
    return (folder / library.name).stat().st_size


def _imports(library: Path) -> set[str]:
    listing = run("nm", "--dynamic", "--undefined-only", "--just-symbols", library)
    return {name.partition("@")[0] for name in listing.split()}


def _thread_local_size(library: Path) -> list[str]:
    rows = map(str.split, run("readelf", "--segments", "--wide", library).splitlines())
    return [row[5] for row in rows if row[:1] == ["TLS"]]


@inside_mesa("footprint", ci=True)
def check_footprint(work: Workspace, report: Report) -> None:
    """the drivers export and ask nothing new of a process, and grow by at most 72 KB stripped"""
    folder = work.scratch("footprint")
    for stock, ours in ((work.stock.llvmpipe, work.ours.llvmpipe), (work.stock.lavapipe, work.ours.lavapipe)):
        before, after = (defined_symbols("--dynamic", library).keys() for library in (stock, ours))
        report.expect_none(before ^ after, f"{ours.name} exports stock's {len(before)} symbols and no other")
        report.expect_none(
            _imports(ours) - _imports(stock) - HARMLESS_IMPORTS, f"{ours.name} makes no new system call"
        )
        report.expect(
            _thread_local_size(ours) == _thread_local_size(stock),
            f"{ours.name} has no new thread-local storage",
        )
        paths = [str(path) for path in (work.tree, Path.home()) if bytes(path) + b"/" in ours.read_bytes()]
        report.expect_none(
            (path for path in paths if path.encode() not in stock.read_bytes()),
            f"{ours.name} names no new folder of this machine",
        )
        growth = _stripped_size(ours, folder) - _stripped_size(stock, folder)
        report.expect(
            growth <= MOST_GROWTH, f"{ours.name} grows by at most {MOST_GROWTH:,} bytes ({growth:,})"
        )


@inside_mesa("neighbour")
def check_neighbour(work: Workspace, report: Report) -> None:
    """lavapipe links and runs beside another Rust static library, in either order"""
    folder = work.scratch("neighbour")
    caller = compile_plain(folder / "caller.o", ["neighbour_caller.c"], "-c", "-fPIC")
    program = compile_inside(work, work.ours, ["vulkan_xfb.c", "vulkan_draw.c"], "-lvulkan")
    shader = compile_shader("aggregates.vert", folder)
    link = shlex.split(
        run("ninja", "-C", work.build, "-t", "commands", "-s", work.target(work.ours.lavapipe.name))
    )
    output = link.index("-o") + 1

    for lto in ("off", "fat"):
        neighbour = folder / f"libneighbour-{lto}.a"
        run(
            "rustc",
            "--edition=2021",
            "--crate-type=staticlib",
            "-O",
            f"-Clto={lto}",
            "-o",
            neighbour,
            SOURCES / "neighbour.rs",
        )
        for order, place in (("before", output + 1), ("after", len(link))):
            driver = folder / f"lavapipe-{lto}-{order}.so"
            command = [*link[:place], str(caller), str(neighbour), *link[place:]]
            command[output] = str(driver)
            outcome = attempt(*command, cwd=work.build)
            if outcome.returncode == 0:
                outcome = attempt(program, shader, env=vulkan_environment(driver), timeout=120)
            report.expect(
                outcome.returncode == 0 and "caught its panic" in outcome.stdout,
                f"a neighbour {order} us (LTO {lto}) links and catches its panic, and the driver captures",
                describe(outcome),
            )


def _leaks(log: Path) -> list[str]:
    """The call stack of each block that valgrind found unfreed, reachable or not."""
    errors = ElementTree.parse(log).findall("error")
    return [
        " < ".join(frame.findtext("fn", "?") for frame in error.iter("frame"))
        for error in errors
        if error.findtext("kind", "").startswith("Leak_")
    ]


def _check_lavapipe_unloads(work: Workspace, folder: Path, report: Report) -> None:
    program = compile_plain(folder / "vulkan_rounds", ["vulkan_rounds.c", "vulkan_draw.c"], "-lvulkan")
    arguments = [work.ours.lavapipe, compile_shader("aggregates.vert", folder)]
    # LLVM's libraries never unload. Loaded with the driver, they bind to its C++ templates and pin it too.
    env = {**vulkan_environment(work.ours.lavapipe), "LD_PRELOAD": llvm_libraries(work.ours.lavapipe)}
    outcome = attempt(program, str(ROUNDS), *arguments, env=env, timeout=900)
    report.expect_success(outcome, f"lavapipe loads, draws and is unloaded {ROUNDS} times")

    # Mesa and LLVM leak a little of their own, so here only blocks allocated through us count.
    log = folder / "valgrind.xml"
    options = ["--undef-value-errors=no", "--xml=yes", f"--xml-file={log}"]
    run(*VALGRIND, *options, program, str(ROUNDS_UNDER_VALGRIND), *arguments, env=env, timeout=900)
    leaks = _leaks(log)
    report.expect_none(
        (stack for stack in leaks if any(mark in stack for mark in OUR_FRAMES)),
        f"of the {len(leaks)} allocations left after {ROUNDS_UNDER_VALGRIND} rounds under valgrind, none is ours",
    )


@inside_mesa("unload")
def check_unload(work: Workspace, report: Report) -> None:
    """100 rounds of dlopen, use and dlclose leave nothing of ours behind"""
    folder = work.scratch("unload")
    # Unoptimised C++ leaves such symbols, and glibc never unloads a library that has one.
    if any(symbol.kind == "u" for symbol in defined_symbols("--dynamic", work.stock.lavapipe).values()):
        report.skip("lavapipe is not unloaded, since stock's has unique symbols and never unloads")
    else:
        _check_lavapipe_unloads(work, folder, report)

    plugin = compile_inside(work, work.ours, ["plugin.c"], "-shared", "-fPIC", "-Wl,--no-undefined")
    loader = compile_plain(folder / "plugin_rounds", ["plugin_rounds.c"], "-pthread")
    outcome = attempt(*STRICT_VALGRIND, loader, str(ROUNDS), plugin, timeout=900)
    report.expect_success(
        outcome, f"a driver of only types and gathers leaks not one byte in {ROUNDS} rounds"
    )
