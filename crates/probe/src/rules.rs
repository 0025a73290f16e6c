//! The style rules that are in force, indexed by what they can match.

use crate::page::{query, value_of, window};
use crate::selector::{self, Specificity};
use pixelblame_protocol::Pseudo;
use std::cell::OnceCell;
use std::collections::HashMap;
use wasm_bindgen::prelude::*;
use web_sys::{
    CssConditionRule, CssGroupingRule, CssImportRule, CssRule, CssRuleList, CssStyleDeclaration,
    CssStyleRule, CssStyleSheet, Document, Element, Node, css,
};

/// Holds everywhere, and marks the sheets that Pixelblame adopts as none of the page's.
pub const OWN_MEDIA: &str = "all, pixelblame";

const UNLAYERED: usize = usize::MAX;

#[derive(Default)]
pub struct Rules {
    /// In source order within each root.
    pub all: Vec<Rule>,
    roots: Vec<(Node, HashMap<String, Vec<u32>>)>,
    layers: Vec<String>,
}

pub struct Rule {
    /// With nesting resolved.
    pub selectors: String,
    pub layer: usize,
    pub live: CssStyleRule,
    declarations: OnceCell<Declarations>,
    shared: OnceCell<bool>,
    parts: OnceCell<Vec<Part>>,
}

/// One selector of a rule's list.
pub struct Part {
    pub selector: String,
    pub specificity: Specificity,
    pseudo: Option<Pseudo>,
}

/// By longhand: the value, and whether it is important.
pub type Declarations = HashMap<String, (String, bool)>;

pub fn declarations(style: &CssStyleDeclaration) -> Declarations {
    let read = |name: String| {
        let declared = (value_of(style, &name), !style.get_property_priority(&name).is_empty());
        (name, declared)
    };
    (0..style.length()).map(|index| read(style.item(index))).collect()
}

impl Rule {
    pub fn declarations(&self) -> &Declarations {
        self.declarations.get_or_init(|| declarations(&self.live.style()))
    }

    /// Whether it matches more than `element`.
    pub fn is_shared(&self, element: &Element, pseudo: Option<Pseudo>) -> bool {
        let matches = || query(&element.get_root_node(), &self.list_for(pseudo));
        *self.shared.get_or_init(|| matches().is_some_and(|found| found.length() > 1))
    }

    /// The parts of its selector list that style elements, or the given generated box of theirs.
    pub fn parts_for(&self, pseudo: Option<Pseudo>) -> impl Iterator<Item = &Part> {
        let parts = self.parts.get_or_init(|| {
            let parts = selector::split_list(&self.selectors).into_iter().map(selector::split_pseudo);
            let part = |(element, pseudo): (&str, _)| Part {
                selector: element.into(),
                specificity: selector::specificity(element),
                pseudo,
            };
            parts.filter(|(element, _)| !element.contains("::")).map(part).collect()
        });
        parts.iter().filter(move |part| part.pseudo == pseudo)
    }

    pub fn list_for(&self, pseudo: Option<Pseudo>) -> String {
        self.parts_for(pseudo).map(|part| &*part.selector).collect::<Vec<_>>().join(", ")
    }

    /// The most specific of its parts that match.
    pub fn strongest(&self, element: &Element, pseudo: Option<Pseudo>) -> Option<&Part> {
        self.parts_for(pseudo)
            .filter(|part| element.matches(&part.selector) == Ok(true))
            .max_by_key(|part| part.specificity)
    }
}

/// Where a list of rules stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    layer: usize,
    parent: Option<&'a str>,
}

impl Rules {
    /// The rules that match, each with the specificity that it matches with.
    pub fn matching(&mut self, element: &Element, pseudo: Option<Pseudo>) -> Vec<(u32, Specificity)> {
        let root = self.index(element.get_root_node());
        let classes = element.class_list();
        let classes = (0..classes.length()).filter_map(|index| classes.item(index));
        let keys = classes.map(|class| format!(".{}", css::escape(&class)));
        let keys = keys.chain([format!("#{}", css::escape(&element.id())), element.local_name(), "*".into()]);
        let mut candidates: Vec<u32> =
            keys.filter_map(|key| self.roots[root].1.get(&key)).flatten().copied().collect();
        candidates.sort_unstable();
        candidates.dedup();
        let strongest = |id: u32| Some((id, self.all[id as usize].strongest(element, pseudo)?.specificity));
        candidates.into_iter().filter_map(strongest).collect()
    }

    fn index(&mut self, root: Node) -> usize {
        if let Some(known) = self.roots.iter().position(|(known, _)| *known == root) {
            return known;
        }
        let first = self.all.len();
        // A shadow root has these two properties as well.
        let owner = root.unchecked_ref::<Document>();
        let linked = owner.style_sheets();
        let linked = (0..linked.length()).filter_map(|index| linked.item(index)).map(JsValue::from);
        for sheet in linked.chain(owner.adopted_style_sheets().iter()) {
            self.add_sheet(sheet.unchecked_ref(), UNLAYERED);
        }
        let mut by_key: HashMap<String, Vec<u32>> = HashMap::new();
        for (id, rule) in self.all.iter().enumerate().skip(first) {
            for part in selector::split_list(&rule.selectors) {
                by_key.entry(selector::key(part).into()).or_default().push(id as u32);
            }
        }
        self.roots.push((root, by_key));
        self.roots.len() - 1
    }

    fn add_sheet(&mut self, sheet: &CssStyleSheet, layer: usize) {
        // A sheet from another origin cannot be read; its properties then count as undeclared.
        let Ok(list) = sheet.css_rules() else { return };
        let media = sheet.media().media_text();
        if !sheet.disabled() && media != OWN_MEDIA && media_holds(&media) {
            self.add_list(&list, Place { layer, parent: None });
        }
    }

    fn add_list(&mut self, list: &CssRuleList, place: Place) {
        for rule in (0..list.length()).filter_map(|index| list.item(index)) {
            let inner = || rule.unchecked_ref::<CssGroupingRule>().css_rules();
            let condition = || rule.unchecked_ref::<CssConditionRule>().condition_text();
            match rule.type_() {
                CssRule::STYLE_RULE => self.add_rule(rule.unchecked_ref(), place),
                CssRule::MEDIA_RULE if media_holds(&condition()) => self.add_list(&inner(), place),
                CssRule::SUPPORTS_RULE if css::supports(&condition()) == Ok(true) => {
                    self.add_list(&inner(), place)
                }
                CssRule::IMPORT_RULE => {
                    if let Some(sheet) = rule.unchecked_ref::<CssImportRule>().style_sheet() {
                        self.add_sheet(&sheet, place.layer);
                    }
                }
                // Newer kinds of rule share the type 0.
                0 if rule.unchecked_ref::<js_sys::Object>().constructor().name() == "CSSLayerBlockRule" => {
                    let layer = self.layer_named(js_sys::Reflect::get(&rule, &"name".into()).ok());
                    self.add_list(&inner(), Place { layer, ..place });
                }
                _ => {}
            }
        }
    }

    fn add_rule(&mut self, rule: &CssStyleRule, place: Place) {
        let mut selectors = rule.selector_text();
        if let Some(parent) = place.parent {
            selectors = selectors.replace('&', &format!(":is({parent})"));
        }
        self.all.push(Rule {
            selectors: selectors.clone(),
            layer: place.layer,
            live: rule.clone(),
            declarations: OnceCell::new(),
            shared: OnceCell::new(),
            parts: OnceCell::new(),
        });
        let nested = rule.unchecked_ref::<CssGroupingRule>().css_rules();
        self.add_list(&nested, Place { parent: Some(&selectors), ..place });
    }

    fn layer_named(&mut self, name: Option<JsValue>) -> usize {
        let name = name.and_then(|name| name.as_string()).unwrap_or_default();
        self.layers.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.layers.push(name);
            self.layers.len() - 1
        })
    }
}

fn media_holds(query: &str) -> bool {
    query.is_empty()
        || window()
            .and_then(|window| window.match_media(query))
            .ok()
            .flatten()
            .is_some_and(|list| list.matches())
}
