//! Applies patches through adopted stylesheets, so that the DOM itself never changes.

use crate::Result;
use crate::page::{self, Page};
use crate::rules::OWN_MEDIA;
use crate::selector::split_pseudo;
use js_sys::{Array, Function, Reflect};
use pixelblame_protocol::Patch;
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleRule, CssStyleSheet, Document, Node};

/// Matches everything, with the weight of three ids: enough to beat a page's own `!important`.
const WEIGHT: &str = ":not(#\\0#\\0#\\0)";
/// A transition would hide a patch from the measurement, and replay it when it is taken off.
const NO_TRANSITIONS: &str = "*, ::before, ::after { transition: none !important }";

#[derive(Default)]
pub struct Patcher {
    roots: Vec<PatchedRoot>,
    kept: Vec<Rooted>,
}

/// A patch with the root that its selector holds in, which outlasts the snapshot that named its node.
type Rooted = (Node, Patch);

fn rooted(page: &Page, patches: &[Patch]) -> Result<Vec<Rooted>> {
    patches.iter().map(|patch| Ok((page.element(patch.node)?.get_root_node(), patch.clone()))).collect()
}

/// A document or shadow root, with our two sheets adopted.
struct PatchedRoot {
    root: Node,
    patches: CssStyleSheet,
    stillness: CssStyleSheet,
}

impl Patcher {
    pub fn is_patching(&self) -> bool {
        !self.kept.is_empty()
    }

    pub fn keep(&mut self, page: &Page, patches: Vec<Patch>) -> Result<()> {
        let patches = rooted(page, &patches)?;
        self.write(&patches)?;
        if patches.is_empty() && !self.roots.is_empty() {
            // Styles must settle while transitions are still off.
            restore_state(page, true)?;
            self.roots.drain(..).try_for_each(PatchedRoot::release)?;
        }
        self.kept = patches;
        Ok(())
    }

    pub fn briefly<T>(
        &mut self,
        page: &Page,
        patches: &[Patch],
        read: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let result = self.write(&[self.kept.clone(), rooted(page, patches)?].concat()).and_then(|()| read());
        self.write(&self.kept.clone())?;
        restore_state(page, patches.iter().any(|patch| patch.value == "none"))?;
        result
    }

    fn write(&mut self, patches: &[Rooted]) -> Result<()> {
        for root in &self.roots {
            root.patches.replace_sync("")?;
        }
        for (root, patch) in patches {
            let sheet = self.sheet_for(root.clone())?;
            let rules = sheet.css_rules()?;
            let index = sheet.insert_rule_with_index(":not(*) {}", rules.length())?;
            let rule: CssStyleRule = rules.item(index).ok_or("the rule was not added")?.unchecked_into();
            // Set through the CSSOM, a selector or value cannot break out of its rule.
            let (selector, pseudo) = split_pseudo(&patch.selector);
            rule.set_selector_text(&format!(
                ":is({selector}){WEIGHT}{}",
                pseudo.map_or("", |pseudo| pseudo.selector())
            ));
            rule.style().set_property_with_priority(&patch.property, &patch.value, "important")?;
        }
        Ok(())
    }

    fn sheet_for(&mut self, root: Node) -> Result<CssStyleSheet> {
        if let Some(known) = self.roots.iter().find(|known| known.root == root) {
            return Ok(known.patches.clone());
        }
        let patched = PatchedRoot::adopt(root)?;
        let sheet = patched.patches.clone();
        self.roots.push(patched);
        Ok(sheet)
    }
}

impl PatchedRoot {
    fn adopt(root: Node) -> Result<Self> {
        // A sheet can only be adopted in the document whose window made it.
        let document = root.owner_document().unwrap_or_else(|| root.clone().unchecked_into());
        let window = document.default_view().ok_or("the frame is gone")?;
        let constructor: Function = Reflect::get(&window, &"CSSStyleSheet".into())?.unchecked_into();
        let new_sheet = || {
            let sheet = Reflect::construct(&constructor, &Array::new()).map(CssStyleSheet::unchecked_from_js);
            sheet.inspect(|sheet| sheet.media().set_media_text(OWN_MEDIA))
        };
        let (patches, stillness) = (new_sheet()?, new_sheet()?);
        stillness.replace_sync(NO_TRANSITIONS)?;
        let adopter = root.unchecked_ref::<Document>();
        adopter.set_adopted_style_sheets(
            &Array::from(&adopter.adopted_style_sheets()).concat(&Array::of2(&stillness, &patches)),
        );
        Ok(Self { root, patches, stillness })
    }

    fn release(self) -> Result<()> {
        let adopter = self.root.unchecked_ref::<Document>();
        let theirs = |sheet: &JsValue| {
            sheet != self.patches.unchecked_ref::<JsValue>()
                && sheet != self.stillness.unchecked_ref::<JsValue>()
        };
        adopter.set_adopted_style_sheets(
            &adopter.adopted_style_sheets().iter().filter(theirs).collect::<Array>(),
        );
        Ok(())
    }
}

/// A patch that shrinks a box resets its scroll position, and one that hides it restarts its animations.
fn restore_state(page: &Page, was_hidden: bool) -> Result<()> {
    for live in &page.boxes {
        if let Some((left, top)) = live.scroll {
            live.element.set_scroll_left(left);
            live.element.set_scroll_top(top);
        }
    }
    if was_hidden {
        for animation in page::document()?.unchecked_ref::<Animated>().get_animations() {
            if animation.pending() {
                // Endless animations refuse, and have no end state to return to.
                let _ = animation.finish();
            }
        }
    }
    Ok(())
}

// web-sys keeps the Web Animations API behind an unstable flag.
#[wasm_bindgen]
extern "C" {
    type Animated;
    type Animation;
    #[wasm_bindgen(method, js_name = getAnimations)]
    fn get_animations(this: &Animated) -> Vec<Animation>;
    #[wasm_bindgen(method, getter)]
    fn pending(this: &Animation) -> bool;
    #[wasm_bindgen(method, catch)]
    fn finish(this: &Animation) -> Result<()>;
}
