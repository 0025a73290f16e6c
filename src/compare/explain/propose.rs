//! Turns leads into hypotheses about layout.
//!
//! The picture says where and by how much. Several changes usually give the same picture (one box's
//! margin or the next one's padding), so the cascade ranks them: a value that the page already uses
//! in that place is likelier than a new one.

use super::clues::{Clue, Symptom, is_wrap};
use super::hypothesis::{Hypothesis, Measured, authored, is_inherited, is_possible};
use super::leads::Lead;
use crate::compare::length::{self, Unit, is_round};
use crate::compare::matching::Matcher;
use crate::compare::side::{Axis, Side, family};
use crate::compare::stylebook::Stylebook;
use crate::protocol::{NodeId, PropertyState, Pseudo, Subject};

/// The measured change leads to a value that the element overrides, or that its peers have.
const CONFIRMED: f32 = 1.0;
const AWAKENING: f32 = 0.8;
/// The browser's own margin or padding, where the mockup has none.
const FORGOTTEN_RESET: f32 = 0.78;
const DECLARED: f32 = 0.62;
/// Such a value, where the picture gives no length to check it against.
const FAMILIAR: f32 = 0.55;
/// What the element would have without its declaration.
const DEFAULT: f32 = 0.36;
const UNDECLARED: f32 = 0.33;
const GUESSED: f32 = 0.2;
const ROUNDER: f32 = 0.12;
/// A piece further than this from its place was more likely laid out another way than spaced wrongly.
const FAR: f32 = 32.0;
const THICK_BORDER: f32 = 5.0;

const KEYWORDS: [(&str, &[&str]); 9] = [
    ("display", &["block", "flex", "inline-block", "inline", "grid"]),
    ("position", &["relative", "absolute", "fixed"]),
    ("float", &["left", "right"]),
    ("text-align", &["left", "center", "right"]),
    ("vertical-align", &["top", "middle", "bottom"]),
    ("justify-content", &["center", "space-between", "flex-start", "flex-end"]),
    ("align-items", &["center", "stretch", "flex-start", "flex-end"]),
    ("flex-direction", &["row", "column"]),
    ("flex-wrap", &["wrap"]),
];

pub struct Proposer<'a> {
    pub matcher: &'a Matcher<'a>,
    pub stylebook: &'a Stylebook,
}

impl Proposer<'_> {
    pub fn for_lead(&self, clue: &Clue, lead: &Lead) -> Vec<Hypothesis> {
        let mut all = Vec::new();
        for (property, change) in &lead.lengths {
            all.extend(self.lengths(lead.node.into(), property, *change));
            let origin = is_inherited(property)
                .then(|| self.stylebook.origin(self.matcher.tree.snapshot, lead.node, property));
            all.extend(
                origin
                    .flatten()
                    .filter(|&origin| origin != lead.node)
                    .into_iter()
                    .flat_map(|origin| self.lengths(origin.into(), property, *change)),
            );
            for pseudo in [Pseudo::Before, Pseudo::After] {
                let generated =
                    self.lengths(Subject { node: lead.node, pseudo: Some(pseudo) }, property, *change);
                all.extend(
                    generated
                        .into_iter()
                        .filter(|hypothesis| hypothesis.prior >= DECLARED)
                        .map(|hypothesis| Hypothesis { prior: DECLARED * 0.8, ..hypothesis }),
                );
            }
        }
        match clue.symptom {
            Symptom::BorderWidth { side, width } => {
                let property = format!("border-{}-width", side.name());
                return vec![Hypothesis::new(
                    lead.node.into(),
                    &property,
                    length::number(width) + "px",
                    CONFIRMED + ROUNDER,
                )];
            }
            Symptom::Shift(found) => {
                let mut keywords = self.keywords(lead.node, Some(found.axis));
                for hypothesis in keywords.iter_mut().filter(|_| found.delta.abs() as f32 > FAR) {
                    // These two turn a row into a column and back, which moves things further than any spacing.
                    hypothesis.prior += if hypothesis.property().starts_with("flex-") { 0.45 } else { 0.2 };
                }
                all.extend(keywords);
                all.extend(self.alignments(lead.node, &found));
                if is_wrap(self.matcher, &found) && self.matcher.tree.contains(lead.node, clue.node) {
                    // Lines end elsewhere in a box of another width, and the break does not say which.
                    let widths = ["width", "max-width"].map(|width| self.familiar(lead.node.into(), width));
                    all.extend(
                        widths
                            .into_iter()
                            .flatten()
                            .map(|width| Hypothesis { prior: width.prior + 0.3, ..width }),
                    );
                }
            }
            Symptom::LostEdge(side) => {
                all.extend(self.keywords(lead.node, Some(side.axis())));
                let properties = [
                    side.axis().dimension().into(),
                    format!("margin-{}", side.name()),
                    format!("padding-{}", side.name()),
                ];
                all.extend(properties.iter().flat_map(|property| self.familiar(lead.node.into(), property)));
            }
            Symptom::Unrecognised { .. } => all.extend(self.keywords(lead.node, None)),
        }
        all
    }

    fn lengths(&self, subject: Subject, property: &str, change: f32) -> Vec<Hypothesis> {
        let Some(state) = self.stylebook.state(subject, property) else { return Vec::new() };
        let style = self.matcher.tree.snapshot.style(subject.node);
        let is_size = property.ends_with("width") || property.ends_with("height");
        let declared =
            state.declaration.is_some() && !matches!(authored(state), Some("auto" | "none" | "inherit"));
        let applies = match property {
            "top" | "right" | "bottom" | "left" => {
                matches!(&*style.position, "absolute" | "fixed") && subject.pseudo.is_none()
                    || declared && (style.position != "static" || subject.pseudo.is_some())
            }
            "row-gap" | "column-gap" => style.display.contains("flex") || style.display.contains("grid"),
            _ if property.starts_with("border") => declared && state.computed != "0px",
            _ => declared || !(property.starts_with("min-") || property.starts_with("max-")),
        };
        let normal = if property == "line-height" { 1.2 * style.font_size } else { 0.0 };
        let current = length::pixels(&state.computed).or((state.computed == "normal").then_some(normal));
        let Some(current) = current.filter(|_| applies) else { return Vec::new() };

        let slack = if self.matcher.noise.exact { 1.0 } else { 2.0 } + self.matcher.jitter as f32 * 0.6;
        let mut all = self.familiar(subject, property);
        let is_inset = matches!(property, "top" | "right" | "bottom" | "left");
        all.extend(
            (is_inset && current * change < 0.0).then(|| Hypothesis::new(subject, property, "0px", FAMILIAR)),
        );
        for hypothesis in &mut all {
            let Some(to) = self.resolve(subject.node, state, &hypothesis.value) else { continue };
            hypothesis.measured = Some(Measured {
                unit: Unit::of(authored(state), &state.computed),
                from: current,
                to,
                familiar: true,
            });
            // Centring halves a change, and collapsing margins hide some of it.
            let fits = |factor: f32| (to - current - change * factor).abs() < slack * factor.max(1.0);
            hypothesis.prior = match (
                fits(1.0),
                !self.matcher.is_hand_drawn() && (fits(2.0) || fits(0.5)),
                (to - current) * change > 0.0,
            ) {
                _ if (to - current).abs() < 0.1 + self.matcher.jitter as f32 => 0.0,
                (true, ..) => CONFIRMED - (FAMILIAR - hypothesis.prior) / 2.0,
                (_, true, _) => 0.8 - (FAMILIAR - hypothesis.prior) / 2.0,
                (.., true) => hypothesis.prior,
                _ => hypothesis.prior * 0.6,
            };
        }

        let is_spacing = property.starts_with("margin") || property.starts_with("padding");
        if is_spacing && state.declaration.is_none() && current != 0.0 && (current + change).abs() < slack {
            let reset = Hypothesis::new(subject, property, "0px", FORGOTTEN_RESET);
            let sides = Side::ALL.map(|side| format!("{}-{}", family(property), side.name()));
            all.extend([Hypothesis { properties: sides.into(), ..reset.clone() }, reset]);
        }

        // A fraction that is there now may be meant.
        let errors: &[f32] = if self.matcher.noise.exact { &[0.45, 0.02] } else { &[1.05, 0.45] };
        for &error in errors {
            let hypothesis = Hypothesis::length(subject, state, current, current + change, error);
            let to = hypothesis.measured.as_ref().map_or(current, |measured| measured.to);
            let prior = match (declared && current != 0.0, is_size && property != "line-height") {
                _ if !is_possible(property, to) || to == current => continue,
                _ if property.starts_with("border") && change.abs() > 3.0 * THICK_BORDER => continue,
                _ if to < 0.0 && current >= 0.0 => GUESSED,
                (true, _) => DECLARED,
                (false, true) => GUESSED,
                (false, false) => UNDECLARED,
            };
            let rounder = f32::from(is_round(to)) - f32::from(is_round(current) && current != 0.0);
            let usual = match property {
                "line-height" => style.font_size / 2.0,
                _ if property.starts_with("border") => THICK_BORDER,
                _ => FAR,
            };
            let plausible = (usual / change.abs()).clamp(0.2, 1.0);
            all.push(Hypothesis {
                prior: (prior + ROUNDER * rounder) * plausible * if error < 0.1 { 0.9 } else { 1.0 },
                ..hypothesis
            });
        }
        all
    }

    /// The values that the page already has for this place: overridden, on peers, or by default.
    pub fn familiar(&self, subject: Subject, property: &str) -> Vec<Hypothesis> {
        let Some(state) = self.stylebook.state(subject, property) else { return Vec::new() };
        let parent = self
            .matcher
            .tree
            .snapshot
            .node(subject.node)
            .parent
            .and_then(|parent| self.stylebook.state(parent, property));
        let repeats_parent =
            is_inherited(property) && parent.is_some_and(|parent| parent.computed == state.computed);
        let is_declared = state.declaration.is_some();
        // A shared declaration is borne out wherever else it looks right.
        let is_own = state.declaration.as_ref().is_some_and(|declaration| !declaration.shared);
        let default = (is_declared && state.overridden.is_none() && !repeats_parent).then_some("revert");
        // A size that follows from content says nothing about another element's.
        let peers = state.peers.as_deref().filter(|_| is_declared || !matches!(property, "width" | "height"));
        let values = [
            (state.overridden.as_deref(), FAMILIAR),
            (peers, FAMILIAR - 0.02),
            (default, if is_own { FAMILIAR - 0.04 } else { DEFAULT }),
        ];
        let differs = |value: &&str| *value != state.computed && Some(*value) != authored(state);
        let hypothesis = |(value, prior): (Option<&str>, f32)| {
            Some(Hypothesis::new(subject, property, value.filter(differs)?, prior))
        };
        values.into_iter().filter_map(hypothesis).collect()
    }

    /// In pixels, where that can be told without the browser.
    pub fn resolve(&self, node: NodeId, state: &PropertyState, value: &str) -> Option<f32> {
        let snapshot = self.matcher.tree.snapshot;
        let parent = snapshot.node(node).parent.unwrap_or(node);
        let em = snapshot.style(if state.name == "font-size" { parent } else { node }).font_size;
        if matches!(value, "revert" | "inherit") && is_inherited(&state.name) {
            return length::pixels(&self.stylebook.state(parent, &state.name)?.computed);
        }
        if matches!(value, "revert" | "auto")
            && state.name == "width"
            && snapshot.style(node).display == "block"
        {
            return Some(self.content_box(parent).width() as f32);
        }
        let is_spacing = state.name.starts_with("margin")
            || state.name.starts_with("padding")
            || state.name.ends_with("gap");
        match length::split(value).or((value == "revert" && is_spacing).then_some((0.0, "px")))? {
            (number, "px") => Some(number),
            (number, "pt") => Some(number * 4.0 / 3.0),
            (number, "rem") => Some(number * snapshot.style(0).font_size),
            (number, "em" | "") => Some(number * em),
            _ => None,
        }
    }

    /// The values under which the element's other declarations, idle as things are, would take effect.
    fn awakening(&self, node: NodeId, state: &PropertyState) -> Vec<Hypothesis> {
        let (values, idle): (&[&str], &[&str]) = match (&*state.name, &*state.computed) {
            ("display", "block" | "inline" | "inline-block") => (
                &["flex", "inline-flex", "grid"],
                &["align-items", "justify-content", "flex-direction", "flex-wrap", "column-gap"],
            ),
            ("position", "static") => {
                (&["absolute", "relative", "fixed"], &["top", "right", "bottom", "left"])
            }
            _ => return Vec::new(),
        };
        let is_declared = |property: &&str| {
            self.stylebook.state(node, property).is_some_and(|state| state.declaration.is_some())
        };
        let ranked = (0..).zip(values).filter(|_| idle.iter().any(is_declared));
        ranked
            .map(|(rank, &value)| {
                Hypothesis::new(node.into(), &state.name, value, AWAKENING - 0.2 * rank as f32)
            })
            .collect()
    }

    /// The part in a table that its tag, or the cells that it holds, are waiting for it to play.
    fn table_role(&self, node: NodeId) -> Option<&'static str> {
        let tree = &self.matcher.tree;
        let generated = self.stylebook.state(Subject { node, pseudo: Some(Pseudo::Before) }, "display");
        let children = tree.children(node).map(|child| &tree.snapshot.style(child).display);
        let holds_cells =
            children.chain(generated.map(|state| &state.computed)).any(|display| display == "table-cell");
        let is_loose = holds_cells && !tree.snapshot.style(node).display.contains("table");
        tree.lost_table_role(node).or(is_loose.then_some("table"))
    }

    fn keywords(&self, node: NodeId, axis: Option<Axis>) -> Vec<Hypothesis> {
        let display = &self.matcher.tree.snapshot.style(node).display;
        let mut all = Vec::new();
        for (property, values) in KEYWORDS {
            let applies = match property {
                "text-align" => axis != Some(Axis::Y) && display != "inline",
                "vertical-align" => {
                    axis == Some(Axis::Y) && (display.starts_with("inline") || display == "table-cell")
                }
                "display" | "position" | "float" => node > 1,
                _ => display.contains("flex") || display.contains("grid"),
            };
            let Some(state) = self.stylebook.state(node, property).filter(|_| applies) else { continue };
            let mut familiar = self.familiar(node.into(), property);
            // Nearly every layout has these, and they are seldom what is wrong.
            familiar.retain(|hypothesis| {
                !(hypothesis.value == "revert"
                    && matches!(
                        &*state.computed,
                        "static" | "none" | "row" | "normal" | "nowrap" | "baseline"
                    ))
            });
            all.extend(familiar);
            if property == "position" && state.computed == "absolute" {
                all.extend(
                    ["static", "relative"]
                        .map(|value| Hypothesis::new(node.into(), property, value, FAMILIAR - 0.05)),
                );
            }
            all.extend(self.awakening(node, state));
            let role = self.table_role(node).filter(|&role| property == "display" && role != state.computed);
            all.extend(role.map(|role| Hypothesis::new(node.into(), property, role, AWAKENING)));
            let prior = if state.declaration.is_some() && !matches!(property, "display" | "position") {
                UNDECLARED
            } else {
                GUESSED
            };
            let others = values.iter().filter(|&&value| value != state.computed);
            all.extend((0..).zip(others).map(|(rank, &value)| {
                Hypothesis::new(node.into(), property, value, prior - 0.01 * rank as f32)
            }));
        }
        all
    }
}
