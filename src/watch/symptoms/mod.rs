//! Faults that show by how a frame differs from the one before, and from all that the game has shown so far.
//! Each must begin within one step, which fades and slides do not, and must keep something of the scene, which
//! cuts do not.

mod block;
mod border;
mod exposure;
mod ghost;
mod mirror;
mod noise;
mod slab;

use super::glance::{Color, Glance};
use super::heat::Heat;
use crate::protocol::GlitchKind;
use std::rc::Rc;

pub trait Symptom {
    fn kind(&self) -> GlitchKind;
    fn evidence(&self) -> String;
    /// Where it is in this frame, if it still is.
    fn shows(&self, now: &Survey) -> Option<Heat>;
    /// Its own colour, if it has one.
    fn color(&self) -> Option<Color> {
        None
    }
}

fn describe_color([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A glance with the measurements that the symptoms go by.
pub struct Survey {
    pub glance: Rc<Glance>,
    flats: block::Flats,
    disorder: noise::Disorder,
    light: exposure::Light,
    asymmetry: [f32; 2],
}

impl Survey {
    pub fn of(glance: Rc<Glance>) -> Self {
        Self {
            flats: block::Flats::of(&glance),
            disorder: noise::Disorder::of(&glance),
            light: exposure::Light::of(&glance),
            asymmetry: mirror::asymmetry(&glance),
            glance,
        }
    }
}

/// What the game has shown: the most of each measurement, and the outlines of its last frames.
#[derive(Default)]
pub struct Normal {
    flats: block::Flats,
    disorder: noise::UsualDisorder,
    light: exposure::Light,
    outlines: ghost::Outlines,
}

impl Normal {
    pub fn learn(&mut self, survey: &Survey) {
        self.flats.raise_to(&survey.flats);
        self.disorder.raise_to(&survey.disorder);
        self.light.raise_to(survey.light);
        self.outlines.remember(&survey.glance);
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
        boxed(ghost::Ghost::begins(before, now, normal)),
        boxed(slab::Slab::begins(before, now)),
        boxed(block::Block::begins(before, now, normal)),
    ];
    found.into_iter().flatten().collect()
}
