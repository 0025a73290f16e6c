//! Faults that show by how a frame differs from the one before, and from all that the game has shown so far.
//! Each must begin within one step, which fades and slides do not, and must keep something of the scene, which
//! cuts do not.

mod block;
mod border;
mod exposure;
mod mirror;
mod noise;

use super::glance::{Color, Glance};
use super::heat::Heat;
use crate::protocol::EventKind;
use std::rc::Rc;

pub trait Symptom {
    fn kind(&self) -> EventKind;
    fn evidence(&self) -> String;
    /// Where it is in this frame, if it still is.
    fn shows(&self, now: &Survey) -> Option<Heat>;
    /// Its own colour, if it has one.
    fn color(&self) -> Option<Color> {
        None
    }
}

/// A glance with the measurements that the symptoms go by.
pub struct Survey {
    pub glance: Rc<Glance>,
    flats: block::Flats,
    disorder: noise::Disorder,
    clipped: usize,
    asymmetry: [f32; 2],
}

impl Survey {
    pub fn of(glance: Rc<Glance>) -> Self {
        Self {
            flats: block::Flats::of(&glance),
            disorder: noise::Disorder::of(&glance),
            clipped: exposure::count_clipped(&glance),
            asymmetry: mirror::asymmetry(&glance),
            glance,
        }
    }
}

/// The most of each measurement that the game has shown.
#[derive(Default)]
pub struct Normal {
    flats: block::Flats,
    disorder: noise::UsualDisorder,
    clipped: usize,
}

impl Normal {
    pub fn learn(&mut self, survey: &Survey) {
        self.flats.raise_to(&survey.flats);
        self.disorder.raise_to(&survey.disorder);
        self.clipped = self.clipped.max(survey.clipped);
    }
}

/// The symptoms that begin with `now`, the most telling first: a black border is a block of colour too.
pub fn beginning(before: &Survey, now: &Survey, normal: &Normal) -> Vec<Box<dyn Symptom>> {
    fn boxed(symptom: Option<impl Symptom + 'static>) -> Option<Box<dyn Symptom>> {
        Some(Box::new(symptom?))
    }
    let found = [
        boxed(border::Border::begins(before, now)),
        boxed(noise::Noise::begins(before, now, normal)),
        boxed(exposure::Exposure::begins(before, now, normal)),
        boxed(mirror::Mirror::begins(before, now)),
        boxed(block::Block::begins(before, now, normal)),
    ];
    found.into_iter().flatten().collect()
}
