//! Works out which authored declaration gives an element each of its values.

use crate::page::{Page, Reader, computed_style, query, query_all, value_of};
use crate::rules::{Declarations, Rules, declarations};
use crate::selector::Specificity;
use crate::{Result, identity};
use pixelblame_protocol::{Declaration, Inspection, PropertyState, Pseudo, Scope, Source, Subject};
use std::collections::BTreeSet;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleDeclaration, Element, HtmlElement};

/// Enough peers for a majority to mean something, and few enough to read quickly.
const PEERS: usize = 4;
/// Past this many elements a rule is taken to win on all that it matches; a trial shows if it does not.
const LARGEST_CHECKED_SCOPE: usize = 1500;

#[derive(Default)]
pub struct Cascade {
    rules: Rules,
    declared: Vec<Rc<Declared>>,
    /// From an element to its place in `declared`, for itself and for each generated box.
    seen: [js_sys::Map; 3],
}

/// All that is declared for one element.
struct Declared {
    rules: Vec<(u32, Specificity)>,
    inline: Declarations,
}

/// Ordered as the cascade orders declarations.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Contender<'a> {
    important: bool,
    inline: bool,
    layer: usize,
    specificity: Specificity,
    rule: Option<u32>,
    value: &'a str,
}

impl Cascade {
    pub fn inspect(
        &mut self,
        page: &Page,
        subject: Subject,
        properties: &[String],
        reader: &Reader,
    ) -> Result<Option<Inspection>> {
        let element = page.element(subject.node)?;
        let pseudo = subject.pseudo.map_or("", Pseudo::selector);
        let style = computed_style(element, pseudo)?;
        if subject.pseudo.is_some() && value_of(&style, "content") == "none" {
            return Ok(None);
        }
        let peers = peers(element).into_iter().map(|peer| Ok(reader.values(&computed_style(&peer, pseudo)?)));
        let peers = peers.collect::<Result<Vec<_>>>()?;
        let declared = self.declared(element, subject.pseudo);
        let state = |(index, (name, computed)): (usize, (&String, String))| {
            let ranked = self.ranked(&declared, name);
            let text =
                |contender: &Contender| Some(contender.value.to_owned()).filter(|value| !value.is_empty());
            PropertyState {
                name: name.clone(),
                declaration: ranked.first().map(|winner| Declaration {
                    value: text(winner),
                    rule: winner.rule,
                    shared: winner
                        .rule
                        .is_some_and(|id| self.rules.all[id as usize].is_shared(element, subject.pseudo)),
                }),
                overridden: ranked.get(1).and_then(text),
                peers: majority(&peers, index).filter(|value| *value != computed),
                computed,
            }
        };
        let selector = identity::selector(element) + pseudo;
        let properties = properties.iter().zip(reader.values(&style)).enumerate().map(state).collect();
        let mut rules = declared.rules.clone();
        rules.retain(|&(id, _)| self.rules.all[id as usize].is_shared(element, subject.pseudo));
        rules.sort_by_key(|&(id, specificity)| std::cmp::Reverse((specificity, id)));
        Ok(Some(Inspection {
            subject,
            selector,
            properties,
            shared_rules: rules.into_iter().map(|(id, _)| id).collect(),
        }))
    }

    /// Those of the properties that the element takes from its `style` attribute, or from a rule for it alone.
    pub fn own_properties(&mut self, element: &Element, properties: &[String]) -> Vec<String> {
        let declared = self.declared(element, None);
        let is_own =
            |rule: Option<u32>| rule.is_none_or(|id| !self.rules.all[id as usize].is_shared(element, None));
        let own_rules = declared.rules.iter().filter(|&&(id, _)| is_own(Some(id)));
        let lists =
            own_rules.map(|&(id, _)| self.rules.all[id as usize].declarations()).chain([&declared.inline]);
        let names: BTreeSet<&String> = lists.flat_map(|list| list.keys()).collect();
        let wins =
            |name: &&String| self.ranked(&declared, name).first().is_some_and(|winner| is_own(winner.rule));
        names.into_iter().filter(|name| properties.contains(name)).filter(wins).cloned().collect()
    }

    pub fn scope(&mut self, page: &Page, subject: Subject, id: u32, property: &str) -> Result<Scope> {
        let rule = self.rules.all.get(id as usize).ok_or("the rule is not in the latest snapshot")?;
        let source = Source {
            rule: rule.selectors.clone(),
            stylesheet: rule.live.parent_style_sheet().and_then(|sheet| sheet.href().ok().flatten()),
            variable: variable(&rule.live.style(), property),
        };
        let list = rule.list_for(subject.pseudo);
        let matched = query_all(&page.element(subject.node)?.get_root_node(), &list);
        let checked = matched.len() <= LARGEST_CHECKED_SCOPE;

        let (mut nodes, mut exceptions) = (Vec::new(), Vec::new());
        for element in &matched {
            let Some(node) = page.id(element) else { continue };
            match checked.then(|| self.exception(element, subject.pseudo, id, property)).flatten() {
                None => nodes.push(node),
                Some(exception) if exceptions.contains(&exception) => {}
                Some(exception) => exceptions.push(exception),
            }
        }
        let plain = exceptions.is_empty() && subject.pseudo.is_none();
        let mut selector = if list.contains(',') && !plain { format!(":is({list})") } else { list };
        if !exceptions.is_empty() {
            selector += &format!(":not({})", exceptions.join(", "));
        }
        Ok(Scope { selector: selector + subject.pseudo.map_or("", Pseudo::selector), nodes, source })
    }

    /// A selector for what beats rule `id` on this element, if anything does.
    fn exception(
        &mut self,
        element: &Element,
        pseudo: Option<Pseudo>,
        id: u32,
        property: &str,
    ) -> Option<String> {
        let declared = self.declared(element, pseudo);
        let &(_, specificity) = declared.rules.iter().find(|&&(other, _)| other == id)?;
        let layer = self.rules.all[id as usize].layer;
        let own =
            Contender { important: false, inline: false, layer, specificity, rule: Some(id), value: "" };
        match self.ranked(&declared, property).first().filter(|&winner| *winner > own)?.rule {
            Some(winner) if winner == id => None,
            Some(winner) => {
                Some(self.rules.all[winner as usize].strongest(element, pseudo)?.selector.clone())
            }
            None => Some(identity::selector(element)),
        }
    }

    fn declared(&mut self, element: &Element, pseudo: Option<Pseudo>) -> Rc<Declared> {
        let seen = &self.seen[pseudo.map_or(0, |pseudo| pseudo as usize + 1)];
        if let Some(index) = seen.get(element).as_f64() {
            return self.declared[index as usize].clone();
        }
        seen.set(element, &(self.declared.len() as u32).into());
        let has_inline = pseudo.is_none() && element.has_attribute("style");
        let inline = has_inline.then(|| declarations(&element.unchecked_ref::<HtmlElement>().style()));
        let declared = Rc::new(Declared {
            rules: self.rules.matching(element, pseudo),
            inline: inline.unwrap_or_default(),
        });
        self.declared.push(declared.clone());
        declared
    }

    /// The declarations of a property, the winner first.
    fn ranked<'a>(&'a self, declared: &'a Declared, property: &str) -> Vec<Contender<'a>> {
        let logical = logical_name(property);
        let contender = |declarations: &'a Declarations, rule: Option<u32>, layer, specificity| {
            let (value, important) = declarations.get(property).or_else(|| declarations.get(&logical))?;
            Some(Contender { important: *important, inline: rule.is_none(), layer, specificity, rule, value })
        };
        let from_rules = declared.rules.iter().filter_map(|&(id, specificity)| {
            let rule = &self.rules.all[id as usize];
            contender(rule.declarations(), Some(id), rule.layer, specificity)
        });
        let mut ranked: Vec<_> = from_rules.chain(contender(&declared.inline, None, 0, [0; 3])).collect();
        ranked.sort_by(|a, b| b.cmp(a));
        ranked
    }
}

/// The flow-relative twin of a margin, padding or border property, in left-to-right writing.
fn logical_name(property: &str) -> String {
    let sides = [
        ("-top", "-block-start"),
        ("-bottom", "-block-end"),
        ("-left", "-inline-start"),
        ("-right", "-inline-end"),
    ];
    let side = sides.iter().find_map(|(physical, logical)| Some((property.split_once(physical)?, logical)));
    side.map_or_else(|| property.into(), |((before, after), logical)| [before, logical, after].concat())
}

/// The custom property in a declaration, or in the shorthand that it is part of.
fn variable(style: &CssStyleDeclaration, property: &str) -> Option<String> {
    let names = [property.to_owned(), logical_name(property)];
    let shorthands = names
        .iter()
        .flat_map(|name| std::iter::successors(Some(&**name), |name| Some(name.rsplit_once('-')?.0)));
    let value = shorthands.map(|name| value_of(style, name)).find(|value| !value.is_empty())?;
    Some(value.split_once("var(")?.1.split([',', ')']).next()?.trim().to_owned())
}

/// Elements that play the same part: same tag and classes, under a parent of which that holds too.
fn peers(element: &Element) -> Vec<Element> {
    let own = identity::compound(element, usize::MAX);
    let selector = match element.parent_element() {
        Some(parent) => format!("{} > {own}", identity::compound(&parent, usize::MAX)),
        None => own,
    };
    let Some(list) = query(&element.get_root_node(), &selector) else { return Vec::new() };
    let classes = element.class_list().length();
    let found =
        (0..list.length()).filter_map(|index| list.item(index)).map(JsCast::unchecked_into::<Element>);
    found.filter(|peer| peer != element && peer.class_list().length() == classes).take(PEERS).collect()
}

fn majority(styles: &[Vec<String>], property: usize) -> Option<String> {
    let values = || styles.iter().filter_map(|values| values.get(property));
    values().find(|value| values().filter(|other| other == value).count() * 2 > styles.len()).cloned()
}
