//! The result of comparing two pictures. Lengths are in their own pixels.

use crate::Verdict;

boundary! {
    pub struct PictureDiff {
        pub verdict: Verdict,
        /// How many differ.
        pub pixels: u32,
        /// The largest first.
        pub regions: Vec<ChangedRegion>,
        pub sizes: [PictureSize; 2],
    }

    #[derive(Copy, Default, Eq)]
    pub struct ChangedRegion {
        pub x: i32,
        pub y: i32,
        pub width: i32,
        pub height: i32,
        pub pixels: u32,
    }

    #[derive(Copy, Eq)]
    pub struct PictureSize {
        pub width: i32,
        pub height: i32,
    }
}
