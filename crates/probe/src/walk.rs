//! Reads the flattened DOM into a snapshot.

use crate::Result;
use crate::page::{self, Frame, LiveBox, LiveText, LiveWord, Page};
use crate::style::Styles;
use pixelblame_protocol::{Content, CssPoint, CssRect, CssSize, Node, NodeId, Snapshot, Word};
use std::ops::Range;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlIFrameElement, HtmlSlotElement};

/// Scripts without spaces are cut into runs this long, so that a run seldom spans two lines.
const LONGEST_WORD: u32 = 16;
/// A word clipped to less than this share of its box is not worth looking for.
const VISIBLE_SHARE: f32 = 0.6;

#[wasm_bindgen]
extern "C" {
    type Checkable;
    #[wasm_bindgen(method, js_name = checkVisibility)]
    fn check_visibility(this: &Checkable) -> bool;
}

/// What a node inherits from its place in the tree.
#[derive(Clone, Copy)]
struct Context {
    parent: Option<NodeId>,
    frame: Option<Frame>,
    origin: CssPoint,
    clip: Option<CssRect>,
    /// Absolute boxes escape the clips between them and their containing block.
    absolute_clip: Option<CssRect>,
    shows_text: bool,
    transparent: bool,
}

struct Walk<'a> {
    shadow_root_of: &'a js_sys::Function,
    range: web_sys::Range,
    styles: Styles,
    page: Page,
    snapshot: Snapshot,
    /// A stack, since a page can nest deeper than wasm can recurse.
    pending: Vec<(web_sys::Node, Context)>,
}

pub fn read(shadow_root_of: &js_sys::Function) -> Result<(Page, Snapshot)> {
    let (window, document) = (page::window()?, page::document()?);
    let number = |value: JsValue| value.as_f64().unwrap_or(0.0) as f32;
    let root = document.document_element().ok_or("the document is empty")?;
    let context = Context {
        parent: None,
        frame: None,
        origin: page::scroll_origin()?,
        clip: None,
        absolute_clip: None,
        shows_text: true,
        transparent: false,
    };
    let mut walk = Walk {
        shadow_root_of,
        range: document.create_range()?,
        styles: Styles::new()?,
        page: Page::default(),
        snapshot: Snapshot {
            url: window.location().href()?,
            viewport: CssSize {
                width: number(window.inner_width()?),
                height: number(window.inner_height()?),
            },
            page: page::page_size()?,
            ..Snapshot::default()
        },
        pending: vec![(root.into(), context)],
    };
    while let Some((node, context)) = walk.pending.pop() {
        match node.node_type() {
            web_sys::Node::ELEMENT_NODE => walk.element(node.unchecked_into(), context)?,
            web_sys::Node::TEXT_NODE if context.shows_text => walk.text(node, context)?,
            _ => {}
        }
    }
    walk.snapshot.styles = walk.styles.into_table();
    Ok((walk.page, walk.snapshot))
}

impl Walk<'_> {
    fn element(&mut self, element: Element, outer: Context) -> Result<()> {
        let tag = element.local_name();
        if tag.starts_with("pixelblame-")
            || matches!(&*tag, "head" | "script" | "style" | "template" | "link")
        {
            return Ok(());
        }
        let id = self.snapshot.nodes.len() as NodeId;
        let (style_id, entry) = self.styles.read(&element)?;
        let (style, overflow, flow) = (&entry.style, entry.overflow, entry.flow);
        let rendered = style.display == "contents" || element.unchecked_ref::<Checkable>().check_visibility();
        let rect = match rendered {
            true => page::on_page(&element.get_bounding_client_rect(), outer.origin),
            false => CssRect::default(),
        };
        let clip = match &*style.position {
            "fixed" if outer.frame.is_none() => None,
            "absolute" => outer.absolute_clip,
            _ => outer.clip,
        };
        // The root's and the body's overflow belongs to the viewport.
        let clips = overflow.clips && !matches!(&*tag, "html" | "body") && style.display != "inline";
        let inner_clip = if clips { Some(clip.map_or(rect, |clip| clip.intersection(rect))) } else { clip };
        let transparent = outer.transparent || style.opacity == 0.0;
        let inner = Context {
            parent: Some(id),
            clip: inner_clip,
            absolute_clip: if style.position == "static" { outer.absolute_clip } else { inner_clip },
            shows_text: style.visible && !transparent,
            transparent,
            ..outer
        };

        let frame_root = (tag == "iframe")
            .then(|| element.unchecked_ref::<HtmlIFrameElement>().content_document()?.document_element())
            .flatten();
        let content = match &*tag {
            "img" | "svg" | "canvas" | "video" | "embed" | "object" => Content::Picture,
            "input" | "select" | "textarea" | "progress" | "meter" | "audio" => Content::Control,
            "iframe" if frame_root.is_none() => Content::Foreign,
            _ if clips && overflow.scrolls && element.scroll_height() > element.client_height() + 1 => {
                Content::Scroller
            }
            _ => Content::Flow,
        };
        match frame_root {
            _ if !rendered => {}
            Some(root) => self.enter_frame(&element, rect, root, inner)?,
            None if matches!(content, Content::Flow | Content::Scroller) => {
                self.enter(&element, &tag, inner)?
            }
            None => {}
        }

        let scroll = clips.then(|| (element.scroll_left(), element.scroll_top())).filter(|&at| at != (0, 0));
        self.page.ids.set(&element, &id.into());
        self.page.boxes.push(LiveBox {
            element,
            rect,
            frame: outer.frame,
            scroll,
            parent: outer.parent,
            flow,
        });
        self.snapshot.nodes.push(Node { parent: outer.parent, tag, rect, clip, style: style_id, content });
        Ok(())
    }

    fn enter(&mut self, element: &Element, tag: &str, context: Context) -> Result<()> {
        if tag == "slot" {
            let assigned = element.unchecked_ref::<HtmlSlotElement>().assigned_nodes();
            if assigned.length() > 0 {
                self.pending.extend(assigned.iter().rev().map(|node| (node.unchecked_into(), context)));
                return Ok(());
            }
        }
        let shadow = self.shadow_root_of.call1(&JsValue::NULL, element)?;
        let parent: &web_sys::Node =
            if shadow.is_null_or_undefined() { element } else { shadow.unchecked_ref() };
        let children = std::iter::successors(parent.last_child(), web_sys::Node::previous_sibling);
        self.pending.extend(children.map(|child| (child, context)));
        Ok(())
    }

    fn enter_frame(&mut self, frame: &Element, rect: CssRect, root: Element, context: Context) -> Result<()> {
        let style = page::computed_style(frame, "")?;
        let padding = |side| js_sys::parse_float(&page::value_of(&style, side)) as f32;
        let inset = CssPoint {
            x: frame.client_left() as f32 + padding("padding-left"),
            y: frame.client_top() as f32 + padding("padding-top"),
        };
        let frame = Frame { node: context.parent.unwrap_or(0), inset };
        let clip = Some(context.clip.map_or(rect, |clip| clip.intersection(rect)));
        let inner =
            Context { frame: Some(frame), origin: frame.origin(rect), clip, absolute_clip: clip, ..context };
        self.pending.push((root.into(), inner));
        Ok(())
    }

    fn text(&mut self, node: web_sys::Node, context: Context) -> Result<()> {
        let spans = word_spans(&node.node_value().unwrap_or_default());
        let Some(parent) = context.parent.filter(|_| !spans.is_empty()) else { return Ok(()) };
        let after = self.snapshot.nodes.len() as NodeId - 1;
        let first = self.page.words.len();
        for span in spans {
            let rect = page::word_rect(&self.range, &node, &span, context.origin);
            let shown = context.clip.map_or(rect, |clip| clip.intersection(rect));
            if !rect.is_empty() && shown.width * shown.height >= VISIBLE_SHARE * rect.width * rect.height {
                self.page.words.push(LiveWord { text: self.page.texts.len(), span, rect });
                self.snapshot.words.push(Word { node: parent, after, rect });
            }
        }
        let words = first..self.page.words.len();
        if !words.is_empty() {
            self.range.select_node_contents(&node)?;
            let lines = page::range_rects(&self.range, context.origin);
            self.page.texts.push(LiveText { node, parent, frame: context.frame, lines, words });
        }
        Ok(())
    }
}

/// Splits where a line can break: at spaces and after hyphens.
fn word_spans(text: &str) -> Vec<Range<u32>> {
    let mut spans = Vec::new();
    let (mut start, mut end) = (0, 0);
    for character in text.chars().chain([' ']) {
        let next = end + character.len_utf16() as u32;
        if character.is_whitespace() {
            spans.extend((start < end).then_some(start..end));
            start = next;
        } else if (character == '-' && start < end) || next - start >= LONGEST_WORD {
            spans.push(start..next);
            start = next;
        }
        end = next;
    }
    spans
}
