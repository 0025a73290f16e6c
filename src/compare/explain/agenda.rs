//! Chooses the clues to work on, and lists the hypotheses for them, likeliest first.

use super::clues::{Clue, Symptom};
use super::hypothesis::Hypothesis;
use super::leads::{self, Lead};
use super::propose::Proposer;
use super::standing::Standing;
use super::typography::measure_stretch;
use crate::Result;
use crate::compare::matching::{Matcher, State};
use crate::compare::statistics::share;
use crate::compare::stylebook::{Reach, Stylebook};
use crate::host::Host;
use crate::order::Order;
use crate::protocol::{Content, NodeId, Pseudo, Subject};
use std::collections::{BTreeSet, HashMap};

/// More clues than this at once spread the trials too thinly.
const MOST_CLUES: usize = 14;
const FOREMOST_CLUES: usize = 6;
/// On a hand-drawn mockup any of many breaks may be the fault, but few hypotheses are tried for each.
const MOST_JITTERY_CLUES: usize = 90;
/// There a break is explained only by a value that the page itself bears out, unless it is this large.
const BEYOND_DOUBT: i32 = 12;
const BORNE_OUT: f32 = 0.74;
/// What may be noise is explained by nothing far-fetched.
const PLAUSIBLE: f32 = 0.5;
const MOST_TYPEFACES: usize = 3;
/// Changing a shared rule for one element alone means adding an exception, which is the larger edit.
const EXCEPTION: f32 = 0.7;
const HIDING: f32 = 0.7;
const COPY: f32 = 0.8;
/// Short words and digits often pass in another font, so not all that a change of font reaches looks wrong.
const SHARE_WRONG: f32 = 0.55;
/// Nobody rewords this many elements in one place, so it is their type that differs.
const WIDESPREAD: usize = 5;
const WIDESPREAD_BONUS: f32 = 0.6;

pub async fn draw_up(
    host: &mut impl Host,
    matcher: &Matcher<'_>,
    stylebook: &mut Stylebook,
    standing: &Standing,
    clues: &[Clue],
) -> Result<Vec<Hypothesis>> {
    let snapshot = matcher.tree.snapshot;
    let chosen: Vec<(usize, f32, Vec<Lead>)> = choose(matcher, clues)
        .into_iter()
        .map(|(index, weight)| {
            (
                index,
                weight,
                leads::follow(matcher, &clues[index])
                    .into_iter()
                    .filter(|lead| !matcher.is_hand_drawn() || lead.closeness > 0.5)
                    .collect(),
            )
        })
        .collect();
    let leads = || chosen.iter().flat_map(|(.., leads)| leads);
    let generated =
        leads().filter(|lead| lead.closeness == 1.0 && !matcher.is_hand_drawn()).flat_map(|lead| {
            [Pseudo::Before, Pseudo::After].map(|pseudo| Subject { node: lead.node, pseudo: Some(pseudo) })
        });
    stylebook
        .learn(host, leads().flat_map(|lead| snapshot.lineage(lead.node)).map(Subject::from).chain(generated))
        .await?;

    let proposer = Proposer { matcher, stylebook };
    let (mut agenda, mut typefaces) = (Vec::new(), 0);
    for (index, weight, leads) in &chosen {
        let clue = &clues[*index];
        let mut own = Vec::new();
        for lead in leads {
            own.extend(
                proposer
                    .for_lead(clue, lead)
                    .into_iter()
                    .map(|hypothesis| Hypothesis { prior: hypothesis.prior * lead.closeness, ..hypothesis }),
            );
        }
        own.extend(copies(matcher, clue, leads));
        if let Symptom::Unrecognised { pieces } = &clue.symptom {
            own.extend(hiding(matcher, standing, clue.node));
            if snapshot.node(clue.node).content == Content::Picture {
                own.extend(
                    ["width", "height"]
                        .into_iter()
                        .flat_map(|size| proposer.familiar(clue.node.into(), size)),
                );
            } else if typefaces < MOST_TYPEFACES {
                typefaces += 1;
                let (container, count) = container(matcher, clues, clue);
                let bonus = WIDESPREAD_BONUS * f32::from(count >= WIDESPREAD && !matcher.is_hand_drawn());
                let stretch = measure_stretch(matcher, standing, pieces);
                own.extend(proposer.typography(clue.node, container, stretch).into_iter().map(
                    |hypothesis| Hypothesis {
                        prior: hypothesis.prior + bonus * (1.0 - hypothesis.prior),
                        ..hypothesis
                    },
                ));
            }
        }
        let is_blatant =
            matches!(clue.symptom, Symptom::Shift(found) if found.unexplained.abs() >= BEYOND_DOUBT);
        let least = match (matcher.is_hand_drawn(), is_blatant) {
            (false, _) if clue.is_slight(matcher) => PLAUSIBLE,
            (false, _) => 0.0,
            (true, true) => PLAUSIBLE,
            (true, false) => BORNE_OUT,
        };
        for hypothesis in own.into_iter().filter(|hypothesis| hypothesis.prior > least) {
            let hypothesis = Hypothesis { clue: *index, prior: hypothesis.prior * weight, ..hypothesis };
            let declaration = stylebook
                .state(hypothesis.subject, hypothesis.property())
                .and_then(|state| state.declaration.as_ref());
            let is_shared = !hypothesis.hiding() && declaration.is_some_and(|declaration| declaration.shared);
            agenda.extend(is_shared.then(|| Hypothesis { reach: Reach::Rule, ..hypothesis.clone() }));
            agenda.push(Hypothesis {
                prior: hypothesis.prior * if is_shared { EXCEPTION } else { 1.0 },
                ..hypothesis
            });
        }
    }
    agenda.order_by(|a, b| a.prior.total_cmp(&b.prior));
    Ok(agenda)
}

/// The weightiest clues.
pub fn foremost(matcher: &Matcher, clues: &[Clue]) -> Vec<usize> {
    choose(matcher, clues).into_iter().take(FOREMOST_CLUES).map(|(index, _)| index).collect()
}

/// The first clue of each sort, with its weight. Repeats of a sort have the same cause, and a cause
/// usually comes before its consequences.
fn choose(matcher: &Matcher, clues: &[Clue]) -> Vec<(usize, f32)> {
    let mut seen: HashMap<_, i32> = HashMap::new();
    let mut order: Vec<usize> = (0..clues.len()).collect();
    order.order_by_key(|&index| clues[index].node);
    let weigh = |(rank, index): (usize, usize)| {
        let clue = &clues[index];
        let style = matcher.tree.snapshot.node(clue.node).style;
        let (sort, size) = match &clue.symptom {
            Symptom::Shift(found) => ((0, found.axis as u32, found.delta.abs()), found.unexplained.abs()),
            Symptom::Unrecognised { .. } => ((1, style, 0), 0),
            Symptom::LostEdge(side) => ((2, style, side.axis() as i32), 0),
            Symptom::BorderWidth { .. } => ((3, style, 0), 0),
        };
        let repeats = seen.entry(sort).and_modify(|repeats| *repeats += 1).or_default();
        // Among hand-drawn spacings the place in the page says nothing, and the size does.
        let standing_out = if matcher.is_hand_drawn() {
            0.84 + 0.02 * size.min(8) as f32
        } else {
            1.0 - 0.004 * rank.min(25) as f32
        };
        (
            index,
            clue.weight * standing_out * if matcher.is_hand_drawn() { 1.0 } else { 0.85_f32.powi(*repeats) },
        )
    };
    let mut weighed: Vec<(usize, f32)> = order.into_iter().enumerate().map(weigh).collect();
    weighed.order_by(|a, b| b.1.total_cmp(&a.1));
    weighed.truncate(if matcher.is_hand_drawn() { MOST_JITTERY_CLUES } else { MOST_CLUES });
    weighed
}

/// The nearest element around all the unrecognised words that are set like the clue's and close by in
/// the tree, and the number of elements that they belong to.
fn container(matcher: &Matcher, clues: &[Clue], clue: &Clue) -> (NodeId, usize) {
    let tree = &matcher.tree;
    let unrecognised = clues.iter().filter(|other| matches!(other.symptom, Symptom::Unrecognised { .. }));
    let wrong: BTreeSet<NodeId> = unrecognised.map(|other| other.node).collect();
    let family = |node: NodeId| &tree.snapshot.style(node).font_family;
    let is_mostly_wrong = |&outer: &NodeId| {
        let written =
            tree.subtree(outer).filter(|&node| tree.has_words(node) && family(node) == family(clue.node));
        share(written.map(|node| wrong.contains(&node))).is_none_or(|share| share > SHARE_WRONG)
    };
    let widest = tree.snapshot.lineage(clue.node).take_while(is_mostly_wrong).last().unwrap_or(clue.node);
    let inside = || wrong.range(tree.subtree(widest));
    (inside().fold(clue.node, |outer, &other| tree.common_ancestor(outer, other)), inside().count())
}

/// An element that repeats its sibling may be there once too often, if it holds what the mockup lacks
/// or takes the room that the mockup does not leave.
fn copies<'a>(
    matcher: &'a Matcher,
    clue: &'a Clue,
    leads: &'a [Lead],
) -> impl Iterator<Item = Hypothesis> + 'a {
    let tree = &matcher.tree;
    let fits = move |&node: &NodeId| match clue.symptom {
        Symptom::Shift(found) => (found.axis.extent(tree.rect(node)) + found.delta).abs() <= 1,
        Symptom::Unrecognised { .. } => tree.contains(node, clue.node),
        _ => false,
    };
    let copies = leads
        .iter()
        .map(|lead| lead.node)
        .filter(fits)
        .filter(|&node| !matcher.is_hand_drawn() && tree.is_copy(node));
    copies.map(|node| Hypothesis::new(node.into(), "display", "none", COPY))
}

/// The node and those of its ancestors of which the mockup has little or nothing may be surplus.
fn hiding<'a>(
    matcher: &'a Matcher,
    standing: &'a Standing,
    node: NodeId,
) -> impl Iterator<Item = Hypothesis> + 'a {
    let mostly_lost = move |&outer: &NodeId| {
        let glyphs = matcher
            .pieces
            .iter()
            .zip(&standing.spots)
            .filter(|(piece, _)| piece.side().is_none() && matcher.tree.contains(outer, piece.node));
        share(glyphs.map(|(_, spot)| spot.state == State::Lost)).is_some_and(|share| share > 0.6)
    };
    let surplus = matcher.tree.snapshot.lineage(node).take_while(mostly_lost);
    (0..).zip(surplus).map(|(height, outer)| {
        Hypothesis::new(outer.into(), "display", "none", HIDING + 0.005 * height as f32)
    })
}
