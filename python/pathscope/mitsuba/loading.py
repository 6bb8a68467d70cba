"""Starts Mitsuba, and loads a scene at another size than its own."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any


def mitsuba(variant: str = "scalar_rgb") -> Any:
    """The Mitsuba module, set to a variant."""
    import mitsuba as mi

    mi.set_variant(variant)
    mi.set_log_level(mi.LogLevel.Error)
    return mi


def load_scene(
    mi: Any,
    path: Path,
    size: tuple[int, int],
    spp: int,
    definitions: Mapping[str, str],
    merge_meshes: bool = False,
    sampler: str = "independent",
    pixel_filter: str = "box",
) -> Any:
    """The scene, with a float32 film of this size and this sampler.

    Merging meshes is Mitsuba's default, but it fails on those whose normals are flipped.
    """
    resolver = mi.FileResolver()
    resolver.prepend(str(path.resolve().parent))
    resolver.append(str(Path(mi.__file__).parent))
    mi.set_file_resolver(resolver)
    config = mi.parser.ParserConfig(mi.variant())
    config.merge_meshes = merge_meshes
    state = mi.parser.parse_file(config, str(path), **definitions)
    mi.parser.transform_all(config, state)
    film = {"type": "hdrfilm", "width": size[0], "height": size[1]}
    replacements = {
        mi.ObjectType.Film: {
            **film,
            "component_format": "float32",
            "rfilter": {"type": pixel_filter},
        },
        mi.ObjectType.Sampler: {"type": sampler, "sample_count": spp},
    }
    for node in state.nodes:
        if node.type == mi.ObjectType.Sensor:
            for name, value in list(node.props.items()):
                is_child = isinstance(value, mi.Properties.ResolvedReference)
                if is_child and state.nodes[value.index()].type in replacements:
                    del node.props[name]
            for kind, plugin in replacements.items():
                node.props[kind.name.lower()] = mi.load_dict(plugin)
    scene = mi.parser.instantiate(config, state)
    if scene.integrator() is None:
        raise SystemExit(f"{path}: Mitsuba needs an <integrator>")
    return scene
