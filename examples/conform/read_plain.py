"""Reads the plain scene format of `pathscope conform`. Copy it into your renderer."""

import sys
from dataclasses import dataclass, field
from pathlib import Path

SHAPES = {"sphere": 4, "triangle": 9}
MATERIALS = {"diffuse", "lamp", "mirror", "glass", "metal"}


@dataclass
class Object:
    shape: str
    place: list[float]
    """The centre and the radius, or the three corners."""
    material: str
    values: list[float]
    """The material's numbers."""


@dataclass
class Scene:
    width: int = 0
    height: int = 0
    samples: int = 0
    camera: list[float] = field(default_factory=list)
    """Eye, target, up, and the vertical angle."""
    sky: list[float] = field(default_factory=lambda: [0.0] * 6)
    """Straight down, and straight up."""
    objects: list[Object] = field(default_factory=list)


def read(path: str) -> Scene:
    """Exits with 3, "I lack this feature", at any other word. So delete the materials that you lack."""
    scene = Scene()
    for word, *rest in filter(None, map(str.split, Path(path).read_text().splitlines())):
        if word == "size":
            scene.width, scene.height = map(int, rest)
        elif word == "samples":
            scene.samples = int(rest[0])
        elif word in ("camera", "sky"):
            setattr(scene, word, list(map(float, rest)))
        elif word in SHAPES and rest[SHAPES[word]] in MATERIALS:
            place, (material, *values) = rest[: SHAPES[word]], rest[SHAPES[word] :]
            scene.objects.append(
                Object(word, list(map(float, place)), material, list(map(float, values)))
            )
        else:
            sys.exit(3)
    return scene
