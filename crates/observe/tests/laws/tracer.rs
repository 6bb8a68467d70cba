//! A small path tracer whose bugs can be switched on by name: a floor under a square lamp, with a
//! matte, a glossy and a glass ball. A name that starts with `fog`, `point` or `mirror` also fills
//! the air with fog, shrinks the lamp to a point, or polishes the glossy ball. With `goes-on`, paths
//! leave the lamp with no weight.

use std::f64::consts::{PI, TAU};

use pathscope_events::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub const SIZE: u32 = 40;
const NAMES: [&str; 5] = ["floor", "lamp", "matte", "glossy", "glass"];
const LAMP: usize = 1;
const GLOSSY: usize = 3;
const GLASS: usize = 4;
const LAMP_HEIGHT: f64 = 2.0;
const LAMP_SIDE: f64 = 1.5;
const RADIANCE: f64 = 3.0;
const ALBEDO: f64 = 0.7;
const EXPONENT: f64 = 20.0;
const SURVIVAL: f64 = 0.9;
const EXTINCTION: f64 = 0.2;

pub fn header() -> Header {
    let mut header = Header::new(SIZE, SIZE);
    header.objects = NAMES.map(ObjectInfo::new).into();
    for (index, info) in header.objects.iter_mut().enumerate() {
        (info.closed, info.opaque) = (Some(index > LAMP), Some(index != GLASS));
    }
    (header.lights, header.media) = (vec!["lamp".into()], vec!["fog".into()]);
    header
}

pub struct Tracer {
    bug: &'static str,
    uses_mis: bool,
    seed: u64,
    generator: Pcg32,
    pub events: Vec<Event>,
}

struct Hit {
    object: usize,
    position: DVec3,
    outward: DVec3,
    t: f64,
}

fn around(axis: DVec3, cos: f64, turn: f64) -> DVec3 {
    let ((u, v), (sin_turn, cos_turn)) = (axis.any_orthonormal_pair(), (TAU * turn).sin_cos());
    axis * cos + (u * cos_turn + v * sin_turn) * (1.0 - cos * cos).sqrt()
}

impl Tracer {
    pub fn new(bug: &'static str, uses_mis: bool, seed: u64) -> Self {
        Self { bug, uses_mis, seed, generator: Pcg32::seed_from_u64(seed), events: Vec::new() }
    }

    /// `wrong` with this bug, and else `right`.
    fn slip<T>(&self, bug: &str, wrong: T, right: T) -> T {
        if self.bug == bug { wrong } else { right }
    }

    fn has(&self, feature: &str) -> bool {
        self.bug.starts_with(feature)
    }

    fn pair(&mut self) -> [f64; 2] {
        let [u, v] = self.generator.random();
        [u, self.slip("one-number-twice", u, v)]
    }

    fn intersect(&self, origin: DVec3, direction: DVec3, skipped: usize) -> Option<Hit> {
        let hit = |object: usize| {
            let (t, center) = if object <= LAMP {
                ((object as f64 * LAMP_HEIGHT - origin.y) / direction.y, None)
            } else {
                let center = DVec3::new(1.2 * (object as f64 - 3.0), 0.6, 0.0);
                let middle = (center - origin).dot(direction);
                let half = (0.25 - (origin + middle * direction).distance_squared(center)).sqrt();
                (if middle - half > 1e-6 { middle - half } else { middle + half }, Some(center))
            };
            let position = origin + t * direction;
            let reach = [4.0, LAMP_SIDE / 2.0].get(object).copied().unwrap_or(9.0);
            let flat = if object == LAMP {
                -DVec3::Y
            } else {
                self.slip("tilted-normal", DVec3::new(0.28, 0.96, 0.0), DVec3::Y)
            };
            let outward = center.map_or(flat, |center| (position - center).normalize());
            (t > 1e-6 && position.x.abs().max(position.z.abs()) < reach).then_some(Hit {
                object,
                position,
                outward,
                t,
            })
        };
        let hits = (0..NAMES.len())
            .filter(|it| *it != skipped && !(*it == LAMP && self.has("point")))
            .filter_map(hit);
        hits.min_by(|a, b| self.slip("farthest-hit", b.t.total_cmp(&a.t), a.t.total_cmp(&b.t)))
    }

    /// The BSDF times the cosine, and the pdf.
    fn evaluate(&self, object: usize, [incoming, normal, direction]: [DVec3; 3]) -> (f64, f64) {
        let cos = direction.dot(normal).max(0.0);
        if object != GLOSSY {
            return (
                ALBEDO / self.slip("no-pi", 1.0, PI) * self.slip("no-cosine", 1.0, cos),
                cos / PI,
            );
        }
        let pdf = (EXPONENT + 1.0) / TAU
            * direction.dot(incoming.reflect(normal)).max(0.0).powf(EXPONENT);
        (ALBEDO * pdf * cos, pdf * self.slip("glossy-pdf", 2.0, 1.0))
    }

    fn light_pdf(&self, from: DVec3, to: DVec3) -> f64 {
        let cos = self.slip("no-lamp-cosine", 1.0, (to - from).normalize().y);
        from.distance_squared(to) / (cos * LAMP_SIDE * LAMP_SIDE * self.slip("half-area", 0.5, 1.0))
    }

    fn add(&mut self, light: f64, via: Via, pdfs: Option<[f64; 2]>) -> f64 {
        let mut event = Contribution::new().light(LightId(0)).via(via);
        let mut weight = 1.0;
        if let Some([light_pdf, scatter_pdf]) = pdfs.filter(|_| self.uses_mis) {
            let ratio =
                if via == Via::Hit { light_pdf / scatter_pdf } else { scatter_pdf / light_pdf };
            weight = 1.0
                / (1.0
                    + ratio.powi(if via == Via::Hit {
                        self.slip("two-heuristics", 1, 2)
                    } else {
                        2
                    }));
            event = event.mis_weight(weight).light_pdf(light_pdf).scatter_pdf(scatter_pdf);
        }
        self.events.push(event.radiance(Rgb::splat(light * weight)).into());
        light * weight
    }

    fn sample_lamp(&mut self, hit: &Hit, [incoming, normal]: [DVec3; 2], throughput: f64) -> f64 {
        let [u, v]: [f64; 2] = self.generator.random();
        let u = self.slip("crowded-points", u.sqrt(), u);
        let [u, v] = if self.has("point") { [0.5; 2] } else { [u, v] };
        let point = DVec3::new((u - 0.5) * LAMP_SIDE, LAMP_HEIGHT, (v - 0.5) * LAMP_SIDE);
        let (direction, distance) = (point - hit.position).normalize_and_length();
        let (value, scatter_pdf) = self.evaluate(hit.object, [incoming, normal, direction]);
        if direction.dot(normal) <= 0.0 {
            return 0.0;
        }
        let reach = distance + self.slip("lamp-blocks", 0.0, -1e-6);
        let blocker =
            self.intersect(hit.position, direction, self.slip("no-shadow-of-ball", 2, usize::MAX));
        let blocker = blocker.filter(|it| it.t < reach).map(|it| ObjectId(it.object as u32));
        let mut ray = LightSample::new().light(LightId(0)).position(point).direction(direction);
        let pdf = if self.has("point") {
            self.slip("point-without-falloff", 1.0, distance * distance)
        } else {
            *ray.light_pdf.insert(self.light_pdf(hit.position, point))
        };
        let transmittance = if self.has("fog") { (-EXTINCTION * distance).exp() } else { 1.0 };
        self.events.push(ray.transmittance(Rgb::splat(transmittance)).blocker(blocker).into());
        let slips = self.slip("direct-no-pi", PI, 1.0)
            / self.slip("direct-no-cosine", direction.dot(normal), 1.0);
        match blocker.filter(|_| self.bug != "blocker-ignored") {
            None => self.add(
                throughput * RADIANCE * transmittance * value * slips / pdf,
                Via::LightSample,
                Some([pdf, scatter_pdf]),
            ),
            Some(_) => 0.0,
        }
    }

    fn refract(&mut self, incoming: DVec3, normal: DVec3, is_front: bool) -> Scatter {
        let enters =
            self.slip("inverted-index", !is_front, is_front) || self.bug == "index-not-swapped";
        let (eta, cos) = (if enters { 1.0 / 1.5 } else { 1.5 }, -incoming.dot(normal));
        let refracted = (incoming * self.slip("long-direction", 1.0 + incoming.y.abs(), 1.0))
            .refract(normal, eta);
        let thin_side = self.slip("dense-cosine", cos, cos.min(-refracted.dot(normal)));
        let reflects =
            refracted == DVec3::ZERO || self.pair()[0] < 0.04 + 0.96 * (1.0 - thin_side).powi(5);
        let direction = if reflects { incoming.reflect(normal) } else { refracted.normalize() };
        let cosines = if reflects { 1.0 } else { -direction.dot(normal) / cos };
        let weight = Rgb::splat(self.slip("btdf-cosine", cosines, 1.0));
        Scatter::new(Lobe::Specular).direction(direction).refracted(!reflects).weight(weight)
    }

    fn scatter(&mut self, object: usize, incoming: DVec3, normal: DVec3) -> Option<Scatter> {
        let [u, v] = self.pair();
        let (lobe, direction) = match object {
            GLOSSY => {
                (Lobe::Glossy, around(incoming.reflect(normal), u.powf(1.0 / (EXPONENT + 1.0)), v))
            }
            _ => (Lobe::Diffuse, around(normal, u.powf(self.slip("unit-ball", 0.25, 0.5)), v)),
        };
        let (value, pdf) = self.evaluate(object, [incoming, normal, direction]);
        let weight = value / pdf / self.slip("roulette-in-weight", SURVIVAL, 1.0);
        let scatter = Scatter::new(lobe).direction(direction).refracted(false).pdf(pdf);
        (direction.dot(normal) > 0.0)
            .then(|| scatter.weight(Rgb::splat(weight)).random(Random::new(&[u, v])))
    }

    fn mirror(&self, incoming: DVec3, normal: DVec3) -> Scatter {
        let cos = -incoming.dot(normal);
        let direction = incoming + self.slip("mirror-factor", 1.5, 2.0) * cos * normal;
        let weight = Rgb::splat(ALBEDO * self.slip("mirror-cosine", cos, 1.0));
        Scatter::new(Lobe::Specular)
            .direction(direction.normalize())
            .refracted(false)
            .weight(weight)
    }

    /// Gives the new ray, and the weight of the segment and the scatter.
    fn collide(&mut self, origin: DVec3, direction: DVec3, distance: f64) -> (DVec3, DVec3, f64) {
        let position = origin + direction * self.slip("fog-not-advanced", 0.0, distance);
        let passed = self.slip("fog-extinction-twice", (-EXTINCTION * distance).exp(), 1.0);
        let hit = MediumHit::new().position(position).distance(distance);
        self.events.push(hit.transmittance(Rgb::splat(passed)).into());
        let [u, v] = self.pair();
        let axis = self.slip("fog-world-axes", DVec3::Y, direction);
        let (onward, weight) = (
            around(axis, 2.0 * u.sqrt() - 1.0, v),
            self.slip("fog-phase-as-weight", 0.25 / PI, 1.0),
        );
        let onward = self.slip("fog-phase-as-weight", around(axis, 2.0 * u - 1.0, v), onward);
        self.events
            .push(Scatter::new(Lobe::Medium).direction(onward).weight(Rgb::splat(weight)).into());
        (position, onward, passed * weight)
    }

    /// Fills `events` with those of one sample, and gives its value.
    pub fn trace(&mut self, pixel: Pixel, sample: u32) -> f64 {
        let of_pixel =
            Pcg32::seed_from_u64(self.seed ^ u64::from(pixel.y * SIZE + pixel.x)).random();
        let jitter: [f64; 2] = self.generator.random();
        let jitter = self.slip("jitter-outside-loop", of_pixel, jitter);
        let film = (DVec2::new(pixel.x.into(), pixel.y.into()) + DVec2::from(jitter))
            / f64::from(SIZE)
            - 0.5;
        let (mut origin, mut direction) =
            (DVec3::new(0.0, 0.9, 3.5), DVec3::new(film.x, -film.y, -1.0).normalize());
        let new = New::new(pixel, sample)
            .origin(origin)
            .direction(direction)
            .random(Random::new(&jitter));
        self.events = vec![new.into()];
        let (mut throughput, mut radiance, mut last_pdf) = (1.0, 0.0, None);
        let survival = if self.has("goes-on") { 0.6 } else { SURVIVAL };
        let mut is_in_fog = self.has("fog");
        let end = loop {
            let bounce = Bounce::new().throughput(Rgb::splat(throughput));
            self.events.push(bounce.medium(is_in_fog.then_some(MediumId(0))).into());
            let Some(hit) = self.intersect(origin, direction, usize::MAX) else {
                break Terminal::new(Reason::NoHit);
            };
            let distance = is_in_fog.then(|| -(1.0 - self.pair()[0]).ln() / EXTINCTION);
            if let Some(distance) = distance.filter(|it| *it < hit.t) {
                let weight;
                (origin, direction, weight) = self.collide(origin, direction, distance);
                (throughput, last_pdf) = (throughput * weight, None);
                continue;
            }
            let is_front = direction.dot(hit.outward) < 0.0;
            let normal = if is_front { hit.outward } else { -hit.outward };
            let event =
                SurfaceHit::new().object(ObjectId(hit.object as u32)).position(hit.position);
            let event = event.normal(hit.outward).front_face(is_front).albedo(Rgb::splat(ALBEDO));
            self.events.push(event.transmittance(Rgb::ONE).into());
            if hit.object == LAMP {
                let is_seen =
                    self.slip("lost-after-glass", self.events.len() == 3, last_pdf.is_none());
                if is_front && (is_seen || self.uses_mis || self.bug == "lamp-twice") {
                    let light_pdf = self.light_pdf(origin, hit.position)
                        * self.slip("other-pdf-on-hit", 2.0, 1.0);
                    radiance += self.add(
                        throughput * RADIANCE,
                        Via::Hit,
                        last_pdf.map(|pdf| [light_pdf, pdf]),
                    );
                }
                if !self.has("goes-on") {
                    break Terminal::new(Reason::Absorbed);
                }
            }
            let scatter = if hit.object == LAMP {
                let [u, v] = self.pair();
                Scatter::new(Lobe::Diffuse).direction(around(normal, u, v)).weight(Rgb::ZERO)
            } else if hit.object == GLASS {
                self.refract(direction, normal, is_front)
            } else if hit.object == GLOSSY && self.has("mirror") {
                self.mirror(direction, normal)
            } else {
                radiance += self.sample_lamp(&hit, [direction, normal], throughput);
                let Some(scatter) = self.scatter(hit.object, direction, normal) else {
                    break Terminal::new(Reason::Absorbed);
                };
                scatter
            };
            self.events.push(scatter.into());
            if scatter.refracted == Some(true) {
                is_in_fog = self.has("fog") && !is_front && self.bug != "fog-lost-after-glass";
            }
            if self.pair()[0] > survival {
                break Terminal::new(Reason::Roulette).survival(survival);
            }
            self.events.push(Roulette::new().survival(survival).into());
            throughput *=
                scatter.weight.unwrap().x / self.slip("divided-by-stop", 1.0 - survival, survival);
            (origin, direction, last_pdf) = (hit.position, scatter.direction.unwrap(), scatter.pdf);
        };
        self.events.push(end.radiance(Rgb::splat(radiance)).into());
        radiance
    }
}
