//! Names the element behind each region of the residual, by the region's shape and place.

use super::fill::surroundings;
use super::ink::strongest;
use super::residual::Residual;
use super::tone::Tone;
use super::{Blemish, Reading};
use crate::compare::cause::Cause;
use crate::compare::explain::verdicts::distinct;
use crate::compare::matching::Matcher;
use crate::compare::placement::Placement;
use crate::compare::side::Side;
use crate::diff::{Mask, Region, regions};
use crate::order::Order;
use crate::protocol::{Content, FindingKind, NodeId};
use crate::raster::{Offset, PixelRect};

/// Fewer pixels than this are a speck: a glyph's overshoot, a corner's antialiasing.
const LEAST_PIXELS_EXACT: u32 = 12;
const LEAST_PIXELS_RESAMPLED: u32 = 30;
/// Where a picture lies at a fraction of a pixel, short stretches of its sharp edges differ too.
const LONGEST_SLIVER: u32 = 200;
/// A line, after blurring, is no thicker than this.
const THIN: i32 = 9;
const SHADOW_REACH: i32 = 64;
/// Letters and icons stand out from their ground by more than any shadow does over three pixels.
const SOFT_CONTRAST: u8 = 40;
const MOST_REGIONS: usize = 60;

#[derive(Default)]
pub struct Leftovers {
    pub blemishes: Vec<Blemish>,
    pub causes: Vec<Cause>,
    pub missing: Vec<Missing>,
}

/// Something that only the mockup has.
pub struct Missing {
    pub cause: Cause,
    pub in_mockup: PixelRect,
}

impl Missing {
    /// `place` is how it lies to the first suspect: "inside" or "next to".
    pub fn new(
        suspects: Vec<NodeId>,
        place: &str,
        on_page: PixelRect,
        in_mockup: PixelRect,
        importance: f32,
    ) -> Self {
        let (width, height) = (in_mockup.width(), in_mockup.height());
        let remark = format!("lacks something {width} by {height}px that the mockup has {place} it");
        Self {
            cause: Cause { remark, ..Cause::new(FindingKind::Missing, suspects, on_page, importance) },
            in_mockup,
        }
    }
}

struct Namer<'a> {
    matcher: &'a Matcher<'a>,
    placement: &'a Placement,
}

pub fn name(matcher: &Matcher, placement: &Placement, residual: &Residual) -> Leftovers {
    let least = if matcher.noise.exact { LEAST_PIXELS_EXACT } else { LEAST_PIXELS_RESAMPLED };
    let is_sliver = |region: &Region| {
        !matcher.noise.exact
            && region.area.width().min(region.area.height()) <= 2
            && region.pixels < LONGEST_SLIVER
    };
    let large = |mask| regions(mask).into_iter().filter(|region| region.pixels >= least).take(MOST_REGIONS);
    let namer = Namer { matcher, placement };
    let mut leftovers = Leftovers::default();
    let mut in_mockup: Vec<Region> = large(&residual.in_mockup).collect();
    for region in large(&residual.on_page).filter(|region| !is_sliver(region)) {
        let target = region.area.moved(placement.shift(matcher, matcher.painters.top(region.area.centre())));
        let is_twin = |other: &Region| target.overlap(other.area) > 0.25;
        // Where the mockup has far more detail, the page's is only the outline of a hole.
        if in_mockup.iter().any(|other| {
            (is_twin(other) || other.area.grown(4).encloses(target)) && other.pixels > 5 * region.pixels
        }) {
            continue;
        }
        in_mockup.retain(|other| !is_twin(other));
        match namer.shadow(&residual.on_page, region, false) {
            Some(blemish) => leftovers.blemishes.push(blemish),
            None => leftovers.causes.push(namer.different(region)),
        }
    }
    for region in in_mockup {
        let blemish = namer.unveiled(region.area).or_else(|| namer.line(region.area));
        match blemish.or_else(|| namer.shadow(&residual.in_mockup, region, true)) {
            Some(blemish) => leftovers.blemishes.push(blemish),
            None => leftovers.missing.push(namer.missing(region)),
        }
    }
    leftovers
}

fn gap(first: PixelRect, second: PixelRect) -> i32 {
    (first.left - second.right).max(second.left - first.right).max(0)
        + (first.top - second.bottom).max(second.top - first.bottom).max(0)
}

fn is_inside(rect: PixelRect, radius: f32, pixel: PixelRect) -> bool {
    let radius = (radius as i32).min(rect.width().min(rect.height()) / 2);
    let core = rect.grown(-radius);
    let (x, y) = (
        (core.left - pixel.left).max(pixel.right - core.right).max(0),
        (core.top - pixel.top).max(pixel.bottom - core.bottom).max(0),
    );
    x * x + y * y <= radius * radius
}

fn importance(region: Region) -> f32 {
    (0.3 + 0.04 * (region.pixels as f32).ln()).min(0.6)
}

impl Namer<'_> {
    /// The shown elements with their boxes in one of the pictures.
    fn boxes(&self, in_mockup: bool) -> impl Iterator<Item = (NodeId, PixelRect)> + '_ {
        let tree = &self.matcher.tree;
        let rect = move |node| if in_mockup { self.placement.rect(node) } else { tree.rect(node) };
        tree.ids()
            .map(move |node| (node, rect(node)))
            .filter(|(node, rect)| !rect.is_empty() && tree.snapshot.style(*node).visible)
    }

    fn smallest_around(&self, area: PixelRect, in_mockup: bool) -> NodeId {
        let around = self
            .boxes(in_mockup)
            .filter(|(_, rect)| rect.grown(4).intersection(area).area() * 10 >= area.area() * 9);
        around.min_by_key(|&(node, rect)| (rect.area(), std::cmp::Reverse(node))).map_or(0, |(node, _)| node)
    }

    /// Soft pixels that lie around a box, and hardly in it.
    fn shadow(&self, mask: &Mask, region: Region, in_mockup: bool) -> Option<Blemish> {
        let (tree, area) = (&self.matcher.tree, region.area);
        let plane = if in_mockup { &self.matcher.mockup } else { &self.matcher.page };
        let pixels = area.rows().flat_map(|y| area.columns().map(move |x| PixelRect::new(x, y, 1, 1)));
        let pixels: Vec<PixelRect> = pixels
            .filter(|pixel| mask.contains(pixel.left, pixel.top))
            .step_by(1 + region.pixels as usize / 300)
            .collect();
        let most = |test: &dyn Fn(PixelRect) -> bool, share: usize| {
            pixels.iter().filter(|&&pixel| test(pixel)).count() * 100 >= pixels.len() * share
        };
        let is_soft = most(
            &|pixel| plane.range(pixel.grown(1)).is_some_and(|(low, high)| high - low < SOFT_CONTRAST),
            50,
        );
        let casts = |&(node, rect): &(NodeId, PixelRect)| {
            let has_shadow = tree.snapshot.style(node).has_shadow;
            let spans = rect.intersection(area.grown(SHADOW_REACH)).area() > 0
                && (area.width() * 2 >= rect.width() || area.height() * 2 >= rect.height());
            let may_cast = has_shadow
                || (in_mockup
                    && is_soft
                    && region.pixels as i32 > rect.width().min(rect.height()) * 3
                    && tree.is_filled(node));
            may_cast
                && spans
                && most(&|pixel| gap(rect, pixel) <= if has_shadow { SHADOW_REACH } else { THIN }, 10)
                && rect.grown(SHADOW_REACH).encloses(area)
                && most(&|pixel| !is_inside(rect.grown(-2), tree.snapshot.style(node).radius, pixel), 85)
        };
        let distance = |rect: PixelRect| {
            pixels.iter().map(|&pixel| gap(rect, pixel)).sum::<i32>() / pixels.len().max(1) as i32
        };
        let (node, rect) = self
            .boxes(in_mockup)
            .filter(casts)
            .min_by_key(|&(node, rect)| (distance(rect), !tree.snapshot.style(node).has_shadow))?;
        let [actual, expected] = match (in_mockup, tree.snapshot.style(node).has_shadow) {
            (false, _) => ["a shadow", "none"],
            (true, true) => ["a shadow", "a stronger shadow"],
            (true, false) => ["none", "a shadow"],
        }
        .map(String::from);
        (is_soft || distance(rect) <= 4).then(|| Blemish {
            node,
            property: "box-shadow".into(),
            reading: Reading::Keyword { actual, expected },
        })
    }

    /// A line along a side of a box, or all around it, that only the mockup has.
    fn line(&self, area: PixelRect) -> Option<Blemish> {
        let fit = |(node, rect): (NodeId, PixelRect)| {
            let is_thin = area.width().min(area.height()) <= THIN;
            let sides = Side::ALL
                .into_iter()
                .filter(move |_| is_thin)
                .map(move |side| (Some(side), side.strip(rect, 0).grown(2)));
            sides
                .chain((!is_thin).then_some((None, rect.grown(1))))
                .map(move |(side, outline)| (node, side, outline.grown(2).overlap(area.grown(2))))
        };
        let (node, side, _) = self
            .boxes(true)
            .flat_map(fit)
            .filter(|fit| fit.2 > if fit.1.is_some() { 0.55 } else { 0.85 })
            .max_by(|a, b| a.2.total_cmp(&b.2))?;
        let (rect, scene) = (self.placement.rect(node), self.matcher.scene);
        let strip = side.unwrap_or(Side::Top).strip(rect, 4);
        let tone = |picture, strip: PixelRect| surroundings(picture, strip);
        let ground = tone(&scene.page, side.unwrap_or(Side::Top).strip(self.matcher.tree.rect(node), 4))?;
        let across = (-2..=2)
            .filter_map(|depth| tone(&scene.mockup, strip.moved(side.unwrap_or(Side::Top).inward(depth))));
        let color = across.max_by(|a, b| (*a - ground).peak().total_cmp(&(*b - ground).peak()))?;
        let property = side.map_or("border".into(), |side| format!("border-{}", side.name()));
        let reading =
            Reading::Keyword { actual: "none".into(), expected: format!("1px solid {}", color.hex()) };
        // A shadow would darken what is outside as well, and most of all below.
        let outer = side.unwrap_or(Side::Bottom);
        let beyond = |picture, rect| tone(picture, outer.strip(rect, 4).moved(outer.inward(-3)));
        let is_crisp =
            (beyond(&scene.mockup, rect)? - beyond(&scene.page, self.matcher.tree.rect(node))?).peak() < 4.0;
        (is_crisp && (color - ground).peak() > 6.0).then_some(Blemish { node, property, reading })
    }

    fn different(&self, region: Region) -> Cause {
        let (tree, around) = (&self.matcher.tree, self.smallest_around(region.area, false));
        let closest = self
            .boxes(false)
            .map(|(node, rect)| (node, rect.overlap(region.area) + 0.2 * f32::from(tree.is_textured(node))))
            .filter(|fit| fit.1 > 0.4)
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let node = closest.map_or(around, |(node, _)| node);
        let suspects = [node, self.matcher.painters.top(region.area.centre())]
            .into_iter()
            .chain(tree.snapshot.lineage(node).take(3));
        let mut cause =
            Cause::new(FindingKind::Appearance, distinct(suspects), region.area, importance(region));
        if tree.snapshot.node(node).content == Content::Picture {
            (cause.kind, cause.remark) =
                (FindingKind::Content, "shows another picture than the mockup does".into());
        }
        cause
    }

    /// Blames the neighbours of the place where it should be, the nearest first.
    fn missing(&self, region: Region) -> Missing {
        let (tree, container) = (&self.matcher.tree, self.smallest_around(region.area, true));
        if tree.snapshot.node(container).content == Content::Picture {
            let cause = self.different(Region { area: tree.rect(container), ..region });
            return Missing { cause, in_mockup: region.area };
        }
        let nearest_children = |parent: NodeId| {
            let mut children: Vec<NodeId> = tree
                .children(parent)
                .filter(|&child| self.placement.rect(child) != PixelRect::default())
                .collect();
            // A box that holds nothing is the likeliest to have lost it.
            children.order_by_key(|&child| {
                gap(self.placement.rect(child), region.area)
                    - if tree.rect(child).is_empty() { 32 } else { 0 }
            });
            children
        };
        let children = nearest_children(container);
        let inner = children.first().and_then(|&child| nearest_children(child).first().copied());
        // Among an element's own words, the children are less telling than the element.
        let first = children.first().copied().filter(|_| !tree.has_words(container));
        let first = first.map(|first| inner.filter(|&inner| tree.rect(inner).is_empty()).unwrap_or(first));
        let is_hollow =
            |&node: &NodeId| tree.is_hollow(node) && gap(self.placement.rect(node), region.area) <= THIN;
        let hollow =
            tree.ids().filter(is_hollow).min_by_key(|&node| gap(self.placement.rect(node), region.area));
        let suspects = hollow
            .into_iter()
            .chain(first)
            .chain([container])
            .chain(inner)
            .chain(children.into_iter().take(2))
            .chain(tree.snapshot.node(container).parent);
        let suspects = distinct(suspects);
        let on_page = region.area.moved(Offset::ZERO - self.placement.shift(self.matcher, suspects[0]));
        let last_row = self.matcher.scene.page.height() - 1;
        let on_page = PixelRect { top: on_page.top.min(last_row), ..on_page };
        let place = if suspects[0] == container { "inside" } else { "next to" };
        Missing::new(suspects, place, on_page, region.area, importance(region) + 0.1)
    }

    /// Words that the page has in the colour of their ground, and the mockup does not.
    fn unveiled(&self, area: PixelRect) -> Option<Blemish> {
        let (tree, mockup) = (&self.matcher.tree, &self.matcher.scene.mockup);
        let (node, target) = tree.snapshot.words.iter().find_map(|word| {
            let rect = PixelRect::snapped(word.rect);
            let target = rect.moved(self.placement.shift(self.matcher, word.node));
            let is_blank =
                || self.matcher.page.range(rect).is_some_and(|(low, high)| high - low < SOFT_CONTRAST / 2);
            (target.intersection(area).area() * 3 > target.area() && is_blank())
                .then_some((word.node, target))
        })?;
        let ground = surroundings(mockup, target)?;
        let seen = Tone::from(tree.snapshot.style(node).color);
        let delta = ground + strongest(mockup, target, ground) - seen;
        Some(Blemish { node, property: "color".into(), reading: Reading::Color { seen, delta, error: 24.0 } })
    }
}
