// The scene's data: a box that is open behind the camera.
#pragma once

#include "vec.h"

enum class Shape { Quad, Sphere };
enum class Kind { Lambert, Ggx, Mirror, Glass, Fog, Lamp };

struct Object {
    const char *name;
    Kind kind;
    Vec color;  // An albedo, or a lamp's radiance.
    Shape shape;
    Vec anchor;  // A quad's corner, or a sphere's centre.
    Vec edge_u, edge_v;
    double radius;
};

constexpr Object quad(const char *name, Kind kind, Vec color, Vec corner, Vec edge_u, Vec edge_v) {
    return {name, kind, color, Shape::Quad, corner, edge_u, edge_v, 0};
}
constexpr Object sphere(const char *name, Kind kind, Vec color, Vec center, double radius) {
    return {name, kind, color, Shape::Sphere, center, {}, {}, radius};
}

// Sizes are not 1, since a factor of 1 could be dropped unseen.
constexpr Object OBJECTS[] = {
    quad("panel", Kind::Lamp, {11, 10, 8}, {-0.6, 2.25, -0.5}, {1.0, 0, 0.1}, {-0.07, 0, 0.7}),
    sphere("bulb", Kind::Lamp, {5, 7, 10}, {1.1, 1.7, 0.3}, 0.22),
    quad("floor", Kind::Lambert, {0.7, 0.68, 0.62}, {-1.6, 0, -1.2}, {0, 0, 4.4}, {3.2, 0, 0}),
    quad("ceiling", Kind::Lambert, {0.7, 0.7, 0.7}, {-1.6, 2.4, -1.2}, {3.2, 0, 0}, {0, 0, 4.4}),
    quad("back", Kind::Lambert, {0.6, 0.62, 0.66}, {-1.6, 0, -1.2}, {3.2, 0, 0}, {0, 2.4, 0}),
    quad("left", Kind::Lambert, {0.65, 0.12, 0.1}, {-1.6, 0, -1.2}, {0, 2.4, 0}, {0, 0, 4.4}),
    quad("right", Kind::Lambert, {0.15, 0.5, 0.18}, {1.6, 0, -1.2}, {0, 0, 4.4}, {0, 2.4, 0}),
    sphere("brass", Kind::Ggx, {0.9, 0.65, 0.3}, {0.95, 0.51, 0.1}, 0.5),
    sphere("mirror", Kind::Mirror, {0.8, 0.82, 0.85}, {0.15, 1.3, -0.7}, 0.42),
    sphere("glass", Kind::Glass, WHITE, {-0.05, 0.43, 0.85}, 0.42),
    sphere("fog", Kind::Fog, {0.7, 0.85, 0.9}, {-0.95, 0.9, 0.15}, 0.58),
};

struct Light {
    const Object *object;
    double chance;  // Of being the one that is sampled.
};
constexpr Light LIGHTS[] = {{&OBJECTS[0], 0.65}, {&OBJECTS[1], 0.35}};

constexpr double GGX_ALPHA = 0.3, GLASS_INDEX = 1.5, FOG_DENSITY = 2.5, FOG_ASYMMETRY = 0.6;
constexpr Vec EYE = {0.2, 1.3, 3.0}, LOOK_AT = {0, 1.05, 0}, UP = {0, 1, 0};
constexpr double VERTICAL_FOV = 52;  // Degrees.
