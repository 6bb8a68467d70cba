// pathscope_events.wgsl: appends a shader's paths to a buffer, for `pathscope check --events`.
// MIT OR Apache-2.0. docs/gpu.md has the steps and the format.
//
// Put it before your shader's source, and bind a zeroed storage buffer here.
//
//     ps_new(pixel, sample_index, frame_size);
//     ps_event(PS_SURFACE_HIT); ps_uint(PS_OBJECT, id); ps_vec3(PS_POSITION, point);
//     ps_terminal(PS_END_ABSORBED, radiance, 1.0);

@group(0) @binding(0) var<storage, read_write> ps_words: array<atomic<u32>>;

// Events, for ps_event.
const PS_NEW = 0u; const PS_BOUNCE = 1u; const PS_CANDIDATE_HIT = 2u; const PS_SURFACE_HIT = 3u;
const PS_MEDIUM_HIT = 4u; const PS_BOUNDARY = 5u; const PS_LIGHT_SAMPLE = 6u;
const PS_CONTRIBUTION = 7u; const PS_DIFFUSE_SCATTER = 8u; const PS_GLOSSY_SCATTER = 9u;
const PS_SPECULAR_SCATTER = 10u; const PS_MEDIUM_SCATTER = 11u; const PS_ROULETTE = 12u;
const PS_TERMINAL = 13u;
// Fields.
const PS_ORIGIN = 0u; const PS_DIRECTION = 1u; const PS_MEDIUM = 2u; const PS_RANDOM = 3u;
const PS_DEPTH = 4u; const PS_THROUGHPUT = 5u; const PS_OBJECT = 6u; const PS_T = 7u;
const PS_POSITION = 8u; const PS_FRONT_FACE = 9u; const PS_PRIMITIVE = 10u; const PS_NORMAL = 11u;
const PS_SHADING_NORMAL = 12u; const PS_UV = 13u; const PS_ALBEDO = 14u;
const PS_TRANSMITTANCE = 15u; const PS_DISTANCE = 16u; const PS_LIMIT = 17u; const PS_LIGHT = 18u;
const PS_LIGHT_PDF = 19u; const PS_SCATTER_PDF = 20u; const PS_BLOCKER = 21u;
const PS_END_MEDIUM = 22u; const PS_RADIANCE = 23u; const PS_VIA = 24u; const PS_MIS_WEIGHT = 25u;
const PS_OTHER_MIS_WEIGHT = 26u; const PS_LOBE = 27u; const PS_REFRACTED = 28u;
const PS_WEIGHT = 29u; const PS_PDF = 30u; const PS_EVALUATED_PDF = 31u; const PS_ETA = 32u;
const PS_SURVIVAL = 33u; const PS_REASON = 34u;
// Reasons, for ps_terminal.
const PS_END_NO_HIT = 0u; const PS_END_ABSORBED = 1u; const PS_END_ROULETTE = 2u;
const PS_END_MAX_DEPTH = 3u; const PS_END_STEP_LIMIT = 4u;
// Values of PS_VIA.
const PS_VIA_HIT = 0u; const PS_VIA_LIGHT_SAMPLE = 1u; const PS_VIA_ENVIRONMENT = 2u;
// Values of PS_LOBE.
const PS_LOBE_DIFFUSE = 0u; const PS_LOBE_GLOSSY = 1u; const PS_LOBE_SPECULAR = 2u;
const PS_LOBE_MEDIUM = 3u;
// Vacuum for a medium, and nothing for a blocker.
const PS_NONE = 0xffffffffu;

// The pixel and the sample. Nothing is recorded until it is set.
var<private> ps_path: vec2<u32> = vec2<u32>(PS_NONE, PS_NONE);

fn ps_capacity() -> u32 { return arrayLength(&ps_words) / 6u - 1u; }

fn ps_append(tag: u32, value: vec3<u32>) {
    if ps_path.x == PS_NONE { return; }
    let index = atomicAdd(&ps_words[2], 1u);
    if index >= ps_capacity() {
        // The count shows the overflow, and must not wrap around.
        atomicMin(&ps_words[2], 0x80000000u);
        return;
    }
    var words = array<u32, 6>(ps_path.x, ps_path.y, tag, value.x, value.y, value.z);
    for (var word = 0u; word < 6u; word++) { atomicStore(&ps_words[6u * (index + 1u) + word], words[word]); }
}

fn ps_event(event: u32) { ps_append(event, vec3<u32>()); }
fn ps_float(field: u32, value: f32) { ps_append(field | 0x100u, bitcast<vec3<u32>>(vec3(value))); }
fn ps_vec2(field: u32, value: vec2<f32>) { ps_append(field | 0x200u, bitcast<vec3<u32>>(value.xyy)); }
fn ps_vec3(field: u32, value: vec3<f32>) { ps_append(field | 0x300u, bitcast<vec3<u32>>(value)); }
fn ps_uint(field: u32, value: u32) { ps_append(field | 0x400u, vec3(value)); }
fn ps_flag(field: u32, value: bool) { ps_uint(field, u32(value)); }

// Goes on with a path that another shader began.
fn ps_resume(pixel: vec2<u32>, sample_index: u32) { ps_path = vec2(pixel.x | (pixel.y << 16u), sample_index); }

fn ps_new(pixel: vec2<u32>, sample_index: u32, frame_size: vec2<u32>) {
    atomicStore(&ps_words[0], 0x47535089u);
    atomicStore(&ps_words[1], 1u);
    atomicStore(&ps_words[3], ps_capacity());
    atomicStore(&ps_words[4], frame_size.x);
    atomicStore(&ps_words[5], frame_size.y);
    ps_resume(pixel, sample_index);
    ps_event(PS_NEW);
}

// The chance of survival counts only for PS_END_ROULETTE.
fn ps_terminal(reason: u32, radiance: vec3<f32>, survival: f32) {
    ps_event(PS_TERMINAL);
    ps_vec3(PS_RADIANCE, radiance);
    if reason == PS_END_ROULETTE { ps_float(PS_SURVIVAL, survival); }
    ps_uint(PS_REASON, reason);
    ps_path = vec2(PS_NONE);
}
