use crate::Result;
use crate::protocol::{ErrorCode, Failure, Rgba};
use crate::raster::{Filter, Picture, resize};

/// Anything smaller is an icon or a sliver, and would be stretched into a blur that means nothing.
const SHORTEST_SIDE: i32 = 32;
/// How far JPEG rounding and dithering move a flat colour, in 8-bit levels.
const FLAT_TOLERANCE: u8 = 2;

/// A picture that is fit to be checked.
pub struct Frame {
    picture: Picture,
}

impl Frame {
    pub fn new(picture: Picture) -> Result<Self> {
        let (width, height) = (picture.width(), picture.height());
        if width.min(height) < SHORTEST_SIDE {
            let message = format!(
                "The picture is {width}×{height} pixels, too small to be a frame of a game. \
                 Use one of at least {SHORTEST_SIDE}×{SHORTEST_SIDE}."
            );
            return Err(Failure::new(ErrorCode::BadPicture, message));
        }
        if picture.pixels().iter().all(|pixel| pixel[3] == 0) {
            let message = "The picture is fully transparent, as a WebGL canvas is when it is read between \
                frames. Take a screenshot instead, or read the canvas right after drawing.";
            return Err(Failure::new(ErrorCode::BadPicture, message));
        }
        Ok(Self { picture })
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The network sees such a frame turned a quarter clockwise (GLIB, section 4.4).
    pub fn is_portrait(&self) -> bool {
        self.picture.height() > self.picture.width()
    }

    pub fn is_blank(&self) -> bool {
        let pixels = self.picture.pixels();
        let first = over_white(pixels[0]);
        let is_flat =
            |&pixel| over_white(pixel).iter().zip(first).all(|(a, b)| a.abs_diff(b) <= FLAT_TOLERANCE);
        pixels.iter().all(is_flat)
    }

    /// The network's input: red, green and blue planes of `width` by `height`, from -1 to 1.
    pub fn tensor(&self, width: i32, height: i32) -> Vec<f32> {
        // Shrinking first leaves far fewer pixels to turn.
        let small = if self.is_portrait() {
            turned_clockwise(&resize(&self.picture, height, width, Filter::Bilinear))
        } else {
            resize(&self.picture, width, height, Filter::Bilinear)
        };
        let area = small.pixels().len();
        let mut planes = vec![0.0; 3 * area];
        let (red, rest) = planes.split_at_mut(area);
        let (green, blue) = rest.split_at_mut(area);
        for (((&pixel, red), green), blue) in small.pixels().iter().zip(red).zip(green).zip(blue) {
            [*red, *green, *blue] = over_white(pixel).map(|level| f32::from(level) / 127.5 - 1.0);
        }
        planes
    }
}

/// The colour as an unstyled page shows it.
pub(super) fn over_white([red, green, blue, alpha]: Rgba) -> [u8; 3] {
    [red, green, blue].map(|level| 255 - (u16::from(255 - level) * u16::from(alpha) / 255) as u8)
}

fn turned_clockwise(picture: &Picture) -> Picture {
    let mut turned = Picture::filled(picture.height(), picture.width(), [0; 4]);
    for y in 0..turned.height() {
        for (pixel, row) in turned.row_mut(y).iter_mut().zip((0..picture.height()).rev()) {
            *pixel = picture.row(row)[y as usize];
        }
    }
    turned
}
