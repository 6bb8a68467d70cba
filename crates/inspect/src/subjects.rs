//! Names the objects that some pixels show.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use pathscope_events::Pixel;
use pathscope_metrics::Rect;
use pathscope_render::{Preview, Scene, Settings};

/// More pixels than this would hardly change the shares.
const MOST_PIXELS: usize = 4096;

/// Something that covers some of the pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    /// The object's name, or `None` for the background.
    pub object: Option<String>,
    /// Its share of the pixels.
    pub share: f64,
}

/// Looks up what pixels show.
pub struct Subjects<'a> {
    preview: Preview<'a>,
    names: Vec<String>,
}

impl<'a> Subjects<'a> {
    /// For a scene as these settings frame it.
    pub fn new(scene: &'a Scene, settings: &Settings) -> Self {
        let names = scene.header(settings).objects.into_iter().map(|object| object.name).collect();
        Self { preview: Preview::new(scene, settings), names }
    }

    /// What a rectangle of the whole frame shows, most first.
    pub fn in_rect(&mut self, rect: Rect) -> Vec<Subject> {
        let pixels = (rect.y0..rect.y1).flat_map(|y| (rect.x0..rect.x1).map(move |x| [x, y]));
        self.under(&pixels.collect::<Vec<_>>())
    }

    /// What these columns and rows of the whole frame show, most first.
    pub fn under(&mut self, pixels: &[[usize; 2]]) -> Vec<Subject> {
        let mut counts = BTreeMap::new();
        let chosen = pixels.iter().step_by(pixels.len() / MOST_PIXELS + 1);
        let total = chosen.len();
        for &[x, y] in chosen {
            let sight = self.preview.look(self.preview.center(Pixel::new(x as u32, y as u32)));
            *counts.entry(sight.hit.map(|(object, _)| object.0 as usize)).or_insert(0) += 1;
        }
        let mut counts: Vec<(_, u32)> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let describe = |(object, count): (Option<usize>, u32)| Subject {
            object: object.map(|index| self.names[index].clone()),
            share: f64::from(count) / total as f64,
        };
        counts.into_iter().map(describe).collect()
    }
}
