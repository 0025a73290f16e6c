//! GLIB traces its glitches to four causes in Unity (section 3.3): a camera turned off, a wrong clear
//! flag, a post-effect left on, and GPU settings. These are their counterparts on the web.

use crate::protocol::{Diagnosis, GlitchKind};

pub fn diagnose(kind: Option<GlitchKind>) -> Diagnosis {
    let (title, causes) = kind.map_or(("Glitch", OF_ANY_KIND), of_kind);
    Diagnosis { title: title.into(), causes: causes.map(String::from).into() }
}

const OF_ANY_KIND: [&str; 3] = [
    "A render pass was skipped, or a texture or framebuffer is sampled before it is filled.",
    "The colour or depth buffer is not cleared between frames.",
    "A post-processing effect of an earlier scene is still on.",
];

fn of_kind(kind: GlitchKind) -> (&'static str, [&'static str; 3]) {
    match kind {
        GlitchKind::ColorBlock => (
            "Colour block",
            [
                "A texture is missing or incomplete: its image failed to load, or it has no mipmaps under a \
             mipmap filter. WebGL then samples black, and engines put in magenta.",
                "A render pass was skipped, so its framebuffer still holds the clear colour.",
                "A wrong stride, offset or matrix throws vertices out, and stretches triangles over the scene.",
            ],
        ),
        GlitchKind::Noise => (
            "Random noise",
            [
                "A texture or framebuffer is sampled before the pass that fills it has run, and shows what it \
             last held.",
                "texImage2D or putImageData was given the wrong format, row length or UNPACK_ALIGNMENT, or a \
             stale view of WebAssembly memory.",
                "A shader reads an uninitialised variable, or divides by zero.",
            ],
        ),
        GlitchKind::Repetition => (
            "Partial repetition",
            [
                "A post-processing pass of an earlier scene, such as a mirror or a reflection, is still on.",
                "A full-screen pass samples outside 0 to 1 with REPEAT or MIRRORED_REPEAT wrapping.",
                "A copy (copyTexSubImage2D, blitFramebuffer, drawImage of the canvas) uses the wrong rectangle.",
            ],
        ),
        GlitchKind::Overlay => (
            "Frame overlay",
            [
                "The frame is not cleared: gl.clear or clearRect is skipped, or a WebGPU pass has loadOp \"load\".",
                "The clear misses part of the canvas, because a scissor box, colorMask or 2D transform is still set.",
                "The background is drawn with blending or globalAlpha left on, so earlier frames show through.",
            ],
        ),
        GlitchKind::MissingObject => (
            "Missing object",
            [
                "A draw call failed or was skipped: look for WebGL errors in the console, and for drawImage of \
             an image that has not loaded.",
                "Face culling, the depth test or an uncleared depth buffer rejects the object.",
                "The texture's alpha is wrong, or the blend function does not match its premultiplication.",
            ],
        ),
        GlitchKind::Text => (
            "Abnormal text",
            [
                "The layout is made for another size: canvas.width, the CSS size and devicePixelRatio disagree.",
                "A transform, textAlign or textBaseline is left over from a save() without its restore().",
                "The glyph atlas was built or measured before its font had loaded.",
            ],
        ),
        GlitchKind::Overexposed => (
            "Overexposure",
            [
                "Light is summed in an 8-bit target or a low-precision variable, and clips before tone mapping.",
                "Additive blending (blendFunc(ONE, ONE), or globalCompositeOperation \"lighter\") was left on.",
                "Bloom, exposure or the conversion to sRGB is applied twice.",
            ],
        ),
        GlitchKind::BlackBorder => (
            "Black border",
            [
                "gl.viewport or the scissor box was not updated after the canvas was resized.",
                "The canvas's size counts devicePixelRatio and the drawing does not, or the reverse.",
                "The scene has a fixed aspect ratio that does not fit this canvas.",
            ],
        ),
    }
}
