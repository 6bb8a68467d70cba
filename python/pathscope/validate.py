"""Tests anyone's material or light with the harness that Pathscope's own must pass.

Each routine is called with arrays of n rows. Directions are unit vectors of the shape (n, 3) that
point away from the surface, whose normal is +z. A colour is (n, 3), or (n,) for grey.
"""

from __future__ import annotations

import html
import json
import numbers
import pathlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _plot
from ._arrays import as_numbers
from ._commands import listen
from ._errors import Error, kind_of
from ._progress import ProgressDisplay
from ._types import Integer, Number, StrPath

__all__ = ["Report", "Sampled", "Test", "light", "material"]

Floats: TypeAlias = NDArray[np.float64]
Sampled: TypeAlias = ArrayLike | tuple[ArrayLike, ...]
"""The directions, or the start of the tuple (directions, weight, pdf, eta)."""


@dataclass(frozen=True, eq=False)
class Test:
    """What one test found."""

    __test__ = False

    name: str
    """`chi-square`, `weight`, `furnace` or `reciprocity`."""
    viewer: list[float] | None
    """The direction to the viewer, if it has one."""
    failure: str | None
    """What is wrong, if anything is."""
    samples: int
    """How many it could judge."""
    albedo: list[float] | None
    """What a furnace measured."""
    maps: dict[str, Floats] = field(repr=False)
    """By cell: the `observed` and `expected` samples, or the largest relative `error`. Rows go
    away from the axis, and columns around it."""
    axis: list[float] = field(repr=False)
    """The normal, or the middle of a small light."""
    borders: list[float] = field(repr=False)
    """The cosine with the axis at each border of a row."""

    @property
    def status(self) -> Literal["passed", "failed", "skipped"]:
        """It is skipped if there was no sample to judge, as with a mirror."""
        return "failed" if self.failure else "passed" if self.samples else "skipped"

    @property
    def title(self) -> str:
        return self.name + (f", seen at a cosine of {self.viewer[2]:.2f}" if self.viewer else "")

    def __str__(self) -> str:
        has_albedo = self.albedo is not None and None not in self.albedo
        measured = (
            "the albedo is ({:.3f}, {:.3f}, {:.3f})".format(*self.albedo or ())
            if has_albedo
            else ""
        )
        detail = self.failure or measured
        return f"{self.status} {self.title}" + (f": {detail}" if detail else "")


@dataclass(frozen=True, eq=False)
class Report:
    """All tests of one material or light. `bool` of it is `passed`, and a notebook shows its plot."""

    tests: list[Test]

    @property
    def failures(self) -> list[Test]:
        return [test for test in self.tests if test.status == "failed"]

    @property
    def passed(self) -> bool:
        """Whether some tests passed and none failed."""
        return not self.failures and any(test.status == "passed" for test in self.tests)

    def plot(self, path: StrPath | None = None) -> str:
        """An SVG of where the routines disagree, or of all tests if they agree. It may be saved."""
        svg = _plot.draw([it for it in self.failures if it.maps] or self.tests)
        if path is not None:
            if pathlib.Path(path).suffix.lower() != ".svg":
                raise Error(f"cannot write {path}: its name must end in .svg")
            pathlib.Path(path).write_text(svg, encoding="utf-8")
        return svg

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return "\n".join(map(str, self.tests))

    def __repr__(self) -> str:
        if not self.passed and not self.failures:
            return "<Report: not passed, since no test had a sample to judge>"
        first = f", first {self.failures[0]}" if self.failures else ""
        return f"<Report: {len(self.failures)} of {len(self.tests)} tests failed{first}>"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>{self.plot()}"


def material(
    sample: Callable[[Floats, Floats], Sampled],
    evaluate: Callable[[Floats, Floats], ArrayLike],
    pdf: Callable[[Floats, Floats], ArrayLike],
    *,
    two_sided: bool = False,
    samples: Integer = 100_000,
    tolerance: Number = 1e-3,
) -> Report:
    """Runs chi-square, weight against value over pdf, a furnace and reciprocity.

    `sample(to_viewer, random)` turns three numbers between 0 and 1 into a direction to the light.
    It may also give that sample's weight, its pdf, and eta: the index of refraction on the light's
    side over that on the viewer's. A direction of zeros is an absorbed sample, and so is a weight
    of zeros, whatever its direction. An infinite pdf marks a specular one.

    `evaluate(to_viewer, to_light)` is the BSDF times the absolute cosine of `to_light`, and
    `pdf(to_viewer, to_light)` the density by solid angle. Both are asked about the whole sphere.

    With `two_sided`, it is seen from behind too. Values are equal within the relative `tolerance`.
    """
    _require_functions(sample=sample, evaluate=evaluate, pdf=pdf)
    return _run(_Routines(sample, evaluate, pdf), False, bool(two_sided), samples, tolerance)


def light(
    sample: Callable[[Floats], Sampled],
    evaluate: Callable[[Floats], ArrayLike],
    pdf: Callable[[Floats], ArrayLike],
    *,
    samples: Integer = 100_000,
    tolerance: Number = 1e-3,
) -> Report:
    """Runs chi-square, and weight against value over pdf, on a light as one point sees it.

    `sample(random)` gives directions towards the light, and may also give their weight and pdf.
    `evaluate(direction)` is the radiance from there, and `pdf(direction)` the density by solid angle.
    """
    _require_functions(sample=sample, evaluate=evaluate, pdf=pdf)
    routines = _Routines(
        lambda _, it: sample(it), lambda _, it: evaluate(it), lambda _, it: pdf(it)
    )
    return _run(routines, True, False, samples, tolerance)


@dataclass(frozen=True)
class _Routines:
    """A user's routines, with their answers in the rows that the harness reads."""

    own_sample: Callable[[Floats, Floats], Sampled]
    own_evaluate: Callable[[Floats, Floats], ArrayLike]
    own_pdf: Callable[[Floats, Floats], ArrayLike]

    def evaluate(self, viewers: Floats, lights: Floats) -> Floats:
        """A routine gets copies, since it may work in place."""
        value = self.own_evaluate(viewers.copy(), lights.copy())
        density = self.own_pdf(viewers.copy(), lights.copy())
        count = len(viewers)
        return np.hstack([_rows(value, count, 3, "evaluate"), _rows(density, count, 1, "pdf")])

    def sample(self, viewers: Floats, random: Floats) -> Floats:
        answer, count = self.own_sample(viewers.copy(), random), len(viewers)
        parts = answer if isinstance(answer, tuple) else (answer,)
        if not 1 <= len(parts) <= 4:
            raise TypeError("sample must give directions, or (directions, weight, pdf, eta)")
        given_direction, given_weight, given_pdf, given_eta = (*parts, None, None, None)[:4]
        direction = as_numbers(given_direction, "the directions of sample").astype(float)
        if direction.shape != (count, 3):
            raise Error(f"sample must give directions of {(count, 3)}, not {direction.shape}")
        is_usable = direction.any(axis=1) & np.isfinite(direction).all(axis=1)
        evaluated = self.evaluate(viewers, np.where(is_usable[:, None], direction, viewers))
        value, density = evaluated[:, :3], evaluated[:, 3:]
        with np.errstate(all="ignore"):
            ratio = np.where(value == 0, 0.0, value / density)
        weight = ratio if given_weight is None else _rows(given_weight, count, 3, "sample's weight")
        pdf = density if given_pdf is None else _rows(given_pdf, count, 1, "sample's pdf")
        eta = _rows(1 if given_eta is None else given_eta, count, 1, "sample's eta")
        # A weight of 0 gives a sample up, as when a microfacet reflects it into the surface. It
        # counts only where the pdf asks for samples that carry nothing.
        is_asked_for = is_usable & (density[:, 0] != 0) & ~value.any(axis=1)
        is_lost = ~weight.any(axis=1) & ~is_asked_for
        if given_weight is None:
            # The routine did not give this one up, so the harness must see a bad direction.
            is_lost &= np.isclose(np.linalg.norm(direction, axis=1), 1)
        direction[is_lost] = 0
        return np.hstack([direction, weight, pdf, eta])


def _rows(answer: object, count: int, width: int, what: str) -> Floats:
    """One value may stand for all rows, and one number for a grey."""
    array = as_numbers(answer, f"the result of {what}").astype(float)
    if array.shape == (count,):
        array = array[:, None]
    if array.shape not in [(), (width,), (count, 1), (count, width)]:
        wanted = f"{(count, width)} or {(count,)}" if width > 1 else (count,)
        raise Error(f"{what} must give the shape {wanted}, not {array.shape}")
    return np.broadcast_to(array, (count, width))


def _require_functions(**routines: object) -> None:
    for name, routine in routines.items():
        if not callable(routine):
            raise TypeError(f"{name} must be a function, not {kind_of(routine)}")


def _run(
    routines: _Routines, is_light: bool, is_two_sided: bool, samples: Any, tolerance: Any
) -> Report:
    if not isinstance(samples, numbers.Integral) or not 1000 <= int(samples) <= 10**7:
        raise Error(f"samples must be a whole number from 1000 to 10000000, not {samples!r}")
    if not isinstance(tolerance, numbers.Real) or not 0 < float(tolerance) < 1:
        raise Error(f"tolerance must be between 0 and 1, not {tolerance!r}")
    call = _native.validate(is_light, is_two_sided, int(samples), float(tolerance))
    with closing(listen(call, ProgressDisplay(False))) as messages:
        for kind, content in messages:
            if kind == "routine":
                name, *inputs = content
                call.reply_numbers(getattr(routines, name)(*map(np.asarray, inputs)).tobytes())
    if content["error"] is not None:
        raise Error(content["error"])
    return Report([_read_test(fields) for fields in json.loads(content["json"])])


def _read_test(fields: dict[str, Any]) -> Test:
    rows = len(fields["borders"]) - 1
    maps = {name: np.array(it, float).reshape(rows, -1) for name, it in fields["maps"].items()}
    return Test(**fields | {"maps": maps})
