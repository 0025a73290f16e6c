//! Words and pictures that differ in what they say or show, which no style explains.

use super::cause::Cause;
use super::explain::clues::Clue;
use super::explain::verdicts::distinct;
use super::matching::Matcher;
use super::paint::residual::Residual;
use super::paint::spelling::is_misspelt;
use super::placement::Placement;
use crate::protocol::{Content, FindingKind, NodeId};
use crate::raster::PixelRect;
use std::collections::BTreeMap;

/// One cause for each element with words or a mark that the mockup lacks. Their place is cleared from `residual`.
pub fn causes(
    matcher: &Matcher,
    placement: &Placement,
    lost: &[Clue],
    residual: &mut Residual,
) -> Vec<Cause> {
    let tree = &matcher.tree;
    let mut areas: BTreeMap<NodeId, PixelRect> = lost.iter().map(|clue| (clue.node, clue.area)).collect();
    for (piece, _) in placement.as_captured(matcher).filter(|(piece, spot)| is_misspelt(matcher, piece, spot))
    {
        areas.entry(piece.node).and_modify(|area| *area = area.union(piece.rect)).or_insert(piece.rect);
    }

    let mut causes: Vec<Cause> = Vec::new();
    for (&node, &area) in &areas {
        let target = area.moved(placement.shift(matcher, node));
        let is_blank = matcher.mockup.range(target.grown(-1)).is_some_and(|(low, high)| high - low < 8);
        // The outermost element of which nothing at all was found is the one that is surplus.
        let surplus = tree
            .snapshot
            .lineage(node)
            .take_while(|&outer| is_blank && !placement.anchored[outer as usize])
            .last();
        let blamed = surplus.unwrap_or(node);
        let (kind, remark) = match tree.snapshot.node(node).content {
            _ if surplus.is_some() => (FindingKind::Extra, "is not in the mockup"),
            _ if tree.has_words(node) => (FindingKind::Content, "has other words than the mockup"),
            Content::Control => (FindingKind::Content, "shows other text than the mockup"),
            _ => (FindingKind::Content, "shows another picture than the mockup"),
        };
        if causes.iter().all(|cause| cause.suspects[0] != blamed) {
            let suspects = distinct([blamed].into_iter().chain(tree.snapshot.lineage(node).take(3)));
            let importance = 0.62 + 0.02 * (area.area() as f32).ln().min(9.0);
            causes.push(Cause {
                remark: remark.into(),
                ..Cause::new(
                    kind,
                    suspects,
                    if surplus.is_some() || !tree.has_words(node) { tree.rect(blamed) } else { area },
                    importance,
                )
            });
        }
    }
    for (node, area) in areas {
        // Other words may be longer, and fill the line or the block that these are in.
        let block = if tree.has_words(node) { tree.block(node) } else { node };
        let (line, target) =
            (area.moved(placement.shift(matcher, node)).grown(4), placement.rect(block).grown(4));
        let words = PixelRect {
            top: line.top - line.height().min(32),
            bottom: line.bottom + line.height().min(64),
            ..target
        }
        .intersection(target);
        residual
            .clear(tree.rect(node).grown(4), if tree.has_words(node) { words.union(line) } else { target });
    }
    causes
}

/// Text in a font that did not load differs for that one reason, whatever else might explain it.
pub fn blame_failed_fonts(matcher: &Matcher, causes: &mut Vec<Cause>) {
    for font in &matcher.scene.conditions.failed_fonts {
        let asks_for_it = |node: NodeId| {
            let first = matcher.tree.snapshot.style(node).font_family.split(',').next().unwrap_or("");
            first.trim_matches('"').eq_ignore_ascii_case(font.trim_matches('"'))
        };
        let is_its_effect = |cause: &mut Cause| {
            let names_family =
                cause.difference.as_ref().is_some_and(|difference| difference.property == "font-family");
            let is_unexplained =
                cause.kind == FindingKind::Content && matcher.tree.has_words(cause.suspects[0]);
            (names_family || is_unexplained) && asks_for_it(cause.suspects[0])
        };
        let effects: Vec<Cause> = causes.extract_if(.., is_its_effect).collect();
        let users =
            matcher.tree.ids().filter(|&node| matcher.tree.has_words(node) && asks_for_it(node)).count();
        let affected: u32 = effects.iter().map(|effect| effect.affected).sum();
        // If most text in that font matches, the mockup was drawn without it too.
        let is_widespread =
            affected as usize * 2 > users || effects.iter().any(|effect| effect.difference.is_some());
        let Some(first) = effects.first().filter(|_| is_widespread) else {
            causes.extend(effects);
            continue;
        };
        causes.push(Cause {
            areas: effects.iter().flat_map(|effect| effect.areas.clone()).collect(),
            remark: format!("asks for the font {font}, whose file did not load"),
            affected,
            ..Cause::new(
                FindingKind::FontFailed,
                distinct(effects.iter().map(|effect| effect.suspects[0])),
                first.areas[0],
                1.0,
            )
        });
    }
}
