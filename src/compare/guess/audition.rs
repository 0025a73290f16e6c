//! Tries guesses by capturing the place where they should show.

use super::Guess;
use crate::Result;
use crate::compare::length;
use crate::compare::scene::{Scene, capture};
use crate::host::Host;
use crate::order::Order;
use crate::protocol::Patch;
use crate::raster::{Filter, Picture, PixelRect, resize};

/// An extension may capture twice a second.
const MOST_CAPTURES: usize = 8;
const LEAST_LIKELIHOOD: f32 = 0.12;
/// Levels by which two drawings of one thing differ anywhere.
const NOISE: f32 = 2.0;
/// A guess must mend this share of what is wrong where it changes anything, and of all that is wrong in the area.
const SHARE_WHERE_CHANGED: f32 = 0.5;
const SHARE_OF_AREA: f32 = 0.25;
const SHARE_BEYOND_DOUBT: f32 = 0.9;

/// The guess that brings `area` of the mockup closest, with `kept` on the page too; `None` if none does.
pub async fn hold(
    host: &mut impl Host,
    scene: &Scene,
    kept: &[Patch],
    area: PixelRect,
    mut guesses: Vec<Guess>,
) -> Result<Option<Guess>> {
    guesses.retain(|guess| guess.likelihood >= LEAST_LIKELIHOOD);
    guesses.order_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
    let area = area.intersection(scene.page.bounds()).intersection(scene.mockup.bounds());
    if guesses.is_empty() || area.is_empty() {
        return Ok(None);
    }
    let wanted = levels(&scene.mockup.crop(area));
    let before = match kept.is_empty() {
        true => levels(&scene.page.crop(area)),
        false => look(host, scene, kept.to_vec(), area).await?,
    };
    let mut best: Option<(f32, Guess)> = None;
    for mut guess in guesses.into_iter().take(MOST_CAPTURES) {
        let mut after = look(host, scene, [kept, &guess.remedy.patches].concat(), area).await?;
        if guess.difference.property == "opacity" {
            fit_opacity(&mut guess, &before, &mut after, &wanted);
        }
        let Some(mended) = share_mended(&before, &after, &wanted) else { continue };
        if best.as_ref().is_none_or(|(known, _)| mended > known + 0.02) {
            best = Some((mended, guess));
        }
        if mended >= SHARE_BEYOND_DOUBT {
            break;
        }
    }
    Ok(best.map(|(_, guess)| guess))
}

async fn look(host: &mut impl Host, scene: &Scene, patches: Vec<Patch>, area: PixelRect) -> Result<Vec<f32>> {
    scene.patch(host, patches).await?;
    Ok(levels(&capture(host, area).await?))
}

/// At half the size, where rasterisers differ little.
fn levels(picture: &Picture) -> Vec<f32> {
    let half = resize(picture, (picture.width() / 2).max(1), (picture.height() / 2).max(1), Filter::Area);
    half.bytes().iter().copied().map(f32::from).collect()
}

fn share_mended(before: &[f32], after: &[f32], wanted: &[f32]) -> Option<f32> {
    let error = |level: f32, wanted: f32| ((level - wanted).abs() - NOISE).max(0.0).powi(2);
    let (mut all, mut was, mut is) = (0.0, 0.0, 0.0);
    for ((&before, &after), &wanted) in before.iter().zip(after).zip(wanted) {
        all += error(before, wanted);
        if before != after {
            was += error(before, wanted);
            is += error(after, wanted);
        }
    }
    let mended = was - is;
    (mended > SHARE_WHERE_CHANGED * was && mended > SHARE_OF_AREA * all).then(|| mended / all)
}

/// Colours follow opacity in a straight line, so one capture tells every value's look.
fn fit_opacity(guess: &mut Guess, before: &[f32], after: &mut [f32], wanted: &[f32]) {
    let [Ok(from), Ok(to)] =
        [&guess.difference.actual, &guess.difference.expected].map(|value| value.parse::<f32>())
    else {
        return;
    };
    let along = |other: &[f32]| {
        before.iter().zip(&*after).zip(other).map(|((b, a), o)| (a - b) * (o - b)).sum::<f32>()
    };
    let reach = along(wanted) / along(after).max(1.0);
    let opacity = ((from + (to - from) * reach) * 20.0).round().clamp(1.0, 20.0) / 20.0;
    for (after, before) in after.iter_mut().zip(before) {
        *after = before + (*after - before) * (opacity - from) / (to - from);
    }
    guess.difference.expected = length::number(opacity);
    guess.remedy.patches[0].value = length::number(opacity);
}
