// The scene, and where rays meet it.
#pragma once

#include "read_plain.h"
#include "vec.h"

enum class Kind { Diffuse, Lamp, Mirror, Glass, Metal };

struct Object {
    bool is_sphere;
    Vec anchor, edge_u, edge_v;  // A sphere's centre, or a triangle's first corner and its edges.
    double radius;
    Kind kind;
    Vec color;
    double parameter;  // An index of refraction, or an alpha.
};

struct Hit {
    const Object *object;  // Null for a miss.
    double t;
    Vec position{}, normal{};  // The normal is on the ray's side.
    bool front_face = false;
};

inline Vec vec_at(const std::vector<double> &v, size_t i) { return v.size() < i + 3 ? WHITE : Vec{v[i], v[i + 1], v[i + 2]}; }

inline Object object_of(const plain::Object &it) {
    const std::map<std::string, Kind> kinds = {{"diffuse", Kind::Diffuse}, {"lamp", Kind::Lamp},
        {"mirror", Kind::Mirror}, {"glass", Kind::Glass}, {"metal", Kind::Metal}};
    Vec anchor = vec_at(it.place, 0);
    return {it.shape == "sphere", anchor, vec_at(it.place, 3) - anchor, vec_at(it.place, 6) - anchor,
            it.place[3], kinds.at(it.material), vec_at(it.values, 0), it.values.back()};
}

constexpr double NEAREST = 1e-4;

// family: intersection
inline double distance_to_sphere(const Object &ball, Vec origin, Vec direction) {
    Vec to_center = ball.anchor - origin;
    double along = dot(to_center, direction);
    double discriminant = square(along) - dot(to_center, to_center) + square(ball.radius);
    if (discriminant < 0) return FAR;
    double t = along - sqrt(discriminant);
    if (t <= NEAREST) t = along + sqrt(discriminant);
    return t > NEAREST ? t : FAR;
}

inline double distance_to_triangle(const Object &it, Vec origin, Vec direction) {
    Vec across = cross(direction, it.edge_v);
    double determinant = dot(it.edge_u, across);
    Vec from_corner = origin - it.anchor;
    double u = dot(from_corner, across) / determinant;
    if (u < 0) return FAR;
    Vec upright = cross(from_corner, it.edge_u);
    double v = dot(direction, upright) / determinant;
    if (v < 0 || u + v > 1) return FAR;
    double t = dot(it.edge_v, upright) / determinant;
    return t > NEAREST ? t : FAR;
}

// family: normal
inline Vec outward_at(const Object &object, Vec position) {
    if (object.is_sphere) return (position - object.anchor) / object.radius;
    return unit(cross(object.edge_u, object.edge_v));
}

// family: intersection
inline Hit nearest_hit(const std::vector<Object> &objects, Vec origin, Vec direction, double limit) {
    Hit hit{nullptr, limit};
    for (const Object &it : objects) {
        double t = it.is_sphere ? distance_to_sphere(it, origin, direction) : distance_to_triangle(it, origin, direction);
        if (t < hit.t) hit.object = &it, hit.t = t;
    }
    if (!hit.object) return hit;
    hit.position = origin + direction * hit.t;
    // family: normal
    Vec outward = outward_at(*hit.object, hit.position);
    hit.front_face = dot(direction, outward) < 0;
    hit.normal = hit.front_face ? outward : -outward;
    return hit;
}
// family: none
