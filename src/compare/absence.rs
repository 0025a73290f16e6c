//! What only the mockup has, and the room that it takes there.

use super::cause::Cause;
use super::explain::breaks::Break;
use super::explain::verdicts::{Displacement, distinct};
use super::matching::strokes::{IN_A_WORD, unclaimed};
use super::matching::{Matcher, State};
use super::paint::leftover::Missing;
use super::placement::Placement;
use super::side::Axis;
use crate::order::Order;
use crate::protocol::{Content, FindingKind, NodeId};
use crate::raster::PixelRect;

/// A missing part that explains a displacement ranks with an explained one, though below the surest.
const MISSING_WITH_ROOM: (f32, f32) = (0.78, 0.82);
/// Less room than a line of small text holds nothing.
const LEAST_ROOM: i32 = 12;

/// A missing part takes over the displacements that are the room it would fill.
pub fn reconcile(
    matcher: &Matcher,
    placement: &Placement,
    mut displacements: Vec<Displacement>,
    mut missing: Vec<Missing>,
) -> Vec<Cause> {
    for found in displacements
        .iter()
        .filter(|displacement| !displacement.cause.confirmed)
        .filter_map(|displacement| displacement.found)
    {
        let Some(seen) = in_room(matcher, placement, &found) else { continue };
        // A busy ground that was stretched with the room differs all over, which says less about the place.
        missing.retain(|known| {
            !known.in_mockup.encloses(seen.in_mockup)
                || known.in_mockup.height() <= seen.in_mockup.height() + 8 * LEAST_ROOM
        });
        if !missing.iter().any(|known| makes_room(matcher, placement, &found, known.in_mockup)) {
            missing.push(seen);
        }
    }
    let mut causes = Vec::new();
    for Missing { mut cause, in_mockup } in missing {
        let mut extras = displacements.iter_mut().map(|displacement| &mut displacement.cause);
        if let Some(extra) = extras
            .find(|other| other.kind == FindingKind::Extra && lies_in(placement, matcher, other, in_mockup))
        {
            *extra = replaced(matcher, extra);
            continue;
        }
        let is_its_room = |displacement: &mut Displacement| {
            let makes_room = |found| makes_room(matcher, placement, &found, in_mockup);
            !displacement.cause.confirmed && displacement.found.is_some_and(makes_room)
        };
        let least = if matcher.jitter > 0 { 0.0 } else { MISSING_WITH_ROOM.0 };
        for displacement in displacements.extract_if(.., is_its_room) {
            cause.pushed += displacement.cause.pushed;
            cause.importance =
                cause.importance.max(displacement.cause.importance.clamp(least, MISSING_WITH_ROOM.1));
        }
        causes.push(cause);
    }
    causes.into_iter().chain(displacements.into_iter().map(|displacement| displacement.cause)).collect()
}

/// Whether the break is the room that something at `missing` in the mockup would take up.
fn makes_room(matcher: &Matcher, placement: &Placement, found: &Break, missing: PixelRect) -> bool {
    let here = placement.spots[found.piece].area;
    let before = found.previous.map_or(here, |previous| placement.spots[previous].area);
    let reach = found.delta.abs() * 2 + 24;
    match found.axis {
        Axis::Y => missing.top < here.bottom + reach && before.top.min(here.top) - reach < missing.bottom,
        Axis::X => {
            let table = matcher.tree.table(matcher.pieces[found.piece].node);
            let level = |area: PixelRect| area.top - 8 < missing.bottom && missing.top < area.bottom + 8;
            level(here) || table.is_some_and(|table| placement.rect(table).intersects(missing))
        }
    }
}

/// What the mockup shows in the room that a break leaves, where the ground is too busy for the residual to tell.
fn in_room(matcher: &Matcher, placement: &Placement, found: &Break) -> Option<Missing> {
    let previous = found
        .previous
        .filter(|_| matcher.jitter == 0 && found.axis == Axis::Y && found.unexplained >= LEAST_ROOM)?;
    let (tree, [before, after]) =
        (&matcher.tree, [previous, found.piece].map(|index| &matcher.pieces[index]));
    let fork = tree.common_ancestor(before.node, after.node);
    let between = |above: PixelRect, below: PixelRect, across: PixelRect| PixelRect {
        top: above.bottom + 2,
        bottom: below.top - 2,
        ..across.grown(-4)
    };
    let room =
        between(placement.spots[previous].area, placement.spots[found.piece].area, placement.rect(fork));
    let claims = placement.spots.iter().filter(|spot| spot.state != State::Lost).map(|spot| spot.area);
    let strokes = unclaimed(&matcher.mockup, room, claims);
    let gap = between(before.rect, after.rect, tree.rect(fork));
    let usual = unclaimed(&matcher.page, gap, matcher.pieces.iter().map(|piece| piece.rect)).count
        * room.area()
        / gap.area().max(1);
    if strokes.count < 3 * IN_A_WORD + 2 * usual {
        return None;
    }

    let closed: Vec<NodeId> =
        tree.snapshot.lineage(before.node).take_while(|&node| node != fork).chain([fork]).collect();
    let is_wide_enough =
        |&node: &NodeId| tree.rect(node).width() + 8 >= strokes.bounds.width() && !tree.has_words(node);
    let mut holders: Vec<NodeId> = closed.into_iter().filter(is_wide_enough).collect();
    // A box around one child alone has probably lost the other.
    holders.order_by_key(|&node| tree.children(node).take(2).count() != 1);
    let next = tree.snapshot.lineage(after.node).take_while(|&node| node != fork).last();
    let suspects = distinct(holders.into_iter().take(4).chain(next).chain([fork]));
    let area = PixelRect {
        top: before.rect.bottom,
        bottom: after.rect.top.max(before.rect.bottom + 1),
        ..strokes.bounds
    };
    let remark = format!(
        "lacks something {} by {}px that the mockup has next to it",
        strokes.bounds.width(),
        strokes.bounds.height()
    );
    Some(Missing {
        cause: Cause { remark, ..Cause::new(FindingKind::Missing, suspects, area, MISSING_WITH_ROOM.0) },
        in_mockup: strokes.bounds,
    })
}

fn lies_in(placement: &Placement, matcher: &Matcher, cause: &Cause, in_mockup: PixelRect) -> bool {
    let parent = matcher.tree.snapshot.node(cause.suspects[0]).parent.unwrap_or(0);
    cause.areas[0].moved(placement.shift(matcher, parent)).intersection(in_mockup).area() * 2
        > in_mockup.area()
}

/// What seemed extra, where the mockup has something else in its place.
fn replaced(matcher: &Matcher, extra: &Cause) -> Cause {
    let tree = &matcher.tree;
    let shows = |&node: &NodeId| tree.has_words(node) || tree.snapshot.node(node).content == Content::Picture;
    let suspects =
        distinct(tree.subtree(extra.suspects[0]).filter(shows).take(2).chain(extra.suspects.iter().copied()));
    Cause {
        remark: "shows something else than the mockup".into(),
        pushed: extra.pushed,
        ..Cause::new(FindingKind::Content, suspects, extra.areas[0], extra.importance)
    }
}
