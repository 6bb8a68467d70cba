//! An environment map cut into tiles, so that a point can choose among those that it sees.

use std::f64::consts::PI;
use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::environment::EnvironmentMap;
use super::importance::Cone;
use crate::lanes::{Float, Scalar};
use crate::math::{ALMOST_ONE, square};
use crate::sampling::DiscreteDistribution;

/// Tiles are made of blocks of cells, of which there are at most so many across and down.
const MOST_BLOCKS: [usize; 2] = [64, 32];
/// Tables take cache misses, which a tile whose [unevenness](Tile::unevenness) is lower is not worth.
const MOST_UNEVENNESS: f64 = 1.5;

pub(super) struct TiledMap {
    pub map: Arc<EnvironmentMap>,
    pub tiles: Vec<Tile>,
    /// A block is 2 to these powers of cells wide and high.
    shifts: [u32; 2],
    /// The tile of each block.
    owners: Box<[[u8; MOST_BLOCKS[0]]; MOST_BLOCKS[1]]>,
}

pub(super) struct Tile {
    /// Its columns and its rows of cells.
    cells: [Range<usize>; 2],
    /// The total is the tile's share of the map's density.
    rows: DiscreteDistribution,
    pub cone: Cone,
    /// Whether all its cells get the same chance, which takes no table.
    pub is_even: bool,
}

impl TiledMap {
    /// There are at most `count` tiles. They are smaller where the map is brighter.
    pub fn new(map: Arc<EnvironmentMap>, count: usize) -> Self {
        let size = [map.image.width(), map.columns.len()];
        let shifts =
            [0, 1].map(|axis| size[axis].div_ceil(MOST_BLOCKS[axis]).next_power_of_two().ilog2());
        let blocks = |cells: &[Range<usize>; 2], axis: usize| {
            cells[axis].start >> shifts[axis]..cells[axis].end.div_ceil(1 << shifts[axis])
        };
        let mut tiles = vec![Tile::new(&map, size.map(|end| 0..end))];
        while tiles.len() < count {
            let cuts = tiles.iter().enumerate().filter_map(|(index, tile)| {
                let extent = tile.extent(&map);
                let axes = (0..2).filter(|&axis| blocks(&tile.cells, axis).len() > 1);
                let axis = axes.max_by(|&a, &b| extent[a].total_cmp(&extent[b]))?;
                Some((tile.share() * extent.element_product(), index, axis))
            });
            let Some((_, index, axis)) = cuts.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            let Range { start, end } = blocks(&tiles[index].cells, axis);
            let [mut low, mut high] = [(); 2].map(|()| tiles[index].cells.clone());
            [low[axis].end, high[axis].start] = [start.midpoint(end) << shifts[axis]; 2];
            tiles[index] = Tile::new(&map, low);
            tiles.push(Tile::new(&map, high));
        }
        let mut owners = Box::new([[0; MOST_BLOCKS[0]]; MOST_BLOCKS[1]]);
        for (index, tile) in (0..).zip(&mut tiles) {
            (tile.cone, tile.is_even) = (tile.bound(&map), tile.unevenness(&map) < MOST_UNEVENNESS);
            owners[blocks(&tile.cells, 1)]
                .iter_mut()
                .for_each(|row| row[blocks(&tile.cells, 0)].fill(index));
        }
        Self { map, tiles, shifts, owners }
    }

    #[inline(always)]
    pub fn tile_of(&self, [x, y]: [usize; 2]) -> usize {
        self.owners[y >> self.shifts[1]][x >> self.shifts[0]].into()
    }

    /// A cell of an even tile. It leaves the numbers uniform again.
    #[inline(always)]
    pub fn sample_evenly(&self, tile: usize, numbers: [&mut f64; 2]) -> [usize; 2] {
        let mut cell = [0; 2];
        for ((index, number), range) in cell.iter_mut().zip(numbers).zip(&self.tiles[tile].cells) {
            let place = *number * f64::from(range.len() as u32);
            let step = (place as u32).min(range.len() as u32 - 1);
            (*index, *number) = (range.start + step as usize, place - f64::from(step));
        }
        cell
    }

    /// The chance of a cell within its tile.
    #[inline(always)]
    pub fn pmf(&self, tile: usize, [x, y]: [usize; 2]) -> f64 {
        match &self.tiles[tile] {
            Tile { is_even: true, cells: [columns, rows], .. } => {
                1.0 / (f64::from(columns.len() as u32) * f64::from(rows.len() as u32))
            }
            tile => {
                self.map.rows.pmf(y) * self.map.columns[y].pmf(x)
                    / tile.share().max(f64::MIN_POSITIVE)
            }
        }
    }

    /// A row of any other tile. It leaves `y` uniform again, and narrows `x` to the tile's part of that row.
    #[inline(always)]
    pub fn sample_row(&self, tile: usize, [x, y]: [&mut f64; 2]) -> usize {
        let Tile { cells: [columns, rows], rows: distribution, .. } = &self.tiles[tile];
        let row = rows.start + distribution.sample(y);
        let (low, high) =
            (self.map.columns[row].cdf(columns.start), self.map.columns[row].cdf(columns.end));
        *x = (low + (high - low) * *x).min(high * ALMOST_ONE);
        self.map.columns[row].prefetch(*x);
        row
    }
}

impl Tile {
    fn new(map: &EnvironmentMap, cells: [Range<usize>; 2]) -> Self {
        let [columns, rows] = cells.clone();
        let share = |y: usize| {
            map.rows.pmf(y) * (map.columns[y].cdf(columns.end) - map.columns[y].cdf(columns.start))
        };
        Self {
            cells,
            rows: DiscreteDistribution::new(rows.map(share)),
            cone: Cone::everywhere(0.0),
            is_even: false,
        }
    }

    /// Its share of the map's density.
    #[inline(always)]
    fn share(&self) -> f64 {
        self.rows.total()
    }

    /// The factor by which even chances raise the second moment.
    fn unevenness(&self, map: &EnvironmentMap) -> f64 {
        let [columns, rows] = &self.cells;
        let row = |y: usize| {
            columns.clone().map(|x| square(map.rows.pmf(y) * map.columns[y].pmf(x))).sum::<f64>()
        };
        rows.clone().map(row).sum::<f64>() * (columns.len() * rows.len()) as f64
            / square(self.share())
    }

    /// The angles that it spans across, at its middle, and down.
    fn extent(&self, map: &EnvironmentMap) -> DVec2 {
        let [columns, rows] = &self.cells;
        let sin = libm::sin(PI * 0.5 * (rows.start + rows.end) as f64 / map.cells.y);
        DVec2::new(2.0 * sin * columns.len() as f64, rows.len() as f64) / map.cells * PI
    }

    fn bound(&self, map: &EnvironmentMap) -> Cone {
        const STEPS: usize = 16;
        let along = |axis: usize, step: usize| {
            self.cells[axis].start as f64 + (self.cells[axis].len() * step) as f64 / STEPS as f64
        };
        let point =
            |x, y| map.direction([along(0, x), along(1, y)].map(Float::<Scalar>::from)).0.get(0);
        let points: Vec<DVec3> =
            (0..=STEPS).flat_map(|x| (0..=STEPS).map(move |y| point(x, y))).collect();
        let axis = point(STEPS / 2, STEPS / 2);
        let widest =
            libm::acos(points.iter().map(|point| point.dot(axis)).fold(1.0, f64::min).max(-1.0));
        // Between the points it may reach this much further.
        let slack = (DVec2::new(2.0 * self.cells[0].len() as f64, self.cells[1].len() as f64)
            / map.cells)
            .length()
            * PI
            / (2 * STEPS) as f64;
        // The weights are luminances, and a cell's solid angle is this times its sine.
        let irradiance =
            3.0 * self.share() * map.rows.total() * 2.0 * PI * PI / map.cells.element_product();
        Cone::new(axis, widest + slack, irradiance)
    }
}
