//! Lengths in CSS pixels. Page coordinates count from the document's top left corner.

boundary! {
    #[derive(Copy, Default)]
    pub struct CssPoint {
        pub x: f32,
        pub y: f32,
    }

    #[derive(Copy, Default)]
    pub struct CssSize {
        pub width: f32,
        pub height: f32,
    }

    #[derive(Copy, Default)]
    pub struct CssRect {
        pub x: f32,
        pub y: f32,
        pub width: f32,
        pub height: f32,
    }
}

impl CssRect {
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0.0 || self.height <= 0.0
    }

    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = (self.right().min(other.right()) - x).max(0.0);
        let height = (self.bottom().min(other.bottom()) - y).max(0.0);
        Self { x, y, width, height }
    }
}
