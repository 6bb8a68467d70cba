// One sample, from the camera to its end.
#pragma once

#include "materials.h"

// family: light
inline double cone_cosine(const Object &lamp, Vec from) {
    return sqrt(max(0.0, 1 - square(lamp.radius / length(lamp.anchor - from))));
}

inline Vec point_on_lamp(const Object &lamp, Vec from, double u, double v) {
    if (!lamp.is_sphere) return lamp.anchor + lamp.edge_u * (sqrt(u) * v) + lamp.edge_v * (sqrt(u) * (1 - v));
    double cosine = 1 - u * (1 - cone_cosine(lamp, from));
    double distance = length(lamp.anchor - from);
    double half_chord = sqrt(max(0.0, square(lamp.radius) - square(distance) * (1 - square(cosine))));
    return from + around(unit(lamp.anchor - from), cosine, v) * (distance * cosine - half_chord);
}

// family: mis
inline double power_heuristic(double used, double other) { return square(used) / (square(used) + square(other)); }
// family: none

struct World {
    std::vector<Object> objects;
    std::vector<const Object *> lamps;
    Vec sky_down, sky_up;

    explicit World(const plain::Scene &scene) : sky_down(vec_at(scene.sky, 0)), sky_up(vec_at(scene.sky, 3)) {
        for (const plain::Object &object : scene.objects) objects.push_back(object_of(object));
        for (const Object &object : objects)
            if (object.kind == Kind::Lamp) lamps.push_back(&object);
    }

    // By solid angle, with the choice of the lamp.
    double light_pdf(const Object &lamp, Vec from, Vec position) const {
        // family: light
        double chance = 1.0 / lamps.size();
        if (lamp.is_sphere) return chance / (2 * PI * (1 - cone_cosine(lamp, from)));
        double area = length(cross(lamp.edge_u, lamp.edge_v)) / 2;
        double cosine = abs(dot(outward_at(lamp, position), unit(position - from)));
        return chance * square(length(position - from)) / (area * cosine);
    }

    Vec direct_light(const Hit &at, Vec incoming, Random &random) const {
        size_t index = size_t(random.next() * lamps.size());
        // family: none
        const Object &lamp = *lamps.at(index);
        double u = random.next(), v = random.next();
        // family: light
        Vec position = point_on_lamp(lamp, at.position, u, v);
        Vec direction = unit(position - at.position);
        Evaluation scattering = evaluate(at, incoming, direction);
        if (dot(outward_at(lamp, position), direction) >= 0 || scattering.pdf <= 0) return BLACK;
        // family: shadow
        double limit = length(position - at.position) - NEAREST;
        if (nearest_hit(objects, at.position, direction, limit).object != nullptr) return BLACK;
        // family: light
        double pdf = light_pdf(lamp, at.position, position);
        // family: mis
        double weight = USES_MIS ? power_heuristic(pdf, scattering.pdf) : 1.0;
        // family: light, mis
        return scattering.value * lamp.color * weight / pdf;
    }
    // family: none

    Vec trace(Vec origin, Vec direction, Random &random) const {
        Vec throughput = WHITE, radiance = BLACK;
        double last_pdf = 0;  // It is 0 after the camera, a mirror or glass.
        for (int depth = 0; depth < MAX_DEPTH; depth++) {
            Hit hit = nearest_hit(objects, origin, direction, FAR);
            if (!hit.object)
                // family: light
                return radiance + throughput * (sky_down + (sky_up - sky_down) * ((direction.y + 1) / 2));
            // family: none
            Kind kind = hit.object->kind;
            if (kind == Kind::Lamp) {
                // family: light
                if (!hit.front_face) return radiance;
                // family: mis
                double shared = USES_MIS ? power_heuristic(last_pdf, light_pdf(*hit.object, origin, hit.position)) : 0.0;
                double weight = SAMPLES_LAMPS && last_pdf > 0 ? shared : 1.0;
                // family: light, mis
                return radiance + throughput * hit.object->color * weight;
            }
            // family: none
            double u = random.next(), v = random.next();
            if (kind == Kind::Glass || kind == Kind::Mirror) {
                direction = kind == Kind::Glass ? sample_glass(hit, direction, u) : reflect(direction, hit.normal);
                // family: scatter
                throughput = throughput * hit.object->color;
                last_pdf = 0;
            } else {
                // family: none
                if (SAMPLES_LAMPS && !lamps.empty())
                    // family: light
                    radiance = radiance + throughput * direct_light(hit, direction, random);
                // family: scatter
                Vec outgoing = sample_rough(hit, direction, u, v);
                Evaluation scattering = evaluate(hit, direction, outgoing);
                if (scattering.pdf <= 0) break;
                throughput = throughput * scattering.value / scattering.pdf;
                direction = outgoing, last_pdf = scattering.pdf;
            }
            // family: none
            origin = hit.position;
            if (!HAS_ROULETTE || (depth < 2 && !ROULETTE_IS_FIXED)) continue;
            // family: roulette
            double survival = ROULETTE_IS_FIXED ? 0.8 : min(0.95, largest(throughput));
            if (random.next() >= survival) break;
            throughput = throughput / survival;
            // family: none
        }
        return radiance;
    }
};
