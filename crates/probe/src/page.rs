//! The live nodes behind the latest snapshot.

use crate::Result;
use js_sys::{Array, Function, JsString, Reflect};
use pixelblame_protocol::{CssPoint, CssRect, CssSize, NodeId};
use std::ops::Range;
use wasm_bindgen::prelude::*;
use web_sys::{
    CssStyleDeclaration, Document, DomRect, Element, HtmlIFrameElement, Node, NodeList, Window, XPathResult,
};

#[derive(Default)]
pub struct Page {
    pub boxes: Vec<LiveBox>,
    pub texts: Vec<LiveText>,
    pub words: Vec<LiveWord>,
    /// From element to `NodeId`.
    pub ids: js_sys::Map,
}

pub struct LiveBox {
    pub element: Element,
    pub rect: CssRect,
    pub frame: Option<Frame>,
    /// Left and top, for a box that is scrolled.
    pub scroll: Option<(i32, i32)>,
    pub parent: Option<NodeId>,
    pub flow: Flow,
}

/// How a box depends on what is outside it.
#[derive(Clone, Copy)]
pub struct Flow {
    /// Its own size decides where its content lies, which is not so for a line's or a table's parts.
    pub encloses: bool,
    /// It may be placed by something else than its parent.
    pub escapes: bool,
    pub floats: bool,
}

/// The `<iframe>` that a node is in.
#[derive(Clone, Copy)]
pub struct Frame {
    pub node: NodeId,
    /// From the frame's border box to its viewport.
    pub inset: CssPoint,
}

pub struct LiveText {
    pub node: Node,
    pub parent: NodeId,
    pub frame: Option<Frame>,
    pub lines: Vec<CssRect>,
    pub words: Range<usize>,
}

pub struct LiveWord {
    pub text: usize,
    /// In UTF-16 units, as the DOM counts.
    pub span: Range<u32>,
    pub rect: CssRect,
}

impl Page {
    pub fn element(&self, node: NodeId) -> Result<&Element> {
        let live = self.boxes.get(node as usize).ok_or("the node is not in the latest snapshot")?;
        Ok(&live.element)
    }

    pub fn id(&self, element: &JsValue) -> Option<NodeId> {
        self.ids.get(element).as_f64().map(|id| id as NodeId)
    }

    /// The nodes that a CSS selector or an XPath names; none if it is malformed.
    pub fn select(&self, query: &str, shadow_root_of: &Function) -> Vec<NodeId> {
        let Ok(document) = document() else { return Vec::new() };
        let found = if query.starts_with(['/', '(']) {
            evaluate(&document, query)
        } else {
            let inside = |element: &Element| match &*element.local_name() {
                "iframe" => {
                    element.unchecked_ref::<HtmlIFrameElement>().content_document().map(JsValue::from)
                }
                _ => shadow_root_of.call1(&JsValue::NULL, element).ok().filter(|root| root.is_object()),
            };
            let mut steps = query.split(" >>> ");
            let first = query_all(&document, steps.next().unwrap_or_default());
            steps.fold(first, |hosts, step| {
                hosts
                    .iter()
                    .filter_map(inside)
                    .flat_map(|root| query_all(root.unchecked_ref(), step))
                    .collect()
            })
        };
        found.iter().filter_map(|element| self.id(element)).collect()
    }
}

fn evaluate(document: &Document, xpath: &str) -> Vec<Element> {
    let ordered = XPathResult::ORDERED_NODE_ITERATOR_TYPE;
    let Ok(result) = document.evaluate_with_opt_callback_and_type(xpath, document, None, ordered) else {
        return Vec::new();
    };
    std::iter::from_fn(|| result.iterate_next().ok().flatten()).map(JsCast::unchecked_into).collect()
}

/// Searches a document or a shadow root.
pub fn query(root: &Node, selector: &str) -> Option<NodeList> {
    root.unchecked_ref::<Document>().query_selector_all(selector).ok()
}

pub fn query_all(root: &Node, selector: &str) -> Vec<Element> {
    let Some(list) = query(root, selector) else { return Vec::new() };
    (0..list.length()).filter_map(|index| list.item(index)).map(JsCast::unchecked_into).collect()
}

pub fn window() -> Result<Window> {
    Ok(js_sys::global().unchecked_into())
}

pub fn document() -> Result<Document> {
    Ok(window()?.document().ok_or("the page has no document")?)
}

pub fn computed_style(element: &Element, pseudo: &str) -> Result<CssStyleDeclaration> {
    Ok(window()?.get_computed_style_with_pseudo_elt(element, pseudo)?.ok_or("the element has no style")?)
}

pub fn value_of(style: &CssStyleDeclaration, property: &str) -> String {
    style.get_property_value(property).unwrap_or_default()
}

/// Reads many properties of a style in one call, since crossing into the DOM costs more than the reading.
pub struct Reader {
    names: Names,
    read: Function,
}

#[wasm_bindgen]
extern "C" {
    type Names;
    // js-sys maps with a Rust closure only.
    #[wasm_bindgen(method)]
    fn map(this: &Names, read: &Function, style: &CssStyleDeclaration) -> Array;
}

impl Reader {
    pub fn new(names: &[impl AsRef<str>]) -> Result<Self> {
        let style = computed_style(&document()?.create_element("div")?, "")?;
        Ok(Self {
            names: names.iter().map(|name| JsValue::from(name.as_ref())).collect::<Array>().unchecked_into(),
            read: Reflect::get(&style, &"getPropertyValue".into())?.unchecked_into(),
        })
    }

    /// One value a line: the CSSOM escapes the line breaks inside values.
    pub fn lines(&self, style: &CssStyleDeclaration) -> JsString {
        self.names.map(&self.read, style).join("\n")
    }

    pub fn values(&self, style: &CssStyleDeclaration) -> Vec<String> {
        String::from(self.lines(style)).split('\n').map(String::from).collect()
    }
}

/// What a full-page screenshot covers.
pub fn page_size() -> Result<CssSize> {
    let document = document()?;
    let roots = [document.document_element(), document.body().map(Element::from)];
    let largest = |side: fn(&Element) -> i32| roots.iter().flatten().map(side).max().unwrap_or(0) as f32;
    // A right-to-left page overflows to the left of its origin, where no screenshot reaches.
    let body = roots.iter().flatten().last().map(|body| computed_style(body, "")).transpose()?;
    let width = match body.is_some_and(|body| value_of(&body, "direction") == "rtl") {
        true => window()?.inner_width()?.as_f64().unwrap_or(0.0) as f32,
        false => largest(|root| root.scroll_width().max(root.client_width())),
    };
    Ok(CssSize { width, height: largest(|root| root.scroll_height().max(root.client_height())) })
}

/// Where the top-level viewport lies on the page.
pub fn scroll_origin() -> Result<CssPoint> {
    let window = window()?;
    Ok(CssPoint { x: window.scroll_x()? as f32, y: window.scroll_y()? as f32 })
}

impl Frame {
    /// Where the frame's viewport lies on the page, given the frame's own box.
    pub fn origin(self, rect: CssRect) -> CssPoint {
        CssPoint { x: rect.x + self.inset.x, y: rect.y + self.inset.y }
    }
}

pub fn on_page(rect: &DomRect, origin: CssPoint) -> CssRect {
    CssRect {
        x: rect.x() as f32 + origin.x,
        y: rect.y() as f32 + origin.y,
        width: rect.width() as f32,
        height: rect.height() as f32,
    }
}

pub fn range_rects(range: &web_sys::Range, origin: CssPoint) -> Vec<CssRect> {
    let Some(rects) = range.get_client_rects() else { return Vec::new() };
    (0..rects.length()).filter_map(|index| rects.item(index)).map(|rect| on_page(&rect, origin)).collect()
}

/// The box of a word; of its longer part, where a line break splits it.
pub fn word_rect(range: &web_sys::Range, text: &Node, span: &Range<u32>, origin: CssPoint) -> CssRect {
    // A script may have shortened the text since the snapshot.
    if range.set_start(text, span.start).and_then(|()| range.set_end(text, span.end)).is_err() {
        return CssRect::default();
    }
    range_rects(range, origin).into_iter().max_by(|a, b| a.width.total_cmp(&b.width)).unwrap_or_default()
}
