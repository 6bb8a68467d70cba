"""Traces a Mitsuba scene with Mitsuba 3's own rays, materials and lights, and writes the events.

    python -m pathscope.mitsuba.events scene.xml | pathscope check --events -

The loop is that of Mitsuba's `path` integrator, written against its Python API so that each step can
be reported. Like that integrator, it ignores media.
"""

import argparse
import signal
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..emitter import PathEvents, Reason, Recording
from .loading import load_scene, mitsuba

mi = mitsuba()
FIRST_ROULETTE_DEPTH = 5


def unique_names(items: list[Any], kind: str) -> dict[Any, str]:
    seen: Counter[str] = Counter()
    names = {}
    for item in items:
        name = item.id() if item.id() and not item.id().startswith("_unnamed") else kind
        seen[name] += 1
        names[item] = name if seen[name] == 1 else f"{name}#{seen[name]}"
    return names


def is_closed(shape: Any) -> bool:
    """Whether it is a sphere, or a mesh whose every edge is walked once in each direction."""
    if not shape.is_mesh():
        return bool(shape.shape_type() == mi.ShapeType.Sphere)
    positions = np.array(shape.vertex_positions_buffer()).reshape(-1, 3)
    welded = np.unique(positions + 0.0, axis=0, return_inverse=True)[1].ravel()
    faces = welded[np.array(shape.faces_buffer())].reshape(-1, 3).tolist()
    edges = Counter(edge for a, b, c in faces for edge in [(a, b), (b, c), (c, a)])
    return all(edges[b, a] == count for (a, b), count in edges.items())


def facts(shape: Any, name: str) -> dict[str, object]:
    """What the header says about a shape. An instance has no material of its own."""
    if shape.class_name() == "Instance":
        return {"name": name}
    flags = shape.bsdf().flags()
    transmits = mi.has_flag(flags, mi.BSDFFlags.Transmission)
    refracts = transmits and mi.has_flag(flags, mi.BSDFFlags.NonSymmetric)
    return {"name": name, "opaque": not transmits, "closed": is_closed(shape), "solid": refracts}


def power_heuristic(own: float, other: float) -> float:
    return own**2 / (own**2 + other**2) if own > 0 else 0.0


def scatter_name(lobe: int) -> str:
    if mi.has_flag(lobe, mi.BSDFFlags.Delta):
        return "specular_scatter"
    return "diffuse_scatter" if mi.has_flag(lobe, mi.BSDFFlags.Diffuse) else "glossy_scatter"


@dataclass
class PathState:
    """A path while it is traced."""

    events: PathEvents
    ray: Any
    throughput: Any
    radiance: Any
    eta: float = 1.0
    # The last vertex and its density, if a light sample there could have found the same light.
    previous_scatter: tuple[Any, float] | None = None

    def add(self, radiance: Any, **fields: object) -> None:
        if any(channel != 0 for channel in radiance):
            self.radiance = self.radiance + radiance
            self.events.event("contribution", radiance=radiance, **fields)

    def end(self, reason: Reason, **fields: object) -> None:
        self.events.terminal(reason, radiance=self.radiance, **fields)


class Tracer:
    def __init__(self, scene: Any, max_depth: int, seed: int) -> None:
        self.scene, self.max_depth = scene, max_depth
        self.sensor, self.context = scene.sensors()[0], mi.BSDFContext()
        self.sampler = self.sensor.sampler()
        self.sampler.seed(seed)
        self.shapes = unique_names(scene.shapes(), "shape")
        self.lights = unique_names(scene.emitters(), "light")
        self.lights |= {s.emitter(): name for s, name in self.shapes.items() if s.is_emitter()}

    def trace(self, recording: Recording, x: int, y: int, sample: int) -> None:
        jitter, (width, height) = self.sampler.next_2d(), self.sensor.film().size()
        on_film = mi.Point2f((x + jitter[0]) / width, (y + jitter[1]) / height)
        ray, weight = self.sensor.sample_ray(0.0, 0.5, on_film, self.sampler.next_2d())
        with recording.path(x, y, sample, origin=ray.o, direction=ray.d, random=jitter) as events:
            state, depth = PathState(events, ray, weight, mi.Color3f(0)), 0
            while self.extend(state, depth):
                depth += 1

    def extend(self, state: PathState, depth: int) -> bool:
        """Follows one segment. It is false when the path has ended."""
        state.events.event("bounce", depth=depth, throughput=state.throughput)
        hit = self.scene.ray_intersect(state.ray)
        if hit.is_valid():
            state.events.event(
                "surface_hit",
                object=self.shapes[hit.instance or hit.shape],
                primitive=hit.prim_index,
                position=hit.p,
                t=hit.t,
                front_face=np.dot(state.ray.d, hit.n) < 0,
                normal=hit.n,
                shading_normal=hit.sh_frame.n,
            )
        self.add_emission(state, hit)
        if not hit.is_valid() or depth >= self.max_depth:
            state.end("max_depth" if hit.is_valid() else "no_hit")
            return False
        if mi.has_flag(hit.bsdf().flags(), mi.BSDFFlags.Smooth):
            self.sample_light(state, hit)
        return self.scatter(state, hit) and (depth < FIRST_ROULETTE_DEPTH or self.survives(state))

    def add_emission(self, state: PathState, hit: Any) -> None:
        emitter = hit.emitter(self.scene)
        if emitter is None:
            return
        weight, fields = 1.0, {}
        if state.previous_scatter:
            vertex, scatter_pdf = state.previous_scatter
            towards = mi.DirectionSample3f(self.scene, hit, vertex)
            light_pdf = self.scene.pdf_emitter_direction(vertex, towards)
            weight = power_heuristic(scatter_pdf, light_pdf)
            fields = {"scatter_pdf": scatter_pdf, "light_pdf": light_pdf}
            fields["other_mis_weight"] = power_heuristic(light_pdf, scatter_pdf)
        via = "hit" if hit.is_valid() else "environment"
        radiance = state.throughput * emitter.eval(hit) * weight
        state.add(radiance, light=self.lights[emitter], via=via, mis_weight=weight, **fields)

    def sample_light(self, state: PathState, hit: Any) -> None:
        towards, arriving = self.scene.sample_emitter_direction(hit, self.sampler.next_2d(), False)
        if towards.pdf == 0:
            return
        value, scatter_pdf = hit.bsdf().eval_pdf(self.context, hit, hit.to_local(towards.d))
        if not any(channel != 0 for channel in value):
            return
        shadow = self.scene.ray_intersect(hit.spawn_ray_to(towards.p))
        blocker = self.shapes[shadow.instance or shadow.shape] if shadow.is_valid() else None
        fields = {"light": self.lights[towards.emitter]}
        pdfs = {} if towards.delta else {"light_pdf": towards.pdf, "scatter_pdf": scatter_pdf}
        state.events.event("light_sample", direction=towards.d, blocker=blocker, **fields, **pdfs)
        if blocker is None:
            weight = 1.0 if towards.delta else power_heuristic(towards.pdf, scatter_pdf)
            other = 0.0 if towards.delta else power_heuristic(scatter_pdf, towards.pdf)
            radiance = state.throughput * value * arriving * weight
            weights = {"mis_weight": weight, "other_mis_weight": other}
            state.add(radiance, via="light_sample", **fields, **weights, **pdfs)

    def scatter(self, state: PathState, hit: Any) -> bool:
        choice, pair = self.sampler.next_1d(), self.sampler.next_2d()
        sampled, weight = hit.bsdf().sample(self.context, hit, choice, pair)
        if not any(channel != 0 for channel in weight):
            state.end("absorbed")
            return False
        is_delta = mi.has_flag(sampled.sampled_type, mi.BSDFFlags.Delta)
        direction = hit.to_world(sampled.wo)
        state.events.event(
            scatter_name(sampled.sampled_type),
            direction=direction,
            refracted=mi.has_flag(sampled.sampled_type, mi.BSDFFlags.Transmission),
            weight=weight,
            eta=sampled.eta,
            pdf=None if is_delta else sampled.pdf,
            evaluated_pdf=None if is_delta else hit.bsdf().pdf(self.context, hit, sampled.wo),
            random=[*pair, choice],
        )
        state.ray, state.throughput = hit.spawn_ray(direction), state.throughput * weight
        state.eta, state.previous_scatter = (
            state.eta * sampled.eta,
            None if is_delta else (hit, sampled.pdf),
        )
        return True

    def survives(self, state: PathState) -> bool:
        survival = min(max(state.throughput) * state.eta**2, 0.95)
        if self.sampler.next_1d() >= survival:
            state.end("roulette", survival=survival)
            return False
        state.events.event("roulette", survival=survival)
        state.throughput = state.throughput / survival
        return True


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scene", type=Path, help="a Mitsuba 3 XML file")
    parser.add_argument("-o", "--output", default="-", help="default: standard output")
    parser.add_argument("--size", default="64x48", metavar="WxH")
    parser.add_argument("--spp", type=int, default=4)
    parser.add_argument("--max-depth", type=int, default=64, help="the most scattering events")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-D", dest="definitions", action="append", default=[], metavar="KEY=VALUE")
    args = parser.parse_args()
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        width, height = map(int, args.size.split("x"))
        definitions = dict(definition.split("=", 1) for definition in args.definitions)
        scene = load_scene(mi, args.scene, (width, height), args.spp, definitions)
    except (ValueError, RuntimeError) as error:
        parser.error(str(error))
    if not scene.sensors():
        parser.error(f"{args.scene} has no sensor")
    tracer = Tracer(scene, args.max_depth, args.seed)
    objects = [facts(shape, name) for shape, name in tracer.shapes.items()]
    with Recording(args.output, width, height, objects, spp=args.spp) as recording:
        for y, x, sample in np.ndindex(height, width, args.spp):
            tracer.trace(recording, x, y, sample)


if __name__ == "__main__":
    main()
