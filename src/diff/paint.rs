use super::Mask;
use crate::protocol::Rgba;
use crate::raster::Picture;

const CHANGED: Rgba = [225, 29, 72, 255];

/// The picture in pale grey, with the mask's pixels in red.
pub fn paint_changes(picture: &Picture, mask: &Mask) -> Picture {
    let mut painted = picture.crop(mask.bounds());
    for pixel in painted.pixels_mut() {
        let [red, green, blue, alpha] = pixel.map(u32::from);
        let darkness = (255 - (red + 2 * green + blue) / 4) * alpha / 255;
        let pale = (255 - darkness / 4) as u8;
        *pixel = [pale, pale, pale, 255];
    }
    for block in mask.blocks() {
        for pixel in block.pixels() {
            painted.row_mut(pixel.y)[pixel.x as usize] = CHANGED;
        }
    }
    painted
}
