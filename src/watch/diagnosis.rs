//! The usual causes of what takes more than one frame to see.

use crate::glitch;
use crate::protocol::{Diagnosis, EventKind};

pub fn diagnose(kind: EventKind) -> Diagnosis {
    let (title, causes): (&str, &[&str]) = match kind {
        EventKind::Flicker => (
            "Flicker",
            &[
                "The canvas is cleared in one task and drawn in another, so the browser shows it in between.",
                "canvas.width or canvas.height is assigned after drawing, which wipes it even at the same size.",
                "The frame's drawing returned early, or threw, after its clear.",
            ],
        ),
        EventKind::Blank => (
            "Blank screen",
            &[
                "The camera's matrix holds NaN, or the camera is off or inside an object.",
                "The last pass draws to a framebuffer that is never shown, or its shader failed to link.",
                "An exception is thrown between the clear and the draws.",
            ],
        ),
        EventKind::Freeze => (
            "Freeze",
            &[
                "An exception was thrown before the next requestAnimationFrame.",
                "The main thread is in a long loop, a synchronous load or a shader compilation.",
                "The time step became 0 or NaN, so the same frame is drawn again.",
            ],
        ),
        EventKind::Seam => (
            "Tile seams",
            &[
                "Tiles are drawn at fractional positions: round the camera, after zoom and devicePixelRatio.",
                "Linear filtering or mipmaps read the atlas's next tile: pad the tiles, or inset their coordinates.",
            ],
        ),
        EventKind::ContextLost => (
            "Context lost",
            &[
                "The GPU ran out of memory, or one draw took so long that the driver was reset.",
                "The page made too many WebGL contexts, and the browser dropped the oldest.",
                "To recover, call preventDefault() on webglcontextlost and rebuild on webglcontextrestored.",
            ],
        ),
        EventKind::Marked => ("Marked", &[]),
        EventKind::Other => return glitch::diagnose(None),
        EventKind::Still(kind) => return glitch::diagnose(Some(kind)),
    };
    Diagnosis { title: title.into(), causes: causes.iter().map(|&cause| cause.into()).collect() }
}
