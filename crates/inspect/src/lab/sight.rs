//! What the paths of one pixel found.

use pathscope_events::{
    DVec3, Event, Header, LightId, Lobe, MediumId, ObjectId, Path, Reason, Rgb, SurfaceHit, Via,
};
use pathscope_observe::Check;

/// An albedo below this is black, whatever shines on it.
const DULL: f64 = 0.004;
/// Normals are the same, or opposite, if their cosine is above this.
const PARALLEL: f64 = 0.9;

/// Something that happened to a path of the pixel. Most are about its sharp part: up to and with
/// the first vertex that is no mirror or glass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clue {
    /// It met this surface.
    Shows(ObjectId),
    /// It went through this surface as if it were not there.
    Passed(ObjectId),
    /// It ended on the black back of this surface.
    Back(ObjectId),
    /// The same, where the shading normal leans.
    Leans(ObjectId),
    /// The surface's colour is black.
    Dull(ObjectId),
    /// It scattered diffusely, or in a medium, before it ended.
    Spread,
    /// It left the scene after nothing but shiny surfaces, of which this was the first.
    Glanced(ObjectId),
    /// It sent a shadow ray to a light.
    Aimed(LightId),
    /// That ray was blocked.
    Blocked(LightId, ObjectId),
    /// It ran in this medium.
    Within(MediumId),
    /// The depth limit ended it.
    Truncated,
    /// It refracted into a closed solid, from inside another or none.
    Entered(ObjectId, Option<ObjectId>),
    /// It left the second of these while it was in the first, which it entered later.
    Overlaps(ObjectId, ObjectId),
}

/// The first surface that the pixel shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub object: ObjectId,
    pub position: DVec3,
    /// Both normals are on the camera's side.
    pub normal: DVec3,
    pub shading_normal: DVec3,
    pub is_front: bool,
}

/// What a pixel gets from one light.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LightShare {
    pub all: f64,
    /// By shadow rays.
    pub sampled: f64,
}

/// All numbers are means over the pixel's samples.
#[derive(Clone, Debug, Default)]
pub(super) struct Sight {
    /// The value by each half of the samples.
    pub halves: [Rgb; 2],
    /// The first surface, or boundary of a medium.
    pub subject: Option<ObjectId>,
    pub spot: Option<Spot>,
    pub clues: Vec<Clue>,
    pub lights: Vec<(LightId, LightShare)>,
    /// The throughput that the depth limit cut off.
    pub truncated: f64,
    /// The throughput that entered a medium, that which came out, and that which went straight through.
    pub medium: [f64; 3],
    /// The longest way that a ray had ahead of it in a medium.
    pub depth_of_medium: f64,
    /// The name of the object in each finding of the check, if one was made.
    pub faults: Vec<String>,
}

impl Sight {
    pub fn value(&self) -> Rgb {
        0.5 * (self.halves[0] + self.halves[1])
    }

    /// The largest channel, so that pure blue is not taken for black.
    pub fn brightness(&self) -> f64 {
        self.value().max_element()
    }

    /// Whether it shows nothing but the background.
    pub fn is_empty(&self) -> bool {
        self.subject.is_none() && self.medium[0] == 0.0
    }

    pub fn has(&self, clue: Clue) -> bool {
        self.clues.contains(&clue)
    }

    pub fn is_dull(&self) -> bool {
        self.spot.is_some_and(|spot| self.has(Clue::Dull(spot.object)))
    }

    /// The angle between the two normals, in degrees.
    pub fn lean(&self) -> f64 {
        let cos = self.spot.map_or(1.0, |it| it.normal.dot(it.shading_normal).min(1.0));
        libm::acos(cos).to_degrees()
    }

    pub fn light_of(&self, light: LightId) -> LightShare {
        self.lights.iter().find(|it| it.0 == light).map(|it| it.1).unwrap_or_default()
    }

    /// Only the objects that are shown or passed get their new ids, since no cure is judged by others.
    pub fn renumber(&mut self, id: impl Fn(ObjectId) -> ObjectId) {
        self.subject = self.subject.map(&id);
        self.spot.iter_mut().for_each(|spot| spot.object = id(spot.object));
        for clue in &mut self.clues {
            if let Clue::Shows(object) | Clue::Passed(object) | Clue::Dull(object) = clue {
                *object = id(*object);
            }
        }
    }

    fn note(&mut self, clue: Clue) {
        if !self.has(clue) {
            self.clues.push(clue);
        }
    }

    /// Takes in one of so many samples.
    pub fn add(&mut self, path: &Path<'_>, spp: u32, has_limit: bool, check: Option<&Check>) {
        let weight = 1.0 / f64::from(spp);
        let value = path.value().filter(|it| it.is_finite()).unwrap_or_default();
        self.halves[usize::from(2 * path.sample() >= spp)] += value * 2.0 * weight;
        self.add_sharp_part(path);
        self.add_light(path, weight, has_limit);
        self.add_medium(path, weight);
        let findings = check.into_iter().flat_map(|check| check.findings_in(path));
        self.faults.extend(findings.filter_map(|finding| finding.object));
    }

    fn add_sharp_part(&mut self, path: &Path<'_>) {
        let (header, mut direction, mut is_primary) = (path.header(), DVec3::ZERO, true);
        let (mut last, mut shiny, mut inside) = (None, None, Vec::new());
        let mut is_sharp = true;
        for event in path.events() {
            match event {
                Event::New(new) => direction = new.direction.unwrap_or_default(),
                Event::Boundary(hit) if is_sharp => {
                    let holds_medium =
                        |id: &_| header.object(*id).is_some_and(|it| it.medium.is_some());
                    self.subject = self.subject.or(hit.object.filter(holds_medium));
                    self.clues_of(hit.object.map(Clue::Passed));
                }
                Event::SurfaceHit(hit) => {
                    last = Some(hit);
                    if is_sharp {
                        self.add_hit(hit, direction, is_primary);
                    }
                }
                Event::LightSample(sample) if is_sharp => {
                    self.clues_of(sample.light.map(Clue::Aimed));
                    let blocked = sample.light.zip(sample.blocker.flatten());
                    self.clues_of(blocked.map(|(light, object)| Clue::Blocked(light, object)));
                }
                Event::Scatter(scatter)
                    if matches!(scatter.lobe, Lobe::Specular | Lobe::Glossy) =>
                {
                    (direction, is_primary) = (scatter.direction.unwrap_or_default(), false);
                    shiny = shiny.or(last.and_then(|hit| hit.object));
                    // Frosted glass still shows roughly what is in it.
                    is_sharp &= scatter.lobe == Lobe::Specular || scatter.refracted == Some(true);
                    if let Some(hit) = last.filter(|_| is_sharp && scatter.refracted == Some(true))
                    {
                        self.add_crossing(hit, header, &mut inside);
                    }
                }
                Event::Scatter(_) => return self.note(Clue::Spread),
                Event::Terminal(end) if end.reason == Reason::NoHit => {
                    self.clues_of(shiny.map(Clue::Glanced))
                }
                _ => {}
            }
        }
    }

    fn clues_of(&mut self, clue: Option<Clue>) {
        clue.into_iter().for_each(|clue| self.note(clue));
    }

    fn add_hit(&mut self, hit: &SurfaceHit, direction: DVec3, is_primary: bool) -> Option<()> {
        let (object, normal, shading_normal) = (hit.object?, hit.normal?, hit.shading_normal?);
        self.note(Clue::Shows(object));
        if is_primary && self.spot.is_none() {
            let facing = normal * -normal.dot(direction).signum();
            let shading_normal = shading_normal * shading_normal.dot(facing).signum();
            let (position, is_front) = (hit.position?, hit.front_face?);
            self.subject = self.subject.or(Some(object));
            self.spot = Some(Spot { object, position, normal: facing, shading_normal, is_front });
        }
        if hit.albedo?.max_element() < DULL {
            let is_from_behind = hit.albedo? == Rgb::ZERO && shading_normal.dot(direction) > 0.0;
            let is_turned = normal.dot(direction) > 0.0 || normal.dot(shading_normal) < -PARALLEL;
            self.note(match (is_from_behind, is_turned) {
                (true, true) => Clue::Back(object),
                (true, false) => Clue::Leans(object),
                (false, _) => Clue::Dull(object),
            });
        }
        Some(())
    }

    /// `inside` lists the closed solids that the path is in, from the first that it entered.
    fn add_crossing(
        &mut self,
        hit: &SurfaceHit,
        header: &Header,
        inside: &mut Vec<ObjectId>,
    ) -> Option<()> {
        let (object, info) = (hit.object?, header.object(hit.object?)?);
        (info.solid? && info.closed? && info.nested.is_none()).then_some(())?;
        let innermost = inside.last().copied();
        if hit.front_face? {
            self.note(Clue::Entered(object, innermost));
            inside.push(object);
        } else if let Some(place) = inside.iter().position(|it| *it == object) {
            inside.remove(place);
            self.clues_of(
                innermost.filter(|it| *it != object).map(|it| Clue::Overlaps(it, object)),
            );
        } else {
            // The back of a solid that it is not in: a hollow, whose wall was turned inwards.
            inside.clear();
        }
        Some(())
    }

    fn add_light(&mut self, path: &Path<'_>, weight: f64, has_limit: bool) {
        let mut throughput = 0.0;
        for event in path.events() {
            match event {
                Event::Bounce(bounce) => {
                    throughput = bounce.throughput.map_or(0.0, Rgb::max_element)
                }
                Event::Contribution(found) => {
                    let Some((light, radiance)) = found.light.zip(found.radiance) else { continue };
                    let place =
                        self.lights.iter().position(|it| it.0 == light).unwrap_or_else(|| {
                            self.lights.push((light, LightShare::default()));
                            self.lights.len() - 1
                        });
                    let (share, value) =
                        (&mut self.lights[place].1, weight * radiance.max_element());
                    share.all += value;
                    share.sampled += if found.via == Some(Via::LightSample) { value } else { 0.0 };
                }
                Event::Terminal(end) if end.reason == Reason::MaxDepth && has_limit => {
                    self.truncated += weight * throughput;
                    self.note(Clue::Truncated);
                }
                _ => {}
            }
        }
    }

    /// Follows the path through the first medium that its sharp part runs in.
    fn add_medium(&mut self, path: &Path<'_>, weight: f64) {
        let (mut entered, mut is_straight) = (None, true);
        for event in path.events() {
            match (event, entered) {
                (Event::Bounce(bounce), _) => {
                    let throughput = weight * bounce.throughput.map_or(0.0, Rgb::max_element);
                    match (entered, bounce.medium.flatten()) {
                        (None, Some(medium)) => {
                            entered = Some((medium, throughput));
                            self.medium[0] += throughput;
                            self.note(Clue::Within(medium));
                        }
                        (Some((medium, _)), now) if now != Some(medium) => {
                            return self.medium[1] += throughput;
                        }
                        _ => {}
                    }
                }
                (Event::MediumHit(_), Some(_)) => is_straight = false,
                (Event::SurfaceHit(hit), Some((_, before))) if is_straight => {
                    self.medium[2] += before * hit.transmittance.map_or(1.0, Rgb::max_element);
                    is_straight = false;
                }
                (Event::Boundary(hit), Some((_, before))) if is_straight => {
                    self.medium[2] += before * hit.transmittance.map_or(1.0, Rgb::max_element);
                    is_straight = false;
                }
                (Event::CandidateHit(hit), Some(_)) if is_straight => {
                    self.depth_of_medium = self.depth_of_medium.max(hit.t.unwrap_or(0.0));
                }
                (Event::Scatter(scatter), None) if scatter.lobe == Lobe::Diffuse => return,
                _ => {}
            }
        }
    }
}
