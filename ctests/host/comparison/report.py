"""Printing and counting verdicts."""

import textwrap
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from .commands import Failure, Outcome, describe

MOST_LISTED = 20


class Report:
    def __init__(self) -> None:
        self.passed = 0
        self.failed = 0

    @contextmanager
    def section(self, name: str) -> Iterator[None]:
        """A failure inside ends this section alone."""
        print(f"== {name}", flush=True)
        start = time.monotonic()
        try:
            yield
        except Failure as failure:
            self.expect(False, f"{name} runs to its end", str(failure))
        self.note(f"({time.monotonic() - start:.0f} s)")

    def note(self, text: str) -> None:
        print(textwrap.indent(text, "     "), flush=True)

    def expect(self, holds: bool, claim: str, evidence: str = "") -> None:
        print("ok  " if holds else "FAIL", claim, flush=True)
        if holds:
            self.passed += 1
        else:
            self.failed += 1
            if evidence:
                self.note(evidence)

    def expect_none(self, offenders: Iterable[str], claim: str) -> None:
        listed = sorted(offenders)
        self.expect(not listed, claim, "\n".join([f"{len(listed)} at fault:", *listed[:MOST_LISTED]]))

    def expect_success(self, outcome: Outcome, claim: str) -> None:
        self.expect(outcome.returncode == 0, claim, describe(outcome))
