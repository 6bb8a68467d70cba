"""Draws the maps of a material's or a light's tests as SVG."""

from __future__ import annotations

import html
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from .validate import Test

Floats = NDArray[np.float64]

_CELL = 10
_LEFT, _PANEL_WIDTH, _ROW_HEIGHT = 64, 270, 240
_WHITE, _INK, _RED, _BLUE = (255, 255, 255), (30, 40, 60), (200, 30, 30), (30, 90, 200)
# A difference of so many standard deviations, and this relative error, have the full colour.
_MOST_DEVIATIONS, _MOST_ERROR = 8, 0.1


def draw(tests: Sequence[Test]) -> str:
    """A row of panels for each test that has maps."""
    drawn = [test for test in tests if test.maps]
    rows = (
        f'<g transform="translate(0 {index * _ROW_HEIGHT})">{"".join(_row(test))}</g>'
        for index, test in enumerate(drawn)
    )
    width, height = _LEFT + 3 * _PANEL_WIDTH, max(len(drawn) * _ROW_HEIGHT, 1)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(rows)}</svg>'
    )


def _row(test: Test) -> Iterator[str]:
    around = "+z" if test.axis == [0, 0, 1] else "({:.3f}, {:.3f}, {:.3f})".format(*test.axis)
    yield _text(8, 18, f"{test.status} {test.title}", 'font-size="13" font-weight="bold"')
    yield _text(
        8, 226, f"Down: the angle from {around}. Across: the angle around it.", 'fill="gray"'
    )
    for row in range(0, len(test.borders), 4):
        angle = np.degrees(np.arccos(np.clip(test.borders[row], -1, 1)))
        yield _text(_LEFT - 6, 46 + row * _CELL, f"{angle:.3g}°", 'text-anchor="end"')
    for index, (title, colours) in enumerate(_panels(test.maps)):
        yield f'<g transform="translate({_LEFT + index * _PANEL_WIDTH} 42)">{_text(0, -6, title)}'
        yield from _cells(colours)
        yield "</g>"


def _panels(maps: dict[str, Floats]) -> list[tuple[str, Floats]]:
    if "error" in maps:
        title = f"largest relative error: {maps['error'].max():.2g}"
        return [(title, _shade(np.sqrt(maps["error"] / _MOST_ERROR), _RED))]
    observed, expected = maps["observed"], maps["expected"]
    most = max(observed.max(), expected.max(), 1)
    off = (observed - expected) / np.sqrt(np.maximum(expected, 1)) / _MOST_DEVIATIONS
    return [
        (f"sample: {observed.sum():.0f} directions", _shade(np.sqrt(observed / most), _INK)),
        (f"pdf: {expected.sum():.0f} expected", _shade(np.sqrt(expected / most), _INK)),
        (
            f"too many (red) or too few (blue), up to {_MOST_DEVIATIONS}σ",
            np.where(off[..., None] > 0, _shade(off, _RED), _shade(-off, _BLUE)),
        ),
    ]


def _shade(amounts: Floats, colour: tuple[int, int, int]) -> Floats:
    share = np.clip(np.nan_to_num(amounts, nan=1), 0, 1)[..., None]
    return np.asarray((1 - share) * _WHITE + share * colour)


def _cells(colours: Floats) -> Iterator[str]:
    rows, columns, _ = colours.shape
    yield f'<g transform="scale({_CELL})" shape-rendering="crispEdges">'
    for y, x in np.argwhere(colours.min(axis=2) < 254):
        fill = bytes(colours[y, x].astype(np.uint8)).hex()
        yield f'<path d="M{x} {y}h1v1h-1z" fill="#{fill}"/>'
    yield f'<path d="M0 0h{columns}v{rows}H0z" fill="none" stroke="gray" stroke-width="0.1"/></g>'
    for quarter, anchor in [(0, "start"), (2, "middle"), (4, "end")]:
        x, y = quarter * columns * _CELL // 4, rows * _CELL + 11
        yield _text(x, y, f"{90 * quarter}°", f'text-anchor="{anchor}"')


def _text(x: int, y: int, text: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{html.escape(text)}</text>'
