"""What can be asked of paths, whether they are traced or read from a recording."""

from __future__ import annotations

import abc
import os
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, Unpack, overload

from ._columns import Batch, Batches
from ._commands import Command
from ._detectors import Detector, Inspector
from ._errors import kind_of
from ._events import Path
from ._types import Integers, StrPath
from .results import (
    CheckResult,
    ExplanationReport,
    FindResult,
    RecordResult,
    TracedSample,
    TraceResult,
    VerifyResult,
)

if TYPE_CHECKING:
    from .options import (
        CheckOptions,
        ExplainOptions,
        FindOptions,
        RecordOptions,
        TraceOptions,
        VerifyOptions,
    )


class Trace(TraceResult, Sequence[TracedSample]):
    """The paths of one pixel. It is also the list of its `samples`."""

    __module__ = "pathscope"

    @overload
    def __getitem__(self, index: int) -> TracedSample: ...

    @overload
    def __getitem__(self, index: slice) -> list[TracedSample]: ...

    def __getitem__(self, index: int | slice) -> TracedSample | list[TracedSample]:
        return self.samples[index]

    def __len__(self) -> int:
        return len(self.samples)


class Source(abc.ABC):
    """A scene or a recording."""

    @abc.abstractmethod
    def _command(self, name: str, options: Mapping[str, Any]) -> Command:
        """A command whose input this is."""

    @abc.abstractmethod
    def _add_to_verify(self, command: Command, side: str) -> None:
        """Makes it the old or the new side."""

    def check(self, **options: Unpack[CheckOptions]) -> CheckResult:
        """Runs detectors on every sample, and names what is wrong and why.

        Names in `detectors` take the place of the default ones, as on the command line. Those made
        by `on_event`, `on_path` and `on_batch` run besides, on this thread.
        """
        given = [*_listed(options.pop("detector", None)), *_listed(options.pop("detectors", None))]
        own = [it for it in given if isinstance(it, Detector)]
        names = [it for it in given if not isinstance(it, Detector)]
        if any(map(callable, names)):
            raise TypeError("mark a detector with pathscope.on_event, on_path or on_batch")
        if "shard" in options:
            raise TypeError('a shard has no verdict; make one with pathscope.run("check", ...)')
        # The parser of flags would refuse an allowance for a detector that it does not know.
        allowances = _listed(options.pop("allow", None)) if own else []
        command = self._command("check", {**options, "detector": names})
        command.additions["detectors"] = [(it.name, it.advice) for it in own]
        command.additions["allowances"] = allowances
        return command.run(CheckResult, Inspector(own))

    def trace(self, pixel: Integers, **options: Unpack[TraceOptions]) -> Trace:
        """The events of one pixel's paths, or with `sample=` of one of them. `pixel` is (x, y)."""
        command = self._command("trace", {**options, "pixel": pixel})
        command.words.append("--json")
        return command.run(Trace)

    def explain(
        self, pixel: Integers | None = None, **options: Unpack[ExplainOptions]
    ) -> ExplanationReport:
        """Why a pixel has its value. With `brightest=True`, it finds the worst firefly."""
        return self._command("explain", {**options, "pixel": pixel}).run(ExplanationReport)

    def find(self, **options: Unpack[FindOptions]) -> FindResult:
        """Counts and lists the samples that match `lpe=` and `where=`."""
        return self._command("find", options).run(FindResult)

    def record(self, output: StrPath, **options: Unpack[RecordOptions]) -> RecordResult:
        """Writes the events to a .jsonl or .parquet file."""
        return self._command("record", {**options, "output": output}).run(RecordResult)

    def batches(self, **options: Unpack[RecordOptions]) -> Batches:
        """The events as columns, of all paths or of those that `record` would keep."""
        if options.keys() & {"output", "outputs"}:
            raise TypeError("these events go to no file; record() writes one")

        def generate(command: Command) -> Generator[Batch, None, None]:
            command.additions["calls_back"] = True
            batch = None
            with closing(command.scratch), closing(command.questions()) as questions:
                for _, native in questions:
                    batch = Batch(native, batch)
                    yield batch
                command.result(RecordResult)

        return Batches(lambda: generate(self._command("record", {**options, "output": "-"})))

    def paths(self, **options: Unpack[RecordOptions]) -> Iterator[Path]:
        """The same events, path by path."""
        return (path for batch in self.batches(**options) for path in batch.paths())


class Recording(Source):
    """A file of events from any renderer: JSON Lines, Parquet or a GPU's dump."""

    __module__ = "pathscope"

    def __init__(self, path: StrPath) -> None:
        self.path = os.fsdecode(path)

    def __repr__(self) -> str:
        return f"Recording({self.path!r})"

    def _command(self, name: str, options: Mapping[str, Any]) -> Command:
        command = Command(name, options)
        command.words.append(f"--events={self.path}")
        return command

    def _add_to_verify(self, command: Command, side: str) -> None:
        command.words.append("--events")
        command.arguments.append(self.path)


def verify(
    old: Source | StrPath, new: Source | StrPath, **options: Unpack[VerifyOptions]
) -> VerifyResult:
    """Proves a fix: checks two scenes, or two recordings, on the same samples."""
    command = Command("verify", options)
    for side, source in (("old", old), ("new", new)):
        if isinstance(source, Source):
            source._add_to_verify(command, side)
        elif isinstance(source, str | os.PathLike):
            command.arguments.append(os.fsdecode(source))
        else:
            raise TypeError(f"{side} must be a scene, a recording or a file, not {kind_of(source)}")
    return command.run(VerifyResult)


def _listed(given: object) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
