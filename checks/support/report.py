"""Printing and counting verdicts."""

import textwrap
import time
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from .commands import Failure, Outcome, Skip, describe

MOST_LISTED = 20


class Report:
    def __init__(self, may_skip: bool) -> None:
        self.may_skip = may_skip
        self.passed = 0
        self.failures: list[str] = []
        self.skips: list[str] = []
        self._section = ""

    @contextmanager
    def section(self, name: str, must_judge: bool = True) -> Iterator[None]:
        """A failure inside ends this section alone."""
        print(f"== {name}", flush=True)
        start, verdicts = time.monotonic(), self._verdicts()
        outer, self._section = self._section, name
        try:
            yield
            if must_judge and self._verdicts() == verdicts:
                raise Failure("it checked nothing")
        except Skip as skip:
            self.skip(str(skip))
        except Failure as failure:
            self.expect(False, "it runs to its end", str(failure))
        except Exception:  # noqa: BLE001 - One check's bug must not end a run of hours.
            self.expect(False, "it runs to its end", traceback.format_exc())
        self._section = outer
        self.note(f"({time.monotonic() - start:.0f} s)")

    def _verdicts(self) -> int:
        return self.passed + len(self.failures) + len(self.skips)

    def note(self, text: str) -> None:
        print(textwrap.indent(text, "     "), flush=True)

    def tally(self, counts: Mapping[str, int]) -> None:
        for what, count in sorted(counts.items()):
            self.note(f"{count:7} {what}")

    def skip(self, reason: str) -> None:
        """Says that a check, or a part of it, did not run."""
        self.skips.append(f"{self._section}: {reason}")
        print("SKIPPED", self.skips[-1], flush=True)

    def expect(self, holds: bool, claim: str, evidence: str = "") -> None:
        print("ok  " if holds else "FAIL", claim, flush=True)
        if holds:
            self.passed += 1
        else:
            self.failures.append(f"{self._section}: {claim}")
            if evidence:
                self.note(evidence)

    def expect_none(self, offenders: Iterable[str], claim: str) -> None:
        listed = sorted(offenders)
        self.expect(not listed, claim, "\n".join([f"{len(listed)} at fault:", *listed[:MOST_LISTED]]))

    def expect_success(self, outcome: Outcome, claim: str) -> None:
        self.expect(outcome.returncode == 0, claim, describe(outcome))

    def finish(self) -> int:
        """Repeats what did not pass, prints the totals and gives the exit status. Checking nothing fails."""
        print()
        for word, lines in (("SKIPPED", self.skips), ("FAILED", self.failures)):
            for line in lines:
                print(word, line.partition("\n")[0])
        skipped = f", {len(self.skips)} skipped" if self.skips else ""
        print(f"{self.passed} passed, {len(self.failures)} failed{skipped}")
        if self.skips and not self.may_skip:
            print("FAILED, since nothing may be skipped in CI")
            return 1
        return 0 if self.passed and not self.failures else 1
