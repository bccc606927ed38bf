"""Use the last commit from outside the checkout in each way that it ships, and run the README's commands."""

import shlex
import tempfile
from collections.abc import Callable
from pathlib import Path

from checks.support import manual
from checks.support.commands import attempt, offline_wrapper, run
from checks.support.context import Context
from checks.support.needs import NOTHING, REFERENCE_SOURCE, Needs, rust
from checks.support.paths import MESON, ROOT, SHADERS
from checks.support.registry import check
from checks.support.report import Report

SHADER = SHADERS / "xfb_dvec3_array.vert.spv"
EXAMPLE_OUTPUT = "slot 32 goes to byte 0\nslot 33 goes to byte 16\n"

Trial = Callable[[Path, Context, Report], bool]


def readme_blocks(language: str) -> list[str]:
    return manual.blocks("README.md", language)


def shell(folder: Path, script: str) -> str:
    return run("bash", "-euo", "pipefail", "-c", script, cwd=folder)


def way_in(name: str, needs: Needs = NOTHING) -> Callable[[Trial], Trial]:
    """Registers a check that works in a new folder outside the checkout, and says whether all went well."""

    def register(trial: Trial) -> Trial:
        @check(f"packaging/{name}", needs | Needs(debian=("git", "pkg-config")), summary=trial.__doc__ or "")
        def in_new_folder(context: Context, report: Report) -> None:
            with tempfile.TemporaryDirectory() as folder:
                report.expect(trial(Path(folder), context, report), trial.__doc__ or "")

        return trial

    return register


def clone(folder: Path) -> Path:
    shell(folder, f"git clone --quiet '{ROOT.as_uri()}' nirlayout")
    return folder / "nirlayout"


def inspects(folder: Path) -> bool:
    return "path[1]" in shell(folder, f"bin/nirlayout xfb '{SHADER}'")


def runs_uninstalled(checkout: Path) -> bool:
    """Whether driver.c runs when all that it is given is the checkout's build folder."""
    script = """
        flags=$(PKG_CONFIG_PATH=build/release/meson-uninstalled pkg-config --cflags --libs nirlayout)
        cc -Wall -Wextra -Werror driver.c $flags -o uninstalled
        LD_LIBRARY_PATH=build/release ./uninstalled"""
    return shell(checkout, script) == EXAMPLE_OUTPUT


@way_in("readme", REFERENCE_SOURCE)
def readme(folder: Path, context: Context, report: Report) -> bool:
    """the README's commands and C example, with pkg-config's shared and static libraries"""
    checkout = clone(folder)
    (checkout / "driver.c").write_text(readme_blocks("c")[0])
    lines = "".join(readme_blocks("sh")).splitlines()
    # CI runs the first, and the `mesa` checks build the tree that the second edits.
    script = [
        f"PREFIX='{folder}'; PATH=$PREFIX/bin:$PATH",
        f"cp -r '{context.mesa_tree()}' ../mesa; MESA=../mesa",
        *(line for line in lines if not line.startswith("scripts/test")),
        "cc -static -Wall -Wextra -Werror driver.c $(pkg-config --static --cflags --libs nirlayout)",
        "./a.out && readelf --dynamic driver",
    ]
    printed = shell(checkout, "\n".join(script))
    expected = ["buffer 3: stride 48, stream 2", "[libnirlayout.so.2]", *readme_blocks("text")]
    report.expect(runs_uninstalled(checkout), "the C example also builds with nirlayout-uninstalled.pc")
    return printed.count(EXAMPLE_OUTPUT) == 2 and all(text in printed for text in expected)


@way_in("subproject")
def subproject(folder: Path, context: Context, report: Report) -> bool:
    """a meson subproject, with the README's meson.build as it is pasted"""
    (folder / "subprojects").mkdir()
    clone(folder / "subprojects")
    (folder / "driver.c").write_text(readme_blocks("c")[0])
    (folder / "meson.build").write_text(readme_blocks("meson")[0])
    meson = f"'{MESON}'"
    printed = shell(folder, f"{meson} setup b; {meson} compile -C b; b/driver")
    return printed.endswith(EXAMPLE_OUTPUT)


@way_in("dist", Needs(debian=("xz-utils",)))
def dist(folder: Path, context: Context, report: Report) -> bool:
    """a meson dist archive, built with no network and no cargo"""
    shell(clone(folder), "scripts/meson setup b && scripts/meson dist -C b --no-tests")
    if not (offline := shlex.join(offline_wrapper())):
        report.skip("the network stays, since unshare may not take it away here")
    script = f"""
        tar xf nirlayout/b/meson-dist/*.tar.xz
        mkdir bin; ln -s "$(type -P false)" bin/cargo; PATH=$PWD/bin:$PATH
        {offline} nirlayout/scripts/meson setup b nirlayout-* --wrap-mode=nodownload
        {offline} nirlayout/scripts/meson compile -C b
        test -f b/libnirlayout.a; b/stream-out '{SHADERS}/stage_streams.geom.spv'"""
    return "stride 48" in shell(folder, script)


@way_in("cargo-git")
def install_from_git(folder: Path, context: Context, report: Report) -> bool:
    """cargo install from a local git URL"""
    shell(folder, f"cargo install --locked --git '{ROOT.as_uri()}' --root . nirlayout")
    return inspects(folder)


@way_in("cargo-package")
def install_from_package(folder: Path, context: Context, report: Report) -> bool:
    """cargo install from the output of cargo package"""
    shell(clone(folder), "cargo package --locked --no-verify --target-dir ../packed")
    shell(folder, "tar xf packed/package/*.crate && cargo install --locked --path nirlayout-* --root .")
    return inspects(folder)


@way_in("no-c-symbols")
def without_c_symbols(folder: Path, context: Context, report: Report) -> bool:
    """a Rust program with the README's dependency as it is pasted, which leaves the C symbols out"""
    clone(folder)
    shell(folder, "cargo new user")
    manifest = folder / "user/Cargo.toml"
    manifest.write_text(manifest.read_text().replace("[dependencies]\n", readme_blocks("toml")[0]))
    (folder / "user/src/main.rs").write_text(readme_blocks("rust")[0])
    shell(folder / "user", "cargo run --target-dir ../out")
    symbols = shell(folder, "nm --defined-only --just-symbols out/debug/deps/libnirlayout-*.rlib").split()
    return len(symbols) > 100 and not any(name.startswith(("glsl_", "nir_", "ralloc")) for name in symbols)


def expect_compiles(report: Report, target: Path, *options: str) -> None:
    outcome = attempt("cargo", "check", "--locked", *options, "--target-dir", target, cwd=ROOT)
    report.expect_success(outcome, f"it compiles with {run('rustc', '--version').strip()}")


@check("packaging/oldest-rust", rust("1.85"))
def oldest_rust(context: Context, report: Report) -> None:
    """the inspector compiles with the oldest Rust that it supports"""
    expect_compiles(report, context.work / "oldest-rust")


@check("packaging/oldest-library-rust", rust("1.82"), ci=True)
def oldest_library_rust(context: Context, report: Report) -> None:
    """the C library compiles with the oldest Rust that it supports"""
    features = ["--lib", "--no-default-features", "--features=c-api,spirv"]
    expect_compiles(report, context.work / "oldest-library-rust", *features)
