//! The few computed styles that every node in a snapshot carries.

use crate::Result;
use crate::page::{Flow, Reader, computed_style};
use crate::paint::Palette;
use pixelblame_protocol::Style;
use web_sys::Element;

const PROPERTIES: [&str; 17] = [
    "display",
    "position",
    "float",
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
    // The same as `color`, except in text that a background shows through.
    "-webkit-text-fill-color",
    "font-family",
    "font-size",
    "font-weight",
];

pub struct Entry {
    pub style: Style,
    pub overflow: Overflow,
    pub flow: Flow,
}

#[derive(Clone, Copy)]
pub struct Overflow {
    pub clips: bool,
    pub scrolls: bool,
}

/// A page has few distinct styles, so each is parsed and sent once.
pub struct Styles {
    palette: Palette,
    reader: Reader,
    /// From the values, as the reader joins them, to their entry.
    ids: js_sys::Map,
    entries: Vec<Entry>,
}

impl Styles {
    pub fn new() -> Result<Self> {
        Ok(Self {
            palette: Palette::new()?,
            reader: Reader::new(&PROPERTIES)?,
            ids: js_sys::Map::new(),
            entries: Vec::new(),
        })
    }

    pub fn read(&mut self, element: &Element) -> Result<(u32, &Entry)> {
        let computed = computed_style(element, "")?;
        let key = self.reader.lines(&computed);
        let id = match self.ids.get(&key).as_f64() {
            Some(known) => known as u32,
            None => {
                let values =
                    self.reader.values(&computed).try_into().map_err(|_| "a style cannot be read")?;
                let id = self.entries.len() as u32;
                self.entries.push(parse(&values, &mut self.palette));
                self.ids.set(&key, &id.into());
                id
            }
        };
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
        float,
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
    let flow = Flow {
        encloses: !matches!(&**display, "inline" | "contents" | "table-row") && !display.ends_with("-group"),
        escapes: matches!(&**position, "absolute" | "fixed" | "sticky"),
        floats: float != "none",
    };
    Entry { style, overflow, flow }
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
