//! The few computed styles that every node in a snapshot carries.

use crate::Result;
use crate::page::{computed_style, value_of};
use crate::paint::Palette;
use pixelblame_protocol::Style;
use std::collections::HashMap;
use web_sys::Element;

const PROPERTIES: [&str; 16] = [
    "display",
    "position",
    "z-index",
    "visibility",
    "opacity",
    "overflow",
    "background-color",
    "background-image",
    "border-width",
    "border-color",
    "border-radius",
    "box-shadow",
    "color",
    "font-family",
    "font-size",
    "font-weight",
];

pub struct Entry {
    pub style: Style,
    pub overflow: Overflow,
}

#[derive(Clone, Copy)]
pub struct Overflow {
    pub clips: bool,
    pub scrolls: bool,
}

/// A page has few distinct styles, so each is parsed and sent once.
pub struct Styles {
    palette: Palette,
    ids: HashMap<[String; PROPERTIES.len()], u32>,
    entries: Vec<Entry>,
}

impl Styles {
    pub fn new() -> Result<Self> {
        Ok(Self { palette: Palette::new()?, ids: HashMap::new(), entries: Vec::new() })
    }

    pub fn read(&mut self, element: &Element) -> Result<(u32, &Entry)> {
        let computed = computed_style(element, "")?;
        let values = PROPERTIES.map(|property| value_of(&computed, property));
        let id = *self.ids.entry(values).or_insert_with_key(|values| {
            self.entries.push(parse(values, &mut self.palette));
            self.entries.len() as u32 - 1
        });
        Ok((id, &self.entries[id as usize]))
    }

    pub fn into_table(self) -> Vec<Style> {
        self.entries.into_iter().map(|entry| entry.style).collect()
    }
}

fn parse(values: &[String; PROPERTIES.len()], palette: &mut Palette) -> Entry {
    let [
        display,
        position,
        z_index,
        visibility,
        opacity,
        overflow,
        background,
        background_image,
        border_width,
        border_color,
        radius,
        shadow,
        color,
        font_family,
        font_size,
        font_weight,
    ] = values;
    let style = Style {
        display: display.clone(),
        position: position.clone(),
        z_index: z_index.parse().ok(),
        visible: display != "none" && visibility == "visible",
        opacity: number(opacity),
        background: palette.resolve(background),
        has_background_image: background_image != "none",
        border_widths: sides(border_width.split(' ').map(number).collect()),
        border_colors: sides(
            border_color.split_inclusive(')').map(|color| palette.resolve(color.trim())).collect(),
        ),
        radius: radius.split(' ').map(number).fold(0.0, f32::max),
        has_shadow: shadow != "none",
        color: palette.resolve(color),
        font_family: font_family.clone(),
        font_size: number(font_size),
        font_weight: number(font_weight) as u16,
    };
    let overflow = Overflow {
        clips: overflow != "visible",
        scrolls: overflow.ends_with("auto") || overflow.ends_with("scroll"),
    };
    Entry { style, overflow }
}

fn number(text: &str) -> f32 {
    Some(js_sys::parse_float(text) as f32).filter(|number| number.is_finite()).unwrap_or(0.0)
}

/// Expands a shorthand's one to four values.
fn sides<T: Copy + Default>(values: Vec<T>) -> [T; 4] {
    match values[..] {
        [all] => [all; 4],
        [block, inline] => [block, inline, block, inline],
        [top, inline, bottom] => [top, inline, bottom, inline],
        [top, right, bottom, left] => [top, right, bottom, left],
        _ => [T::default(); 4],
    }
}
