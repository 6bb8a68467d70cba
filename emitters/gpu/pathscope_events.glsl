// pathscope_events.glsl: appends a shader's paths to a buffer, for `pathscope check --events`.
// MIT OR Apache-2.0. docs/gpu.md has the steps and the format.
//
// Bind a zeroed storage buffer at PS_SET and PS_BINDING. Define PS_OPENGL where there are no sets.
//
//     ps_new(pixel, sample_index, frame_size);
//     ps_event(PS_SURFACE_HIT); ps_uint(PS_OBJECT, id); ps_vec3(PS_POSITION, point);
//     ps_terminal(PS_END_ABSORBED, radiance, 1.0);

#ifndef PS_SET
#define PS_SET 0
#endif
#ifndef PS_BINDING
#define PS_BINDING 0
#endif

#ifdef PS_OPENGL
layout(std430, binding = PS_BINDING) buffer PsBuffer { uint ps_words[]; };
#else
layout(std430, set = PS_SET, binding = PS_BINDING) buffer PsBuffer { uint ps_words[]; };
#endif

// Events, for ps_event.
const uint PS_NEW = 0u, PS_BOUNCE = 1u, PS_CANDIDATE_HIT = 2u, PS_SURFACE_HIT = 3u,
    PS_MEDIUM_HIT = 4u, PS_BOUNDARY = 5u, PS_LIGHT_SAMPLE = 6u, PS_CONTRIBUTION = 7u,
    PS_DIFFUSE_SCATTER = 8u, PS_GLOSSY_SCATTER = 9u, PS_SPECULAR_SCATTER = 10u,
    PS_MEDIUM_SCATTER = 11u, PS_ROULETTE = 12u, PS_TERMINAL = 13u;
// Fields.
const uint PS_ORIGIN = 0u, PS_DIRECTION = 1u, PS_MEDIUM = 2u, PS_RANDOM = 3u, PS_DEPTH = 4u,
    PS_THROUGHPUT = 5u, PS_OBJECT = 6u, PS_T = 7u, PS_POSITION = 8u, PS_FRONT_FACE = 9u,
    PS_PRIMITIVE = 10u, PS_NORMAL = 11u, PS_SHADING_NORMAL = 12u, PS_UV = 13u, PS_ALBEDO = 14u,
    PS_TRANSMITTANCE = 15u, PS_DISTANCE = 16u, PS_LIMIT = 17u, PS_LIGHT = 18u, PS_LIGHT_PDF = 19u,
    PS_SCATTER_PDF = 20u, PS_BLOCKER = 21u, PS_END_MEDIUM = 22u, PS_RADIANCE = 23u, PS_VIA = 24u,
    PS_MIS_WEIGHT = 25u, PS_OTHER_MIS_WEIGHT = 26u, PS_LOBE = 27u, PS_REFRACTED = 28u,
    PS_WEIGHT = 29u, PS_PDF = 30u, PS_EVALUATED_PDF = 31u, PS_ETA = 32u, PS_SURVIVAL = 33u,
    PS_REASON = 34u;
// Reasons, for ps_terminal.
const uint PS_END_NO_HIT = 0u, PS_END_ABSORBED = 1u, PS_END_ROULETTE = 2u, PS_END_MAX_DEPTH = 3u,
    PS_END_STEP_LIMIT = 4u;
// Values of PS_VIA.
const uint PS_VIA_HIT = 0u, PS_VIA_LIGHT_SAMPLE = 1u, PS_VIA_ENVIRONMENT = 2u;
// Values of PS_LOBE.
const uint PS_LOBE_DIFFUSE = 0u, PS_LOBE_GLOSSY = 1u, PS_LOBE_SPECULAR = 2u, PS_LOBE_MEDIUM = 3u;
// Vacuum for a medium, and nothing for a blocker.
const uint PS_NONE = 0xffffffffu;

// The pixel and the sample. Nothing is recorded until it is set.
uvec2 ps_path = uvec2(PS_NONE);

uint ps_capacity_() { return uint(ps_words.length()) / 6u - 1u; }

void ps_append_(uint tag, uvec3 value) {
    if (ps_path.x == PS_NONE) return;
    uint index = atomicAdd(ps_words[2], 1u);
    if (index >= ps_capacity_()) {
        // The count shows the overflow, and must not wrap around.
        atomicMin(ps_words[2], 0x80000000u);
        return;
    }
    uint words[6] = uint[6](ps_path.x, ps_path.y, tag, value.x, value.y, value.z);
    for (uint word = 0u; word < 6u; word++) ps_words[6u * (index + 1u) + word] = words[word];
}

void ps_event(uint event) { ps_append_(event, uvec3(0u)); }
void ps_float(uint field, float value) { ps_append_(field | 0x100u, floatBitsToUint(vec3(value))); }
void ps_vec2(uint field, vec2 value) { ps_append_(field | 0x200u, floatBitsToUint(value.xyy)); }
void ps_vec3(uint field, vec3 value) { ps_append_(field | 0x300u, floatBitsToUint(value)); }
void ps_uint(uint field, uint value) { ps_append_(field | 0x400u, uvec3(value)); }
void ps_flag(uint field, bool value) { ps_uint(field, uint(value)); }

// Goes on with a path that another shader began.
void ps_resume(uvec2 pixel, uint sample_index) { ps_path = uvec2(pixel.x | pixel.y << 16, sample_index); }

void ps_new(uvec2 pixel, uint sample_index, uvec2 frame_size) {
    ps_words[0] = 0x47535089u;
    ps_words[1] = 1u;
    ps_words[3] = ps_capacity_();
    ps_words[4] = frame_size.x;
    ps_words[5] = frame_size.y;
    ps_resume(pixel, sample_index);
    ps_event(PS_NEW);
}

// The chance of survival counts only for PS_END_ROULETTE.
void ps_terminal(uint reason, vec3 radiance, float survival) {
    ps_event(PS_TERMINAL);
    ps_vec3(PS_RADIANCE, radiance);
    if (reason == PS_END_ROULETTE) ps_float(PS_SURVIVAL, survival);
    ps_uint(PS_REASON, reason);
    ps_path = uvec2(PS_NONE);
}
