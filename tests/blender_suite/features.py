"""Small scenes that each crowd one family of Blender's features into the frame."""

import math

import bpy
import numpy as np
from common.blender_props import (
    camera,
    connect,
    empty_scene,
    grid,
    image,
    lamp,
    material,
    matte,
    nodes_of,
    principled,
    shape,
)
from mathutils import Matrix

ORANGE = (0.8, 0.35, 0.1)


def tiles(paints, kind="plane", **more):
    """Six things under an orthographic camera, in a frame of 3 by 2."""
    camera((0, 0, 10), type="ORTHO", ortho_scale=6).rotation_euler = (0, 0, 0)
    places = [(x, y, 0) for y in (1, -1) for x in (-2, 0, 2)]
    return [shape(kind, at, it, **more) for at, it in zip(places, paints, strict=True)]


def balls(paints):
    tiles(paints, "uv_sphere")
    shape("plane", (0, 0, -1.05), matte(0.4), 6)
    lamp("AREA", (4, 3, 4), 250, size=4)


def glowing(color):
    return material("glow", ("Emission", {"Color": color}))


def letter(size=32):
    """No turn or mirroring of it looks the same."""
    u, v = grid(size, size)
    return np.dstack([0.2 + 0.7 * u, 0.2 + 0.7 * v * v, 0.25 + 0.6 * ((u < 0.3) | (v > 0.8))])


def lamps(folder):
    empty_scene()
    tiles([matte(0.6)] * 6)
    down = [(x, y, 0) for y in (1, -1) for x in (-2, 0, 2)]

    def above(index, height):
        return (*down[index][:2], height)

    lamp("POINT", above(0, 0.5), 12, shadow_soft_size=0.4, color=ORANGE)
    lamp("POINT", above(1, 0.5), 8, shadow_soft_size=0.3, use_soft_falloff=False)
    spot = {"spot_size": math.radians(70), "spot_blend": 0.6}
    lamp("SPOT", above(2, 1.2), 50, down[2], shadow_soft_size=0.2, **spot)
    lamp("SPOT", (-2.5, -1, 1), 40, down[3], shadow_soft_size=0, **spot)
    lamp("AREA", above(4, 0.5), 3, down[4], shape="RECTANGLE", size=0.6, size_y=0.2).scale.x = 2
    lamp("AREA", above(5, 1), 2, down[5], shape="ELLIPSE", size=0.8, size_y=0.4, spread=1.2)


def sun_and_lens(folder):
    empty_scene((0.05, 0.08, 0.15))
    shape("plane", (0, 0, 0), None, 8)
    near = shape("cube", (0, 0, 0.5), principled("red", (0.7, 0.1, 0.1)), 0.5, turn=(0, 0, 25))
    shape("cone", (-1.5, 2.5, 1), matte(0.8))
    lamp("SUN", (3, 1, 2.5), 3, angle=math.radians(25))
    lens = camera((1, -4, 2), lens=20, sensor_fit="VERTICAL", shift_x=0.2, shift_y=0.1).data
    lens.dof.use_dof, lens.dof.focus_object, lens.dof.aperture_fstop = True, near, 0.04


def principled_layers(folder):
    empty_scene(0.25)
    balls(
        [
            principled("paint", (0.05, 0.1, 0.4), Roughness=0.3, Specular_IOR_Level=0.9),
            principled("rough gold", (0.9, 0.6, 0.2), Metallic=1, Roughness=0.8),
            principled("edge", 0.4, Metallic=0.6, Roughness=0, Specular_Tint=(1, 0.3, 0.2)),
            principled("lacquer", ORANGE, Coat_Weight=1, Coat_Roughness=0.2, Coat_Tint=(0.6, 1, 1)),
            principled("velvet", (0.2, 0.03, 0.05), Roughness=1, Sheen_Weight=1),
            principled("ghost", 0.7, Alpha=0.5, Emission_Color=ORANGE, Emission_Strength=0.4),
        ]
    )


def other_shaders(folder):
    empty_scene(0.25)
    diffuse, glossy = ("BsdfDiffuse", {"Color": ORANGE}), ("BsdfAnisotropic", {"Roughness": 0.3})
    glow = ("Emission", {"Color": (0.1, 0.3, 0.9), "Strength": 0.5})
    balls(
        [
            material("clay", ("BsdfDiffuse", {"Color": ORANGE, "Roughness": 1})),
            material("brass", ("BsdfAnisotropic", {"Color": (0.9, 0.7, 0.3), "Roughness": 0.7})),
            material("mix", ("MixShader", {"Fac": 0.3, "Shader": diffuse, "Shader_001": glossy})),
            material("add", ("AddShader", {"Shader": diffuse, "Shader_001": glow})),
            material("dim", ("MixShader", {"Fac": 0.6, "Shader": glow, "Shader_001": glossy})),
            material("paper", ("BsdfTranslucent", {"Color": 0.9})),
        ]
    )


def glass(folder):
    empty_scene(0.25)
    tint = ("VolumeAbsorption", {"Color": (0.2, 0.8, 0.4), "Density": 0.8})
    balls(
        [
            material("clear", ("BsdfGlass", {"Color": (1, 0.8, 0.6), "Roughness": 0})),
            material("frosted", ("BsdfGlass", {"Color": 0.95, "Roughness": 0.6, "IOR": 1.33})),
            material("bottle", ("BsdfGlass", {"Color": 1, "Roughness": 0}), Volume=tint),
            principled("tinted", (0.4, 0.6, 0.9), Transmission_Weight=1, Roughness=0),
            principled("etched", 0.9, Transmission_Weight=1, Roughness=0.4),
            principled("milky", ORANGE, Transmission_Weight=0.5, Metallic=0.2, Roughness=0.2),
        ]
    )


def images(folder):
    empty_scene()
    uv, generated = (("TexCoord", {}, it) for it in ("UV", "Generated"))
    moved = {"Location": (0.2, 0.1, 0), "Rotation": (0, 0, 0.5), "Scale": (1.5, 0.8, 1)}

    def shown(picture, vector=None, **more):
        more |= {"Vector": ("Mapping", vector)} if vector else {}
        return glowing(("TexImage", {"image": picture, **more}))

    painted = bpy.data.images.new("generated", 16, 16)
    painted.generated_color = (*ORANGE, 1)
    tiles(
        [
            shown(image("png", letter(), file=folder / "a.png"), {"Vector": uv, **moved}),
            shown(image("packed", letter(), "Non-Color"), {"Vector": generated, **moved}),
            shown(
                image("tiff", letter(), file=folder / "a.tif"),
                {"vector_type": "TEXTURE", "Vector": uv, **moved},
                extension="EXTEND",
            ),
            shown(image("exr", 2 * letter(), "ACEScg", folder / "a.exr"), interpolation="Closest"),
            shown(painted, {"Vector": uv, **moved}, extension="CLIP"),
            shown(image("veiled", np.dstack([letter(), 0.3 + 0.7 * grid(32, 32)[0]]))),
        ]
    )


def color_nodes(folder):
    empty_scene()
    picture = ("TexImage", {"image": image("letter", letter())})
    green = ("SeparateColor", {"Color": picture}, "Green")
    ranged = {"Value": green, "From_Max": 0.5, "To_Min": 0.9, "To_Max": 0.2}
    overlay = {"data_type": "RGBA", "blend_type": "OVERLAY", "A": picture, "B": ORANGE}
    made = tiles(
        [
            glowing(("HueSaturation", {"Color": picture, "Hue": 0.7, "Saturation": 0.8})),
            glowing(("Invert", {"Color": ("Gamma", {"Color": picture, "Gamma": 1.5})})),
            glowing(("ValToRGB", {"Fac": ("MapRange", ranged)})),
            glowing(("BrightContrast", {"Color": ("Mix", overlay), "Bright": 0.2})),
            glowing(("MixRGB", {"Color1": ("Blackbody", {"Temperature": 3500}), "Fac": picture})),
            glowing(("VertexColor", {"layer_name": "paint"})),
        ]
    )
    paint = made[5].data.color_attributes.new("paint", "BYTE_COLOR", "CORNER")
    for corner, color in zip(paint.data, letter(2).reshape(4, 3), strict=True):
        corner.color = (*color, 1)

    # The first picture goes through a group, a reroute and a muted node.
    group = bpy.data.node_groups.new("darken", "ShaderNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Color", in_out=side, socket_type="NodeSocketColor")
    reroute = group.nodes.new("NodeReroute")
    group.links.new(group.nodes.new("NodeGroupInput").outputs[0], reroute.inputs[0])
    muted = ("Invert", {"mute": True, "Color": reroute.outputs[0]})
    darker = ("MixRGB", {"blend_type": "MULTIPLY", "Color1": muted, "Color2": 0.2})
    connect(group, group.nodes.new("NodeGroupOutput"), Color=darker)
    tree = made[0].active_material.node_tree
    grouped = {"node_tree": group, "Color": tree.nodes["Hue/Saturation/Value"].outputs[0]}
    connect(tree, tree.nodes["Emission"], Color=("Group", grouped))


def math_node(operation, a, b):
    return ("Math", {"operation": operation, "Value": a, "Value_001": b})


def out_of_range(folder):
    """Factors are held between 0 and 1, and nothing else is."""
    empty_scene()
    ramp = image("ramp", np.dstack([grid(64, 64)[0]] * 3), "Non-Color")
    across = ("TexImage", {"image": ramp, "extension": "EXTEND"})
    steep, below = math_node("MULTIPLY", across, 4), math_node("SUBTRACT", across, 1.2)
    blue = (0.3, 0.3, 0.9)
    glows = {"Shader": ("Emission", {"Color": blue}), "Shader_001": ("Emission", {"Color": ORANGE})}

    def mixed(factor, **more):
        colors = {"A": blue, "B": ORANGE}
        return glowing(("Mix", {"data_type": "RGBA", "Factor": factor, **colors, **more}))

    made = tiles(
        [
            mixed(steep),
            mixed(("BrightContrast", {"Color": across, "Contrast": 4})),
            mixed(math_node("MULTIPLY", across, 2), clamp_factor=False, B=0.6),
            mixed(math_node("MULTIPLY", ("VertexColor", {}), 4)),
            material("mix", ("MixShader", {"Fac": steep, **glows})),
            glowing(math_node("MULTIPLY", below, -1)),
        ]
    )
    paint = made[3].data.color_attributes.new("paint", "FLOAT_COLOR", "POINT")
    made[3].data.color_attributes.render_color_index = 0
    for index, vertex in enumerate(paint.data):
        vertex.color = [index % 2] * 4


def coordinates(folder):
    # Wider filters differ in what they spill into the black that the world leaves.
    empty_scene(1).cycles.pixel_filter_type = "BOX"
    bpy.context.view_layer.use_sky = False
    picture = image("letter", letter())

    def shown(vector):
        return glowing(("TexImage", {"image": picture, "Vector": vector}))

    generated, own = (shown(("TexCoord", {}, it)) for it in ("Generated", "Object"))
    points = [{"Location": (0.7, 0.2, 0)}, {"Vector": (0.1, 0.3, 0), "Scale": (2, 3, 1)}]
    made = tiles([generated, own] * 2 + [shown(("Mapping", it)) for it in points])
    for keyed in made[:2]:
        keyed.shape_key_add()
        key = keyed.shape_key_add()
        key.value = 1
        for vertex in key.data:
            vertex.co.x = 0.5 * vertex.co.x + 0.5
    for moved in made[2:4]:
        shift = moved.modifiers.new("", "DISPLACE")
        shift.direction, shift.mid_level, shift.strength = "X", 0, moved.location.x / 4


def scaled_relief(folder):
    empty_scene(0.05)
    tilted = (
        "TexImage",
        {"image": image("normals", np.full((2, 2, 3), (0.7, 0.35, 0.9)), "Non-Color")},
    )
    mapped = principled("mapped", Normal=("NormalMap", {"Color": tilted}))
    ramp = image("ramp", np.dstack([grid(32, 32)[1]] * 3), "Non-Color")
    heights = ("TexImage", {"image": ramp, "extension": "EXTEND"})
    weak = principled("weak", Normal=("Bump", {"Height": heights, "Distance": 6, "Strength": 0.3}))
    sunk = {"Height": math_node("SUBTRACT", heights, 1), "Distance": 1}
    even = principled("even", Normal=("NormalMap", {"Color": (0.3, 0.3, 0.9)}))
    made = tiles([mapped, mapped, even, weak, weak, principled("sunk", Normal=("Bump", sunk))])
    made[0].scale.z = 0.05
    made[1].data.transform(Matrix.Diagonal((0.5, 2, 1, 1)))
    made[1].scale = (2, 0.5, 1)
    made[4].scale.y = 4
    made[4].location.y -= 3
    lamp("SUN", (2, 3, 2), 3)


def normal_maps(folder):
    empty_scene(0.05)
    u, v = grid(32, 32)
    normals = np.dstack([0.7 * (u - 0.3), 0.9 * (v - 0.3), np.ones_like(u)])
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
    tilted = ("TexImage", {"image": image("normals", 0.5 + 0.5 * normals, "Non-Color")})
    ramp = np.dstack([0.5 * u * u + 0.5 * v] * 3)
    heights = ("TexImage", {"image": image("ramp", ramp, "Non-Color"), "extension": "EXTEND"})
    mapped = principled("mapped", Normal=("NormalMap", {"Color": tilted}))
    weak = principled("weak", Normal=("NormalMap", {"Color": tilted, "Strength": 0.5}))
    bump = principled("bump", Normal=("Bump", {"Height": heights, "Distance": 0.6}))
    made = tiles([mapped] * 4 + [weak, bump])
    for corner in made[1].data.uv_layers[0].uv:
        corner.vector.x = 1 - corner.vector.x
    made[2].scale.y = -1
    made[3].rotation_euler.x = math.pi
    lamp("SUN", (2, 3, 4), 3)


def instances(folder):
    scene = empty_scene(0.6)
    camera((0, -7, 5), lens=35)
    shape("plane", (0, 0, -0.5), matte(0.3), 9)
    dice = shape("cube", (0, 0, 0), matte(ORANGE), 0.5, name="dice")
    dice.data.materials.append(matte((0.1, 0.2, 0.8)))
    dice.data.polygons[5].material_index = 1
    props = bpy.data.collections.new("props")
    scene.collection.objects.unlink(dice)
    props.objects.link(dice)
    for x in (-2.5, -1):
        bpy.ops.object.collection_instance_add(collection="props", location=(x, -1, 0))

    smoothed = shape("cube", (1, -1, 0.3), matte(0.9), smooth=True).modifiers.new("", "SUBSURF")
    smoothed.levels, smoothed.render_levels = 0, 2
    shape("cube", (0, -3, 1), matte(0)).hide_render = True
    shape("cone", (3, -1, 0.4), matte((0.1, 0.6, 0.1)), (-0.7, 0.7, 0.9)).hide_viewport = True
    shape("plane", (2.5, -3, 0.5), glowing(2), 0.7).visible_camera = False
    bpy.ops.object.text_add(location=(-3, -3, -0.4), radius=1.5)
    bpy.context.object.data.extrude = 0.1

    tree = bpy.data.node_groups.new("scatter", "GeometryNodeTree")
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    line, spread, source = (
        tree.nodes.new(f"GeometryNode{it}") for it in ("MeshLine", "InstanceOnPoints", "ObjectInfo")
    )
    connect(tree, line, Count=4, Offset=(2, 0, 0))
    connect(tree, source, Object=dice, As_Instance=True)
    connect(tree, spread, Points=line.outputs[0], Instance=source.outputs["Geometry"])
    connect(tree, spread, Scale=(0.6, 0.6, 1))
    connect(tree, tree.nodes.new("NodeGroupOutput"), Geometry=spread.outputs[0])
    shape("plane", (-3, 2, 0.5), None, name="row").modifiers.new("", "NODES").node_group = tree


def fog(folder):
    scene = empty_scene(0.05)
    scene.cycles.volume_bounces = 2
    camera((0, -5, 1.5), (0, 0, 0.8), lens=35)
    shape("plane", (0, 0, 0), matte(0.5), 5.9)
    haze = ("VolumeScatter", {"Color": (0.7, 0.8, 1), "Density": 0.08, "Anisotropy": 0.4})
    shape("cube", (0, 0, 2), material("haze", Volume=haze), (6, 6, 3))
    thick = {"Color": ORANGE, "Density": 2, "Anisotropy": 0.4}
    smoke = ("VolumePrincipled", {**thick, "Absorption_Color": (0.5, 0.1, 0)})
    shape("cube", (1, 0, 0.8), material("smoke", Volume=smoke), 0.7)
    lamp("AREA", (-1.5, 0, 4), 120, size=2)


def environment(folder):
    tree = nodes_of(empty_scene().world)
    u, v = grid(64, 32)
    spot = 8 * np.exp(-((u - 0.3) ** 2 + (v - 0.7) ** 2) / 0.005)
    sky = np.dstack([0.1 + u + spot, 0.1 + v + spot, 0.6 + 0.5 * np.sin(6 * np.pi * u)])
    turned = {"Vector": ("TexCoord", {}, "Generated"), "Rotation": (0.3, -0.2, 1.1)}
    picture = image("sky", sky, "Linear Rec.709", folder / "sky.hdr")
    color = ("TexEnvironment", {"image": picture, "Vector": ("Mapping", turned)})
    connect(tree, tree.nodes["Background.001"], Color=color, Strength=0.7)
    camera((3, -3, 1), lens=20)
    shape("uv_sphere", (-0.8, -0.8, 0), principled("chrome", Metallic=1, Roughness=0))
    shape("monkey", (0.9, 0.9, 0), None, smooth=False)


def procedural_world(folder):
    environment(folder)
    tree = bpy.context.scene.world.node_tree
    connect(tree, tree.nodes["Background.001"], Color=("TexNoise", {"Scale": 1.5}, "Color"))


def bounce_limits(folder):
    scene = empty_scene()
    scene.cycles.diffuse_bounces, scene.cycles.glossy_bounces = 1, 0
    camera((0, -1.8, 0), lens=18)
    shape("cube", (0, 0, 0), matte(0.9), 2)
    for x in (-0.6, 0.6):
        shape("uv_sphere", (x, 0.5, -0.5), material("chrome", ("BsdfAnisotropic", {})), 0.55)
    lamp("AREA", (0, 0, 1.9), 30, size=1.5)


ALL = [
    lamps,
    sun_and_lens,
    principled_layers,
    other_shaders,
    glass,
    images,
    color_nodes,
    out_of_range,
    coordinates,
    normal_maps,
    scaled_relief,
    instances,
    fog,
    environment,
    procedural_world,
    bounce_limits,
]
