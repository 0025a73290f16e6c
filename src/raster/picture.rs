use super::PixelRect;
use crate::protocol::Rgba;

/// 8-bit sRGB with straight alpha, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: i32,
    height: i32,
    bytes: Vec<u8>,
}

impl Picture {
    /// `None` unless there are four bytes for each pixel.
    pub fn from_rgba(width: u32, height: u32, bytes: Vec<u8>) -> Option<Self> {
        let fits = bytes.len() as u64 == u64::from(width) * u64::from(height) * 4;
        fits.then_some(Self { width: width as i32, height: height as i32, bytes })
    }

    pub fn filled(width: i32, height: i32, color: Rgba) -> Self {
        Self { width, height, bytes: vec![color; width as usize * height as usize].into_flattened() }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn bounds(&self) -> PixelRect {
        PixelRect::new(0, 0, self.width, self.height)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn pixels(&self) -> &[Rgba] {
        self.bytes.as_chunks().0
    }

    pub fn pixels_mut(&mut self) -> &mut [Rgba] {
        self.bytes.as_chunks_mut().0
    }

    pub fn is_opaque(&self) -> bool {
        // A fold without an early exit is vectorised.
        self.pixels().iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255
    }

    pub fn row(&self, y: i32) -> &[Rgba] {
        let width = self.width as usize;
        &self.pixels()[y as usize * width..][..width]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [Rgba] {
        let width = self.width as usize;
        &mut self.pixels_mut()[y as usize * width..][..width]
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Rgba> {
        self.bounds().contains(x, y).then(|| self.row(y)[x as usize])
    }

    /// Copies `source` with its top left corner at `x`, `y`; what falls outside is dropped.
    pub fn paste(&mut self, source: &Picture, x: i32, y: i32) {
        let target = PixelRect::new(x, y, source.width, source.height).intersection(self.bounds());
        for row in target.rows() {
            let from = &source.row(row - y)[(target.left - x) as usize..(target.right - x) as usize];
            self.row_mut(row)[target.span()].copy_from_slice(from);
        }
    }

    /// The pixels under `area`, transparent where it reaches past the picture.
    pub fn crop(&self, area: PixelRect) -> Picture {
        let mut crop = Picture::filled(area.width(), area.height(), [0; 4]);
        crop.paste(self, -area.left, -area.top);
        crop
    }
}
