//! An earlier frame shows faintly through the scene: its edges are back, all at one part of their strength.

use super::{Normal, Survey, Symptom};
use crate::protocol::GlitchKind;
use crate::watch::glance::{AREA, Glance, WIDTH, cell_of};
use crate::watch::heat::{CELLS, Heat};
use std::collections::VecDeque;

/// How many earlier frames are remembered: twenty seconds of constant motion.
const REMEMBERED: usize = 200;
/// An edge this strong, of 255, can still be measured at a fifth of its strength.
const STRONG: i16 = 30;
/// A frame is remembered by up to this many edges, and needs that many that the scene lacks.
const MOST_EDGES: usize = 400;
const FEWEST_EDGES: usize = 20;
/// How far a measured step may be from the expected one, of 255.
const TOLERANCE: f32 = 4.0;
/// Fainter than this is not seen, and stronger is the thing itself.
const STRENGTHS: std::ops::RangeInclusive<f32> = 0.2..=0.8;
/// The share of the edges that must be back, and must stay while the scene moves under them.
const LEAST_BACK: f32 = 0.5;
const LEAST_KEPT: f32 = 0.3;

/// A step in grey from one pixel to the next, across or down.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    from: u16,
    to: u16,
    level: i16,
    step: i16,
}

fn grey(glance: &Glance, at: usize) -> i16 {
    glance.pixels()[at][..3].iter().map(|&level| i16::from(level)).sum::<i16>() / 3
}

impl Edge {
    fn between(glance: &Glance, from: usize, to: usize) -> Self {
        let level = grey(glance, from);
        Self { from: from as u16, to: to as u16, level, step: grey(glance, to) - level }
    }

    fn step_in(self, glance: &Glance) -> f32 {
        Self::between(glance, self.from.into(), self.to.into()).step.into()
    }

    fn has_strength(self, strength: f32, glance: &Glance) -> bool {
        (self.step_in(glance) - f32::from(self.step) * strength).abs() <= TOLERANCE
    }
}

/// The strong edges of the last frames.
#[derive(Default)]
pub struct Outlines(VecDeque<Vec<Edge>>);

impl Outlines {
    pub fn remember(&mut self, glance: &Glance) {
        let stride = (glance.edges as usize / MOST_EDGES) | 1;
        let edges = (0..AREA - WIDTH)
            .step_by(stride)
            .filter(|&at| glance.cells[cell_of(at)].edges > 0)
            .flat_map(|at| [1, WIDTH].map(|next| Edge::between(glance, at, at + next)));
        let strong: Vec<Edge> = edges.filter(|edge| edge.step.abs() >= STRONG).collect();
        if self.0.back() != Some(&strong) {
            self.0.push_back(strong);
            self.0.drain(..self.0.len().saturating_sub(REMEMBERED));
        }
    }
}

pub struct Ghost {
    edges: Vec<Edge>,
    strength: f32,
}

impl Ghost {
    pub fn begins(before: &Survey, now: &Survey, normal: &Normal) -> Option<Self> {
        normal.outlines.0.iter().find_map(|outline| Self::of(outline, &before.glance, &now.glance))
    }

    fn of(outline: &[Edge], before: &Glance, now: &Glance) -> Option<Self> {
        let lacking = || outline.iter().copied().filter(|edge| edge.has_strength(0.0, before));
        // A few edges tell the strength, which rules out nearly every frame at once.
        let mut strengths = [0; 9];
        for (strength, edge) in strengths.iter_mut().zip(lacking().step_by(2)) {
            *strength = (edge.step_in(now) * 100.0 / f32::from(edge.step)) as i32;
        }
        strengths.sort_unstable();
        let strength = Some(strengths[4] as f32 / 100.0).filter(|median| STRENGTHS.contains(median))?;
        // After a cut to a dimmed screen that was seen before, nothing of the scene is mixed in.
        let is_mixed = |edge: &Edge| {
            let [old, new] = [before, now].map(|glance| f32::from(grey(glance, edge.from.into())));
            (old + (f32::from(edge.level) - old) * strength - new).abs() <= 2.0 * TOLERANCE
        };
        let edges: Vec<Edge> =
            lacking().filter(|edge| edge.has_strength(strength, now)).filter(is_mixed).collect();
        let is_back =
            edges.len() >= FEWEST_EDGES && edges.len() as f32 >= lacking().count() as f32 * LEAST_BACK;
        // One straight edge may fall on another by chance.
        let upright = edges.iter().filter(|edge| edge.to - edge.from == 1).count();
        let is_shape = upright.min(edges.len() - upright) >= FEWEST_EDGES / 4;
        (is_back && is_shape).then_some(Self { edges, strength })
    }
}

impl Symptom for Ghost {
    fn kind(&self) -> GlitchKind {
        GlitchKind::Overlay
    }

    fn evidence(&self) -> String {
        format!("An earlier frame came back at {:.0}% of its strength, and stayed.", self.strength * 100.0)
    }

    fn shows(&self, now: &Survey) -> Option<Heat> {
        let (mut cells, mut kept) = ([false; CELLS], 0);
        for edge in self.edges.iter().filter(|edge| edge.has_strength(self.strength, &now.glance)) {
            cells[cell_of(edge.from.into())] = true;
            kept += 1;
        }
        (kept as f32 >= self.edges.len() as f32 * LEAST_KEPT).then(|| Heat::of(|cell| cells[cell]))
    }
}
