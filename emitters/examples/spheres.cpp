// A weekend's path tracer of spheres, in single precision, with six classic bugs to switch on.
//
//     c++ -O2 -pthread -I emitters emitters/examples/spheres.cpp -o spheres
//     ./spheres --bug shadow-acne | pathscope check --events -
//
// Everything that starts with `ps_` or `emit` reports what happened, and changes nothing.

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "pathscope_events.h"

enum class Bug { None, ZeroDirection, RouletteTwice, ShadowAcne, StuckMedium, HalfPdf, OneSeed };
const std::vector<std::string> BUG_NAMES = {"none",         "zero-direction", "roulette-twice", "shadow-acne",
                                            "stuck-medium", "half-pdf",       "one-seed"};
Bug bug = Bug::None;

constexpr float PI = 3.14159265f;
constexpr int MAX_DEPTH = 100, THREADS = 4;

struct Vec {
    float x, y, z;
};
Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Vec operator*(Vec a, float s) { return {a.x * s, a.y * s, a.z * s}; }
float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
Vec unit(Vec a) { return a * (1 / std::sqrt(dot(a, a))); }
void emit(ps_writer *w, const char *key, Vec v) { ps_vec3(w, key, v.x, v.y, v.z); }

enum class Kind { Matte, Mirror, Glass };
struct Sphere {
    const char *name;
    Vec center;
    float radius;
    Kind kind;
    Vec color;
    float eta;           // Inside over outside.
    const char *medium;  // What is inside, or null.
};
const std::vector<Sphere> SPHERES = {
    {"ground", {0, -100, 0}, 100, Kind::Matte, {0.6f, 0.6f, 0.55f}, 1, nullptr},
    {"clay", {-1.6f, 0.5f, 0}, 0.5f, Kind::Matte, {0.8f, 0.3f, 0.2f}, 1, nullptr},
    {"glass", {-0.53f, 0.51f, 0}, 0.5f, Kind::Glass, {1, 1, 1}, 1.5f, nullptr},
    {"bubble", {-0.53f, 0.51f, 0}, 0.35f, Kind::Glass, {1, 1, 1}, 1 / 1.5f, nullptr},
    {"jade", {0.53f, 0.51f, 0}, 0.5f, Kind::Glass, {1, 1, 1}, 1.3f, "jade inside"},
    {"steel", {1.6f, 0.5f, 0}, 0.5f, Kind::Mirror, {0.8f, 0.8f, 0.85f}, 1, nullptr},
};
constexpr float MEDIUM_DENSITY = 4;
constexpr Vec MEDIUM_ALBEDO = {0.6f, 0.95f, 0.7f};

// The distance to the nearest point of the sphere that is ahead, or infinity.
float intersect(const Sphere &sphere, Vec origin, Vec direction) {
    Vec to_center = sphere.center - origin;
    float along = dot(to_center, direction);
    Vec across = to_center - direction * along;
    float half_chord = std::sqrt(sphere.radius * sphere.radius - dot(across, across));
    return along - half_chord > 0 ? along - half_chord : along + half_chord > 0 ? along + half_chord : INFINITY;
}

Vec reflect(Vec direction, Vec normal) { return direction - normal * (2 * dot(direction, normal)); }

// As in GLSL, total internal reflection gives the zero vector.
Vec refract(Vec direction, Vec normal, float ratio) {
    float cosine = -dot(direction, normal), k = 1 - ratio * ratio * (1 - cosine * cosine);
    return k < 0 ? Vec{0, 0, 0} : direction * ratio + normal * (ratio * cosine - std::sqrt(k));
}

Vec around(Vec axis, float cosine, float angle) {
    Vec u = unit(cross(axis, std::fabs(axis.x) > 0.5f ? Vec{0, 1, 0} : Vec{1, 0, 0})), v = cross(axis, u);
    float sine = std::sqrt(std::max(0.f, 1 - cosine * cosine));
    return unit(u * (sine * std::cos(angle)) + v * (sine * std::sin(angle)) + axis * cosine);
}

// One thread's state.
struct Tracer {
    std::mt19937 generator;
    ps_writer *w;
    Vec origin{}, direction{}, throughput{};
    const char *medium = nullptr;

    float random() { return float(generator() >> 8) / (1 << 24); }

    Vec trace(int x, int y, int sample, int width, int height) {
        float u = random(), v = random();
        origin = {0, 0.9f, 4}, throughput = {1, 1, 1}, medium = nullptr;
        direction = unit({(x + u - width / 2.f) / width * 1.15f, (height / 2.f - y - v) / width * 1.15f - 0.1f, -1});
        ps_new(w, x, y, sample);
        emit(w, "origin", origin), emit(w, "direction", direction), ps_vec2(w, "random", u, v);

        for (int depth = 0;; depth++) {
            ps_event(w, "bounce");
            ps_integer(w, "depth", depth), emit(w, "throughput", throughput), ps_text(w, "medium", medium);

            const Sphere *nearest = nullptr;
            float t = INFINITY;
            for (const Sphere &sphere : SPHERES) {
                float distance = intersect(sphere, origin, direction);
                if (distance < t) t = distance, nearest = &sphere;
            }
            if (nearest) ps_event(w, "candidate_hit"), ps_text(w, "object", nearest->name), ps_number(w, "t", t);

            float flight = medium ? -std::log(1 - random()) / MEDIUM_DENSITY : INFINITY;
            if (flight < t) collide(flight, t);
            else if (nearest) hit(*nearest, t);
            else return escape();

            if (depth == MAX_DEPTH) return ps_terminal(w, "max_depth"), Vec{0, 0, 0};
            if (depth >= 3 && !survives_roulette()) return {0, 0, 0};
        }
    }

    void turn(const char *event, Vec new_direction, Vec weight) {
        direction = new_direction, throughput = throughput * weight;
        ps_event(w, event), emit(w, "direction", direction), emit(w, "weight", weight);
    }

    void collide(float distance, float limit) {
        origin = origin + direction * distance;
        ps_event(w, "medium_hit"), emit(w, "position", origin), ps_text(w, "medium", medium);
        ps_number(w, "distance", distance), ps_number(w, "limit", limit);
        float u = random(), v = random();
        turn("medium_scatter", around({0, 0, 1}, 1 - 2 * u, 2 * PI * v), MEDIUM_ALBEDO);
        ps_number(w, "pdf", 1 / (4 * PI)), ps_vec2(w, "random", u, v);
    }

    void hit(const Sphere &sphere, float t) {
        Vec outward = unit(origin + direction * t - sphere.center), position = sphere.center + outward * sphere.radius;
        bool front_face = dot(direction, outward) < 0;
        ps_event(w, "surface_hit"), ps_text(w, "object", sphere.name), ps_flag(w, "front_face", front_face);
        emit(w, "position", position), emit(w, "normal", outward), ps_number(w, "t", t);

        Vec normal = front_face ? outward : outward * -1;
        bool refracted = false;
        if (sphere.kind == Kind::Matte) scatter_matte(sphere, normal);
        if (sphere.kind == Kind::Mirror) turn("specular_scatter", unit(reflect(direction, normal)), sphere.color);
        if (sphere.kind == Kind::Glass) refracted = scatter_glass(normal, front_face ? 1 / sphere.eta : sphere.eta);
        ps_flag(w, "refracted", refracted);

        if (refracted && front_face) medium = sphere.medium;
        if (refracted && !front_face && bug != Bug::StuckMedium) medium = nullptr;

        // Rounding grows with the sphere, so the next ray must start that far off its surface.
        float offset = bug == Bug::ShadowAcne ? 0 : 2e-6f * (sphere.radius + 4);
        origin = position + normal * (refracted ? -offset : offset);
    }

    void scatter_matte(const Sphere &sphere, Vec normal) {
        float u = random(), v = random(), cosine = std::sqrt(1 - u);
        float pdf = cosine / (bug == Bug::HalfPdf ? 2 * PI : PI);
        turn("diffuse_scatter", around(normal, cosine, 2 * PI * v), sphere.color * (cosine / PI / pdf));
        ps_number(w, "pdf", pdf), ps_vec2(w, "random", u, v);
    }

    bool scatter_glass(Vec normal, float ratio) {
        float r0 = (1 - ratio) / (1 + ratio) * (1 - ratio) / (1 + ratio);
        Vec through = refract(direction, normal, ratio);
        // Schlick's formula takes the cosine on the thinner side.
        float cosine = -dot(ratio > 1 ? through : direction, normal);
        float reflectance = r0 + (1 - r0) * std::pow(1 - cosine, 5.f);
        bool is_total = dot(through, through) == 0;
        bool refracted = is_total ? bug == Bug::ZeroDirection : random() >= reflectance;
        turn("specular_scatter", unit(refracted ? through : reflect(direction, normal)), {1, 1, 1});
        return refracted;
    }

    bool survives_roulette() {
        float survival = std::min(0.95f, std::max({throughput.x, throughput.y, throughput.z}));
        bool survives = random() < survival;
        survives ? ps_event(w, "roulette") : ps_terminal(w, "roulette");
        ps_number(w, "survival", survival);
        throughput = throughput * (1 / survival);
        if (bug == Bug::RouletteTwice) throughput = throughput * (1 / survival);
        return survives;
    }

    Vec escape() {
        float up = (direction.y + 1) / 2;
        Vec radiance = throughput * (Vec{1, 1, 1} * (1 - up) + Vec{0.5f, 0.7f, 1} * up);
        ps_event(w, "contribution"), emit(w, "radiance", radiance);
        ps_text(w, "light", "sky"), ps_text(w, "via", "environment");
        ps_terminal(w, "no_hit"), emit(w, "radiance", radiance);
        return radiance;
    }
};

bool emit_header(int width, int height, int spp) {
    ps_writer writer = ps_writer_for(stdout), *w = &writer;
    ps_header(w, width, height, "f32"), ps_integer(w, "spp", spp);
    for (const Sphere &sphere : SPHERES) {
        ps_object(w, sphere.name), ps_flag(w, "closed", true), ps_text(w, "medium", sphere.medium);
        ps_flag(w, "opaque", sphere.kind != Kind::Glass), ps_flag(w, "solid", sphere.kind == Kind::Glass);
    }
    bool is_written = ps_commit(w) == 0;
    ps_free(w);
    return is_written;
}

bool save(const std::string &name, const std::vector<Vec> &pixels, int width, int height) {
    FILE *file = fopen(name.c_str(), "wb");
    if (!file) return false;
    fprintf(file, "P6 %d %d 255\n", width, height);
    for (Vec pixel : pixels)
        for (float channel : {pixel.x, pixel.y, pixel.z})
            fputc(int(255 * std::sqrt(std::min(1.f, std::max(0.f, channel)))), file);
    return fclose(file) == 0;
}

int main(int argc, char **argv) {
    int width = 64, spp = 8, seed = 0;
    std::string picture;
    for (int index = 1; index < argc; index += 2) {
        std::string flag = argv[index], value = index + 1 < argc ? argv[index + 1] : "";
        auto named = std::find(BUG_NAMES.begin(), BUG_NAMES.end(), value);
        if (flag == "--bug" && named != BUG_NAMES.end()) bug = Bug(named - BUG_NAMES.begin());
        else if (flag == "--width" && atoi(value.c_str()) > 1) width = atoi(value.c_str());
        else if (flag == "--spp" && atoi(value.c_str()) > 0) spp = atoi(value.c_str());
        else if (flag == "--seed") seed = atoi(value.c_str());
        else if (flag == "--picture") picture = value;
        else {
            fputs("usage: spheres [--width N] [--spp N] [--seed N] [--picture FILE.ppm] [--bug NAME]\nbugs:", stderr);
            for (const std::string &name : BUG_NAMES) fprintf(stderr, " %s", name.c_str());
            return fputs("\n", stderr), 2;
        }
    }
    int height = width / 2;
    std::vector<Vec> pixels(size_t(width) * height);
    if (!emit_header(width, height, spp)) return 1;

    std::vector<std::thread> threads;
    for (int thread = 0; thread < THREADS; thread++)
        threads.emplace_back([&, thread] {
            ps_writer writer = ps_writer_for(stdout);
            Tracer tracer{std::mt19937(seed * THREADS + (bug == Bug::OneSeed ? 0 : thread)), &writer};
            for (int y = thread; y < height; y += THREADS)
                for (int x = 0; x < width; x++)
                    for (int sample = 0; sample < spp; sample++) {
                        Vec &pixel = pixels[size_t(y) * width + x];
                        pixel = pixel + tracer.trace(x, y, sample, width, height) * (1.f / spp);
                        ps_commit(&writer);
                    }
            ps_free(&writer);
        });
    for (std::thread &thread : threads) thread.join();
    bool is_saved = picture.empty() || save(picture, pixels, width, height);
    return is_saved && fflush(stdout) == 0 && !ferror(stdout) ? 0 : 1;
}
