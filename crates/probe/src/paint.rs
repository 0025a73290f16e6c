//! Borrows the browser's painter: to resolve colours in any notation, and to draw words.

use crate::Result;
use crate::page::value_of;
use pixelblame_protocol::{CssRect, Rgba};
use std::collections::HashMap;
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleDeclaration, OffscreenCanvas, OffscreenCanvasRenderingContext2d as Context};

fn context(width: u32, height: u32) -> Result<Context> {
    let options = js_sys::Object::new();
    js_sys::Reflect::set(&options, &"willReadFrequently".into(), &JsValue::TRUE)?;
    let context = OffscreenCanvas::new(width, height)?.get_context_with_context_options("2d", &options)?;
    Ok(context.ok_or("the browser gave no 2D context")?.unchecked_into())
}

pub struct Palette {
    context: Context,
    known: HashMap<String, Rgba>,
}

impl Palette {
    pub fn new() -> Result<Self> {
        let context = context(1, 1)?;
        context.set_global_composite_operation("copy")?;
        Ok(Self { context, known: HashMap::new() })
    }

    pub fn resolve(&mut self, color: &str) -> Rgba {
        *self.known.entry(color.into()).or_insert_with(|| {
            self.context.set_fill_style_str(color);
            self.context.fill_rect(0.0, 0.0, 1.0, 1.0);
            let pixel = self.context.get_image_data(0.0, 0.0, 1.0, 1.0).ok();
            pixel.and_then(|pixel| pixel.data().0.try_into().ok()).unwrap_or_default()
        })
    }
}

/// The ink coverage of `word` over the whole pixels of `rect`, and their count per row.
pub fn draw_word(word: &str, style: &CssStyleDeclaration, rect: CssRect) -> Result<(Vec<u8>, u32)> {
    let left = rect.x.round();
    let width = (rect.right().round() - left).max(1.0) as u32;
    let height = (rect.bottom().round() - rect.y.round()).max(1.0) as u32;
    let context = context(width, height)?;
    context.set_font(
        &["font-style", "font-weight", "font-size", "font-family"]
            .map(|part| value_of(style, part))
            .join(" "),
    );
    let spacing = value_of(style, "letter-spacing").replace("normal", "0px");
    js_sys::Reflect::set(&context, &"letterSpacing".into(), &spacing.into())?;

    let word = transformed(word, &value_of(style, "text-transform"));
    let baseline = context.measure_text(&word)?.font_bounding_box_ascent().round();
    context.fill_text(&word, f64::from(rect.x - left), baseline)?;
    let pixels = context.get_image_data(0.0, 0.0, width.into(), height.into())?.data();
    Ok((pixels.iter().skip(3).step_by(4).copied().collect(), width))
}

fn transformed(word: &str, transform: &str) -> String {
    let upper = |text: &str| String::from(js_sys::JsString::from(text).to_upper_case());
    match transform {
        "uppercase" => upper(word),
        "lowercase" => js_sys::JsString::from(word).to_lower_case().into(),
        "capitalize" => {
            let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
            upper(first) + rest
        }
        _ => word.into(),
    }
}
