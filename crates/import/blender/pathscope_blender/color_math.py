"""What Blender's nodes compute from colours and numbers. The last axis of an array is RGB."""

from collections.abc import Callable

import numpy as np

from .document import Array

Operation = Callable[[Array, Array, Array], Array]

# Of the inputs a, b and c.
MATH: dict[str, Operation] = {
    "ADD": lambda a, b, c: a + b,
    "SUBTRACT": lambda a, b, c: a - b,
    "MULTIPLY": lambda a, b, c: a * b,
    "DIVIDE": lambda a, b, c: np.where(b != 0, a / b, 0),
    "MULTIPLY_ADD": lambda a, b, c: a * b + c,
    "POWER": lambda a, b, c: np.power(a, b),
    "SQRT": lambda a, b, c: np.sqrt(np.maximum(a, 0)),
    "ABSOLUTE": lambda a, b, c: np.abs(a),
    "MINIMUM": lambda a, b, c: np.minimum(a, b),
    "MAXIMUM": lambda a, b, c: np.maximum(a, b),
    "LESS_THAN": lambda a, b, c: (a < b).astype(np.float32),
    "GREATER_THAN": lambda a, b, c: (a > b).astype(np.float32),
    "ROUND": lambda a, b, c: np.floor(a + 0.5),
    "FLOOR": lambda a, b, c: np.floor(a),
}

# Of the colours a and b, and the factor t.
BLENDS: dict[str, Operation] = {
    "MIX": lambda a, b, t: a + t * (b - a),
    "MULTIPLY": lambda a, b, t: a + t * (a * b - a),
    "ADD": lambda a, b, t: a + t * b,
    "SUBTRACT": lambda a, b, t: a - t * b,
    "SCREEN": lambda a, b, t: 1 - (1 - t * b) * (1 - a),
    "OVERLAY": lambda a, b, t: np.where(
        a < 0.5, a * (1 - t + 2 * t * b), 1 - (1 - t + 2 * t * (1 - b)) * (1 - a)
    ),
    "DARKEN": lambda a, b, t: a + t * (np.minimum(a, b) - a),
    "LIGHTEN": lambda a, b, t: a + t * (np.maximum(a, b) - a),
    "DIFFERENCE": lambda a, b, t: a + t * (np.abs(a - b) - a),
}


def saturate(value: Array) -> Array:
    return np.minimum(np.maximum(value, 0), 1)


def hue_saturation(hue: Array, saturation: Array, value: Array, t: Array, color: Array) -> Array:
    most = color.max(axis=-1, keepdims=True)
    chroma = most - color.min(axis=-1, keepdims=True)
    red, green, blue = np.split(np.where(chroma > 0, color / chroma, 0), 3, axis=-1)
    sixths = np.choose(
        color.argmax(axis=-1)[..., None], [green - blue, 2 + blue - red, 4 + red - green]
    )
    turned = (sixths + 6 * (hue - 0.5) + np.array([5, 3, 1])) % 6
    vivid = saturate(np.where(most > 0, chroma / most, 0) * saturation)
    changed = most * value * (1 - vivid * saturate(np.minimum(turned, 4 - turned)))
    result: Array = np.maximum(color + t * (changed - color), 0)
    return result


def bright_contrast(color: Array, bright: Array, contrast: Array) -> Array:
    result: Array = np.maximum((1 + contrast) * color + bright - 0.5 * contrast, 0)
    return result


def map_range(value: Array, start: Array, end: Array, low: Array, high: Array) -> Array:
    return np.where(end != start, low + (value - start) / (end - start) * (high - low), 0)


def interpolated(table: Array, places: Array) -> Array:
    """Each channel of `places`, from 0 to 1, in that column of a table."""
    steps = np.linspace(0, 1, len(table))
    return np.stack([np.interp(places[..., it], steps, table[:, it]) for it in range(3)], axis=-1)


def blackbody(kelvin: float) -> Array:
    """The colour of a hot body, in any brightness.

    The observer is the fit of Wyman, Sloan and Shirley 2013 to that of CIE 1931.
    """
    nanometres = np.arange(380.0, 781.0, 5.0)

    def bell(peak: float, below: float, above: float) -> Array:
        return np.exp(-0.5 * ((nanometres - peak) / np.where(nanometres < peak, below, above)) ** 2)

    observer = [
        1.056 * bell(599.8, 37.9, 31.0)
        + 0.362 * bell(442.0, 16.0, 26.7)
        - 0.065 * bell(501.1, 20.4, 26.2),
        0.821 * bell(568.8, 46.9, 40.5) + 0.286 * bell(530.9, 16.3, 31.1),
        1.217 * bell(437.0, 11.8, 36.0) + 0.681 * bell(459.0, 26.0, 13.8),
    ]
    # Cycles holds the temperature to this range.
    power = nanometres**-5 / np.expm1(1.4388e7 / (nanometres * min(max(kelvin, 800), 12000)))
    to_rgb = [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]]
    color: Array = np.maximum(np.array(to_rgb) @ np.array(observer) @ (power / power.max()), 0)
    return color
