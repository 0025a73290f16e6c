//! Colours as vectors, so that they can be averaged, subtracted and projected.

use crate::compare::statistics::quantile;
use crate::protocol::Rgba;
use crate::raster::{Offset, Picture};
use std::ops::{Add, Mul, Sub};

/// sRGB levels from 0 to 255, or a difference of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tone(pub [f32; 3]);

impl From<Rgba> for Tone {
    fn from([red, green, blue, _]: Rgba) -> Self {
        Self([red, green, blue].map(f32::from))
    }
}

impl Tone {
    pub fn at(picture: &Picture, point: Offset) -> Option<Self> {
        picture.get(point.x, point.y).map(Self::from)
    }

    /// Channel by channel.
    pub fn median(tones: impl IntoIterator<Item = Tone>) -> Option<Self> {
        let tones = Vec::from_iter(tones);
        let channel =
            |index: usize| quantile(&mut tones.iter().map(|tone| tone.0[index]).collect::<Vec<_>>(), 0.5);
        Some(Self([channel(0)?, channel(1)?, channel(2)?]))
    }

    /// With its alpha, from `#rrggbb` or from the `rgb()` and `rgba()` that the CSSOM writes.
    pub fn parse(value: &str) -> Option<(Self, f32)> {
        if let Some(digits) = value.strip_prefix('#').filter(|digits| digits.len() == 6) {
            return Some((Self::from((u32::from_str_radix(digits, 16).ok()? << 8).to_be_bytes()), 1.0));
        }
        let inside = value.strip_prefix("rgb")?.trim_start_matches(['a', '(']).strip_suffix(')')?;
        let numbers: Vec<f32> =
            inside.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
        Some((Self(*numbers.first_chunk()?), numbers.get(3).copied().unwrap_or(1.0)))
    }

    pub fn opaque(self) -> Rgba {
        let [red, green, blue] = self.0.map(|level| level.round() as u8);
        [red, green, blue, 255]
    }

    pub fn hex(self) -> String {
        let [red, green, blue, _] = self.opaque();
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    pub fn luma(self) -> f32 {
        self.dot(Self([0.299, 0.587, 0.114]))
    }

    /// The largest channel, by size.
    pub fn peak(self) -> f32 {
        self.0.into_iter().map(f32::abs).fold(0.0, f32::max)
    }

    /// How far it is from grey.
    pub fn chroma(self) -> f32 {
        (self - Self([self.luma(); 3])).peak()
    }

    pub fn dot(self, other: Self) -> f32 {
        self.0.into_iter().zip(other.0).map(|(a, b)| a * b).sum()
    }

    /// How many times `unit` this is, along `unit`'s direction.
    pub fn in_units_of(self, unit: Self) -> f32 {
        self.dot(unit) / unit.dot(unit).max(1.0)
    }
}

impl Add for Tone {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl Sub for Tone {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Tone {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|level| level * factor))
    }
}

impl std::iter::Sum for Tone {
    fn sum<I: Iterator<Item = Self>>(tones: I) -> Self {
        tones.fold(Self::default(), Add::add)
    }
}
