//! A piece that the mockup has flush with a side of its container, or centred in it, was aligned otherwise.

use super::breaks::Break;
use super::hypothesis::{Hypothesis, authored};
use super::propose::Proposer;
use crate::compare::length;
use crate::compare::side::{Axis, Side};
use crate::protocol::NodeId;
use crate::raster::PixelRect;

const ALIGNED: f32 = 0.9;
/// Adding a declaration is a larger edit than mending one.
const UNDECLARED: f32 = 0.12;
const FLUSH: i32 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Alignment {
    Start,
    Centre,
    End,
}

impl Proposer<'_> {
    pub fn alignments(&self, container: NodeId, found: &Break) -> Vec<Hypothesis> {
        let (tree, piece, axis) = (&self.matcher.tree, &self.matcher.pieces[found.piece], found.axis);
        if !tree.contains(container, piece.node) || (found.delta.abs() <= FLUSH && !self.matcher.noise.exact)
        {
            return Vec::new();
        }
        let child = tree.snapshot.lineage(piece.node).take_while(|&node| node != container).last();
        let words = tree
            .snapshot
            .words
            .iter()
            .filter(|word| tree.contains(container, word.node))
            .map(|word| PixelRect::snapped(word.rect));
        let line = words
            .filter(|word| word.top < piece.rect.centre().y && piece.rect.centre().y < word.bottom)
            .reduce(PixelRect::union);
        let children = tree.children(container).map(|child| tree.rect(child)).reduce(PixelRect::union);
        let room = self.content_box(container);

        let mut all = self.narrowings(container, found);
        let grown = child.filter(|&child| child == piece.node).zip(piece.side()).map(|(child, side)| {
            tree.rect(child).union(side.strip(tree.rect(child), 0).moved(axis.offset(found.delta)))
        });
        let fills = |span: PixelRect| (axis.extent(span) - axis.extent(room)).abs() <= FLUSH;
        let is_aligned =
            self.stylebook.state(container, "align-items").is_some_and(|state| state.declaration.is_some());
        if is_aligned && grown.is_some_and(fills) && !fills(tree.rect(piece.node)) {
            all.push(Hypothesis::new(container.into(), "align-items", "stretch", ALIGNED));
        }
        for span in [child.map(|child| tree.rect(child)), line, children].into_iter().flatten() {
            for shift in [found.delta, found.unexplained] {
                let moved = alignment(room, span.moved(axis.offset(shift)), axis);
                if let Some(moved) = moved.filter(|&moved| alignment(room, span, axis) != Some(moved)) {
                    all.extend(self.declarations(container, child, axis, moved));
                }
            }
        }
        all
    }

    /// The content of a box that automatic margins centre moves by half of what the box shrinks.
    fn narrowings(&self, node: NodeId, found: &Break) -> Vec<Hypothesis> {
        let state = |property| self.stylebook.state(node, property);
        let is_centred = ["margin-left", "margin-right"].map(|margin| state(margin).and_then(authored))
            == [Some("auto"); 2];
        let narrowed = |property| {
            let width = length::pixels(&state("width")?.computed)?;
            let hypothesis = Hypothesis::length(
                node.into(),
                state(property)?,
                width,
                width - 2.0 * found.delta as f32,
                2.1,
            );
            let is_declared = state(property)?.declaration.is_some();
            Some(Hypothesis { prior: ALIGNED - UNDECLARED * f32::from(!is_declared) - 0.1, ..hypothesis })
        };
        ["max-width", "width"]
            .into_iter()
            .filter(|_| is_centred && found.axis == Axis::X)
            .filter_map(narrowed)
            .collect()
    }

    pub fn content_box(&self, node: NodeId) -> PixelRect {
        let borders = self.matcher.tree.snapshot.style(node).border_widths;
        let padding = |side: &str| {
            self.stylebook
                .state(node, &format!("padding-{side}"))
                .and_then(|state| length::pixels(&state.computed))
        };
        let [top, right, bottom, left] = Side::ALL
            .map(|side| (borders[side as usize] + padding(side.name()).unwrap_or(0.0)).round() as i32);
        let rect = self.matcher.tree.rect(node);
        PixelRect {
            left: rect.left + left,
            top: rect.top + top,
            right: rect.right - right,
            bottom: rect.bottom - bottom,
        }
    }

    fn declarations(
        &self,
        container: NodeId,
        child: Option<NodeId>,
        axis: Axis,
        alignment: Alignment,
    ) -> Vec<Hypothesis> {
        let snapshot = self.matcher.tree.snapshot;
        let display = &snapshot.style(container).display;
        let pick = |values: [&'static str; 3]| values[alignment as usize];
        let mut declarations = Vec::new();
        if display.contains("flex") {
            let is_column = self
                .stylebook
                .state(container, "flex-direction")
                .is_some_and(|state| state.computed.starts_with("column"));
            let is_main = (axis == Axis::Y) == is_column;
            declarations.push((
                container,
                if is_main { "justify-content" } else { "align-items" },
                pick(["flex-start", "center", "flex-end"]),
                ALIGNED,
            ));
            declarations.extend((is_main && alignment != Alignment::Centre).then_some((
                container,
                "justify-content",
                "space-between",
                ALIGNED - 0.1,
            )));
        } else if axis == Axis::X && display != "inline" {
            let value = pick(["left", "center", "right"]);
            let origin = self.stylebook.origin(snapshot, container, "text-align");
            declarations.extend(origin.map(|origin| (origin, "text-align", value, ALIGNED)));
            declarations.push((container, "text-align", value, ALIGNED - 0.2));
            let floats = |&child: &NodeId| {
                self.stylebook.state(child, "float").is_some_and(|state| state.computed != "none")
            };
            let float = child.filter(|_| alignment != Alignment::Centre);
            declarations.extend(
                float.map(|child| (child, "float", value, if floats(&child) { ALIGNED } else { 0.4 })),
            );
        } else if display == "table-cell" {
            declarations.push((container, "vertical-align", pick(["top", "middle", "bottom"]), ALIGNED));
        }
        let is_new = |&(node, property, value, _): &(NodeId, &str, &str, f32)| {
            self.stylebook.state(node, property).is_some_and(|state| state.computed != value)
        };
        declarations
            .into_iter()
            .filter(is_new)
            .map(|(node, property, value, prior)| {
                let is_declared =
                    self.stylebook.state(node, property).is_some_and(|state| state.declaration.is_some());
                Hypothesis::new(node.into(), property, value, prior - UNDECLARED * f32::from(!is_declared))
            })
            .collect()
    }
}

fn alignment(room: PixelRect, span: PixelRect, axis: Axis) -> Option<Alignment> {
    let before = axis.of(span.origin() - room.origin());
    let after = axis.extent(room) - axis.extent(span) - before;
    let gaps = [(before - after, Alignment::Centre), (before, Alignment::Start), (after, Alignment::End)];
    gaps.into_iter().find(|(gap, _)| gap.abs() <= FLUSH).map(|(_, alignment)| alignment)
}
