//! The page as the probe reads it: one flattened tree over shadow roots and same-origin frames.

use crate::{CssRect, CssSize};

/// An index into `Snapshot::nodes`, valid until the probe's next snapshot.
pub type NodeId = u32;

/// Straight sRGB and alpha.
pub type Rgba = [u8; 4];

boundary! {
    #[derive(Default)]
    pub struct Snapshot {
        pub url: String,
        pub viewport: CssSize,
        pub page: CssSize,
        /// In document order, so a parent precedes its children. The first is `<html>`.
        pub nodes: Vec<Node>,
        /// The distinct styles that nodes refer to.
        pub styles: Vec<Style>,
        /// Visible words, in document order.
        pub words: Vec<Word>,
    }

    #[derive(Default)]
    pub struct Node {
        pub parent: Option<NodeId>,
        pub tag: String,
        /// The border box; empty for `display: none`, whose descendants are left out.
        pub rect: CssRect,
        /// What the ancestors' `overflow` leaves visible, where any of them clips.
        pub clip: Option<CssRect>,
        pub style: u32,
        pub content: Content,
    }

    #[derive(Copy, Default, Eq)]
    pub enum Content {
        #[default]
        Flow,
        /// An image, canvas, video or inline SVG: pixels with no words or elements inside.
        Picture,
        /// A form control, which draws its own text.
        Control,
        /// A frame whose document cannot be read.
        Foreign,
        /// A box whose content is taller than it shows, and which the user can scroll.
        Scroller,
    }

    #[derive(Default)]
    pub struct Style {
        pub display: String,
        pub position: String,
        pub z_index: Option<i32>,
        /// False under `display: none` or `visibility: hidden`.
        pub visible: bool,
        pub opacity: f32,
        pub background: Rgba,
        pub has_background_image: bool,
        /// Top, right, bottom, left.
        pub border_widths: [f32; 4],
        pub border_colors: [Rgba; 4],
        /// The largest corner radius; a percentage counts as that many pixels.
        pub radius: f32,
        pub has_shadow: bool,
        pub color: Rgba,
        pub font_family: String,
        pub font_size: f32,
        pub font_weight: u16,
    }

    #[derive(Copy)]
    pub struct Word {
        /// The element whose text this is.
        pub node: NodeId,
        /// The last element opened before it, which places the word among its element's children.
        pub after: NodeId,
        pub rect: CssRect,
    }
}

impl Snapshot {
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn style(&self, id: NodeId) -> &Style {
        &self.styles[self.node(id).style as usize]
    }

    /// The node itself, then its ancestors.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(id), |&id| self.node(id).parent)
    }
}
