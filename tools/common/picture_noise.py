"""Tells whether a picture is a sound one, by the spread of sound pictures over seeds."""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.float64]


def blocks(pictures: Pixels, side: int) -> Pixels:
    """The means of square blocks, in each of a stack of pictures."""
    count, height, width, _ = pictures.shape
    shape = count, height // side, side, width // side, side, 3
    return np.asarray(pictures.reshape(shape).mean(axis=(2, 4)))


class Noise:
    """How far sound pictures stray from each other, and so whether another picture is one of them."""

    SEEDS, MARGIN = 40, 1.2

    def __init__(self, picture: Callable[[int, int, float | None], Pixels]) -> None:
        """`picture` takes a mutant, of which 0 is the sound tracer, a seed and a timeout."""
        self.picture, start = picture, time.monotonic()
        self.sound = np.stack([picture(0, seed, None) for seed in range(-self.SEEDS, 0)])
        self.timeout = 1 + 20 * (time.monotonic() - start) / self.SEEDS
        strays = [
            self.distances(picture, np.delete(self.sound, index, axis=0))
            for index, picture in enumerate(self.sound)
        ]
        self.limits = self.MARGIN * np.max(strays, axis=0)

    @staticmethod
    def distances(picture: Pixels, sound: Pixels) -> Pixels:
        """In standard deviations: the typical and the worst block of each size, and the whole."""
        stack = np.concatenate([picture[None], sound])
        found = []
        for means in [*(blocks(stack, side) for side in (1, 2, 4, 8)), stack.mean(axis=(1, 2))]:
            # A block at a lamp's edge may vary so seldom that no sound picture shows it.
            variance = means[1:].var(axis=0)
            variance = np.maximum(variance, np.median(variance))
            scores = (means[0] - means[1:].mean(axis=0)) / np.sqrt(variance)
            found += [np.sqrt(np.mean(scores**2)), np.abs(scores).max()]
        return np.array(found)

    def differs(self, mutant: int, seed: int) -> bool:
        """A near thing must happen twice, since a firefly can do it once."""
        for attempt in range(2):
            picture = self.picture(mutant, seed + attempt, self.timeout)
            excess = np.max(self.distances(picture, self.sound) / self.limits)
            if not 1 < excess < 3:
                return bool(excess > 1)
        return True
