// One sample, from the camera to its end.
#pragma once

#include "events.h"

enum class Estimator { Mis, Light, Scatter };

struct Settings {
    int width = 32, height = 24, spp = 16, seed = 0;
    Estimator estimator = Estimator::Mis;
};

constexpr int MAX_DEPTH = 100, ROULETTE_DEPTH = 3;

// family: camera
inline Ray camera_ray(const Settings &frame, int x, int y, double u, double v) {
    Vec forward = unit(LOOK_AT - EYE);
    Vec right = unit(cross(forward, UP));
    Vec up = cross(right, forward);
    double half_height = tan(VERTICAL_FOV * PI / 360);
    double half_width = half_height * frame.width / frame.height;
    double across = 2 * (x + u) / frame.width - 1;
    double above = 1 - 2 * (y + v) / frame.height;
    return Ray{EYE, unit(forward + right * (across * half_width) + up * (above * half_height))};
}

// family: mis
inline double power_heuristic(double used, double other) { return square(used) / (square(used) + square(other)); }

inline double weight_of_sampled(Estimator estimator, double light_pdf, double scatter_pdf) {
    if (estimator == Estimator::Scatter) return 0;
    return estimator == Estimator::Light ? 1.0 : power_heuristic(light_pdf, scatter_pdf);
}

inline double weight_of_found(Estimator estimator, double light_pdf, double scatter_pdf) {
    if (estimator == Estimator::Light) return 0;
    return estimator == Estimator::Scatter ? 1.0 : power_heuristic(scatter_pdf, light_pdf);
}
// family: none

class Path {
    const Settings &settings;
    Events &events;
    Random random;
    Ray ray{};
    Vec throughput = WHITE, radiance = BLACK;
    const Object *medium = nullptr;
    double survival = 1;
    // The last scatter, which MIS needs when the path finds a lamp.
    Vec last_position{};
    double last_pdf = 0;
    bool was_specular = true;

    // family: light, film
    void add(Vec light) { radiance = radiance + light; }

    void add_found_light(const Hit &hit) {
        // family: light
        Vec emission = emitted(*hit.object, hit.position, ray.direction);
        if (largest(emission) <= 0) return;
        // family: mis
        double pdf = was_specular ? 0.0 : light_pdf(*hit.object, last_position, hit.position);
        double weight = was_specular ? 1.0 : weight_of_found(settings.estimator, pdf, last_pdf);
        // family: light, mis
        Vec light = throughput * emission * weight;
        // family: none
        add(light);
        double other = was_specular ? 0.0 : weight_of_sampled(settings.estimator, pdf, last_pdf);
        events.found_light(hit.object, light, {weight, other});
        if (!was_specular) events.pdfs(pdf, last_pdf);
    }

    void add_sampled_light(const Vertex &at) {
        double choice = random.next(), u = random.next(), v = random.next();
        LightSample sample = sample_light(at.position, choice, u, v);
        Evaluation scattering = evaluate(at, sample.direction);
        // family: light
        if (largest(sample.radiance) <= 0 || scattering.pdf <= 0) return;
        // family: shadow
        Shadow shadow = trace_shadow(leave(at.position, at.normal, sample.direction).origin, sample.position, medium);
        events.light_sample(sample, scattering.pdf, shadow);
        if (shadow.blocker) return;
        Vec arriving = sample.radiance * shadow.transmittance;
        // family: light
        Vec estimate = throughput * scattering.value * arriving / sample.pdf;
        // family: mis
        double weight = weight_of_sampled(settings.estimator, sample.pdf, scattering.pdf);
        // family: mis, light
        Vec light = estimate * weight;
        // family: none
        add(light);
        double other = weight_of_found(settings.estimator, sample.pdf, scattering.pdf);
        events.sampled_light(at, sample.lamp, light, {weight, other});
        events.pdfs(sample.pdf, scattering.pdf);
    }

    bool scatter(const Vertex &at) {
        // family: mis
        was_specular = is_specular(at.object->kind);
        if (!was_specular && settings.estimator != Estimator::Scatter) add_sampled_light(at);
        // family: scatter
        double u = random.next(), v = random.next();
        Scatter scatter = sample_scatter(at, u, v);
        if (scatter.absorbed) return false;
        events.scatter(at, scatter, u, v);
        throughput = throughput * scatter.weight;
        ray = leave(at.position, at.normal, scatter.direction);
        last_position = at.position, last_pdf = scatter.pdf;
        return true;
    }

    // family: roulette
    bool survives_roulette(int depth) {
        if (depth < ROULETTE_DEPTH) return true;
        survival = min(0.95, largest(throughput));
        if (random.next() >= survival) return false;
        events.survived(survival);
        throughput = throughput / survival;
        return true;
    }
    // family: none

    // Returns why the path ended.
    const char *walk() {
        for (int depth = 0, crossings = 0; crossings < MAX_CROSSINGS;) {
            Hit hit = nearest_hit(ray, FAR);
            events.segment(depth, throughput, medium, hit);
            Vertex at{hit.object, hit.position, hit.facing, ray.direction, hit.front_face};
            // family: medium
            double flight = medium ? free_flight(random.next()) : FAR;
            if (medium && flight < hit.t) {
                at = Vertex{medium, ray.origin + ray.direction * flight, Vec{0, 0, 0}, ray.direction, true};
                // family: none
                events.medium_hit(at, flight, hit.t);
            } else {
                if (!hit.object) return "no_hit";
                events.surface(hit);
                if (hit.object->kind == Kind::Lamp) return add_found_light(hit), "absorbed";
                // family: medium
                if (hit.object->kind == Kind::Fog) {
                    medium = hit.front_face ? hit.object : nullptr;
                    ray = leave(hit.position, hit.normal, ray.direction);
                    crossings++;
                    continue;
                }
                // family: none
            }
            if (depth == MAX_DEPTH) return "max_depth";
            if (!scatter(at)) return "absorbed";
            if (!survives_roulette(++depth)) return "roulette";
            crossings = 0;
        }
        return "step_limit";
    }

    Path(const Settings &settings, Events &events, Random random)
        : settings(settings), events(events), random(random) {}

  public:
    static Vec trace(const Settings &settings, Events &events, int x, int y, int sample) {
        Path path(settings, events, Random(settings.seed, x, y, sample));
        double u = path.random.next(), v = path.random.next();
        path.ray = camera_ray(settings, x, y, u, v);
        events.start(x, y, sample, path.ray, u, v);
        const char *reason = path.walk();
        events.end(reason, path.radiance, path.survival);
        return path.radiance;
    }
};
