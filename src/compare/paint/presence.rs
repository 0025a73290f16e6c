//! In a hand-drawn mockup nothing lies exactly where it is expected, so a colour is judged by how
//! much of it there is round about.

use super::fill::surroundings;
use super::tone::Tone;
use crate::Result;
use crate::compare::cause::Cause;
use crate::compare::guess::Guess;
use crate::compare::matching::Matcher;
use crate::compare::overrides;
use crate::compare::placement::Placement;
use crate::compare::report::MINOR;
use crate::host::Host;
use crate::protocol::{FindingKind, NodeId};
use crate::raster::{Picture, PixelRect};

/// How far from its expected place a box may lie. A small one is easily taken for its twin in another row.
const MISPLACEMENT: i32 = 16;
const SMALL: i32 = 20;
const ROW: i32 = 72;
/// Closer colours cannot be told apart in the antialiased pixels of text.
const LEAST_DISTANCE: f32 = 40.0;
const FEWEST_PIXELS: usize = 8;
/// A colour is lacking where a picture has less than this share of the other's pixels of it.
const LACKING: f32 = 0.35;
const IMPORTANCE: f32 = 0.9;

/// Demotes the colour causes that the mockup does not bear out, and adds the page's own exceptions that it does.
pub async fn review(
    host: &mut impl Host,
    matcher: &Matcher<'_>,
    placement: &Placement,
    causes: &mut Vec<Cause>,
) -> Result<()> {
    let tones = |actual: &str, expected: &str| Some([Tone::parse(actual)?.0, Tone::parse(expected)?.0]);
    for cause in causes.iter_mut().filter(|cause| cause.kind == FindingKind::Color) {
        let colours =
            cause.difference.as_ref().and_then(|difference| tones(&difference.actual, &difference.expected));
        if !colours.is_some_and(|colours| is_replaced(matcher, placement, cause.suspects[0], colours)) {
            cause.importance = cause.importance.min(MINOR * if cause.affected > 2 { 1.6 } else { 0.8 });
        }
    }
    for found in
        overrides::everywhere(host, &matcher.tree, vec!["color".into(), "background-color".into()]).await?
    {
        let node = found.reversal.node;
        let is_opaque = Tone::parse(&found.actual).is_some_and(|(_, alpha)| alpha == 1.0);
        let colours = tones(&found.actual, &found.otherwise)
            .filter(|[actual, otherwise]| is_opaque && (*actual - *otherwise).peak() >= LEAST_DISTANCE);
        if colours.is_some_and(|colours| has_lost(matcher, placement, node, colours)) {
            let place = Cause::new(FindingKind::Color, vec![node], matcher.tree.rect(node), IMPORTANCE);
            causes.retain(|cause| {
                !(cause.kind == FindingKind::Color && matcher.tree.contains(node, cause.suspects[0]))
            });
            causes.push(Guess::reversing(found).into_cause(&place));
        }
    }
    Ok(())
}

/// Pixels near the first colour, and nearer to it by far than to the second or to the ground.
fn count(picture: &Picture, area: PixelRect, [colour, other]: [Tone; 2]) -> usize {
    let area = area.intersection(picture.bounds());
    let ground =
        surroundings(picture, area).filter(|&ground| (ground - colour).peak() > 8.0).unwrap_or(other);
    let tolerance = (0.3 * (colour - other).peak().min((colour - ground).peak())).min(32.0);
    let pixels = area.rows().flat_map(|y| &picture.row(y)[area.span()]);
    pixels.filter(|&&pixel| (Tone::from(pixel) - colour).peak() <= tolerance).count()
}

/// Around the element, on the page and in the mockup.
fn counts(
    matcher: &Matcher,
    placement: &Placement,
    node: NodeId,
    colours: [Tone; 2],
    reach: i32,
) -> [usize; 2] {
    let (scene, rect) = (matcher.scene, matcher.tree.rect(node));
    [
        count(&scene.page, rect.grown(reach), colours),
        count(&scene.mockup, placement.rect(node).grown(reach), colours),
    ]
}

fn is_replaced(
    matcher: &Matcher,
    placement: &Placement,
    node: NodeId,
    [actual, expected]: [Tone; 2],
) -> bool {
    let rect = matcher.tree.rect(node);
    let reach = if rect.width().max(rect.height()) <= SMALL { ROW } else { MISPLACEMENT };
    let lacks = |own: usize, other: usize| other >= FEWEST_PIXELS && (own as f32) < LACKING * other as f32;
    let [old, new] = [[actual, expected], [expected, actual]]
        .map(|colours| counts(matcher, placement, node, colours, reach));
    lacks(old[1], old[0]) || lacks(new[0], new[1])
}

/// Whether the mockup lacks about as much of the first colour as the element paints.
fn has_lost(matcher: &Matcher, placement: &Placement, node: NodeId, colours: [Tone; 2]) -> bool {
    let own = count(&matcher.scene.page, matcher.tree.visible_rect(node), colours);
    let [page, mockup] = counts(matcher, placement, node, colours, MISPLACEMENT);
    let [wider_page, wider_mockup] = counts(matcher, placement, node, colours, ROW);
    let is_gone = |page: usize, mockup: usize| (mockup as f32) < page as f32 - (1.0 - LACKING) * own as f32;
    own >= FEWEST_PIXELS
        && page <= 3 * own
        && is_gone(page, mockup)
        && (wider_page > 3 * own || is_gone(wider_page, wider_mockup))
}
