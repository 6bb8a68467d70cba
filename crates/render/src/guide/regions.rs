//! Divides the places where paths scatter into patches with about as many stops each.

use std::ops::Range;

use glam::U8Vec3;

use super::grid::{CELLS, CellGrid, FACES, face};
use super::stops::Stop;
use crate::lanes::{Lanes, MOST_LANES, Scalar};
use crate::light::Receiver;

/// A region with more stops than this is cut in two.
const MOST_STOPS: usize = 48;

/// A box of cells, and the way that its surfaces face.
pub(super) struct Region {
    cells: [U8Vec3; 2],
    face: usize,
    pub stops: Range<usize>,
    /// It comes earlier in the list.
    pub parent: Option<usize>,
    /// Whether it is not cut further.
    pub is_patch: bool,
}

pub(super) struct Regions {
    pub all: Vec<Region>,
    /// The region of each patch.
    pub patches: Vec<usize>,
    pub index: PatchIndex,
}

/// Finds the patch of a point.
#[derive(Debug, PartialEq)]
pub(super) struct PatchIndex {
    grid: CellGrid,
    cells: Vec<u16>,
}

impl PatchIndex {
    #[inline(always)]
    pub fn find<L: Lanes>(&self, at: &Receiver<L>) -> [u16; MOST_LANES] {
        let (indices, mut patches) = (self.grid.indices(at), [0; MOST_LANES]);
        (0..L::COUNT)
            .for_each(|lane| patches[lane] = self.cells[indices.get(lane) as u32 as usize]);
        patches
    }
}

impl Regions {
    /// It sorts the stops so that each region's are together.
    pub fn new(stops: &mut Vec<Stop>) -> Self {
        let grid = CellGrid::around(&Vec::from_iter(stops.iter().map(|stop| stop.position)));
        let all = divide(&grid, stops);
        let patches = (0..all.len()).filter(|&region| all[region].is_patch).collect();
        Self { patches, index: PatchIndex { grid, cells: patch_of_each_cell(&all) }, all }
    }

    pub fn patch_at(&self, at: &Receiver<Scalar>) -> u16 {
        self.index.find(at)[0]
    }

    /// Adds each region's value to that of its parent, from the patches up.
    pub fn sum_up<T>(&self, values: &mut [T], add: impl Fn(&mut T, &T)) {
        for (index, region) in self.all.iter().enumerate().rev() {
            let (earlier, own) = values.split_at_mut(index);
            region.parent.inspect(|&parent| add(&mut earlier[parent], &own[0]));
        }
    }
}

fn divide(grid: &CellGrid, stops: &mut Vec<Stop>) -> Vec<Region> {
    let place = |(stop, index): (&Stop, u32)| {
        (face(&stop.receiver()).get(0) as usize, grid.cell(stop.position), index)
    };
    let mut placed: Vec<_> = stops.iter().zip(0..).map(place).collect();
    placed.sort_by_key(|(face, ..)| *face);
    let whole = |face| {
        let stops =
            placed.partition_point(|it| it.0 < face)..placed.partition_point(|it| it.0 <= face);
        Region {
            cells: [U8Vec3::ZERO, U8Vec3::splat(CELLS)],
            face,
            stops,
            parent: None,
            is_patch: true,
        }
    };
    let mut regions: Vec<_> = (0..FACES).map(whole).collect();
    let mut next = 0;
    while let Some(Region { cells: [low, high], face, stops, is_patch, .. }) = regions.get_mut(next)
    {
        let (halves, face) = ((*high - *low) / 2, *face);
        if stops.len() > MOST_STOPS && halves != U8Vec3::ZERO {
            let axis = (halves.as_dvec3() / grid.cells_per_unit).max_position();
            let (middle, mut lower, mut upper) =
                (low[axis] + halves[axis], [*low, *high], [*low, *high]);
            (lower[1][axis], upper[0][axis], *is_patch) = (middle, middle, false);
            let mut cut = stops.start;
            for index in stops.clone() {
                let is_lower = placed[index].1[axis] < middle;
                placed.swap(cut, index);
                cut += usize::from(is_lower);
            }
            let parts = [(lower, stops.start..cut), (upper, cut..stops.end)];
            regions.extend(parts.map(|(cells, stops)| Region {
                cells,
                face,
                stops,
                parent: Some(next),
                is_patch: true,
            }));
        }
        next += 1;
    }
    *stops = placed.into_iter().map(|(.., index)| stops[index as usize]).collect();
    regions
}

/// For each index of the grid, its patch, counting only the regions that are patches.
fn patch_of_each_cell(regions: &[Region]) -> Vec<u16> {
    let mut patches = vec![0; CellGrid::SIZE];
    for (patch, &Region { cells: [low, high], face, .. }) in
        (0..).zip(regions.iter().filter(|it| it.is_patch))
    {
        for (x, y) in (low.x..high.x).flat_map(|x| (low.y..high.y).map(move |y| (x, y))) {
            patches[CellGrid::index(U8Vec3::new(x, y, low.z), face)..]
                [..usize::from(high.z - low.z)]
                .fill(patch);
        }
    }
    patches
}
