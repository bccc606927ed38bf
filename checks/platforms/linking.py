"""Link a small driver for the systems whose SDK or emulator no registry has."""

from dataclasses import replace
from pathlib import Path

from checks.support.commands import STRICT, attempt, run
from checks.support.context import Context
from checks.support.paths import MESON, ROOT, include_flags
from checks.support.registry import check
from checks.support.report import Report

from .harnesses import configure
from .machines import ANDROID, FREEBSD, MACOS, MSVC, WINDOWS, Machine

DRIVER = ROOT / "checks/platforms/driver.c"
# Standard C and POSIX, which Android's C library has at every API level that Mesa supports.
BIONIC = """abort calloc free fwrite getenv malloc memchr memcmp memcpy memmove memset posix_memalign realloc
strcmp strlen strnlen write pthread_getspecific pthread_key_create pthread_key_delete pthread_mutex_init
pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock pthread_self pthread_setspecific"""
# What Microsoft's start-up code would give a program, and a DLL.
MSVC_START = {
    "program": "int main(void); void exit(int); void mainCRTStartup(void) { exit(main()); }",
    "dll": "int _fltused; int _DllMainCRTStartup(void) { return 1; } int atexit(void (*run)(void)) { return 0; }",
}


def build_libraries(context: Context, machine: Machine, *options: str) -> Path:
    build = configure(context, machine, "-Doptimization=s", *options)
    targets = ["nirlayout:static_library", "nirlayout:shared_library"]
    run(MESON, "compile", "-C", build, *targets, env=machine.environment(context))
    return build


def compile_c(machine: Machine) -> list[str]:
    return [*machine.binaries["c"], *machine.c_args, *STRICT, *include_flags(), *machine.link_args]


def link_drivers(context: Context, report: Report, machine: Machine, shared: str, *flags: str) -> None:
    """Links the driver as a shared library, as a driver is. `flags` forbid undefined symbols."""
    # ELF hides symbols as it does on Linux, so one object serves both libraries there.
    is_elf = machine.system != "darwin"
    build = build_libraries(context, machine, f"-Dexport_static={str(is_elf).lower()}")
    folder = context.scratch(f"driver-{machine.name}")
    for library in (shared, "libnirlayout.a"):
        command = [*compile_c(machine), "-O1", "-shared", "-fPIC", "-o", str(folder / "driver"), *flags]
        outcome = attempt(*command, DRIVER, build / library)
        report.expect_success(outcome, f"a driver links {library} with no undefined symbol")

    def exports(file: Path) -> set[str]:
        table = ["--dynamic"] if is_elf else []
        listed = run("llvm-nm", "--defined-only", "--extern-only", "--just-symbol-name", *table, file)
        return {name.lstrip("_") for name in listed.split()}

    api = {name for name in exports(build / shared) if name.startswith(("glsl_", "nir", "ralloc", "blob"))}
    report.expect({"glsl_type_builtin_vec3", "nir_gather_xfb_info"} <= api, f"{shared} exports the API")
    if not is_elf:
        report.expect_none(api & exports(folder / "driver"), "a driver exports nothing of the static library")


@check("platforms/macos", MACOS.needs)
def macos(context: Context, report: Report) -> None:
    """a driver links for macOS, with the static library and with the dylib"""
    link_drivers(context, report, MACOS, "libnirlayout.dylib")


@check("platforms/freebsd", FREEBSD.needs)
def freebsd(context: Context, report: Report) -> None:
    """a driver links for FreeBSD, with the static library and with the shared one"""
    link_drivers(context, report, FREEBSD, "libnirlayout.so", "-Wl,--no-undefined", "-pthread")


@check("platforms/android", ANDROID.needs)
def android(context: Context, report: Report) -> None:
    """a driver links for Android, against a stand-in for its C library"""
    folder = context.scratch("bionic")
    (folder / "libc.c").write_text("".join(f"void {name}(void) {{}}\n" for name in BIONIC.split()))
    bare = ["-nostdlib", "-fuse-ld=lld"]
    run(*ANDROID.binaries["c"], *bare, "-w", "-fno-builtin", "-shared", "-o", "libc.so", "libc.c", cwd=folder)
    machine = replace(ANDROID, link_args=[*bare, f"-L{folder}", "-lc"])
    link_drivers(context, report, machine, "libnirlayout.so", "-Wl,--no-undefined")


@check("platforms/msvc", MSVC.needs | WINDOWS.needs)
def msvc(context: Context, report: Report) -> None:
    """for MSVC's ABI, the headers compile, their layouts are Rust's, and a driver runs under wine"""
    folder = context.scratch("msvc")
    headers = sorted((ROOT / "include").rglob("*.h"))
    (folder / "all.h").write_text(
        "".join(f'#include "{header}"\n' for header in [ROOT / "include/nirlayout.h", *headers])
    )
    for language, standard in (("c", "c11"), ("c++", "c++17")):
        command = [*compile_c(MSVC), "-fsyntax-only", f"-std={standard}", "-x", language]
        outcome = attempt(*command, "-include", folder / "all.h", "/dev/null")
        report.expect_success(outcome, f"the headers compile as {standard}")

    for name, text in MSVC_START.items():
        (folder / f"{name}.c").write_text(text)
        run(*MSVC.binaries["c"], "-c", "-o", f"{name}.obj", f"{name}.c", cwd=folder)
    run("llvm-ar", "rc", "start.lib", *(f"{name}.obj" for name in MSVC_START), cwd=folder)
    # MinGW's import libraries stand in for the SDK's.
    system = [
        run(*WINDOWS.binaries["c"], f"-print-file-name=lib{name}.a").strip()
        for name in ("msvcrt", "mingwex", "gcc", "kernel32")
    ]
    machine = replace(
        MSVC,
        link_args=[
            "-Wl,/nodefaultlib",
            "-Wl,/alternatename:__chkstk=___chkstk_ms",
            "-fuse-ld=lld",
            str(folder / "start.lib"),
            *system,
        ],
    )
    build = build_libraries(context, machine, "-Db_vscrt=none", "-Dc_winlibs=")
    report.expect(True, "the library builds, so every struct has the layout that clang gives it")
    for library, flags in (("libnirlayout.a", []), ("nirlayout.lib", ["-DNIRLAYOUT_DLL"])):
        run(*compile_c(machine), *flags, "-o", build / "driver.exe", DRIVER, build / library)
        report.expect_success(WINDOWS.attempt(context, build / "driver.exe"), f"a driver runs with {library}")
