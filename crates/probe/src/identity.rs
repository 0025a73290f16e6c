//! Names for an element: a unique selector, an XPath and a label.

use crate::page::query;
use pixelblame_protocol::Identity;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Node, ShadowRoot, css};

/// Utility frameworks put dozens of classes on an element; two keep a selector readable.
const CLASSES_SHOWN: usize = 2;
const TEXT_SHOWN: u32 = 60;

pub fn of(element: &Element) -> Identity {
    let mut path: Vec<String> =
        std::iter::successors(Some(element.clone()), host).map(|step| selector(&step)).collect();
    path.reverse();
    let text = element.text_content().unwrap_or_default();
    let words = text.split_whitespace().flat_map(|word| word.chars().chain([' ']));
    let label = match element.id().as_str() {
        "" => compound(element, CLASSES_SHOWN),
        id => format!("{}#{}", element.local_name(), css::escape(id)),
    };
    Identity {
        selector: path.last().cloned().unwrap_or_default(),
        path: (path.len() > 1).then_some(path),
        xpath: xpath(element),
        label,
        text: words.take(TEXT_SHOWN as usize).collect::<String>().trim_end().into(),
    }
}

/// The shadow host or frame that the element is inside.
fn host(element: &Element) -> Option<Element> {
    let root = element.get_root_node();
    match root.node_type() {
        Node::DOCUMENT_FRAGMENT_NODE => Some(root.unchecked_ref::<ShadowRoot>().host()),
        Node::DOCUMENT_NODE if Ok(&root) != crate::page::document().as_deref() => {
            root.unchecked_ref::<Document>().default_view()?.frame_element().ok()?
        }
        _ => None,
    }
}

/// The shortest chain of children, from an ancestor down, that matches this element alone.
pub fn selector(element: &Element) -> String {
    let root = element.get_root_node();
    let is_unique = |selector: &str| query(&root, selector).is_some_and(|found| found.length() == 1);
    let mut chain = String::new();
    for step in std::iter::successors(Some(element.clone()), |step| step.parent_element()) {
        let id = format!("#{}", css::escape(&step.id()));
        let name = if id.len() > 1 && is_unique(&id) { id } else { among_siblings(&step) };
        chain = if chain.is_empty() { name } else { format!("{name} > {chain}") };
        if is_unique(&chain) {
            return chain;
        }
    }
    // The same chain occurs deeper in this shadow root too.
    format!(":host > {chain}")
}

fn among_siblings(element: &Element) -> String {
    let name = compound(element, CLASSES_SHOWN);
    let after = std::iter::successors(element.next_element_sibling(), Element::next_element_sibling);
    match earlier_siblings(element).chain(after).any(|sibling| sibling.matches(&name) == Ok(true)) {
        true => format!("{name}:nth-child({})", earlier_siblings(element).count() + 1),
        false => name,
    }
}

/// The tag with at most `limit` of its classes.
pub fn compound(element: &Element, limit: usize) -> String {
    let classes = element.class_list();
    let classes = (0..classes.length()).filter_map(|index| classes.item(index)).take(limit);
    classes.fold(css::escape(&element.local_name()), |name, class| name + "." + &css::escape(&class))
}

/// From the element's root: the document, or the shadow root that it is in.
fn xpath(element: &Element) -> String {
    let steps = std::iter::successors(Some(element.clone()), |step| step.parent_element()).map(|step| {
        let tag = step.local_name();
        let position = earlier_siblings(&step).filter(|sibling| sibling.local_name() == tag).count() + 1;
        match step.namespace_uri().as_deref() {
            Some("http://www.w3.org/1999/xhtml") => format!("/{tag}[{position}]"),
            _ => format!("/*[local-name()='{tag}'][{position}]"),
        }
    });
    steps.fold(String::new(), |below, step| step + &below)
}

fn earlier_siblings(element: &Element) -> impl Iterator<Item = Element> + use<> {
    std::iter::successors(element.previous_element_sibling(), Element::previous_element_sibling)
}
