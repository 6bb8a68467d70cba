// Prints what happens to a path, and changes nothing.
#pragma once

#include <charconv>
#include <cstdio>
#include <string>

#include "lights.h"

#if defined(__cpp_lib_to_chars) && !defined(snprintf)
// The emitter's "%.*g" takes most of a recording's time. This overload gives the same text faster.
static int snprintf(char *text, size_t size, const char *, int digits, double value) {
    char *end = std::to_chars(text, text + size - 1, value, std::chars_format::general, digits).ptr;
    return *end = 0, int(end - text);
}
#endif
#include "pathscope_events.h"

struct MisWeights {
    double used, other;
};

class Events {
    ps_writer writer, *w = &writer;

    void vec(const char *key, Vec v) { ps_vec3(w, key, v.x, v.y, v.z); }
    void name(const char *key, const Object *object) { ps_text(w, key, object ? object->name : nullptr); }

    void contribution(const char *via, const Object *lamp, Vec radiance, MisWeights weights) {
        ps_event(w, "contribution"), vec("radiance", radiance), name("light", lamp), ps_text(w, "via", via);
        ps_number(w, "mis_weight", weights.used), ps_number(w, "other_mis_weight", weights.other);
    }

    static const char *lobe(Kind kind) {
        return kind == Kind::Lambert ? "diffuse" : kind == Kind::Ggx ? "glossy" : "medium";
    }

    const bool is_on;

  public:
    // A null file prints nothing.
    explicit Events(FILE *file) : writer(ps_writer_for(file)), is_on(file) {}
    Events(const Events &) = delete;
    ~Events() { ps_free(w); }

    void header(int width, int height, int spp) {
        ps_header(w, width, height, "f64"), ps_integer(w, "spp", spp), ps_text(w, "diffuse", "lambert");
        for (const Object &object : OBJECTS) {
            bool is_fog = object.kind == Kind::Fog, is_glass = object.kind == Kind::Glass;
            ps_object(w, object.name), ps_flag(w, "closed", object.shape == Shape::Sphere);
            ps_flag(w, "opaque", !is_fog && !is_glass), ps_flag(w, "solid", is_glass);
            ps_flag(w, "faces_camera", true);
            if (is_fog) name("medium", &object);
        }
        ps_commit(w);
    }

    void start(int x, int y, int sample, Ray ray, double u, double v) {
        if (!is_on) return;
        ps_new(w, x, y, sample), vec("origin", ray.origin), vec("direction", ray.direction);
        name("medium", nullptr), ps_vec2(w, "random", u, v);
    }

    void segment(int depth, Vec throughput, const Object *medium, const Hit &hit) {
        if (!is_on) return;
        ps_event(w, "bounce"), ps_integer(w, "depth", depth), vec("throughput", throughput), name("medium", medium);
        if (hit.object) ps_event(w, "candidate_hit"), name("object", hit.object), ps_number(w, "t", hit.t);
    }

    void medium_hit(const Vertex &at, double distance, double limit) {
        if (!is_on) return;
        ps_event(w, "medium_hit"), vec("position", at.position), name("medium", at.object);
        ps_number(w, "distance", distance), ps_number(w, "limit", limit);
    }

    void surface(const Hit &hit) {
        if (!is_on) return;
        Kind kind = hit.object->kind;
        ps_event(w, kind == Kind::Fog ? "boundary" : "surface_hit"), name("object", hit.object);
        vec("position", hit.position), ps_flag(w, "front_face", hit.front_face);
        if (kind == Kind::Fog) return;
        ps_number(w, "t", hit.t), vec("normal", hit.normal);
        vec("albedo", kind == Kind::Lamp ? BLACK : hit.object->color);
    }

    void light_sample(const LightSample &light, double scatter_pdf, const Shadow &shadow) {
        if (!is_on) return;
        ps_event(w, "light_sample"), name("light", light.lamp), vec("position", light.position);
        vec("direction", light.direction), pdfs(light.pdf, scatter_pdf), name("blocker", shadow.blocker);
        ps_number(w, "transmittance", shadow.transmittance);
        if (!shadow.blocker) name("end_medium", shadow.medium);
    }

    void sampled_light(const Vertex &at, const Object *lamp, Vec radiance, MisWeights weights) {
        if (!is_on) return;
        contribution("light_sample", lamp, radiance, weights);
        ps_text(w, "lobe", lobe(at.object->kind)), ps_flag(w, "refracted", false);
    }

    void found_light(const Object *lamp, Vec radiance, MisWeights weights) {
        if (is_on) contribution("hit", lamp, radiance, weights);
    }

    void pdfs(double light, double scatter) {
        if (is_on) ps_number(w, "light_pdf", light), ps_number(w, "scatter_pdf", scatter);
    }

    void scatter(const Vertex &at, const Scatter &scatter, double u, double v) {
        if (!is_on) return;
        Kind kind = at.object->kind;
        ps_event(w, (std::string(is_specular(kind) ? "specular" : lobe(kind)) + "_scatter").c_str());
        vec("direction", scatter.direction), vec("weight", scatter.weight);
        ps_flag(w, "refracted", scatter.refracted), ps_number(w, "eta", scatter.eta);
        if (kind == Kind::Glass) ps_numbers(w, "random", &u, 1);
        if (is_specular(kind)) return;
        ps_number(w, "pdf", scatter.pdf), ps_number(w, "evaluated_pdf", evaluate(at, scatter.direction).pdf);
        ps_vec2(w, "random", u, v);
    }

    void survived(double survival) {
        if (is_on) ps_event(w, "roulette"), ps_number(w, "survival", survival);
    }

    void end(const char *reason, Vec radiance, double survival) {
        if (!is_on) return;
        ps_terminal(w, reason), vec("radiance", radiance);
        if (strcmp(reason, "roulette") == 0) ps_number(w, "survival", survival);
        ps_commit(w);
    }
};
