"""Detectors that are written in Python."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, overload

from . import _native
from ._columns import Batch
from ._errors import kind_of
from ._events import Event, Path

T = TypeVar("T")
Unit = Literal["event", "path", "batch"]


@dataclass(frozen=True)
class Detector:
    """What `on_event`, `on_path` and `on_batch` make of a function, for `check(detectors=...)`."""

    function: Callable[[Any], object]
    unit: Unit
    """What the function is called with."""
    name: str
    """As findings, allowances and baselines have it."""
    advice: bool = False
    """Whether its findings are only advice, which does not fail a check."""

    def __getstate__(self) -> dict[str, Any]:
        """A function is pickled by its name, which a decorator has given to this instead."""
        if inspect.isfunction(self.function):
            found: object = sys.modules.get(self.function.__module__)
            for name in self.function.__qualname__.split("."):
                found = getattr(found, name, None)
            if isinstance(found, Detector) and found.function is self.function:
                self.function.__qualname__ += ".function"
        return vars(self)


class _Decorator(Generic[T]):
    def __init__(self, unit: Unit, doc: str) -> None:
        self._unit, self.__doc__ = unit, doc

    @overload
    def __call__(
        self, function: Callable[[T], object], /, *, name: str | None = None, advice: bool = False
    ) -> Detector: ...

    @overload
    def __call__(
        self, /, *, name: str | None = None, advice: bool = False
    ) -> Callable[[Callable[[T], object]], Detector]: ...

    def __call__(
        self, function: Any = None, /, *, name: str | None = None, advice: bool = False
    ) -> Any:
        if function is None:
            return functools.partial(self, name=name, advice=advice)
        if not callable(function):
            raise TypeError(f"on_{self._unit} takes a function, not {kind_of(function)}")
        if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
            raise TypeError(f"a detector is a plain function, which calls {self._unit}.flag(...)")
        own = getattr(function, "__name__", type(function).__name__).strip("<>_").replace("_", "-")
        return Detector(function, self._unit, name or own, bool(advice))


on_event: _Decorator[Event] = _Decorator(
    "event", "Makes a detector of a function that takes each `Event`, and may `flag` it."
)
on_path: _Decorator[Path] = _Decorator(
    "path", "Makes a detector of a function that takes each `Path`, and may `flag` it or an event."
)
on_batch: _Decorator[Batch] = _Decorator(
    "batch", "Makes a detector of a function that takes each `Batch`, and may `flag` some rows."
)


class Inspector:
    """Shows each batch of a check to some detectors, and replies with what they flag."""

    def __init__(self, detectors: Sequence[Detector]) -> None:
        self._of_batches = [it for it in enumerate(detectors) if it[1].unit == "batch"]
        self._of_paths = [it for it in enumerate(detectors) if it[1].unit != "batch"]
        self._last: Batch | None = None

    def __call__(self, call: _native.Call, native: _native.Batch) -> None:
        batch = self._last = Batch(native, self._last)
        for batch._detector, detector in self._of_batches:
            _refuse(detector.function(batch), detector)
        for path in batch.paths() if self._of_paths else ():
            for batch._detector, detector in self._of_paths:
                _show(path, detector)
        batch._detector = None
        call.reply_flags(batch._flagged)


def _show(path: Path, detector: Detector) -> None:
    function = detector.function
    try:
        for item in path.events if detector.unit == "event" else (path,):
            if (returned := function(item)) is not None:
                _refuse(returned, detector)
    except Exception as error:
        error.add_note(f"in {detector.name}, at pixel {path.pixel}, sample {path.sample}")
        raise


def _refuse(returned: object, detector: Detector) -> None:
    """A verdict that is returned would be lost, and the check would pass."""
    if returned is not None:
        raise TypeError(
            f"the detector {detector.name} returned {kind_of(returned)}, which means nothing; "
            f"call {detector.unit}.flag(...) to report what is wrong"
        )
