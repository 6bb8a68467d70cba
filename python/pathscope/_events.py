"""Events and paths, one at a time."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._columns import Batch

_NAMES = {"event", "object", "medium", "end_medium", "light", "blocker", "reason", "via", "lobe"}


class Event(dict[str, Any]):
    """One thing that happened to a path: a line of the wire format, with its keys as attributes.

    A field that the event lacks is `None`, and so are vacuum and the blocker of a ray that arrived.
    `"medium" in event` tells them apart.
    """

    __slots__ = ("path", "step")
    __module__ = "pathscope"

    path: Path
    """In a detector or in `paths()`, the path that it is part of."""
    step: int
    """Its index there."""

    event: str
    """Its kind, such as `surface_hit`."""
    name: str
    """The same."""
    pixel: list[int] | None
    sample: int | None
    depth: int | None
    object: str | None
    primitive: int | None
    front_face: bool | None
    medium: str | None
    end_medium: str | None
    light: str | None
    blocker: str | None
    reason: str | None
    via: str | None
    lobe: str | None
    refracted: bool | None
    origin: list[float] | None
    position: list[float] | None
    direction: list[float] | None
    normal: list[float] | None
    shading_normal: list[float] | None
    uv: list[float] | None
    t: float | None
    distance: float | None
    limit: float | None
    throughput: list[float] | None
    transmittance: list[float] | None
    albedo: list[float] | None
    weight: list[float] | None
    radiance: list[float] | None
    pdf: float | None
    evaluated_pdf: float | None
    light_pdf: float | None
    scatter_pdf: float | None
    mis_weight: float | None
    other_mis_weight: float | None
    eta: float | None
    survival: float | None
    random: list[float] | None

    def flag(self, message: str, *, cause: str | None = None, blame: str | None = None) -> None:
        """In a detector, says what is wrong here. It blames the event's object, or the one named."""
        self.path._batch._flag([self.path._start + self.step], message, cause, blame)

    def __reduce__(self) -> tuple[type[Event], tuple[dict[str, Any]]]:
        return Event, (dict(self),)

    @classmethod
    def _from_json(cls, fields: dict[str, Any]) -> Event:
        """JSON has NaN and the infinities as text."""

        def number(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(number, value))
            return float(value) if isinstance(value, str) else value

        return cls({key: it if key in _NAMES else number(it) for key, it in fields.items()})


for _field in Event.__annotations__.keys() - Event.__slots__:
    _key = "event" if _field == "name" else _field
    setattr(Event, _field, property(operator.methodcaller("get", _key)))


class Path:
    """The events of one sample. Iterating over it gives them."""

    __slots__ = ("_batch", "_start", "events", "pixel", "sample")
    __module__ = "pathscope"

    events: list[Event]
    pixel: tuple[int, int]
    """Its x and y, from the top left."""
    sample: int
    """Its index in that pixel."""

    def __init__(self, batch: Batch, start: int, events: list[Event]) -> None:
        self._batch, self._start, self.events = batch, start, events
        (x, y), self.sample = events[0]["pixel"], events[0]["sample"]
        self.pixel = x, y
        for step, event in enumerate(events):
            event.path, event.step = self, step

    @property
    def radiance(self) -> list[float] | None:
        """The light of the sample, as its last event gives it."""
        return self.events[-1].radiance if self.events[-1].name == "terminal" else None

    def flag(self, message: str, *, cause: str | None = None, blame: str | None = None) -> None:
        """In a detector, says what is wrong with the whole path, and marks its last event."""
        self.events[-1].flag(message, cause=cause, blame=blame)

    def __iter__(self) -> Iterator[Event]:
        return iter(self.events)

    def __len__(self) -> int:
        return len(self.events)

    def __repr__(self) -> str:
        return f"<Path of pixel {self.pixel}, sample {self.sample}, with {len(self)} events>"
