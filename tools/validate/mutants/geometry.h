// Where rays meet objects.
#pragma once

#include "scene.h"

struct Ray {
    Vec origin, direction;
};

struct Hit {
    const Object *object;  // Null for a miss.
    double t;
    Vec position{};
    Vec normal{};  // Outward.
    Vec facing{};  // The normal on the ray's side.
    bool front_face = false;
};

constexpr double RAY_OFFSET = 1e-9;
// Of the fog's boundary by one ray. Two are enough, but a ray that sticks to it must not hang the program.
constexpr int MAX_CROSSINGS = 8;

// family: intersection
inline double distance_to_sphere(const Object &ball, Ray ray) {
    Vec to_center = ball.anchor - ray.origin;
    double along = dot(to_center, ray.direction);
    double discriminant = square(along) - dot(to_center, to_center) + square(ball.radius);
    if (discriminant < 0) return FAR;
    double half_chord = sqrt(discriminant);
    double t = along - half_chord;
    if (t <= 0) t = along + half_chord;
    return t > 0 ? t : FAR;
}

inline double distance_to_quad(const Object &quad, Ray ray) {
    Vec across = cross(ray.direction, quad.edge_v);
    double determinant = dot(quad.edge_u, across);
    Vec from_corner = ray.origin - quad.anchor;
    double u = dot(from_corner, across) / determinant;
    if (u < 0 || u > 1) return FAR;
    Vec upright = cross(from_corner, quad.edge_u);
    double v = dot(ray.direction, upright) / determinant;
    if (v < 0 || v > 1) return FAR;
    double t = dot(quad.edge_v, upright) / determinant;
    return t > 0 ? t : FAR;
}

// family: normal
inline Vec normal_at(const Object &object, Vec position) {
    if (object.shape == Shape::Quad) return unit(cross(object.edge_u, object.edge_v));
    return unit(position - object.anchor);
}

// family: intersection
inline Hit nearest_hit(Ray ray, double limit) {
    Hit hit{nullptr, limit};
    for (const Object &object : OBJECTS) {
        double t = object.shape == Shape::Quad ? distance_to_quad(object, ray) : distance_to_sphere(object, ray);
        if (t < hit.t) hit.object = &object, hit.t = t;
    }
    if (!hit.object) return hit;
    hit.position = ray.origin + ray.direction * hit.t;
    // family: normal
    hit.normal = normal_at(*hit.object, hit.position);
    hit.front_face = dot(ray.direction, hit.normal) < 0;
    hit.facing = hit.front_face ? hit.normal : -hit.normal;
    return hit;
}

// family: intersection
inline Ray leave(Vec position, Vec normal, Vec direction) {
    double offset = dot(direction, normal) > 0 ? RAY_OFFSET : -RAY_OFFSET;
    return Ray{position + normal * offset, direction};
}
// family: none
