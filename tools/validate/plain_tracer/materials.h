// How surfaces scatter light.
#pragma once

#include "geometry.h"
#include "options.h"
#include "sampling.h"

struct Evaluation {
    Vec value;  // The BSDF times the cosine.
    double pdf;
};

// family: scatter
inline Vec reflect(Vec incoming, Vec normal) { return incoming - normal * (2 * dot(incoming, normal)); }

inline double masking(double alpha, double cosine) {
    return 2 * cosine / (cosine + sqrt(square(alpha) + (1 - square(alpha)) * square(cosine)));
}

inline Evaluation evaluate(const Hit &at, Vec incoming, Vec outgoing) {
    double cos_in = -dot(at.normal, incoming);
    double cos_out = dot(at.normal, outgoing);
    if (cos_out <= 0) return Evaluation{BLACK, 0};
    // family: none
    if (at.object->kind == Kind::Diffuse && IS_UNIFORM) return {at.object->color * cos_out / PI, 0.5 / PI};
    if (at.object->kind == Kind::Diffuse)
        // family: scatter
        return Evaluation{at.object->color * cos_out / PI, cos_out / PI};
    double alpha = at.object->parameter;
    Vec half = unit(outgoing - incoming);
    double cos_half = dot(at.normal, half);
    double density = square(alpha) / (PI * square(square(cos_half) * (square(alpha) - 1) + 1));
    double value = density * masking(alpha, cos_in) * masking(alpha, cos_out) / (4 * cos_in);
    return Evaluation{at.object->color * value, density * cos_half / (4 * dot(outgoing, half))};
}

inline Vec sample_rough(const Hit &at, Vec incoming, double u, double v) {
    // family: none
    if (at.object->kind == Kind::Diffuse && IS_UNIFORM) return around(at.normal, u, v);
    if (at.object->kind == Kind::Diffuse)
        // family: scatter
        return around(at.normal, sqrt(1 - u), v);
    double cos_half = sqrt((1 - u) / (1 + (square(at.object->parameter) - 1) * u));
    return reflect(incoming, around(at.normal, cos_half, v));
}

// family: none
inline double schlick(double cosine, double eta) {
    double head_on = square((1 - eta) / (1 + eta));
    return head_on + (1 - head_on) * pow(1 - cosine, 5);
}

inline double fresnel(double cos_in, double cos_out, double eta) {
    if (IS_SCHLICK) return schlick(min(cos_in, cos_out), eta);
    // family: refraction
    double perpendicular = (cos_in - eta * cos_out) / (cos_in + eta * cos_out);
    double parallel = (eta * cos_in - cos_out) / (eta * cos_in + cos_out);
    return (square(perpendicular) + square(parallel)) / 2;
}

inline Vec sample_glass(const Hit &at, Vec incoming, double u) {
    double eta = at.front_face ? at.object->parameter : 1 / at.object->parameter;
    double cos_in = -dot(incoming, at.normal);
    double sin2_out = (1 - square(cos_in)) / square(eta);
    if (sin2_out >= 1) return reflect(incoming, at.normal);
    double cos_out = sqrt(1 - sin2_out);
    if (u < fresnel(cos_in, cos_out, eta)) return reflect(incoming, at.normal);
    return incoming / eta + at.normal * (cos_in / eta - cos_out);
}
// family: none
