// A compute path tracer in WGSL that records its events: two matte spheres and a round lamp.
// It follows pathscope_events.wgsl and a constant BUG: 1 leaves pi out of direct light, and 2 counts
// the lamp twice.

const SIZE = 32u;
const SPP = 8u;
const LAMP = 2u;
const PI = 3.14159265;
const ALBEDO = vec3f(0.7, 0.5, 0.3);
const EMISSION = vec3f(6.0);

var<private> spheres = array(vec4f(0, -20, 0, 20), vec4f(0, 0.7, 0, 0.7), vec4f(1.5, 2.5, 0.5, 0.8));
var<private> state: u32;

struct Hit { object: u32, t: f32 }

fn random() -> f32 {
    state = state * 747796405u + 2891336453u;
    let bits = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return f32(((bits >> 22u) ^ bits) >> 8u) / 16777216.0;
}

fn intersect(origin: vec3f, direction: vec3f) -> Hit {
    var nearest = Hit(PS_NONE, 1e30);
    for (var index = 0u; index < 3u; index++) {
        let offset = spheres[index].xyz - origin;
        let middle = dot(offset, direction);
        let across = offset - middle * direction;
        let half_squared = spheres[index].w * spheres[index].w - dot(across, across);
        let t = middle - sqrt(max(half_squared, 0.0));
        if half_squared > 0.0 && t > 0.0 && t < nearest.t { nearest = Hit(index, t); }
    }
    return nearest;
}

fn around(axis: vec3f, cosine: f32, turn: f32) -> vec3f {
    let u = normalize(cross(axis, select(vec3f(1, 0, 0), vec3f(0, 1, 0), abs(axis.x) > 0.5)));
    let across = cos(2.0 * PI * turn) * u + sin(2.0 * PI * turn) * cross(axis, u);
    return normalize(cosine * axis + sqrt(max(1.0 - cosine * cosine, 0.0)) * across);
}

fn add(light: vec3f, via: u32) -> vec3f {
    ps_event(PS_CONTRIBUTION); ps_vec3(PS_RADIANCE, light); ps_uint(PS_LIGHT, LAMP); ps_uint(PS_VIA, via);
    return light;
}

fn sample_lamp(origin: vec3f, normal: vec3f, throughput: vec3f) -> vec3f {
    let offset = spheres[LAMP].xyz - origin;
    let cone = 1.0 - sqrt(1.0 - spheres[LAMP].w * spheres[LAMP].w / dot(offset, offset));
    let direction = around(normalize(offset), 1.0 - cone * random(), random());
    if dot(direction, normal) <= 0.0 { return vec3f(); }
    let pdf = 1.0 / (2.0 * PI * cone);
    let met = intersect(origin, direction).object;
    let blocker = select(met, PS_NONE, met == LAMP);
    ps_event(PS_LIGHT_SAMPLE); ps_uint(PS_LIGHT, LAMP); ps_vec3(PS_DIRECTION, direction);
    ps_float(PS_LIGHT_PDF, pdf); ps_uint(PS_BLOCKER, blocker);
    if blocker != PS_NONE { return vec3f(); }
    let brdf = ALBEDO / select(PI, 1.0, BUG == 1);
    return add(throughput * brdf * EMISSION * dot(direction, normal) / pdf, PS_VIA_LIGHT_SAMPLE);
}

fn trace(pixel: vec2u, sample_index: u32) {
    let jitter = vec2f(random(), random());
    let film = (vec2f(pixel) + jitter) / f32(SIZE) - 0.5;
    var origin = vec3f(0, 1.5, 5);
    var direction = normalize(vec3f(film.x, -film.y - 0.1, -1));
    var throughput = vec3f(1);
    var radiance = vec3f();
    ps_new(pixel, sample_index, vec2u(SIZE));
    ps_vec3(PS_ORIGIN, origin); ps_vec3(PS_DIRECTION, direction); ps_vec2(PS_RANDOM, jitter);
    var reason = PS_END_MAX_DEPTH;
    for (var depth = 0u; depth < 8u; depth++) {
        ps_event(PS_BOUNCE); ps_uint(PS_DEPTH, depth); ps_vec3(PS_THROUGHPUT, throughput);
        let hit = intersect(origin, direction);
        if hit.object == PS_NONE { reason = PS_END_NO_HIT; break; }
        let position = origin + hit.t * direction;
        let normal = normalize(position - spheres[hit.object].xyz);
        ps_event(PS_SURFACE_HIT); ps_uint(PS_OBJECT, hit.object); ps_vec3(PS_POSITION, position);
        ps_vec3(PS_NORMAL, normal); ps_flag(PS_FRONT_FACE, true); ps_vec3(PS_ALBEDO, ALBEDO);
        if hit.object == LAMP {
            if depth == 0u || BUG == 2 { radiance += add(throughput * EMISSION, PS_VIA_HIT); }
            reason = PS_END_ABSORBED;
            break;
        }
        origin = position + 1e-3 * normal;
        radiance += sample_lamp(origin, normal, throughput);
        let pair = vec2f(random(), random());
        direction = around(normal, sqrt(1.0 - pair.x), pair.y);
        throughput *= ALBEDO;
        ps_event(PS_DIFFUSE_SCATTER); ps_vec3(PS_DIRECTION, direction); ps_vec3(PS_WEIGHT, ALBEDO);
        ps_float(PS_PDF, dot(direction, normal) / PI); ps_vec2(PS_RANDOM, pair);
    }
    ps_terminal(reason, radiance, 1.0);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    state = (id.y * SIZE + id.x) * 2654435761u;
    for (var sample_index = 0u; sample_index < SPP; sample_index++) { trace(id.xy, sample_index); }
}
