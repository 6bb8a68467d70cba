// A compute path tracer in GLSL that records its events: two matte spheres and a round lamp.
// BUG 1 leaves pi out of direct light, and 2 counts the lamp twice.

#version 450
#extension GL_GOOGLE_include_directive : require
#include "pathscope_events.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const uint SIZE = 32u, SPP = 8u, LAMP = 2u;
const float PI = 3.14159265;
const vec4 SPHERES[3] = vec4[3](vec4(0, -20, 0, 20), vec4(0, 0.7, 0, 0.7), vec4(1.5, 2.5, 0.5, 0.8));
const vec3 ALBEDO = vec3(0.7, 0.5, 0.3), EMISSION = vec3(6);

uint state;

float random() {
    state = state * 747796405u + 2891336453u;
    uint bits = ((state >> ((state >> 28) + 4u)) ^ state) * 277803737u;
    return float(((bits >> 22) ^ bits) >> 8) / 16777216.0;
}

uint intersect(vec3 origin, vec3 direction, out float nearest) {
    uint object = PS_NONE;
    nearest = 1e30;
    for (uint index = 0u; index < 3u; index++) {
        vec3 offset = SPHERES[index].xyz - origin;
        float middle = dot(offset, direction);
        vec3 across = offset - middle * direction;
        float half_squared = SPHERES[index].w * SPHERES[index].w - dot(across, across);
        float t = middle - sqrt(max(half_squared, 0.0));
        if (half_squared > 0.0 && t > 0.0 && t < nearest) {
            nearest = t;
            object = index;
        }
    }
    return object;
}

vec3 around(vec3 axis, float cosine, float turn) {
    vec3 u = normalize(cross(axis, abs(axis.x) > 0.5 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    vec3 across = cos(2.0 * PI * turn) * u + sin(2.0 * PI * turn) * cross(axis, u);
    return normalize(cosine * axis + sqrt(max(1.0 - cosine * cosine, 0.0)) * across);
}

vec3 add(vec3 light, uint via) {
    ps_event(PS_CONTRIBUTION); ps_vec3(PS_RADIANCE, light); ps_uint(PS_LIGHT, LAMP); ps_uint(PS_VIA, via);
    return light;
}

vec3 sample_lamp(vec3 origin, vec3 normal, vec3 throughput) {
    vec3 offset = SPHERES[LAMP].xyz - origin;
    float cone = 1.0 - sqrt(1.0 - SPHERES[LAMP].w * SPHERES[LAMP].w / dot(offset, offset));
    float cosine = 1.0 - cone * random();
    vec3 direction = around(normalize(offset), cosine, random());
    if (dot(direction, normal) <= 0.0) return vec3(0);
    float t, pdf = 1.0 / (2.0 * PI * cone);
    uint met = intersect(origin, direction, t), blocker = met == LAMP ? PS_NONE : met;
    ps_event(PS_LIGHT_SAMPLE); ps_uint(PS_LIGHT, LAMP); ps_vec3(PS_DIRECTION, direction);
    ps_float(PS_LIGHT_PDF, pdf); ps_uint(PS_BLOCKER, blocker);
    if (blocker != PS_NONE) return vec3(0);
    vec3 brdf = ALBEDO / (BUG == 1 ? 1.0 : PI);
    return add(throughput * brdf * EMISSION * dot(direction, normal) / pdf, PS_VIA_LIGHT_SAMPLE);
}

void trace(uvec2 pixel, uint sample_index) {
    vec2 jitter = vec2(random(), random()), film = (vec2(pixel) + jitter) / float(SIZE) - 0.5;
    vec3 origin = vec3(0, 1.5, 5), direction = normalize(vec3(film.x, -film.y - 0.1, -1));
    vec3 throughput = vec3(1), radiance = vec3(0);
    ps_new(pixel, sample_index, uvec2(SIZE));
    ps_vec3(PS_ORIGIN, origin); ps_vec3(PS_DIRECTION, direction); ps_vec2(PS_RANDOM, jitter);
    uint reason = PS_END_MAX_DEPTH;
    for (uint depth = 0u; depth < 8u; depth++) {
        ps_event(PS_BOUNCE); ps_uint(PS_DEPTH, depth); ps_vec3(PS_THROUGHPUT, throughput);
        float t;
        uint object = intersect(origin, direction, t);
        if (object == PS_NONE) { reason = PS_END_NO_HIT; break; }
        vec3 position = origin + t * direction, normal = normalize(position - SPHERES[object].xyz);
        ps_event(PS_SURFACE_HIT); ps_uint(PS_OBJECT, object); ps_vec3(PS_POSITION, position);
        ps_vec3(PS_NORMAL, normal); ps_flag(PS_FRONT_FACE, true); ps_vec3(PS_ALBEDO, ALBEDO);
        if (object == LAMP) {
            if (depth == 0u || BUG == 2) radiance += add(throughput * EMISSION, PS_VIA_HIT);
            reason = PS_END_ABSORBED;
            break;
        }
        origin = position + 1e-3 * normal;
        radiance += sample_lamp(origin, normal, throughput);
        vec2 pair = vec2(random(), random());
        direction = around(normal, sqrt(1.0 - pair.x), pair.y);
        throughput *= ALBEDO;
        ps_event(PS_DIFFUSE_SCATTER); ps_vec3(PS_DIRECTION, direction); ps_vec3(PS_WEIGHT, ALBEDO);
        ps_float(PS_PDF, dot(direction, normal) / PI); ps_vec2(PS_RANDOM, pair);
    }
    ps_terminal(reason, radiance, 1.0);
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    state = (pixel.y * SIZE + pixel.x) * 2654435761u;
    for (uint sample_index = 0u; sample_index < SPP; sample_index++) trace(pixel, sample_index);
}
