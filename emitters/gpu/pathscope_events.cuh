// pathscope_events.cuh: appends a shader's paths to a buffer, for `pathscope check --events`.
// MIT OR Apache-2.0. docs/gpu.md has the steps and the format.
//
// A kernel has no private globals, so each call takes the path. The buffer starts zeroed.
//
//     ps_path path = ps_new(words, word_count, x, y, sample_index, width, height);
//     ps_event(path, PS_SURFACE_HIT); ps_uint(path, PS_OBJECT, id); ps_vec3(path, PS_POSITION, point);
//     ps_terminal(path, PS_END_ABSORBED, radiance, 1.0f);

#pragma once

// Events, for ps_event.
constexpr unsigned PS_NEW = 0u, PS_BOUNCE = 1u, PS_CANDIDATE_HIT = 2u, PS_SURFACE_HIT = 3u,
    PS_MEDIUM_HIT = 4u, PS_BOUNDARY = 5u, PS_LIGHT_SAMPLE = 6u, PS_CONTRIBUTION = 7u,
    PS_DIFFUSE_SCATTER = 8u, PS_GLOSSY_SCATTER = 9u, PS_SPECULAR_SCATTER = 10u,
    PS_MEDIUM_SCATTER = 11u, PS_ROULETTE = 12u, PS_TERMINAL = 13u;
// Fields.
constexpr unsigned PS_ORIGIN = 0u, PS_DIRECTION = 1u, PS_MEDIUM = 2u, PS_RANDOM = 3u, PS_DEPTH = 4u,
    PS_THROUGHPUT = 5u, PS_OBJECT = 6u, PS_T = 7u, PS_POSITION = 8u, PS_FRONT_FACE = 9u,
    PS_PRIMITIVE = 10u, PS_NORMAL = 11u, PS_SHADING_NORMAL = 12u, PS_UV = 13u, PS_ALBEDO = 14u,
    PS_TRANSMITTANCE = 15u, PS_DISTANCE = 16u, PS_LIMIT = 17u, PS_LIGHT = 18u, PS_LIGHT_PDF = 19u,
    PS_SCATTER_PDF = 20u, PS_BLOCKER = 21u, PS_END_MEDIUM = 22u, PS_RADIANCE = 23u, PS_VIA = 24u,
    PS_MIS_WEIGHT = 25u, PS_OTHER_MIS_WEIGHT = 26u, PS_LOBE = 27u, PS_REFRACTED = 28u,
    PS_WEIGHT = 29u, PS_PDF = 30u, PS_EVALUATED_PDF = 31u, PS_ETA = 32u, PS_SURVIVAL = 33u,
    PS_REASON = 34u;
// Reasons, for ps_terminal.
constexpr unsigned PS_END_NO_HIT = 0u, PS_END_ABSORBED = 1u, PS_END_ROULETTE = 2u,
    PS_END_MAX_DEPTH = 3u, PS_END_STEP_LIMIT = 4u;
// Values of PS_VIA.
constexpr unsigned PS_VIA_HIT = 0u, PS_VIA_LIGHT_SAMPLE = 1u, PS_VIA_ENVIRONMENT = 2u;
// Values of PS_LOBE.
constexpr unsigned PS_LOBE_DIFFUSE = 0u, PS_LOBE_GLOSSY = 1u, PS_LOBE_SPECULAR = 2u,
    PS_LOBE_MEDIUM = 3u;
// Vacuum for a medium, and nothing for a blocker.
constexpr unsigned PS_NONE = 0xffffffffu;

// One with no words records nothing. It may be kept for a later kernel.
struct ps_path {
    unsigned *words;
    unsigned capacity, pixel, sample_index;
};

__device__ inline void ps_append_(const ps_path &path, unsigned tag, unsigned x, unsigned y, unsigned z) {
    if (!path.words) return;
    unsigned index = atomicAdd(&path.words[2], 1u);
    if (index >= path.capacity) {
        // The count shows the overflow, and must not wrap around.
        atomicMin(&path.words[2], 0x80000000u);
        return;
    }
    const unsigned words[6] = {path.pixel, path.sample_index, tag, x, y, z};
    for (unsigned word = 0; word < 6; word++) path.words[6ull * (index + 1u) + word] = words[word];
}

__device__ inline void ps_floats_(const ps_path &path, unsigned tag, float x, float y, float z) {
    ps_append_(path, tag, __float_as_uint(x), __float_as_uint(y), __float_as_uint(z));
}

__device__ inline void ps_event(const ps_path &path, unsigned event) { ps_append_(path, event, 0, 0, 0); }
__device__ inline void ps_float(const ps_path &path, unsigned field, float value) { ps_floats_(path, field | 0x100u, value, 0, 0); }
__device__ inline void ps_vec2(const ps_path &path, unsigned field, float2 value) { ps_floats_(path, field | 0x200u, value.x, value.y, 0); }
__device__ inline void ps_vec3(const ps_path &path, unsigned field, float3 value) { ps_floats_(path, field | 0x300u, value.x, value.y, value.z); }
__device__ inline void ps_uint(const ps_path &path, unsigned field, unsigned value) { ps_append_(path, field | 0x400u, value, 0, 0); }
__device__ inline void ps_flag(const ps_path &path, unsigned field, bool value) { ps_uint(path, field, value); }

__device__ inline ps_path ps_new(unsigned *words, unsigned long long word_count, unsigned x, unsigned y,
                                 unsigned sample_index, unsigned width, unsigned height) {
    ps_path path = {words, unsigned(word_count / 6 - 1), x | y << 16, sample_index};
    words[0] = 0x47535089u;
    words[1] = 1u;
    words[3] = path.capacity;
    words[4] = width;
    words[5] = height;
    ps_event(path, PS_NEW);
    return path;
}

// The chance of survival counts only for PS_END_ROULETTE.
__device__ inline void ps_terminal(const ps_path &path, unsigned reason, float3 radiance, float survival) {
    ps_event(path, PS_TERMINAL);
    ps_vec3(path, PS_RADIANCE, radiance);
    if (reason == PS_END_ROULETTE) ps_float(path, PS_SURVIVAL, survival);
    ps_uint(path, PS_REASON, reason);
}
