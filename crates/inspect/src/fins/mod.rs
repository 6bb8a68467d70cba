//! Fins: strips that grow outward from silhouettes, and fade from the surface's colour to nothing.

mod silhouette;

use glam::{DVec2, DVec4};
use pathscope_events::{ObjectId, Pixel};
use pathscope_render::{Description, Preview, Projector, Region, Scene, Settings};
use rayon::prelude::*;
use silhouette::SilhouetteEdge;

/// The two sides of an edge are looked at from so many pixels away.
const BESIDE: f64 = 0.02;
/// Depths within so many pixels' widths count as the same.
const DEPTH_SLACK: f64 = 2.0;
/// The nearest edges decide a pixel. Trying all would be slow in foliage.
const MOST_TRIES: usize = 16;

/// The fins of a scene, as one camera sees it.
pub(crate) struct Fins {
    width: f64,
    segments: Vec<SilhouetteEdge>,
    projector: Projector,
}

/// A fin over a pixel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fragment {
    pub pixel: Pixel,
    /// The point of the film, just inside the silhouette, whose colour the fin has.
    pub root: DVec2,
    pub alpha: f64,
    /// Whether another surface ends at the same edge, and its fin grows the other way.
    pub is_seam: bool,
    object: ObjectId,
    depth: f64,
}

/// A segment within a fin's width of a pixel.
#[derive(Clone, Copy)]
struct Nearby<'a> {
    segment: &'a SilhouetteEdge,
    pixel: Pixel,
    distance: f64,
    /// Where the nearest point is, as a share of the segment.
    share: f64,
    is_outside: bool,
}

impl Fins {
    pub fn new(description: &Description, settings: &Settings, width: f64) -> Self {
        // The margin allows for the offsets of phases too.
        let segments = silhouette::find(description, settings, width + 1.0);
        Self { width, segments, projector: Projector::new(&description.camera, settings) }
    }

    /// The fragments that pass the depth test, each pixel's from back to front, and the rays that
    /// the tests took.
    pub fn fragments(&self, scene: &Scene, settings: &Settings) -> (Vec<Fragment>, u64) {
        let preview = || Preview::new(scene, settings);
        let first_center = preview().center(Pixel::new(0, 0));
        let near = |segment| self.pixels_near(segment, settings.region(), first_center);
        let mut nearby: Vec<Nearby> = self.segments.par_iter().flat_map_iter(near).collect();
        nearby.par_sort_by_key(|near| (near.pixel.y, near.pixel.x, near.distance.to_bits()));
        let resolve =
            |preview: &mut Preview, nearby| (self.resolve(preview, nearby), preview.take_rays());
        let by_pixel = nearby.par_chunk_by(|a, b| a.pixel == b.pixel);
        let (fragments, rays): (Vec<_>, Vec<_>) = by_pixel.map_init(preview, resolve).unzip();
        (fragments.concat(), rays.iter().sum())
    }

    fn pixels_near<'a>(
        &self,
        segment: &'a SilhouetteEdge,
        region: Region,
        first_center: DVec2,
    ) -> impl Iterator<Item = Nearby<'a>> {
        // Here the centres of pixels are whole numbers.
        let [a, b] = segment.ends.map(|end| end - first_center);
        let (along, width) = (b - a, self.width);
        let span = move |from: f64, to: f64, least: u32, most: u32| {
            let (low, high) = (from.min(to) - width, from.max(to) + width);
            (low.ceil() as u32).max(least)..((high.floor() + 1.0) as u32).min(most)
        };
        let row = move |y: u32| {
            let x_at = |y: f64| a.x + along.x * ((y - a.y) / along.y).clamp(0.0, 1.0);
            let [from, to] = match along.y {
                0.0 => [a.x, b.x],
                _ => [x_at(f64::from(y) - width), x_at(f64::from(y) + width)],
            };
            span(from, to, region.x0, region.x1).map(move |x| Pixel::new(x, y))
        };
        span(a.y, b.y, region.y0, region.y1).flat_map(row).filter_map(move |pixel| {
            let from_a = DVec2::new(pixel.x.into(), pixel.y.into()) - a;
            let share = (from_a.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            let distance = from_a.distance(along * share);
            // Rays see rounded vertices, so a centre that is just inside may have missed the surface.
            let is_outside = from_a.dot(segment.outward) > -1e-3;
            (distance < width).then_some(Nearby { segment, pixel, distance, share, is_outside })
        })
    }

    /// Each object gets the fin of its nearest edge that can be seen.
    fn resolve(&self, preview: &mut Preview, nearby: &[Nearby]) -> Vec<Fragment> {
        let (mut fragments, mut under) = (Vec::<Fragment>::new(), None);
        for near in nearby.iter().filter(|near| near.is_outside).take(MOST_TRIES) {
            if fragments.iter().all(|fragment| fragment.object != near.segment.object) {
                let center = preview.center(near.pixel);
                let under = *under.get_or_insert_with(|| self.look(preview, center));
                let is_seam = || nearby.iter().any(|other| self.is_seam(near, other, under.0));
                let fragment = self.test(preview, near, under);
                fragments.extend(fragment.map(|found| Fragment { is_seam: is_seam(), ..found }));
            }
        }
        fragments.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        fragments
    }

    /// `under` is the object and the depth at the pixel's centre.
    fn test(
        &self,
        preview: &mut Preview,
        &Nearby { segment, pixel, distance, share, .. }: &Nearby,
        under: (Option<ObjectId>, f64),
    ) -> Option<Fragment> {
        // At a corner, a step inwards from the very end would miss the surface.
        let clearance = (5.0 * BESIDE / segment.ends[0].distance(segment.ends[1])).min(0.5);
        let share = share.clamp(clearance, 1.0 - clearance);
        let (on_film, edge) = (segment.ends[0].lerp(segment.ends[1], share), segment.at(share));
        let front = edge.z - self.slack(edge);

        let beyond = self.look(preview, on_film + segment.outward * BESIDE);
        // The floor that a box stands on comes nearer within the fin, but does not hide the edge.
        let is_backdrop = under.0 == beyond.0 && under.0 != Some(segment.object);
        if beyond.1 < front || (under.1 < front && !is_backdrop) {
            return None;
        }
        let (root, object) = (on_film - segment.outward * BESIDE, segment.object);
        let alpha = 1.0 - distance / self.width;
        let fragment = Fragment { pixel, root, alpha, is_seam: false, object, depth: edge.z };
        (self.look(preview, root).0 == Some(object)).then_some(fragment)
    }

    /// Whether `other` is the same edge, as the end of the surface that the pixel shows.
    fn is_seam(&self, near: &Nearby, other: &Nearby, under: Option<ObjectId>) -> bool {
        let (edge, other_edge) = (near.segment.at(near.share), other.segment.at(other.share));
        Some(other.segment.object) == under
            && near.segment.outward.dot(other.segment.outward) < -0.99
            && (near.distance - other.distance).abs() < BESIDE
            && (edge.z - other_edge.z).abs() < self.slack(edge)
    }

    fn slack(&self, edge: DVec4) -> f64 {
        DEPTH_SLACK * self.projector.pixel_width(edge)
    }

    /// The object and the depth at a point of the film.
    fn look(&self, preview: &mut Preview, film: DVec2) -> (Option<ObjectId>, f64) {
        let (object, position) = preview.look(film).hit.unzip();
        (object, position.map_or(f64::INFINITY, |position| self.projector.project(position).z))
    }
}
