//! A word with one other letter still resembles the page's, but not over that letter.

use crate::compare::matching::piece::Piece;
use crate::compare::matching::template::Template;
use crate::compare::matching::{Matcher, Spot};
use crate::raster::{Offset, PixelRect};

/// Another rasteriser's drawing of one letter correlates at most this much worse than that of a whole word.
const ALIEN: f32 = 0.2;
const ALIEN_IN_A_SCREENSHOT: f32 = 0.72;

pub fn is_misspelt(matcher: &Matcher, piece: &Piece, spot: &Spot) -> bool {
    if piece.word().is_none() || spot.score > 0.97 {
        return false;
    }
    let letter = (matcher.tree.snapshot.style(piece.node).font_size * 0.7).max(9.0) as i32;
    let least = if matcher.noise.exact {
        ALIEN_IN_A_SCREENSHOT
    } else {
        matcher.noise.good - ALIEN - (spot.score - matcher.noise.good) / 2.0
    };
    (0..=piece.rect.width() - letter).step_by(letter as usize / 2).any(|x| {
        let window = PixelRect::new(piece.rect.left + x, piece.rect.top, letter, piece.rect.height());
        Template::cut(&matcher.page, window).is_some_and(|template| {
            let places =
                (0..9).map(|index| spot.area.origin() + Offset { x: x + index % 3 - 1, y: index / 3 - 1 });
            places.into_iter().all(|at| template.correlation(&matcher.mockup, at).abs() < least)
        })
    })
}
