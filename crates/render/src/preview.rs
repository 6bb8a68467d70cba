//! Shading without noise, as a simple rasteriser has it, and what else a rasteriser knows.

use glam::{DVec2, DVec3, DVec4};
use pathscope_events::{ObjectId, Pixel, Rgb};

use crate::camera::{Camera, CameraView};
use crate::filter::{Filter, FilterSampler};
use crate::geometry::{SurfacePoint, Tracer};
use crate::material::Interaction;
use crate::scene::Scene;
use crate::settings::Settings;
use crate::step_limit::MOST_SEGMENTS;

/// Over the viewer's left shoulder, in the camera's space.
const TO_LIGHT: DVec3 = DVec3::new(-0.4, 0.6, 0.7);
/// The brightness of a surface that faces away from that light.
const AMBIENT: f64 = 0.1;

/// Puts points of the world on the film.
pub struct Projector {
    project: Box<dyn Fn(DVec3) -> DVec4 + Send + Sync>,
    pixel_width: f64,
}

impl Projector {
    /// For a camera, and the size of the settings' frame.
    pub fn new(camera: &Camera, settings: &Settings) -> Self {
        let view = CameraView::new(camera, settings.width, settings.height);
        Self { project: Box::new(view.projection()), pixel_width: view.pixel_width() }
    }

    /// Gives `(x w, y w, depth, w)`, where `x` and `y` are in pixels from the top left. Along a
    /// straight line these change linearly, even behind the camera.
    pub fn project(&self, point: DVec3) -> DVec4 {
        (self.project)(point)
    }

    /// The width of a pixel at a projected point, in units of depth.
    pub fn pixel_width(&self, projected: DVec4) -> f64 {
        self.pixel_width * projected.w
    }
}

/// What the camera sees at a point of the film.
#[derive(Clone, Copy, Debug)]
pub struct PreviewSample {
    /// The object and the point on it, or `None` for the background.
    pub hit: Option<(ObjectId, DVec3)>,
    /// Its emission and its albedo under a light at the camera, up to white.
    pub color: Rgb,
}

/// One thread's means to look at a scene through a pinhole. It draws no random number.
pub struct Preview<'a> {
    scene: &'a Scene,
    view: CameraView,
    offset: DVec2,
    to_light: DVec3,
    tracer: Tracer<'a>,
}

impl<'a> Preview<'a> {
    /// For the settings' frame and offset.
    pub fn new(scene: &'a Scene, settings: &Settings) -> Self {
        Self {
            scene,
            view: CameraView::new(&scene.camera, settings.width, settings.height),
            offset: settings.footprint().1,
            to_light: (scene.camera.to_world.matrix3 * TO_LIGHT).normalize(),
            tracer: Tracer::new(&scene.geometry, settings.simd.detect()),
        }
    }

    /// Where every pixel takes its samples, from its centre: `spp` points, each in a row and a
    /// column of its own, spread by the filter. A single point is the centre.
    pub fn pattern(settings: &Settings) -> Vec<DVec2> {
        const MOST_POINTS: u32 = 1 << 16;
        let filter = settings.footprint().0;
        let count = if filter == Filter::Point { 1 } else { settings.spp.min(MOST_POINTS) };
        let golden = |column: u32| ((f64::from(column) + 0.5) * 0.618_033_988_749_895).fract();
        let mut columns: Vec<u32> = (0..count).collect();
        columns.sort_by(|&a, &b| golden(a).total_cmp(&golden(b)));
        let filter = FilterSampler::new(filter);
        let place = |(column, row): (u32, u32)| {
            filter.offset((DVec2::new(column.into(), row.into()) + 0.5) / f64::from(count))
        };
        columns.into_iter().zip(0..).map(place).collect()
    }

    /// The point of the film that a pixel is centred on, after the settings' offset.
    pub fn center(&self, pixel: Pixel) -> DVec2 {
        DVec2::new(pixel.x.into(), pixel.y.into()) + 0.5 + self.offset
    }

    /// Looks through invisible boundaries, and through cut-outs where they are less than half there.
    pub fn look(&mut self, film: DVec2) -> PreviewSample {
        let scene = self.scene;
        let (mut ray, mut t_max) = self.view.ray(film);
        for _ in 0..MOST_SEGMENTS {
            let Some(hit) = self.tracer.closest_hit(&ray, 0.0, t_max) else { break };
            let surface = scene.geometry.surface(&hit);
            if let Some(color) = self.shade(&surface, -ray.direction) {
                let hit = Some((surface.object, surface.position));
                return PreviewSample { hit, color: color.min(Rgb::ONE) };
            }
            (ray, t_max) = (surface.spawn_ray(ray.direction), t_max - hit.t);
        }
        let sky = scene.lights.sky_radiance(ray.direction);
        PreviewSample { hit: None, color: sky.min(Rgb::ONE) }
    }

    /// The rays that have been traced since the last call.
    pub fn take_rays(&mut self) -> u64 {
        std::mem::take(&mut self.tracer.rays)
    }

    /// `None` for a hole.
    fn shade(&self, surface: &SurfacePoint<'_>, to_viewer: DVec3) -> Option<Rgb> {
        if self.scene.is_hidden(surface.object) {
            return None;
        }
        let lamp = self.scene.lights.area_light(surface.object);
        let eye = self.scene.camera.to_world.translation;
        let emitted = lamp.map_or(Rgb::ZERO, |lamp| lamp.emission.towards(surface, to_viewer, eye));
        // Seen head on, a smooth mesh has no black rim where its normals turn away.
        let head_on = surface.shading_normal * surface.front_normal().dot(to_viewer).signum();
        match self.scene.material(surface.object).interact(surface, head_on, || 0.499) {
            Interaction::PassThrough(_) if emitted == Rgb::ZERO => None,
            Interaction::PassThrough(_) | Interaction::Black => Some(emitted),
            Interaction::Shaded(bsdf) => {
                let lit = 0.5 + 0.5 * bsdf.normal().dot(self.to_light);
                Some(emitted + bsdf.albedo() * (AMBIENT + (1.0 - AMBIENT) * lit * lit))
            }
        }
    }
}
