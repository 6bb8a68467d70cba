//! What laws read of a path, in a third of the memory that its events take.

use glam::Vec3;
use pathscope_events::{
    Contribution, DVec3, Event, LightId, LightSample, Lobe, MediumId, ObjectId, Random, Reason, Via,
};

use crate::example::Example;
use crate::segmented_path::{SegmentedPath, Step};

/// The rest of a longer path is left out, so that no few paths fill the survey.
const MOST_VERTICES: usize = 128;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Place {
    Camera,
    Surface,
    Medium,
    Boundary,
    /// The ray left the scene.
    Sky,
    /// The path ended before the ray arrived, or the renderer did not say where it did.
    #[default]
    Unknown,
}

/// The camera, or the end of a segment.
#[derive(Default)]
pub(super) struct Vertex {
    pub place: Place,
    pub depth: u32,
    pub event: u32,
    pub object: Option<ObjectId>,
    pub position: Option<DVec3>,
    pub incoming: Option<Vec3>,
    pub front_face: Option<bool>,
    /// The geometric normal, turned against the ray.
    pub normal: Option<Vec3>,
    /// Whether that took turning it.
    pub was_turned: bool,
    /// The shading normal on the same side, or else the geometric one.
    pub shading_normal: Option<Vec3>,
    pub albedo: Option<Vec3>,
    /// That of the light which leaves it towards the camera.
    pub throughput: Option<Vec3>,
    /// Whether its segment was reported to be.
    pub is_in_vacuum: bool,
    pub passage: Option<Box<Passage>>,
    pub emission: Option<Box<Light>>,
    pub shadow_rays: Box<[ShadowRay]>,
    /// At the camera it is the first ray.
    pub scatter: Option<Scatter>,
    /// The chance of surviving roulette here, which is 1 if none was played.
    pub survival: f32,
    /// Why the path ends here, if it does.
    pub end: Option<Reason>,
}

/// A segment's way through a medium.
pub(super) struct Passage {
    pub medium: Option<MediumId>,
    pub transmittance: Option<Vec3>,
    /// That of its collision, as it was reported.
    pub distance: Option<f32>,
}

pub(super) struct Scatter {
    pub event: u32,
    pub lobe: Lobe,
    /// Whether it went to the other side of a surface, by the renderer's word if it gave any.
    pub crosses: bool,
    pub direction: Option<Vec3>,
    pub weight: Option<Vec3>,
    pub pdf: Option<f32>,
    pub eta: Option<f32>,
    /// NaN where there are fewer.
    pub random: [f32; 4],
}

/// Light that was added to the sample.
pub(super) struct Light {
    pub event: u32,
    pub source: Option<LightId>,
    pub radiance: Vec3,
    /// The same before MIS weighted it.
    pub unweighted: Vec3,
    pub mis_weight: Option<f32>,
    /// Whether it is the sum of several lights, as a sky can be.
    pub is_mixed: bool,
    /// The densities of light sampling and of scattering that the weight was made of.
    pub pdfs: Option<[f32; 2]>,
}

#[derive(Default)]
pub(super) struct ShadowRay {
    pub event: u32,
    pub source: Option<LightId>,
    pub position: Option<DVec3>,
    pub direction: Option<Vec3>,
    pub pdf: Option<f32>,
    pub blocker: Option<Option<ObjectId>>,
    pub transmittance: Option<Vec3>,
    pub light: Option<Box<Light>>,
}

impl Light {
    fn new(event: usize, contribution: &Contribution) -> Option<Self> {
        let radiance =
            contribution.radiance.filter(|it| it.is_finite() && it.max_element() > 0.0)?;
        let weight = contribution.mis_weight.filter(|weight| *weight > 0.0);
        Some(Self {
            event: event as u32,
            source: contribution.light,
            radiance: radiance.as_vec3(),
            unweighted: (radiance / weight.unwrap_or(1.0)).as_vec3(),
            mis_weight: density(weight),
            is_mixed: false,
            pdfs: density(contribution.light_pdf)
                .zip(density(contribution.scatter_pdf))
                .map(Into::into),
        })
    }

    /// A shadow ray can contribute once for each lobe.
    fn add_to(self, sum: &mut Option<Box<Self>>) {
        match sum {
            Some(sum) => {
                sum.pdfs = None;
                sum.radiance += self.radiance;
                sum.unweighted += self.unweighted;
                let weight = sum.radiance.element_sum() / sum.unweighted.element_sum();
                sum.mis_weight = sum.mis_weight.or(self.mis_weight).map(|_| weight);
                sum.is_mixed |= sum.source != self.source;
            }
            None => *sum = Some(Box::new(self)),
        }
    }
}

impl ShadowRay {
    fn new(event: usize, sample: &LightSample, origin: Option<DVec3>) -> Self {
        let position = sample.position.filter(|it| it.is_finite());
        let between = position.zip(origin).map(|(to, from)| to - from);
        Self {
            event: event as u32,
            source: sample.light,
            position,
            direction: unit(sample.direction.or(between)),
            pdf: density(sample.light_pdf),
            blocker: sample.blocker,
            transmittance: color(sample.transmittance),
            light: None,
        }
    }

    pub fn is_blocked(&self) -> bool {
        matches!(self.blocker, Some(Some(_)))
    }
}

impl Vertex {
    /// The vertices of a path, from the camera on.
    pub fn all_of(path: &SegmentedPath<'_>) -> Box<[Self]> {
        let mut vertices = Vec::with_capacity(MOST_VERTICES.min(path.steps.len()) + 1);
        vertices.push(Self::camera(path));
        let (mut depth, mut throughput) = (0, Some(Vec3::ONE));
        for step in path.steps.iter().take(MOST_VERTICES) {
            let reported = color(step.bounce.and_then(|bounce| bounce.throughput));
            let transmittance = color(step.transmittance()).unwrap_or(Vec3::ONE);
            let arriving = reported.or(throughput).map(|it| it * transmittance);
            let vertex = Self { depth, throughput: arriving, ..Self::at_end_of(step) };
            let weight =
                step.boundary.map(|_| Vec3::ONE).or_else(|| vertex.scatter.as_ref()?.weight);
            throughput = arriving.zip(weight).map(|(it, weight)| it * weight / vertex.survival);
            depth += u32::from(step.boundary.is_none());
            vertices.push(vertex);
        }
        if let Some((last, end)) = vertices.last_mut().zip(path.terminal())
            && path.steps.len() <= MOST_VERTICES
        {
            last.end = Some(end.reason);
            match end.reason {
                Reason::NoHit if last.place == Place::Unknown => last.place = Place::Sky,
                Reason::Roulette => last.survival = chance(end.survival),
                _ => {}
            }
        }
        vertices.into()
    }

    fn camera(path: &SegmentedPath<'_>) -> Self {
        let Event::New(new) = &path.events()[0] else { return Self::default() };
        let ray = Scatter {
            event: 0,
            lobe: Lobe::Specular,
            crosses: false,
            direction: unit(new.direction),
            weight: None,
            pdf: None,
            eta: None,
            random: numbers(new.random),
        };
        let (position, scatter) = (new.origin.filter(|it| it.is_finite()), Some(ray));
        Self { place: Place::Camera, position, scatter, survival: 1.0, ..Self::default() }
    }

    fn at_end_of(step: &Step<'_>) -> Self {
        let place = match (step.surface, step.collision, step.boundary) {
            (Some(_), ..) => Place::Surface,
            (_, Some(_), _) => Place::Medium,
            (.., Some(_)) => Place::Boundary,
            _ => Place::Unknown,
        };
        let mut vertex = Self {
            place,
            event: step.arrival as u32,
            object: step.object(),
            position: step.position().copied().filter(|it| it.is_finite()),
            incoming: unit(step.direction.copied()),
            survival: chance(step.roulette.and_then(|roulette| roulette.survival)),
            ..Self::default()
        };
        if let Some(hit) = step.surface {
            (vertex.front_face, vertex.albedo) = (hit.front_face, color(hit.albedo));
            vertex.turn_normals(unit(hit.normal.or(hit.shading_normal)), unit(hit.shading_normal));
        }
        vertex.scatter = step.scatter.map(|scatter| Scatter {
            event: scatter.index as u32,
            lobe: scatter.lobe,
            crosses: scatter.refracted.unwrap_or_else(|| {
                step.crosses() == Some(true) && scatter.weight != Some(DVec3::ZERO)
            }),
            direction: unit(scatter.direction),
            weight: color(scatter.weight),
            pdf: density(scatter.pdf),
            eta: density(scatter.eta),
            random: numbers(scatter.random),
        });
        let medium = step.medium().flatten();
        vertex.is_in_vacuum = step.medium() == Some(None);
        vertex.passage = (medium.is_some() || step.collision.is_some()).then(|| {
            let distance = density(step.collision.and_then(|hit| hit.distance));
            Box::new(Passage { medium, transmittance: color(step.transmittance()), distance })
        });
        vertex.add_lighting(step);
        vertex
    }

    fn turn_normals(&mut self, normal: Option<Vec3>, shading_normal: Option<Vec3>) {
        let Some(normal) = normal else { return };
        let faces_away = self.incoming.map(|ray| ray.dot(normal) > 0.0);
        let Some(faces_away) = faces_away.or(self.front_face.map(|front| !front)) else { return };
        let normal = if faces_away { -normal } else { normal };
        let shading_normal = shading_normal.map_or(normal, |it| it * it.dot(normal).signum());
        (self.normal, self.shading_normal) = (Some(normal), Some(shading_normal));
        self.was_turned = faces_away;
    }

    /// A contribution belongs to the last shadow ray to its light, or else to the next.
    fn add_lighting(&mut self, step: &Step<'_>) {
        let ray = |(index, event): (usize, &Event)| match event {
            Event::LightSample(sample) => Some(ShadowRay::new(index, sample, self.position)),
            _ => None,
        };
        let mut rays: Vec<_> = step.lighting().filter_map(ray).take(MOST_VERTICES).collect();
        for (index, event) in step.lighting().take(2 * MOST_VERTICES) {
            let Event::Contribution(contribution) = event else { continue };
            let Some(light) = Light::new(index, contribution) else { continue };
            let is_own = |ray: &ShadowRay| ray.source.zip(light.source).is_none_or(|(a, b)| a == b);
            let earlier = rays.iter().rposition(|ray| ray.event < light.event && is_own(ray));
            if !contribution.via.map_or(earlier.is_some(), |via| via == Via::LightSample) {
                light.add_to(&mut self.emission);
                continue;
            }
            let own = earlier.or_else(|| rays.iter().position(is_own)).unwrap_or_else(|| {
                rays.push(ShadowRay { event: u32::MAX, ..ShadowRay::default() });
                rays.len() - 1
            });
            let ray = &mut rays[own];
            (ray.source, ray.event) = (ray.source.or(light.source), ray.event.min(light.event));
            ray.pdf = ray.pdf.or(density(contribution.light_pdf));
            light.add_to(&mut ray.light);
        }
        self.shadow_rays = rays.into();
    }

    /// The event at this index of its path, which is that of this sample.
    pub fn example(&self, sample: Example, event: u32) -> Example {
        Example { depth: self.depth, event: event as usize, ..sample }
    }
}

/// Whatever is not finite is unknown here, since another detector reports it.
fn color(value: Option<DVec3>) -> Option<Vec3> {
    value.map(|it| it.as_vec3()).filter(|it| it.is_finite())
}

fn unit(direction: Option<DVec3>) -> Option<Vec3> {
    color(direction?.try_normalize())
}

fn density(value: Option<f64>) -> Option<f32> {
    value.map(|it| it as f32).filter(|it| it.is_finite() && *it > 0.0)
}

fn chance(survival: Option<f64>) -> f32 {
    density(survival).map_or(1.0, |it| it.min(1.0))
}

fn numbers(random: Option<Random>) -> [f32; 4] {
    let number = |index| Some(*random?.as_slice().get(index)? as f32);
    std::array::from_fn(|index| number(index).unwrap_or(f32::NAN))
}
