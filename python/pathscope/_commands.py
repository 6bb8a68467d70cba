"""Runs a command in this process, and takes its messages on the calling thread."""

import json
import os
from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from contextlib import closing
from typing import Any, TypeVar

from . import _native
from ._arrays import Scratch
from ._build import BuiltScene
from ._errors import Error, warn
from ._progress import ProgressDisplay, is_notebook
from ._records import Result
from ._types import Progress, StrPath
from ._words import flags_of, spell, usage_error

R = TypeVar("R", bound=Result)
Answer = Callable[[_native.Call, Any], None]
"""Takes what a job asks about, and replies to it."""

# How soon Ctrl-C is noticed.
_POLL_SECONDS = 0.05
# A job cannot be stopped while it reads a file. It is then left to end on its own.
_STOP_SECONDS = 1.0


def listen(
    call: _native.Call, display: ProgressDisplay, saves_work: bool = False
) -> Generator[tuple[str, Any], None, None]:
    """Each message of a job, up to `done`. However this is left, the job ends."""
    kind, process = "", os.getpid()
    try:
        while kind != "done":
            if os.getpid() != process:
                raise RuntimeError("this call was started before a fork, so it has no threads here")
            message = call.next(_POLL_SECONDS)
            kind = message[0] if message else ""
            display.show(call.progress())
            if message:
                yield message
    except KeyboardInterrupt:
        call.ask_to_stop()
        while saves_work and kind != "done":
            kind, _ = call.next(_POLL_SECONDS) or ("", None)
        raise
    finally:
        if os.getpid() == process:
            call.cancel(_STOP_SECONDS)
            display.close()


class Command:
    """One run of a command. Set what it needs besides its keywords, and then run it."""

    def __init__(self, name: str, options: Mapping[str, Any]) -> None:
        self.name, self.scratch = name, Scratch()
        self.words: list[str] = []
        """Its flags."""
        self.arguments: list[str] = []
        """What follows them."""
        self.additions: dict[str, Any] = {}
        """The keywords of `_native.start`."""
        self.told: Collection[str] = ()
        """Warnings that the caller has had already."""
        self.built: list[BuiltScene] = []
        """Its scenes that are dictionaries."""
        self.said: dict[str, str] = {}
        """Each note and warning of this run, with its kind."""
        self.ending: dict[str, Any] = {}

        options = dict(options)
        self._display = ProgressDisplay(options.pop("progress", None))
        self._saves_work = options.get("checkpoint") is not None
        self._report: StrPath | None = None
        if "report" in flags_of(name) and options.pop("view", name == "check" and is_notebook()):
            self._report = options.get("report") or self.scratch.folder / "report.html"
            options["report"] = self._report
        self.words += spell(name, options, self.scratch)

    def questions(self) -> Generator[tuple[_native.Call, Any], None, None]:
        """Runs it, and yields whatever it hands to Python."""
        try:
            call = _native.start(
                [*self.name.split(), *self.words, "--", *self.arguments], **self.additions
            )
        except ValueError as error:
            raise usage_error(str(error)) from None
        with closing(listen(call, self._display, self._saves_work)) as messages:
            for kind, content in messages:
                if kind == "done":
                    self.ending = content
                elif kind in ("note", "warning"):
                    self._hear(kind, self._reword(content))
                else:
                    yield call, content

    def run(self, kind: type[R], answer: Answer | None = None) -> R:
        with closing(self.scratch), closing(self.questions()) as questions:
            for call, question in questions:
                assert answer is not None
                answer(call, question)
            return self.result(kind)

    def result(self, kind: type[R]) -> R:
        """What it gave, once it has ended."""
        ending = self.ending
        result = kind(json.loads(ending["json"] or "{}", object_hook=self._relabel))
        result._text = self.scratch.relabel(ending["text"])
        result.passed = ending["passed"]
        folders = [self.scratch, *(it.scratch for it in self.built)]
        texts = [ending["text"], ending["json"] or ""]
        result._folders = tuple(it for it in folders if any(map(it.is_named_in, texts)))
        result.notes = [text for text, kind in self.said.items() if kind == "note"]
        if ending["error"] is not None:
            error = Error(self._reword(ending["error"]))
            error.file, error.line = ending["file"], ending["line"]
            error.result = result if ending["json"] else None
            raise error
        if self._report is not None:
            with open(self._report, encoding="utf-8") as page:
                result._page = page.read()
        return result

    def _reword(self, message: str) -> str:
        for scene in self.built:
            message = scene.reword(message)
        return self.scratch.relabel(message)

    def _hear(self, kind: str, text: str) -> None:
        if text not in self.said:
            self.said[text] = kind
            if kind == "warning" and text not in self.told:
                warn(text)

    def _relabel(self, fields: dict[str, Any]) -> dict[str, Any]:
        relabel = self.scratch.relabel
        return {key: relabel(it) if isinstance(it, str) else it for key, it in fields.items()}


def run(
    command: str, *arguments: StrPath, progress: Progress | None = None, **options: object
) -> Result:
    """Runs any command that has a result, such as `run("merge", *shards, output="out.exr")`."""
    words: Sequence[str] = command.split()
    if not words or words[0] in ("view", "completions"):
        raise Error(f"{command!r} is for a terminal; run `pathscope {command}` there")
    job = Command(command, {**options, "progress": progress})
    job.arguments += map(os.fsdecode, arguments)
    job.words += ["--json"] * (command == "trace")
    return job.run(Result)
