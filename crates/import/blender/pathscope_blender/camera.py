"""The camera, and how the picture is made."""

import math
from typing import Any

import numpy as np

from .document import TO_Y_UP, Document, Table, quoted

# Cycles' adaptive sampling takes its count as a limit, which few pixels reach.
MOST_ADAPTIVE_SAMPLES = 64
# Few paths reach this limit, and nearly every file has it, so only a lower one gets a warning.
DEFAULT_TRANSPARENT_BOUNCES = 8
# The standard deviations of our pixel filters.
FILTERS = {"box": 0.289, "tent": 0.408, "gaussian": 0.5}


def settings(scene: Any, document: Document) -> Table:
    render, cycles = scene.render, scene.cycles
    size = (render.resolution_x, render.resolution_y)
    most = MOST_ADAPTIVE_SAMPLES if cycles.use_adaptive_sampling else cycles.samples
    kind, width = cycles.pixel_filter_type, cycles.filter_width
    deviation = {"BOX": FILTERS["box"], "GAUSSIAN": 0.25 * width}.get(kind, 0.277 * width)
    losses = {
        "pixels are square, whatever their aspect": render.pixel_aspect_x != render.pixel_aspect_y,
        "the whole frame is rendered, and not only its render region": render.use_border,
        "motion blur is ignored": render.use_motion_blur,
        "Freestyle's lines are left out": render.use_freestyle,
        "the film's exposure is ignored": cycles.film_exposure != 1,
        "caustics are traced, though they are turned off": not (
            cycles.caustics_reflective and cycles.caustics_refractive
        ),
        "fast GI approximation is ignored": cycles.use_fast_gi,
        "the limit on transparent bounces is ignored": (
            cycles.transparent_max_bounces < DEFAULT_TRANSPARENT_BOUNCES
        ),
    }
    for loss in (message for message, applies in losses.items() if applies):
        document.warn(f"scene {quoted(scene.name)}: {loss}")
    if render.film_transparent:
        document.note("the film is transparent in Blender; here that takes `render --alpha`")
    # Cycles counts the bounces that come after the first surface.
    return {
        "size": [max(side * render.resolution_percentage // 100, 1) for side in size],
        "spp": min(cycles.samples, most),
        "filter": min(FILTERS, key=lambda it: abs(FILTERS[it] - deviation)),
        "max_depth": cycles.max_bounces + 1,
        "max_diffuse": cycles.diffuse_bounces + 1,
        "max_glossy": cycles.glossy_bounces + 1,
        "max_transmission": cycles.transmission_bounces + 1,
        "max_medium": cycles.volume_bounces + 1,
    }


def view(camera: Any, size: list[int], document: Document) -> Table:
    lens, subject = camera.data, f"camera {quoted(camera.name)}"
    matrix = TO_Y_UP @ np.array(camera.matrix_world.normalized())
    position, forward = matrix[:3, 3], -matrix[:3, 2]
    if np.linalg.det(matrix) < 0:
        document.warn(f"{subject}: its negative scale does not mirror the picture")
    fit, pixels, sensor = {
        "AUTO": ("longer", max(size), lens.sensor_width),
        "HORIZONTAL": ("width", size[0], lens.sensor_width),
        "VERTICAL": ("height", size[1], lens.sensor_height),
    }[lens.sensor_fit]
    # A target far from zero and near the camera would lose the direction to rounding.
    target = position + forward * max(float(np.linalg.norm(position)), 1.0)
    table: Table = {"position": position.tolist(), "look_at": target.tolist()}
    table |= {"up": matrix[:3, 1].tolist(), "fit": fit}
    if lens.type == "ORTHO":
        table |= {"type": "orthographic", "size": lens.ortho_scale}
    else:
        table["fov"] = math.degrees(2 * math.atan(sensor / (2 * lens.lens)))
        if lens.type != "PERSP":
            document.warn(f"{subject}: its type is not supported, and is taken as perspective")
    if lens.shift_x or lens.shift_y:
        table["shift"] = [lens.shift_x * pixels / size[0], -lens.shift_y * pixels / size[1]]
    table |= {"near": lens.clip_start, "far": lens.clip_end}

    if lens.dof.use_dof:
        if lens.dof.aperture_blades >= 3 or lens.dof.aperture_ratio != 1:
            document.warn(f"{subject}: its aperture is taken as a circle")
        distance = focus_distance(lens.dof, position, forward)
        focal_length = 1 if lens.type == "ORTHO" else lens.lens / 1000
        table["aperture_radius"] = focal_length / (2 * max(lens.dof.aperture_fstop, 1e-5))
        table["focus_distance"] = max(distance, 1e-5)
    return table


def focus_distance(dof: Any, position: Any, forward: Any) -> float:
    if dof.focus_object is None:
        return float(dof.focus_distance)
    matrix, pose = dof.focus_object.matrix_world, dof.focus_object.pose
    if pose and (bone := pose.bones.get(dof.focus_subtarget)):
        matrix = matrix @ bone.matrix
    return abs(float(((TO_Y_UP @ np.array(matrix))[:3, 3] - position) @ forward))
