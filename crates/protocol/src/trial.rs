//! Style changes, and what they do to the layout.

use crate::NodeId;

boundary! {
    /// One declaration, applied as `!important`.
    #[derive(Eq, Hash)]
    pub struct Patch {
        /// Any element that the patch is meant for: the selector holds in that element's root.
        pub node: NodeId,
        pub selector: String,
        pub property: String,
        pub value: String,
    }

    /// How the page under some patches differs from its snapshot.
    #[derive(Default)]
    pub struct Reflow {
        /// Index, x, y, width and height of each node whose box changed.
        pub nodes: Vec<f32>,
        /// The same for words.
        pub words: Vec<f32>,
        pub sprites: Vec<Sprite>,
        /// The computed value of each patch's property on its node.
        pub values: Vec<String>,
        /// The page's height.
        pub height: f32,
    }

    /// A word drawn in the font that the patches give it.
    pub struct Sprite {
        pub word: u32,
        pub width: u32,
        /// Ink coverage over the word's new box, row by row.
        pub coverage: Vec<u8>,
    }
}
