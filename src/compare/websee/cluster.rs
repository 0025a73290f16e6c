//! Phase 1: DBSCAN (Ester, Kriegel, Sander and Xu, 1996) over a grid, in time linear in the blocks.
//!
//! Any two pixels of one block are within the radius, so a block's core pixels share a cluster, and
//! only whole blocks need to be joined.

use crate::diff::Block;
use crate::order::Order;
use crate::raster::{Offset, PixelRect};
use std::collections::HashMap;

/// The values in the tool that the paper's authors published. A pixel counts as its own neighbour.
pub const RADIUS: i32 = 100;
pub const MIN_POINTS: u32 = 3;

const _: () = assert!(2 * Block::SIDE * Block::SIDE <= RADIUS * RADIUS && RADIUS <= 2 * Block::SIDE);

#[derive(Default)]
pub struct Cluster {
    pub blocks: Vec<Block>,
    pub bounds: PixelRect,
    pub count: u32,
}

impl Cluster {
    fn add(&mut self, block: Block) {
        self.bounds = self.bounds.union(block.bounds());
        self.count += block.count();
        self.blocks.push(block);
    }
}

/// The largest cluster first. Pixels too lonely for any cluster are noise, and left out.
pub fn dbscan(blocks: Vec<Block>) -> Vec<Cluster> {
    let grid: HashMap<Offset, usize> =
        blocks.iter().enumerate().map(|(index, block)| (block.origin, index)).collect();
    let around = |origin: Offset| {
        let steps = (0..25).map(|n| Offset { x: (n % 5 - 2) * Block::SIDE, y: (n / 5 - 2) * Block::SIDE });
        let grid = &grid;
        steps.filter_map(move |step| grid.get(&(origin + step)).copied())
    };

    let mut cores = blocks.clone();
    let mut stragglers = Vec::new();
    for (block, core) in blocks.iter().zip(&mut cores).filter(|(block, _)| block.count() < MIN_POINTS) {
        *core = Block::empty(block.origin);
        for pixel in block.pixels() {
            let nearby = around(block.origin).flat_map(|index| blocks[index].pixels());
            if nearby.filter(|&other| is_near(pixel, other)).nth(MIN_POINTS as usize - 1).is_some() {
                core.insert(pixel);
            } else {
                let mut alone = Block::empty(block.origin);
                alone.insert(pixel);
                stragglers.push(alone);
            }
        }
    }

    let mut clusters: Vec<Cluster> = Vec::new();
    let mut labels = vec![None; cores.len()];
    for start in 0..cores.len() {
        if labels[start].is_some() || cores[start].is_empty() {
            continue;
        }
        let mut cluster = Cluster::default();
        labels[start] = Some(clusters.len());
        let mut frontier = vec![start];
        while let Some(index) = frontier.pop() {
            for other in around(cores[index].origin) {
                if labels[other].is_none() && have_near_pixels(&cores[index], &cores[other]) {
                    labels[other] = labels[start];
                    frontier.push(other);
                }
            }
            cluster.add(cores[index].clone());
        }
        clusters.push(cluster);
    }

    for alone in stragglers {
        let nearest_core = around(alone.origin).find(|&index| have_near_pixels(&alone, &cores[index]));
        if let Some(label) = nearest_core.and_then(|index| labels[index]) {
            clusters[label].add(alone);
        }
    }
    clusters.order_by_key(|cluster| std::cmp::Reverse(cluster.count));
    clusters
}

fn is_near(first: Offset, second: Offset) -> bool {
    let Offset { x, y } = first - second;
    x * x + y * y <= RADIUS * RADIUS
}

fn have_near_pixels(first: &Block, second: &Block) -> bool {
    let (left, right) = if first.origin.x <= second.origin.x { (first, second) } else { (second, first) };
    let shift = right.origin.x - left.origin.x;
    filled_rows(left).any(|(bits, y)| {
        filled_rows(right).any(|(other_bits, other_y)| {
            let slack = RADIUS * RADIUS - (y - other_y).pow(2);
            if slack < 0 {
                false
            } else if shift == 0 {
                widened(bits, slack.isqrt()) & other_bits != 0
            } else {
                (shift + other_bits.trailing_zeros() as i32 - bits.ilog2() as i32).pow(2) <= slack
            }
        })
    })
}

fn filled_rows(block: &Block) -> impl Iterator<Item = (u64, i32)> + '_ {
    block.rows.iter().copied().zip(block.origin.y..).filter(|&(bits, _)| bits != 0)
}

/// Sets every bit within `distance` of a set one.
fn widened(mut bits: u64, distance: i32) -> u64 {
    let (distance, mut covered) = (distance.min(Block::SIDE - 1), 0);
    while covered < distance {
        let step = (covered + 1).min(distance - covered);
        bits |= bits << step | bits >> step;
        covered += step;
    }
    bits
}
