//! Finds words and marks in the mockup, each near where its neighbours were found.

use super::pose::Pose;
use super::template::Template;
use super::{FOUND, GOOD_ENOUGH_TO_SEARCH, Matcher, Spot, State};
use crate::raster::{Offset, PixelRect};
use rustc_hash::FxHashMap;

/// How many of the latest distinct shifts are tried: enough to return from a nested part to its surroundings.
const RECENT_SHIFTS: usize = 6;
/// Spacing faults are seldom larger; within this reach a likeness is believed without support.
const NEAR: i32 = 28;
/// A word that wrapped or was aligned otherwise stays within about two lines of its place.
const BAND: i32 = 72;
/// The tallest block that may be missing or extra.
const FAR: i32 = 900;
/// Narrower pieces look like parts of too many others.
const NARROWEST_SOUGHT: i32 = 10;
const WIDE_ENOUGH_ALONE: i32 = 28;
/// Searching costs about a millisecond, and a page in another font fails every time.
const FAILED_SEARCHES: usize = 150;
const FAILED_SEARCHES_PER_NODE: usize = 3;

/// The centres of the pieces found so far, so that no two take the same place in the mockup unless
/// they share one on the page.
#[derive(Default)]
struct Claims(FxHashMap<Offset, PixelRect>);

impl Claims {
    fn cell(glyph: &Glyph, place: Offset, nudge: Offset) -> Offset {
        let centre = glyph.template.area_at(place).centre() + nudge;
        Offset { x: centre.x >> 2, y: centre.y >> 2 }
    }

    fn is_free(&self, glyph: &Glyph, place: Offset) -> bool {
        self.0
            .get(&Self::cell(glyph, place, Offset::ZERO))
            .is_none_or(|holder| holder.intersects(glyph.captured))
    }

    fn take(&mut self, glyph: &Glyph, place: Offset) {
        let cells =
            [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| Self::cell(glyph, place, Offset { x, y }));
        self.0.extend(cells.map(|cell| (cell, glyph.captured)));
    }
}

#[derive(Clone, Copy)]
struct Glyph<'a> {
    index: usize,
    at: Offset,
    template: &'a Template,
    captured: PixelRect,
}

pub struct GlyphFinder<'a> {
    matcher: &'a Matcher<'a>,
    glyphs: Vec<Glyph<'a>>,
    claims: Claims,
}

impl<'a> GlyphFinder<'a> {
    pub fn new(matcher: &'a Matcher<'a>, poses: &[Pose<'a>]) -> Self {
        let glyphs = poses.iter().enumerate().filter_map(|(index, pose)| match *pose {
            Pose::Glyph { at, template } => {
                Some(Glyph { index, at, template, captured: matcher.pieces[index].rect })
            }
            _ => None,
        });
        Self { matcher, glyphs: glyphs.collect(), claims: Claims::default() }
    }

    /// Places every glyph without searching: with its neighbours, at its own place, or where `hints` had it.
    pub fn follow(&mut self, spots: &mut [Spot], hints: &[Spot]) {
        self.claims.0.clear();
        for glyph in &self.glyphs {
            spots[glyph.index] = Spot::lost(glyph.template.area_at(glyph.at));
        }
        self.sweep(spots, hints, self.matcher.noise.good, false);
        self.sweep(spots, hints, self.matcher.noise.good, true);
        self.sweep(spots, hints, FOUND, false);
    }

    fn sweep(&mut self, spots: &mut [Spot], hints: &[Spot], least: f32, backwards: bool) {
        let mut recent = vec![Offset::ZERO];
        for step in 0..self.glyphs.len() {
            let order = if backwards { self.glyphs.len() - 1 - step } else { step };
            let index = self.glyphs[order].index;
            if spots[index].state == State::Lost {
                // A poor likeness is believed only where the piece was expected anyway.
                let trusted = if least > FOUND { RECENT_SHIFTS } else { 1 };
                let hint = hints.get(index).filter(|hint| hint.state == State::Found);
                self.settle(order, &recent[..trusted.min(recent.len())], hint, least, spots);
            }
            remember(&mut recent, &spots[index]);
        }
    }

    fn settle(
        &mut self,
        order: usize,
        recent: &[Offset],
        hint: Option<&Spot>,
        least: f32,
        spots: &mut [Spot],
    ) {
        let glyph @ Glyph { index, at, template, .. } = self.glyphs[order];
        let hinted =
            hint.filter(|hint| (hint.area.width(), hint.area.height()) == (template.width, template.height));
        let hinted_place = hinted.map(|hint| hint.area.origin());
        let rated = |start: Offset| {
            let known =
                hinted.filter(|hint| hint.area.origin() == start && hint.score >= self.matcher.noise.good);
            let (place, score) =
                known.map_or_else(|| self.climb(template, start), |hint| (start, hint.score));
            (score >= least && self.claims.is_free(&glyph, place)).then_some((place, score))
        };
        let jumps =
            [Offset::ZERO].into_iter().chain(recent[1..].iter().copied()).filter(|&shift| shift != recent[0]);
        let mut jumps =
            jumps.filter_map(|shift| rated(at + shift).filter(|_| self.may_jump(order, recent[0], shift)));
        let found = match self.matcher.jitter {
            0 => rated(at + recent[0])
                .or_else(|| rated(at))
                .or_else(|| rated(hinted_place?))
                .or_else(|| jumps.next()),
            _ => rated(at + recent[0])
                .or_else(|| rated(hinted_place?))
                .or_else(|| rated(self.close_by(template, at + recent[0])?))
                .or_else(|| jumps.next()),
        };
        if let Some((place, score)) = found {
            self.claims.take(&glyph, place);
            spots[index] = Spot::found(template.area_at(place), place - at, score);
        }
    }

    /// The best likeness within a hand-drawn mockup's imprecision of `start`.
    fn close_by(&self, template: &Template, start: Offset) -> Option<Offset> {
        let window = PixelRect::new(start.x, start.y, 1, 1).grown(2 * self.matcher.jitter);
        let places = template.search(&self.matcher.mockup, window, self.matcher.noise.good);
        places.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
    }

    /// Where everything has drifted and some words are replaced, a word is too easily taken for its
    /// twin in another row. There a jump needs the next words' support.
    fn may_jump(&self, order: usize, from: Offset, to: Offset) -> bool {
        self.matcher.jitter == 0 || (to.y - from.y).abs() <= NEAR / 2 || self.support(order, to) >= 3
    }

    /// The best likeness within a pixel of `start`.
    fn climb(&self, template: &Template, start: Offset) -> (Offset, f32) {
        // Light text where the mockup has dark is in the right place, in the wrong colour.
        let likeness = |at| {
            let correlation = template.correlation(&self.matcher.mockup, at);
            (at, correlation.max(-0.98 * correlation))
        };
        let mut best = likeness(start);
        // One pixel off still correlates a little, and nothing beats a perfect likeness.
        if best.1 == 0.0 || best.1 > 0.985 {
            return best;
        }
        for step in [Offset { x: 0, y: 1 }, Offset { x: 1, y: 0 }] {
            let centre = best.0;
            best = [likeness(centre - step), likeness(centre + step)]
                .into_iter()
                .fold(best, |a, b| if b.1 > a.1 { b } else { a });
        }
        best
    }

    /// Searches for the glyphs that `follow` left lost or doubtful.
    pub fn seek(&mut self, spots: &mut [Spot]) {
        let good = self.matcher.noise.good;
        self.claims.0.clear();
        for glyph in &self.glyphs {
            let spot = &mut spots[glyph.index];
            match spot.state == State::Found && spot.score >= good {
                true => self.claims.take(glyph, spot.area.origin()),
                false => *spot = Spot::lost(glyph.template.area_at(glyph.at)),
            }
        }
        let mut recent = vec![Offset::ZERO];
        let mut failures: Vec<_> = Vec::new();
        for order in 0..self.glyphs.len() {
            let Glyph { index, template, .. } = self.glyphs[order];
            if spots[index].state == State::Lost {
                self.settle(order, &recent, None, good, spots);
            }
            let node = self.matcher.pieces[index].node;
            let hopeless =
                failures.len() >= FAILED_SEARCHES || failures.ends_with(&[node; FAILED_SEARCHES_PER_NODE]);
            if spots[index].state == State::Lost && template.width >= NARROWEST_SOUGHT && !hopeless {
                match self.search(order, recent[0]) {
                    Some(shift) => self.settle(order, &[shift], None, GOOD_ENOUGH_TO_SEARCH, spots),
                    None => failures.push(node),
                }
            }
            remember(&mut recent, &spots[index]);
        }
    }

    fn search(&self, order: usize, shift: Offset) -> Option<Offset> {
        let glyph @ Glyph { at, template, .. } = self.glyphs[order];
        let expected = at + shift;
        let point = PixelRect::new(expected.x, expected.y, 1, 1);
        let column = |x: i32| PixelRect { left: x - 1, right: x + 2, ..point.grown(FAR) };
        let band = PixelRect { left: 0, right: i32::MAX, ..point.grown(BAND) };
        let least = GOOD_ENOUGH_TO_SEARCH;
        [&[point.grown(NEAR)][..], &[band, column(expected.x), column(at.x)]].into_iter().find_map(
            |windows| {
                let places =
                    windows.iter().flat_map(|&window| template.search(&self.matcher.mockup, window, least));
                let rated = places.filter(|&(place, _)| self.claims.is_free(&glyph, place)).filter_map(
                    |(place, score)| {
                        let distance = (place.x - expected.x).abs().max((place.y - expected.y).abs());
                        let support = self.support(order, place - at);
                        let believable =
                            (distance <= NEAR || support > 0 || template.width >= WIDE_ENOUGH_ALONE)
                                && self.may_jump(order, shift, place - at);
                        believable.then_some((
                            place,
                            score + 0.05 * support as f32 - 0.02 * (1.0 + distance as f32).ln(),
                        ))
                    },
                );
                rated.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place - at)
            },
        )
    }

    /// How many of the next few glyphs are found by the same shift.
    fn support(&self, order: usize, shift: Offset) -> usize {
        let next = self.glyphs[order + 1..].iter().take(4);
        let is_there = |glyph: &&Glyph| match self.matcher.jitter {
            0 => self.climb(glyph.template, glyph.at + shift).1 >= self.matcher.noise.good,
            _ => self.close_by(glyph.template, glyph.at + shift).is_some(),
        };
        next.filter(is_there).count()
    }
}

fn remember(recent: &mut Vec<Offset>, spot: &Spot) {
    if spot.state == State::Found && recent[0] != spot.shift {
        recent.retain(|&shift| shift != spot.shift);
        recent.insert(0, spot.shift);
        recent.truncate(RECENT_SHIFTS);
    }
}
