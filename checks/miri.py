"""Run the tests that reach unsafe code under Miri, which finds undefined behaviour and leaks."""

from checks.support.commands import Skip, attempt, succeeds
from checks.support.context import Context
from checks.support.paths import ROOT
from checks.support.registry import check
from checks.support.report import Report

MIRI = ["cargo", "+nightly", "miri"]
# The others start programs, or test safe code on inputs that would take Miri too long.
TESTS = [
    "--lib -- types::storage util::arena",
    "--test=rust_api",
    "--test=properties -- blobs_ captures_ equal_",
    "--test=c_api",
]


@check("miri")
def miri(_: Context, report: Report) -> None:
    """Miri finds no undefined behaviour in the type cache, ralloc, blobs and the C functions"""
    if not succeeds(*MIRI, "--version"):
        raise Skip("it needs a nightly Rust with the components miri and rust-src")
    command = [*MIRI, "test", "--locked", "--no-default-features", "--features=c-api,spirv"]
    # The tests read their shaders from files.
    flags = {"MIRIFLAGS": "-Zmiri-disable-isolation -Zmiri-strict-provenance"}
    for tests in TESTS:
        outcome = attempt(*command, *tests.split(), env=flags, cwd=ROOT)
        report.expect_success(outcome, f"{tests}: {outcome.stdout.strip().rpartition('test result: ')[2]}")
