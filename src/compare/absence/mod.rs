//! What only the mockup has, and the room that it takes there.

mod room;
mod vacancy;

use super::cause::Cause;
use super::explain::breaks::Break;
use super::explain::verdicts::{Displacement, distinct};
use super::matching::Matcher;
use super::paint::leftover::Missing;
use super::placement::Placement;
use super::side::Axis;
use crate::protocol::{Content, FindingKind, NodeId};
use crate::raster::PixelRect;
use room::{LEAST_ROOM, Room};

/// A missing part that explains a displacement ranks with an explained one, though below the surest.
const MISSING_WITH_ROOM: (f32, f32) = (0.78, 0.82);

/// A missing part takes over the displacements that are the room it would fill. Returns the others' causes.
pub fn reconcile(
    matcher: &Matcher,
    placement: &Placement,
    mut displacements: Vec<Displacement>,
    mut missing: Vec<Missing>,
) -> (Vec<Cause>, Vec<Missing>) {
    for Displacement { cause, found } in &mut displacements {
        let Some(room) = found.and_then(|found| Room::of(matcher, placement, &found)) else { continue };
        let parts = missing.extract_if(.., |part| room.holds(part.in_mockup)).map(|part| part.in_mockup);
        let seen = parts.reduce(PixelRect::union);
        let Some(filling) = seen.or_else(|| room.strokes(matcher, placement).filter(|_| !cause.confirmed))
        else {
            continue;
        };
        // A busy ground that was stretched with the room differs all over, which says less about the place.
        missing.retain(|known| !known.in_mockup.encloses(filling));
        missing.push(room.filled_by(matcher, filling, MISSING_WITH_ROOM.0));
        // Whatever else would push things as far, it would leave the room empty.
        cause.confirmed &= !room.is_filled_by(filling);
    }
    missing.retain_mut(|Missing { cause, in_mockup }| {
        let mut extras = displacements.iter_mut().map(|displacement| &mut displacement.cause);
        if let Some(extra) = extras
            .find(|other| other.kind == FindingKind::Extra && lies_in(placement, matcher, other, *in_mockup))
        {
            *extra = replaced(matcher, extra);
            return false;
        }
        let is_its_room = |displacement: &mut Displacement| {
            let makes_room = |found| makes_room(matcher, placement, &found, *in_mockup);
            !displacement.cause.confirmed && displacement.found.is_some_and(makes_room)
        };
        let least = if matcher.is_hand_drawn() { 0.0 } else { MISSING_WITH_ROOM.0 };
        for displacement in displacements.extract_if(.., is_its_room) {
            cause.pushed += displacement.cause.pushed;
            cause.importance =
                cause.importance.max(displacement.cause.importance.clamp(least, MISSING_WITH_ROOM.1));
        }
        true
    });
    (displacements.into_iter().map(|displacement| displacement.cause).collect(), missing)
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
            missing.height() >= LEAST_ROOM / 2
                && (level(here) || table.is_some_and(|table| placement.rect(table).intersects(missing)))
        }
    }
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
