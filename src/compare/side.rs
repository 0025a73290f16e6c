use crate::raster::{Offset, PixelRect};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    X,
    Y,
}

/// In the order of CSS shorthands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn of(self, offset: Offset) -> i32 {
        match self {
            Self::X => offset.x,
            Self::Y => offset.y,
        }
    }

    pub fn offset(self, distance: i32) -> Offset {
        match self {
            Self::X => Offset { x: distance, y: 0 },
            Self::Y => Offset { x: 0, y: distance },
        }
    }

    pub fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }

    pub fn extent(self, rect: PixelRect) -> i32 {
        if self == Self::X { rect.width() } else { rect.height() }
    }

    /// Where the box starts and ends along this axis.
    pub fn ends(self, rect: PixelRect) -> (i32, i32) {
        if self == Self::X { (rect.left, rect.right) } else { (rect.top, rect.bottom) }
    }

    /// The box with other ends along this axis.
    pub fn with_ends(self, rect: PixelRect, (start, end): (i32, i32)) -> PixelRect {
        match self {
            Self::X => PixelRect { left: start, right: end, ..rect },
            Self::Y => PixelRect { top: start, bottom: end, ..rect },
        }
    }

    /// The side where a box starts along this axis, and the one where it ends.
    pub fn sides(self) -> [Side; 2] {
        if self == Self::X { [Side::Left, Side::Right] } else { [Side::Top, Side::Bottom] }
    }

    pub fn dimension(self) -> &'static str {
        if self == Self::X { "width" } else { "height" }
    }
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    pub fn name(self) -> &'static str {
        ["top", "right", "bottom", "left"][self as usize]
    }

    /// The axis along which this side can be seen to move.
    pub fn axis(self) -> Axis {
        if matches!(self, Self::Top | Self::Bottom) { Axis::Y } else { Axis::X }
    }

    pub fn opens(self) -> bool {
        matches!(self, Self::Top | Self::Left)
    }

    /// `distance` pixels into the box.
    pub fn inward(self, distance: i32) -> Offset {
        self.axis().offset(if self.opens() { distance } else { -distance })
    }

    /// The box's outermost line of pixels on this side, short of the corners by `inset`.
    pub fn strip(self, rect: PixelRect, inset: i32) -> PixelRect {
        let inset = inset.min(self.axis().other().extent(rect) * 2 / 5);
        let (left, top) = (rect.left + inset, rect.top + inset);
        let (right, bottom) = (rect.right - inset, rect.bottom - inset);
        match self {
            Self::Top => PixelRect { left, right, top: rect.top, bottom: rect.top + 1 },
            Self::Right => PixelRect { top, bottom, left: rect.right - 1, right: rect.right },
            Self::Bottom => PixelRect { left, right, top: rect.bottom - 1, bottom: rect.bottom },
            Self::Left => PixelRect { top, bottom, left: rect.left, right: rect.left + 1 },
        }
    }
}

/// The shorthand of a side's or a corner's property; any other is its own.
pub fn family(property: &str) -> String {
    let is_place = |word: &&str| property.contains('-') && Side::ALL.iter().any(|side| side.name() == *word);
    property.split('-').filter(|word| !is_place(word)).collect::<Vec<_>>().join("-")
}

/// `N` points spread along a strip.
pub fn points_along<const N: usize>(strip: PixelRect) -> [Offset; N] {
    let spread = |length: i32, index: usize| length * (2 * index as i32 + 1) / (2 * N as i32);
    std::array::from_fn(|index| {
        strip.origin() + Offset { x: spread(strip.width(), index), y: spread(strip.height(), index) }
    })
}
