//! Hypotheses about words that the mockup has in another shape.

use super::hypothesis::Hypothesis;
use super::propose::Proposer;
use super::standing::Standing;
use crate::compare::length;
use crate::compare::matching::Matcher;
use crate::compare::matching::plane::Plane;
use crate::compare::matching::template::Template;
use crate::order::Order;
use crate::protocol::NodeId;
use crate::raster::{Filter, Offset, PixelRect, resize};
use std::collections::BTreeMap;

const MEASURED: f32 = 0.85;
const GUESSED: f32 = 0.42;
/// A stretched word is never as good a likeness as a redrawn one.
const LEAST_LIKENESS: f32 = 0.72;
/// A letter is about half as wide as its font is large.
const LETTER_WIDTH: f32 = 0.52;
/// Bold is wider than regular by less than this.
const SLIGHT: f32 = 0.15;
const FAMILIES_TRIED: usize = 3;

/// How much wider and taller the mockup draws a word.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    across: f32,
    uniform: bool,
    word_width: f32,
}

/// Looks near the word's place for the word enlarged, shrunk, widened and narrowed.
pub fn measure_stretch(matcher: &Matcher, standing: &Standing, pieces: &[usize]) -> Option<Stretch> {
    let words = pieces.iter().copied().filter(|&index| matcher.pieces[index].word().is_some());
    let size = matcher.tree.snapshot.style(matcher.pieces[*pieces.first()?].node).font_size;
    // Early words have drifted least, and about six letters are enough to tell a size by.
    let index = words
        .take(4)
        .min_by_key(|&index| (matcher.pieces[index].rect.width() - (3.5 * size) as i32).abs())?;
    let (rect, spot) = (matcher.pieces[index].rect, &standing.spots[index]);
    let running = standing.spots[..index]
        .iter()
        .rev()
        .find(|spot| spot.score >= matcher.noise.good)
        .map_or(Offset::ZERO, |spot| spot.shift);
    let centre = spot.area.origin() + Offset { x: 0, y: running.y - spot.shift.y };
    let reach = (rect.width() + 2 * size as i32).min(160);
    let window = PixelRect {
        left: centre.x - reach,
        right: centre.x + reach,
        top: centre.y - 14,
        bottom: centre.y + 15,
    };

    let word = matcher.scene.page.crop(rect.grown(2));
    let step = (word.width() / 36).max(1) as usize;
    let widths =
        (word.width() * 3 / 5..=word.width() * 8 / 5).step_by(step).filter(|&width| width != word.width());
    let shapes = widths.flat_map(|width| [(width, true), (width, false)]).filter_map(|(width, uniform)| {
        let across = width as f32 / word.width() as f32;
        let height = if uniform { (word.height() as f32 * across).round() as i32 } else { word.height() };
        let plane = Plane::of(&resize(&word, width, height, Filter::Bilinear));
        let template = Template::cut(&plane, plane.bounds().grown(-1))?;
        let likeness = template
            .search(&matcher.mockup, window, LEAST_LIKENESS.max(spot.score))
            .into_iter()
            .map(|(_, score)| score)
            .reduce(f32::max)?;
        Some((Stretch { across, uniform, word_width: rect.width() as f32 }, likeness))
    });
    shapes.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(stretch, _)| stretch)
}

impl Proposer<'_> {
    /// For `node`'s own words, or those of a control. `container` holds all the words that are wrong alike.
    pub fn typography(&self, node: NodeId, container: NodeId, stretch: Option<Stretch>) -> Vec<Hypothesis> {
        let snapshot = self.matcher.tree.snapshot;
        let mut all = Vec::new();
        for property in
            ["font-size", "font-weight", "letter-spacing", "text-transform", "font-family", "font-style"]
        {
            let origin = self.stylebook.origin(snapshot, node, property);
            let mut subjects = vec![(origin.unwrap_or(container), 1.0)];
            if origin.is_none_or(|origin| origin < container) {
                subjects.push((container, 0.8));
            }
            for (subject, closeness) in subjects {
                let mut own = self.familiar(subject.into(), property);
                for hypothesis in &mut own {
                    hypothesis.prior += self.support(hypothesis, stretch);
                }
                own.extend(self.guesses(node, subject, property, stretch));
                all.extend(own.into_iter().map(|hypothesis| Hypothesis {
                    prior: hypothesis.prior.min(1.0) * closeness,
                    ..hypothesis
                }));
            }
        }
        all
    }

    /// What the measured stretch adds to the prior of a value that the page already has.
    fn support(&self, hypothesis: &Hypothesis, stretch: Option<Stretch>) -> f32 {
        let (node, property) = (hypothesis.subject.node, hypothesis.property());
        let slight = stretch.is_some_and(|stretch| (stretch.across - 1.0).abs() < SLIGHT);
        let size = self.stylebook.state(node, property).and_then(|state| {
            Some(self.resolve(node, state, &hypothesis.value)? / length::pixels(&state.computed)?)
        });
        match (property, stretch.zip(size)) {
            ("font-size", Some((stretch, size))) if (size / stretch.across - 1.0).abs() < 0.05 => 0.5,
            ("font-size", _) => 0.0,
            ("font-weight", _) if slight => 0.4,
            ("letter-spacing", _) if stretch.is_some_and(|stretch| !stretch.uniform) || slight => 0.4,
            _ => 0.2,
        }
    }

    fn guesses(
        &self,
        node: NodeId,
        subject: NodeId,
        property: &str,
        stretch: Option<Stretch>,
    ) -> Vec<Hypothesis> {
        let Some(state) = self.stylebook.state(subject, property) else { return Vec::new() };
        let style = self.matcher.tree.snapshot.style(node);
        let current = length::pixels(&state.computed).unwrap_or(0.0);
        let slight = stretch.is_none_or(|stretch| (stretch.across - 1.0).abs() < SLIGHT);
        let among = |values: &[&str], prior: f32| {
            let others = values.iter().filter(|&&value| value != state.computed);
            (0..)
                .zip(others)
                .map(|(rank, &value)| {
                    Hypothesis::new(subject.into(), property, value, prior - 0.02 * rank as f32)
                })
                .collect()
        };
        match (property, stretch) {
            ("font-size", Some(stretch)) => {
                let prior = if stretch.uniform { MEASURED } else { GUESSED * f32::from(slight) };
                vec![Hypothesis {
                    prior,
                    ..Hypothesis::length(subject.into(), state, current, current * stretch.across, 0.5)
                }]
            }
            ("font-size", None) => {
                let nudged =
                    |step: f32| Hypothesis::length(subject.into(), state, current, current + step, 0.1);
                [1.0, -1.0, 0.5, -0.5].map(|step| Hypothesis { prior: GUESSED - 0.05, ..nudged(step) }).into()
            }
            ("letter-spacing", Some(stretch)) if !stretch.uniform || slight => {
                let gaps = (stretch.word_width / (LETTER_WIDTH * style.font_size + current) - 1.0).max(1.0);
                let to = current + (stretch.across - 1.0) * stretch.word_width / gaps;
                vec![Hypothesis {
                    prior: MEASURED - 0.2,
                    ..Hypothesis::length(subject.into(), state, current, to, 0.2)
                }]
            }
            ("font-weight", _) if slight => {
                let weights = if style.font_weight >= 600 {
                    ["400", "500", "600", "700", "300", "800"]
                } else {
                    ["700", "600", "400", "500", "300", "800"]
                };
                among(&weights, if stretch.is_some() { MEASURED - 0.15 } else { GUESSED + 0.1 })
            }
            ("text-transform", _) => among(&["none", "uppercase", "capitalize"], GUESSED),
            ("font-style", _) => among(&["normal", "italic"], GUESSED - 0.1),
            ("font-family", _) => among(
                &[&self.families_in_use()[..], &["sans-serif", "serif", "monospace"]].concat(),
                GUESSED - 0.04,
            ),
            _ => Vec::new(),
        }
    }

    fn families_in_use(&self) -> Vec<&str> {
        let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
        for style in &self.matcher.tree.snapshot.styles {
            *uses.entry(&style.font_family).or_default() += 1;
        }
        let mut families = Vec::from_iter(uses);
        families.order_by_key(|&(_, uses)| std::cmp::Reverse(uses));
        families.into_iter().take(FAMILIES_TRIED).map(|(family, _)| family).collect()
    }
}
