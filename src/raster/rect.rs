use crate::protocol::CssRect;
use std::ops::{Add, Range, Sub};

/// Whole pixels of a picture; `right` and `bottom` lie just outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Offset {
    pub x: i32,
    pub y: i32,
}

impl PixelRect {
    pub fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The pixels that a browser paints for this box at one pixel per CSS pixel.
    pub fn snapped(rect: CssRect) -> Self {
        let snap = |edge: f32| (edge + 0.5).floor() as i32;
        Self { left: snap(rect.x), top: snap(rect.y), right: snap(rect.right()), bottom: snap(rect.bottom()) }
    }

    /// The inverse of [`Self::snapped`].
    pub fn to_css(self) -> CssRect {
        let [x, y, width, height] = [self.left, self.top, self.width(), self.height()].map(|n| n as f32);
        CssRect { x, y, width, height }
    }

    pub fn width(self) -> i32 {
        (self.right - self.left).max(0)
    }

    pub fn height(self) -> i32 {
        (self.bottom - self.top).max(0)
    }

    pub fn area(self) -> i64 {
        i64::from(self.width()) * i64::from(self.height())
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn origin(self) -> Offset {
        Offset { x: self.left, y: self.top }
    }

    pub fn centre(self) -> Offset {
        Offset { x: (self.left + self.right).div_euclid(2), y: (self.top + self.bottom).div_euclid(2) }
    }

    /// Empty when the rectangle is.
    pub fn rows(self) -> Range<i32> {
        if self.is_empty() { 0..0 } else { self.top..self.bottom }
    }

    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    /// The columns as slice indices, for a rectangle inside its picture.
    pub fn span(self) -> Range<usize> {
        self.left as usize..self.right as usize
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        self.columns().contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    pub fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The smallest rectangle around both; an empty one adds nothing.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, false) => other,
            (false, false) => Self {
                left: self.left.min(other.left),
                top: self.top.min(other.top),
                right: self.right.max(other.right),
                bottom: self.bottom.max(other.bottom),
            },
        }
    }

    /// Larger by `margin` on every side, or smaller if it is negative.
    pub fn grown(self, margin: i32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    /// The intersection over the union, from 0 to 1.
    pub fn overlap(self, other: Self) -> f32 {
        self.intersection(other).area() as f32 / self.union(other).area().max(1) as f32
    }

    /// Moved as the box that best fills it has, among boxes given from and to.
    pub fn carried(self, boxes: impl Iterator<Item = (Self, Self)>) -> Self {
        match boxes.max_by(|a, b| self.overlap(a.0).total_cmp(&self.overlap(b.0))) {
            Some((from, to)) if from == self && !to.is_empty() => to,
            Some((from, to)) if !to.is_empty() => self.moved(to.origin() - from.origin()),
            _ => self,
        }
    }

    pub fn moved(self, by: Offset) -> Self {
        Self {
            left: self.left + by.x,
            top: self.top + by.y,
            right: self.right + by.x,
            bottom: self.bottom + by.y,
        }
    }
}

impl Offset {
    pub const ZERO: Self = Self { x: 0, y: 0 };
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Offset {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}
