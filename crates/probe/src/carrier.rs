//! A box that keeps its size, and has no patch inside, carries its content along unchanged. Most of a
//! page is only pushed by a patch, so most of it need not be measured again.

use crate::Result;
use crate::page::{LiveBox, Page, query_all};
use crate::selector::split_pseudo;
use pixelblame_protocol::{CssPoint, CssRect, NodeId, Patch};

/// Properties that begin like this are not inherited.
const LOCAL: [&str; 17] = [
    "margin",
    "padding",
    "border-top",
    "border-right",
    "border-bottom",
    "border-left",
    "width",
    "height",
    "min-",
    "max-",
    "top",
    "left",
    "display",
    "position",
    "flex",
    "align-",
    "justify-",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Touch {
    None,
    /// It is patched, or holds something that is.
    Within,
    /// All that it holds inherits a patch.
    Throughout,
}

pub struct Carrier {
    touches: Vec<Touch>,
    /// By box: how far it moved, and whether its content went with it.
    shifts: Vec<(CssPoint, bool)>,
    /// Lines above this may flow otherwise around a float that changed.
    floats_end: f32,
}

impl Carrier {
    pub fn new(page: &Page, patches: &[Patch]) -> Result<Self> {
        let mut touches = vec![Touch::None; page.boxes.len()];
        let mut floats_end = f32::MIN;
        for patch in patches {
            let is_local = LOCAL.iter().any(|start| patch.property.starts_with(start));
            let root = page.element(patch.node)?.get_root_node();
            let patched = query_all(&root, split_pseudo(&patch.selector).0);
            for node in patched.iter().filter_map(|element| page.id(element)) {
                let touch = &mut touches[node as usize];
                *touch = (*touch).max(if is_local { Touch::Within } else { Touch::Throughout });
            }
            if patch.property == "float" {
                floats_end = f32::MAX;
            }
        }
        for (index, live) in page.boxes.iter().enumerate().rev() {
            if let Some(parent) = live.parent.filter(|_| touches[index] != Touch::None) {
                touches[parent as usize] = touches[parent as usize].max(Touch::Within);
            }
        }
        Ok(Self { touches, shifts: Vec::with_capacity(page.boxes.len()), floats_end })
    }

    /// Where the next box in document order now is.
    pub fn place(&mut self, live: &LiveBox, measure: impl FnOnce() -> CssRect) -> CssRect {
        let index = self.shifts.len();
        if live.parent.is_some_and(|parent| self.touches[parent as usize] == Touch::Throughout) {
            self.touches[index] = Touch::Throughout;
        }
        let is_untouched = self.touches[index] == Touch::None;
        let carried = live.parent.and_then(|parent| self.shift_inside(parent)).filter(|_| !live.flow.escapes);
        let (rect, shift) = match carried {
            _ if live.rect == CssRect::default() => (live.rect, CssPoint::default()),
            Some(shift) => (moved(live.rect, shift), shift),
            None => {
                let rect = measure();
                (rect, CssPoint { x: rect.x - live.rect.x, y: rect.y - live.rect.y })
            }
        };
        let is_rigid =
            is_untouched && same(rect.width, live.rect.width) && same(rect.height, live.rect.height);
        let encloses = live.flow.encloses && rect.y.min(live.rect.y) >= self.floats_end;
        let slid = live.parent.is_some_and(|parent| {
            let outer = self.shifts[parent as usize].0;
            !same(outer.x, shift.x) || !same(outer.y, shift.y)
        });
        if live.flow.floats && (slid || !is_rigid) {
            self.floats_end = self.floats_end.max(rect.bottom()).max(live.rect.bottom());
        }
        self.shifts.push((shift, !rect.is_empty() && (carried.is_some() || (is_rigid && encloses))));
        rect
    }

    /// How far all that a placed box holds has moved, if it moved as one.
    pub fn shift_inside(&self, node: NodeId) -> Option<CssPoint> {
        let (shift, as_one) = self.shifts[node as usize];
        as_one.then_some(shift)
    }
}

pub fn moved(rect: CssRect, shift: CssPoint) -> CssRect {
    CssRect { x: rect.x + shift.x, y: rect.y + shift.y, ..rect }
}

/// Layout works in 64ths of a pixel.
pub fn same(first: f32, second: f32) -> bool {
    (first - second).abs() < 0.02
}
