//! What a mockup's size suggests that it shows.

use crate::order::Order;
use crate::protocol::CompareOptions;
use crate::raster::Picture;

/// Export scales, the most used first.
pub const SCALES: [f32; 4] = [1.0, 2.0, 3.0, 1.5];
/// The widths of design tools' frames and of common screens, the most used first.
const USUAL_WIDTHS: [u32; 27] = [
    1440, 1280, 375, 390, 1920, 393, 360, 768, 1366, 1024, 414, 430, 402, 412, 428, 440, 1200, 1512, 1536,
    1600, 1728, 834, 820, 744, 800, 320, 2560,
];
/// A picture this large both ways is more often a page than a component.
const SCREENFUL: i32 = 600;
const NARROWEST_PAGE: u32 = 280;
const WIDEST_PAGE: u32 = 3840;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// The page from its top, in a viewport this wide.
    Page { scale: f32, width: u32 },
    /// A part of the page, at any of the usual scales unless one is given.
    Component { scale: Option<f32>, width: Option<u32> },
}

impl Reading {
    pub fn width(self) -> Option<u32> {
        match self {
            Self::Page { width, .. } => Some(width),
            Self::Component { width, .. } => width,
        }
    }
}

pub fn nearest_scale(ratio: f32, scales: &[f32]) -> f32 {
    scales
        .iter()
        .copied()
        .min_by(|a, b| (a / ratio).ln().abs().total_cmp(&(b / ratio).ln().abs()))
        .unwrap_or(1.0)
}

/// Likeliest first.
pub fn likely(mockup: &Picture, options: &CompareOptions) -> Vec<Reading> {
    let scales = options.scale.map_or(SCALES.to_vec(), |scale| vec![scale]);
    let drawn = |scale: f32| (mockup.width() as f32 / scale).round() as u32;
    let component = Reading::Component { scale: options.scale, width: options.width };
    let (mut sure, mut possible) = (Vec::new(), Vec::new());
    match options.width {
        Some(width) => {
            let ratio = mockup.width() as f32 / width as f32;
            if let Some(&scale) = scales.iter().find(|&&scale| drawn(scale).abs_diff(width) <= 1) {
                let page = Reading::Page { scale, width };
                return if options.selector.is_some() { vec![page, component] } else { vec![page] };
            }
            let other_widths =
                scales.iter().filter(|&&scale| drawn(scale) > width || USUAL_WIDTHS.contains(&drawn(scale)));
            possible.extend(other_widths.map(|&scale| Reading::Page { scale, width }));
            possible.extend(
                (options.scale.is_none() && ratio >= 0.5).then_some(Reading::Page { scale: ratio, width }),
            );
        }
        None => {
            let mut pages: Vec<(f32, u32)> = scales.iter().map(|&scale| (scale, drawn(scale))).collect();
            pages.retain(|(_, width)| (NARROWEST_PAGE..=WIDEST_PAGE).contains(width));
            let rank = |width: u32| USUAL_WIDTHS.iter().position(|&usual| usual == width);
            // A size that is usual as it stands is more likely that than an export of another.
            pages.order_by_key(|&(scale, width)| {
                rank(width)
                    .map_or(usize::MAX, |rank| rank + if scale == 1.5 { USUAL_WIDTHS.len() } else { 0 })
            });
            let is_screenful = mockup.width().min(mockup.height()) >= SCREENFUL;
            for (scale, width) in pages {
                let list = if (rank(width).is_some() || (scale == 1.0 && is_screenful))
                    && options.selector.is_none()
                {
                    &mut sure
                } else {
                    &mut possible
                };
                list.push(Reading::Page { scale, width });
            }
        }
    }
    [sure, vec![component], possible].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(width: i32) -> Reading {
        likely(&Picture::filled(width, 1, [0; 4]), &CompareOptions::default())[0]
    }

    #[test]
    fn reads_exports_by_their_width() {
        assert_eq!(first(1920), Reading::Page { scale: 1.0, width: 1920 });
        assert_eq!(first(2880), Reading::Page { scale: 2.0, width: 1440 });
        assert_eq!(first(1170), Reading::Page { scale: 3.0, width: 390 });
        assert_eq!(first(2160), Reading::Page { scale: 1.5, width: 1440 });
        assert_eq!(first(172), Reading::Component { scale: None, width: None });
    }
}
