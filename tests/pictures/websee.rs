use crate::{drawing, grey};
use pixelblame::compare::websee::{analyse, cluster, subimage};
use pixelblame::diff::Mask;
use pixelblame::protocol::{Node, NodeId, Perception, Rgba, Snapshot, Style};
use pixelblame::raster::{Offset, Picture, PixelRect};
use proptest::prelude::*;

const PAGE: PixelRect = PixelRect { left: 0, top: 0, right: 1280, bottom: 400 };
const BOX: PixelRect = PixelRect { left: 100, top: 50, right: 200, bottom: 100 };

fn page(boxes: &[(PixelRect, Rgba)]) -> Picture {
    drawing(PAGE.width(), PAGE.height(), boxes)
}

/// The root is node 0; each of `elements` gives its parent and its box, which is empty if it is hidden.
fn snapshot(elements: &[(NodeId, PixelRect)]) -> Snapshot {
    let all = [(None, PAGE)].into_iter().chain(elements.iter().map(|&(parent, area)| (Some(parent), area)));
    let nodes = all.map(|(parent, area)| Node {
        parent,
        rect: area.to_css(),
        style: area.is_empty().into(),
        ..Node::default()
    });
    let styles = [true, false].map(|visible| Style { visible, ..Style::default() });
    Snapshot { nodes: nodes.collect(), styles: styles.into(), ..Snapshot::default() }
}

fn suspects(actual: &Picture, mockup: &Picture, elements: &[(NodeId, PixelRect)]) -> Vec<Vec<NodeId>> {
    let causes = analyse(actual, mockup, &snapshot(elements), &[], Perception::default());
    causes.into_iter().map(|cause| cause.suspects).collect()
}

fn is_seen(actual: Rgba, expected: Rgba, perception: Perception) -> bool {
    !analyse(&page(&[(BOX, actual)]), &page(&[(BOX, expected)]), &snapshot(&[]), &[], perception).is_empty()
}

#[test]
fn a_step_is_seen_only_above_the_eyes_threshold() {
    // At 100 cd/m² the threshold is 5.6%: #fafafa is 4.3% darker than white, and #f0f0f0 12.5%.
    assert!(!is_seen(grey(0xfa), grey(255), Perception::default()));
    assert!(is_seen(grey(0xf0), grey(255), Perception::default()));
}

#[test]
fn each_parameter_can_make_a_difference_pass() {
    let usual = Perception::default();
    let (red, green) = ([220, 120, 120, 255], [100, 165, 120, 255]);
    assert!(is_seen(red, green, usual));
    assert!(!is_seen(red, green, Perception { color_factor: 0.0, ..usual }));
    assert!(!is_seen(grey(0xf0), grey(255), Perception { luminance: 1.0, ..usual }));
    assert!(is_seen(grey(0), grey(255), Perception { threshold_pixels: 4999, ..usual }));
    assert!(!is_seen(grey(0), grey(255), Perception { threshold_pixels: 5000, ..usual }));
}

#[test]
fn from_further_away_the_fine_edge_of_a_faint_box_is_lost() {
    let faint = page(&[(BOX, grey(0xe8))]);
    let seen = |field_of_view| {
        let perception = Perception { field_of_view, ..Perception::default() };
        analyse(&faint, &page(&[]), &snapshot(&[]), &[], perception)[0].areas[0].area()
    };
    assert!(seen(5.0) < seen(85.0));
}

#[test]
fn an_excluded_area_may_differ() {
    assert!(
        analyse(&page(&[(BOX, grey(0))]), &page(&[]), &snapshot(&[]), &[BOX], Perception::default())
            .is_empty()
    );
}

#[test]
fn what_a_longer_mockup_adds_is_blamed_on_the_root() {
    let mockup = drawing(1280, 500, &[(PixelRect::new(0, 450, 1280, 50), grey(0))]);
    assert_eq!(suspects(&page(&[]), &mockup, &[(0, BOX)]), [[0]]);
}

#[test]
fn a_parent_whose_children_all_differ_comes_before_them() {
    let halves = [PixelRect { right: 150, ..BOX }, PixelRect { left: 150, ..BOX }];
    let elements = [(0, BOX), (1, halves[0]), (1, halves[1]), (0, PixelRect::new(600, 0, 9, 9))];
    assert_eq!(suspects(&page(&[(BOX, grey(0))]), &page(&[]), &elements), [[1, 2, 3, 0]]);
}

#[test]
fn a_child_that_alone_differs_comes_before_its_parent() {
    let elements = [(0, BOX), (1, BOX), (1, PixelRect::new(600, 0, 9, 9)), (0, PixelRect::new(700, 0, 9, 9))];
    assert_eq!(suspects(&page(&[(BOX, grey(0))]), &page(&[]), &elements), [[2, 1, 0]]);
}

#[test]
fn an_element_that_was_only_pushed_comes_after_one_that_changed() {
    let (pushed, before) = (PixelRect::new(210, 50, 30, 30), PixelRect::new(250, 50, 30, 30));
    let actual = page(&[(pushed, grey(0)), (BOX, grey(60))]);
    let elements = [(0, pushed), (0, BOX), (0, PixelRect::new(600, 0, 9, 9))];
    assert_eq!(suspects(&actual, &page(&[(before, grey(0))]), &elements), [[2, 1, 0]]);
}

#[test]
fn a_hidden_neighbour_is_suspected_and_a_hidden_stranger_is_not() {
    let hidden = PixelRect::default();
    let elements = [(0, BOX), (1, hidden), (0, PixelRect::new(600, 0, 9, 9)), (3, hidden)];
    assert_eq!(suspects(&page(&[]), &page(&[(BOX, grey(0))]), &elements), [[1, 2, 0]]);
}

/// The textbook algorithm: the core points of each cluster, and the points that any cluster holds.
fn plain_dbscan(points: &[Offset]) -> (Vec<Vec<Offset>>, usize) {
    let near = |a: Offset, b: Offset| (a.x - b.x).pow(2) + (a.y - b.y).pow(2) <= cluster::RADIUS.pow(2);
    let is_core = |&point: &Offset| {
        points.iter().filter(|&&other| near(point, other)).count() >= cluster::MIN_POINTS as usize
    };
    let cores: Vec<Offset> = points.iter().copied().filter(is_core).collect();
    let mut clusters: Vec<Vec<Offset>> = Vec::new();
    for &core in &cores {
        let (joined, apart): (Vec<_>, _) =
            clusters.into_iter().partition(|cluster| cluster.iter().any(|&other| near(core, other)));
        clusters = apart;
        clusters.push([joined.concat(), vec![core]].concat());
    }
    (clusters, points.iter().filter(|&&point| cores.iter().any(|&core| near(point, core))).count())
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn the_grid_finds_the_clusters_of_plain_dbscan(points in prop::collection::btree_set((0..500, 0..900), 0..70)) {
        let points: Vec<Offset> = points.into_iter().map(|(x, y)| Offset { x, y }).collect();
        let mut mask = Mask::new(500, 900);
        for point in &points {
            mask.set(PixelRect::new(point.x, point.y, 1, 1));
        }
        let pixels_of = |cluster: &cluster::Cluster| cluster.blocks.iter().flat_map(|block| block.pixels()).collect();
        let found: Vec<Vec<Offset>> = cluster::dbscan(mask.blocks().collect()).iter().map(pixels_of).collect();
        let (expected, members) = plain_dbscan(&points);
        prop_assert_eq!((found.len(), found.concat().len()), (expected.len(), members));
        for cluster in &found {
            prop_assert!(expected.iter().any(|cores| cores.iter().all(|core| cluster.contains(core))));
        }
    }

    #[test]
    fn a_crop_is_found_wherever_it_went_unless_a_pixel_changed(
        levels in prop::collection::vec(0..255u8, 36), x in 0..58, y in 0..58, spoilt in prop::option::of((0..6, 0..6)),
    ) {
        let sprite = Picture::from_rgba(6, 6, levels.into_iter().flat_map(grey).collect()).unwrap();
        let (mut actual, mut mockup) = (drawing(64, 64, &[]), drawing(64, 64, &[]));
        actual.paste(&sprite, 20, 20);
        mockup.paste(&sprite, x, y);
        if let Some((across, down)) = spoilt {
            mockup.row_mut(y + down)[(x + across) as usize] = grey(255);
        }
        prop_assert_eq!(subimage::found_in(&mockup, &actual, &[PixelRect::new(20, 20, 6, 6)]), [spoilt.is_none()]);
    }
}
