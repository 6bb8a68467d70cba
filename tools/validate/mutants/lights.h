// Sampling the lamps, and testing whether their light arrives.
#pragma once

#include "geometry.h"
#include "materials.h"

struct LightSample {
    const Object *lamp;
    Vec position, direction, radiance;
    double pdf;
};

struct Shadow {
    const Object *blocker;
    double transmittance;
    const Object *medium;
};

// Keeps a shadow ray from hitting the lamp that it aims at.
constexpr double SHADOW_MARGIN = 1e-5;

// family: light
inline Vec emitted(const Object &lamp, Vec position, Vec direction) {
    return dot(normal_at(lamp, position), direction) < 0 ? lamp.color : BLACK;
}

inline double cone_cosine(const Object &lamp, Vec from) {
    return sqrt(max(0.0, 1 - square(lamp.radius / length(lamp.anchor - from))));
}

// By solid angle, with the choice of the lamp.
inline double light_pdf(const Object &lamp, Vec from, Vec position) {
    double chance = &lamp == LIGHTS[0].object ? LIGHTS[0].chance : LIGHTS[1].chance;
    if (lamp.shape == Shape::Sphere) return chance / (2 * PI * (1 - cone_cosine(lamp, from)));
    Vec to_lamp = position - from;
    double area = length(cross(lamp.edge_u, lamp.edge_v));
    double cosine = abs(dot(normal_at(lamp, position), unit(to_lamp)));
    return chance * square(length(to_lamp)) / (area * cosine);
}

inline Vec point_on_lamp(const Object &lamp, Vec from, double u, double v) {
    if (lamp.shape == Shape::Quad) return lamp.anchor + lamp.edge_u * u + lamp.edge_v * v;
    Vec to_center = lamp.anchor - from;
    double cosine = 1 - u * (1 - cone_cosine(lamp, from));
    double distance = length(to_center);
    double half_chord = sqrt(max(0.0, square(lamp.radius) - square(distance) * (1 - square(cosine))));
    return from + around(unit(to_center), cosine, v) * (distance * cosine - half_chord);
}

inline LightSample sample_light(Vec from, double choice, double u, double v) {
    const Object *lamp = choice < LIGHTS[0].chance ? LIGHTS[0].object : LIGHTS[1].object;
    Vec position = point_on_lamp(*lamp, from, u, v);
    Vec direction = unit(position - from);
    return {lamp, position, direction, emitted(*lamp, position, direction), light_pdf(*lamp, from, position)};
}

// family: shadow
inline Shadow trace_shadow(Vec origin, Vec target, const Object *medium) {
    double transmittance = 1;
    for (int crossings = 0; crossings < MAX_CROSSINGS; crossings++) {
        Vec direction = unit(target - origin);
        double limit = length(target - origin) - SHADOW_MARGIN;
        Hit hit = nearest_hit({origin, direction}, limit);
        if (hit.object && hit.object->kind != Kind::Fog) return {hit.object, 0, medium};
        // family: shadow, medium
        if (medium) transmittance = transmittance * fog_transmittance(hit.t);
        if (!hit.object) return {nullptr, transmittance, medium};
        medium = hit.front_face ? hit.object : nullptr;
        origin = leave(hit.position, hit.normal, direction).origin;
    }
    return {nullptr, 0, medium};
}
// family: none
