//! Works out how the mockup lies over the page: its scale, the viewport that it was drawn for, and
//! its place if it shows only a part.

mod component;
mod reading;
mod unroll;

use super::matching::Matcher;
use super::paint::fill::surroundings;
use super::paint::tone::Tone;
use super::scene::{Scene, Sighting};
use super::statistics::share;
use crate::Result;
use crate::host::Host;
use crate::protocol::{
    CompareOptions, CssPoint, CssSize, ErrorCode, Failure, Fit, NodeId, ProbeRequest, Rgba, Stage,
};
use crate::raster::{Filter, Offset, Picture, PixelRect, resize};
use reading::Reading;
use std::rc::Rc;

/// With this share of the page's words found, a reading is right and no other is tried.
const CONVINCING: f32 = 0.4;
/// With less, under every reading, the user has probably given the wrong picture.
const UNRELATED: f32 = 0.1;

pub fn check(options: &CompareOptions) -> Result<()> {
    let problem = if options.scale.is_some_and(|scale| !(0.25..=8.0).contains(&scale)) {
        "The scale is mockup pixels per CSS pixel, from 0.25 to 8."
    } else if options.width.is_some_and(|width| !(50..=16_000).contains(&width)) {
        "The viewport's width must be from 50 to 16,000 px."
    } else if !(0.0..=1000.0).contains(&options.tolerance) {
        "The tolerance is in CSS pixels, from 0 to 1000."
    } else if options.offset.is_some_and(|offset| !(offset.x.abs() < 1e6 && offset.y.abs() < 1e6)) {
        "The offset must lie within a million pixels of the page's corner."
    } else {
        return Ok(());
    };
    Err(Failure::new(ErrorCode::BadOptions, problem))
}

/// Tries the likely readings of the mockup until one agrees with the page.
pub async fn stage(host: &mut impl Host, mockup: Picture, options: &CompareOptions) -> Result<Scene> {
    let readings = reading::likely(&mockup, options);
    let mut stager = Stager { mockup: Rc::new(mockup), options, seen: None };
    let mut best: Option<(f32, Reading)> = None;
    for &reading in &readings {
        let Some(scene) = stager.scene(host, reading).await? else { continue };
        let agreement =
            if readings.len() == 1 || is_nearly_the_page(&scene) { 1.0 } else { Matcher::agreement(&scene) };
        if agreement >= CONVINCING {
            return Ok(scene);
        }
        stager.seen = Some((reading.width(), scene.sighting));
        if best.is_none_or(|(known, _)| agreement > known + UNRELATED) {
            best = Some((agreement, reading));
        }
    }
    let scene = match best {
        Some((_, reading)) => stager.scene(host, reading).await?,
        None => None,
    };
    let mut scene = scene.ok_or_else(|| stager.not_found())?;
    if best.is_some_and(|(agreement, _)| agreement < UNRELATED) {
        let note = "Hardly any of the page's text is in the mockup. Check that it is the right picture, and its scale.";
        scene.sighting.conditions.notes.push(note.into());
    }
    Ok(scene)
}

/// Whether most words are the same to the pixel, which is far quicker to tell than where each one is.
fn is_nearly_the_page(scene: &Scene) -> bool {
    let areas = scene.snapshot.words.iter().map(|word| PixelRect::snapped(word.rect));
    let shown = areas.filter(|&area| scene.covered.encloses(area));
    share(shown.map(|area| scene.is_identical(area, area))).is_some_and(|share| share > 2.0 * CONVINCING)
}

struct Stager<'a> {
    mockup: Rc<Picture>,
    options: &'a CompareOptions,
    /// The latest capture, with the width that was asked for it.
    seen: Option<(Option<u32>, Sighting)>,
}

impl Stager<'_> {
    /// `None` if the mockup, read as a component, is nowhere on the page.
    async fn scene(&mut self, host: &mut impl Host, reading: Reading) -> Result<Option<Scene>> {
        let mut sighting = match self.seen.take().filter(|(width, _)| *width == reading.width()) {
            Some((_, sighting)) => sighting,
            None => {
                host.progress(Stage::Preparing);
                let conditions = host.prepare(reading.width()).await?;
                let height = match reading {
                    Reading::Page { scale, .. } => Some(self.mockup.height() as f32 / scale),
                    Reading::Component { .. } => None,
                };
                let staged = unroll::to_fit(host, height).await?;
                Sighting::take(host, conditions, staged).await?
            }
        };
        let chosen = self.chosen_area(host, &sighting).await?;
        let ground =
            surroundings(&sighting.page, chosen.map_or(sighting.page.bounds(), |area| area.grown(1)));
        let ground = ground.map_or([255; 4], Tone::opaque);
        let given = self
            .options
            .offset
            .map(|offset| Offset { x: offset.x.round() as i32, y: offset.y.round() as i32 });

        let (scale, offset) = match reading {
            Reading::Page { scale, .. } => {
                (scale, given.unwrap_or_else(|| self.overhang(&mut sighting, scale, ground)))
            }
            Reading::Component { scale, .. } => {
                let scales = scale.map_or(reading::SCALES.to_vec(), |scale| vec![scale]);
                let window = chosen.map_or(sighting.page.bounds(), |area| area.grown(component::OVERFLOW));
                let located = component::locate(
                    &sighting.page,
                    window,
                    scales.iter().map(|&scale| (scale, self.normalised(scale, ground))),
                );
                let at_element = chosen.map(|area| {
                    (
                        reading::nearest_scale(self.mockup.width() as f32 / area.width() as f32, &scales),
                        area.origin(),
                    )
                });
                let Some((scale, found)) = located.or(at_element).or(given.map(|given| (scales[0], given)))
                else {
                    self.seen = Some((reading.width(), sighting));
                    return Ok(None);
                };
                (scale, given.unwrap_or(found))
            }
        };
        let is_part =
            matches!(reading, Reading::Component { .. }) || chosen.is_some() || offset.x > 0 || offset.y > 0;
        let ground = match is_part {
            true => surroundings(&sighting.page, self.size(scale).moved(offset).grown(1))
                .map_or(ground, Tone::opaque),
            false => ground,
        };
        Ok(Some(lay_over(sighting, self.normalised(scale, ground), scale, offset, chosen, is_part)))
    }

    async fn chosen_area(&self, host: &mut impl Host, sighting: &Sighting) -> Result<Option<PixelRect>> {
        let Some(query) = self.options.selector.clone() else { return Ok(None) };
        let nodes: Vec<NodeId> = host.ask(ProbeRequest::Select { query: query.clone() }).await?;
        let areas: Vec<PixelRect> = nodes
            .iter()
            .map(|&node| PixelRect::snapped(sighting.snapshot.node(node).rect))
            .filter(|area| !area.is_empty())
            .collect();
        match areas[..] {
            [area] => Ok(Some(area)),
            _ => Err(Failure::new(
                ErrorCode::BadOptions,
                format!("The selector {query} must match one visible element, and matches {}.", areas.len()),
            )),
        }
    }

    fn size(&self, scale: f32) -> PixelRect {
        let [width, height] = [self.mockup.width(), self.mockup.height()]
            .map(|side| ((side as f32 / scale).round() as i32).max(1));
        PixelRect::new(0, 0, width, height)
    }

    /// At one pixel per CSS pixel, with `ground` behind what is transparent.
    fn normalised(&self, scale: f32, ground: Rgba) -> Rc<Picture> {
        let size = self.size(scale);
        // An odd last row would otherwise be spread over the whole height, and move everything by up to a pixel.
        let whole = PixelRect::new(
            0,
            0,
            (size.width() as f32 * scale).round() as i32,
            (size.height() as f32 * scale).round() as i32,
        );
        let mut picture = match (size == self.mockup.bounds(), whole == self.mockup.bounds()) {
            (true, _) => self.mockup.clone(),
            (false, true) => resize(&self.mockup, size.width(), size.height(), Filter::Area).into(),
            (false, false) => {
                resize(&self.mockup.crop(whole), size.width(), size.height(), Filter::Area).into()
            }
        };
        if picture.is_opaque() {
            return picture;
        }
        for pixel in Rc::make_mut(&mut picture).pixels_mut().iter_mut().filter(|pixel| pixel[3] < 255) {
            let alpha = u32::from(pixel[3]);
            *pixel = std::array::from_fn(|channel| {
                ((u32::from(pixel[channel]) * alpha + u32::from(ground[channel]) * (255 - alpha) + 127) / 255)
                    as u8
            });
            pixel[3] = 255;
        }
        picture
    }

    /// Where a mockup of another width than the viewport starts: at the left edge, or centred.
    fn overhang(&self, sighting: &mut Sighting, scale: f32, ground: Rgba) -> Offset {
        let (drawn, viewport) = (self.size(scale).width(), sighting.snapshot.viewport.width as i32);
        if (drawn - viewport).abs() <= 1 || drawn == sighting.page.width() {
            return Offset::ZERO;
        }
        let note = format!(
            "The mockup is {drawn}px wide and the viewport {viewport}px, so what follows the width may differ."
        );
        if !sighting.conditions.notes.contains(&note) {
            sighting.conditions.notes.push(note);
        }
        let agreement = |&offset: &Offset| {
            Matcher::in_place(&lay_over(
                sighting.clone(),
                self.normalised(scale, ground),
                scale,
                offset,
                None,
                false,
            ))
        };
        let centred = Offset { x: (viewport - drawn) / 2, y: 0 };
        if agreement(&centred) > agreement(&Offset::ZERO) { centred } else { Offset::ZERO }
    }

    fn not_found(&self) -> Failure {
        let notes = self
            .seen
            .iter()
            .flat_map(|(_, sighting)| &sighting.conditions.notes)
            .map(|note| format!(" {note}"));
        let message = "The mockup is not as wide as the page, and was not found on it as a component. Give its scale and offset, or a selector.";
        Failure::new(
            ErrorCode::NotComparable,
            notes.fold(message.to_owned(), |message, note| message + &note),
        )
    }
}

fn lay_over(
    sighting: Sighting,
    mockup: Rc<Picture>,
    scale: f32,
    offset: Offset,
    chosen: Option<PixelRect>,
    is_part: bool,
) -> Scene {
    let size = CssSize { width: mockup.width() as f32, height: mockup.height() as f32 };
    let fit = Fit { scale, offset: CssPoint { x: offset.x as f32, y: offset.y as f32 }, size };
    let page = sighting.page.bounds();
    let drawn = mockup.bounds().moved(offset);
    let covered = drawn.intersection(chosen.unwrap_or(PixelRect { bottom: i32::MAX, ..page }));
    if drawn.origin() == Offset::ZERO && drawn.width() == page.width() && !is_part {
        return Scene { sighting, mockup, covered, fit, scope: None };
    }
    let mut canvas =
        Picture::filled(page.width(), if is_part { page.height() } else { covered.bottom.max(1) }, [255; 4]);
    canvas.paste(&sighting.page, 0, 0);
    canvas.paste(&mockup.crop(covered.moved(Offset::ZERO - offset)), covered.left, covered.top);
    Scene { sighting, mockup: canvas.into(), covered, fit, scope: is_part.then_some(covered) }
}
