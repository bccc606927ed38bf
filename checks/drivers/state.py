"""Programs that print all that can be seen in a shader, built against Mesa and against nirlayout."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from checks.reflection.vulkan_runtime import field_list, members
from checks.support.commands import Argument, attempt, each
from checks.support.context import Context
from checks.support.paths import ROOT, SHADERS

HERE = Path(__file__).resolve().parent
# Mesa 25.2 has these in one union.
UNION = {"image": "nirlayout_image_data", "sampler": "nirlayout_sampler_data", "xfb": "nirlayout_xfb_data"}


def variable_fields() -> Iterator[str]:
    header = (ROOT / "include/compiler/nir/nir.h").read_text()
    yield from (f"FIELD({name})\n" for name in members(header, "nir_variable_data"))
    for part, struct in UNION.items():
        yield from (f"if (has_{part}) {{ FIELD({part}.{name}) }}\n" for name in members(header, struct))


def build_both(context: Context, name: str, *flags: Argument) -> tuple[Path, Path]:
    generated = context.scratch(f"{name}-fields")
    (generated / "info_fields.inc").write_text("".join(field_list()))
    (generated / "variable_fields.inc").write_text("".join(variable_fields()))
    return context.link_both(name, [HERE / f"{name}.c"], f"-I{generated}", *flags)


def all_modules(context: Context) -> list[Path]:
    """The corpus has no kernels, and few of the rarer stages."""
    own = [*SHADERS.glob("*.spv"), *SHADERS.glob("driver/*.spv"), *SHADERS.glob("info/*.spv")]
    return [*context.modules, *sorted(own)]


@dataclass
class Answers:
    """What the two builds of a program printed, cut at each line that starts a step."""

    arguments: Sequence[Argument]
    mesa: list[str]
    ours: list[str]

    def starts_equal(self) -> bool:
        return self.mesa[:1] == self.ours[:1]

    def difference(self) -> str | None:
        """The step, and the words that only one of them printed in it."""
        for index, (expected, actual) in enumerate(zip([*self.mesa, ""], [*self.ours, ""])):
            if expected != actual:
                theirs, mine = Counter(expected.split()), Counter(actual.split())
                words = " ".join(theirs - mine), " ".join(mine - theirs)
                step = (expected or actual).partition("\n")[0][:40]
                subject = " ".join(map(str, self.arguments))
                return (
                    f"{subject}: step {index} ({step}): Mesa has [{words[0]:.200}], and we [{words[1]:.200}]"
                )
        return None


def compare(programs: tuple[Path, Path], jobs: Iterable[Sequence[Argument]]) -> list[Answers]:
    """Leaves out the jobs that Mesa refuses or dies of."""

    def ask(arguments: Sequence[Argument]) -> Answers | None:
        mesa, ours = (attempt(program, *arguments) for program in programs)
        last_words = f"== died: {ours.stderr}" if ours.returncode else ""
        steps = (
            re.split(r"^== ", text, flags=re.MULTILINE) for text in (mesa.stdout, ours.stdout + last_words)
        )
        return None if mesa.returncode else Answers(arguments, *steps)

    return [answers for answers in each(ask, jobs) if answers]
