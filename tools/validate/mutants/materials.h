// How surfaces and fog scatter light.
#pragma once

#include "sampling.h"
#include "scene.h"

// A place where a path scatters. In fog the normal is zero.
struct Vertex {
    const Object *object;
    Vec position, normal, incoming;
    bool front_face;
};

struct Evaluation {
    Vec value;  // The BSDF times the cosine, or the albedo times the phase function.
    double pdf;
};

struct Scatter {
    Vec direction, weight;
    double pdf = 0;
    double eta = 1;
    bool refracted = false;
    bool absorbed = false;
};

inline bool is_specular(Kind kind) { return kind == Kind::Mirror || kind == Kind::Glass; }

// family: scatter
inline Vec reflect(Vec incoming, Vec normal) { return incoming - normal * (2 * dot(incoming, normal)); }

inline Evaluation evaluate_lambert(const Vertex &at, Vec outgoing) {
    double cosine = max(0.0, dot(at.normal, outgoing));
    return Evaluation{at.object->color * cosine / PI, cosine / PI};
}

inline Scatter sample_lambert(const Vertex &at, double u, double v) {
    double cosine = sqrt(1 - u);
    Vec direction = around(at.normal, cosine, v);
    double pdf = cosine / PI;
    return Scatter{direction, evaluate_lambert(at, direction).value / pdf, pdf};
}

inline double ggx_density(double cosine) {
    double alpha2 = square(GGX_ALPHA);
    return alpha2 / (PI * square(square(cosine) * (alpha2 - 1) + 1));
}

inline double ggx_masking(double cosine) {
    double alpha2 = square(GGX_ALPHA);
    return 2 * cosine / (cosine + sqrt(alpha2 + (1 - alpha2) * square(cosine)));
}

inline Evaluation evaluate_ggx(const Vertex &at, Vec outgoing) {
    double cos_in = -dot(at.normal, at.incoming);
    double cos_out = dot(at.normal, outgoing);
    if (cos_in <= 0 || cos_out <= 0) return Evaluation{BLACK, 0};
    Vec half = unit(outgoing - at.incoming);
    double cos_half = dot(at.normal, half);
    double cos_facet = dot(outgoing, half);
    Vec fresnel = at.object->color + (WHITE - at.object->color) * pow(1 - cos_facet, 5);
    double density = ggx_density(cos_half);
    Vec value = fresnel * density * ggx_masking(cos_in) * ggx_masking(cos_out) / (4 * cos_in);
    return Evaluation{value, density * cos_half / (4 * cos_facet)};
}

inline Scatter sample_ggx(const Vertex &at, double u, double v) {
    double cos_half = sqrt((1 - u) / (1 + (square(GGX_ALPHA) - 1) * u));
    Vec half = around(at.normal, cos_half, v);
    Vec direction = reflect(at.incoming, half);
    double pdf = ggx_density(cos_half) * cos_half / (4 * abs(dot(direction, half)));
    Scatter scatter = Scatter{direction, evaluate_ggx(at, direction).value / pdf, pdf};
    scatter.absorbed = dot(direction, at.normal) <= 0;
    return scatter;
}

// family: refraction
inline double fresnel_reflectance(double cos_in, double cos_out, double eta) {
    double perpendicular = (cos_in - eta * cos_out) / (cos_in + eta * cos_out);
    double parallel = (eta * cos_in - cos_out) / (eta * cos_in + cos_out);
    return (square(perpendicular) + square(parallel)) / 2;
}

inline Scatter sample_glass(const Vertex &at, double u) {
    double eta = at.front_face ? GLASS_INDEX : 1 / GLASS_INDEX;
    double cos_in = -dot(at.incoming, at.normal);
    double sin2_out = (1 - square(cos_in)) / square(eta);
    double cos_out = sqrt(max(0.0, 1 - sin2_out));
    double reflectance = sin2_out >= 1 ? 1.0 : fresnel_reflectance(cos_in, cos_out, eta);
    if (u < reflectance) return Scatter{reflect(at.incoming, at.normal), WHITE};
    Vec direction = at.incoming / eta + at.normal * (cos_in / eta - cos_out);
    // Radiance is denser in glass, by the square of the index.
    return Scatter{direction, WHITE / square(eta), 0, eta, true};
}

// family: medium, scatter
inline double henyey_greenstein(double cosine) {
    double g = FOG_ASYMMETRY;
    double base = 1 + square(g) - 2 * g * cosine;
    return (1 - square(g)) / (4 * PI * base * sqrt(base));
}

inline Evaluation evaluate_fog(const Vertex &at, Vec outgoing) {
    double phase = henyey_greenstein(dot(at.incoming, outgoing));
    return Evaluation{at.object->color * phase, phase};
}

inline Scatter sample_fog(const Vertex &at, double u, double v) {
    double g = FOG_ASYMMETRY;
    double ratio = (1 - square(g)) / (1 - g + 2 * g * u);
    double cosine = (1 + square(g) - square(ratio)) / (2 * g);
    return Scatter{around(at.incoming, cosine, v), at.object->color, henyey_greenstein(cosine)};
}

// family: medium
inline double free_flight(double u) { return -log(1 - u) / FOG_DENSITY; }

// family: medium, shadow
inline double fog_transmittance(double distance) { return exp(-FOG_DENSITY * distance); }
// family: none

inline Evaluation evaluate(const Vertex &at, Vec outgoing) {
    switch (at.object->kind) {
    case Kind::Lambert: return evaluate_lambert(at, outgoing);
    case Kind::Ggx: return evaluate_ggx(at, outgoing);
    case Kind::Fog: return evaluate_fog(at, outgoing);
    default: return {BLACK, 0};
    }
}

inline Scatter sample_scatter(const Vertex &at, double u, double v) {
    switch (at.object->kind) {
    case Kind::Lambert: return sample_lambert(at, u, v);
    case Kind::Ggx: return sample_ggx(at, u, v);
    case Kind::Fog: return sample_fog(at, u, v);
    case Kind::Glass: return sample_glass(at, u);
    default: return {reflect(at.incoming, at.normal), at.object->color};
    }
}
