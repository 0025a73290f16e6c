//! Pixelblame's eyes and hands in the page. It reads and patches; it never judges.
//!
//! Frames have their own JavaScript realms, where `instanceof` fails, so casts here are unchecked
//! and follow a look at `nodeType` or the tag.

mod carrier;
mod cascade;
mod identity;
mod overrides;
mod page;
mod paint;
mod patches;
mod reflow;
mod rules;
mod selector;
mod style;
mod walk;

use cascade::Cascade;
use page::{Page, Reader};
use patches::Patcher;
use pixelblame_protocol::{NodeId, Patch, ProbeRequest, Reflow, Snapshot};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;

type Result<T> = std::result::Result<T, JsValue>;

#[wasm_bindgen]
pub struct Probe {
    shadow_root_of: js_sys::Function,
    page: Page,
    /// The page as it was before a `Resnapshot`.
    unpatched: Option<Page>,
    cascade: Cascade,
    patcher: Patcher,
}

#[wasm_bindgen]
impl Probe {
    /// `shadow_root_of` opens an element's shadow root: closed ones too, where the host may.
    #[wasm_bindgen(constructor)]
    pub fn new(shadow_root_of: js_sys::Function) -> Self {
        Self {
            shadow_root_of,
            page: Page::default(),
            unpatched: None,
            cascade: Cascade::default(),
            patcher: Patcher::default(),
        }
    }

    pub fn ask(&mut self, request: JsValue) -> Result<JsValue> {
        match serde_wasm_bindgen::from_value(request)? {
            ProbeRequest::Snapshot => {
                self.unpatched = None;
                answer(&self.read()?.1)
            }
            ProbeRequest::Resnapshot => {
                let (previous, snapshot) = self.read()?;
                self.unpatched.get_or_insert(previous);
                answer(&snapshot)
            }
            ProbeRequest::Select { query } => answer(&self.page.select(&query, &self.shadow_root_of)),
            ProbeRequest::Identify { nodes } => {
                let named = nodes.iter().map(|&node| Ok(identity::of(self.page.element(node)?)));
                answer(&named.collect::<Result<Vec<_>>>()?)
            }
            ProbeRequest::Inspect { subjects, properties } => {
                let reader = Reader::new(&properties)?;
                let inspect =
                    |&subject| self.cascade.inspect(&self.page, subject, &properties, &reader).transpose();
                answer(&subjects.iter().filter_map(inspect).collect::<Result<Vec<_>>>()?)
            }
            ProbeRequest::Overrides { nodes, properties } => answer(&overrides::read(
                &self.page,
                &mut self.cascade,
                &mut self.patcher,
                &nodes,
                &properties,
            )?),
            ProbeRequest::Scope { subject, rule, property } => {
                answer(&self.cascade.scope(&self.page, subject, rule, &property)?)
            }
            ProbeRequest::Measure { patches, redraw } => answer(&self.measure(&patches, &redraw)?),
            ProbeRequest::SetPatches { patches } => {
                if let Some(unpatched) = self.unpatched.take() {
                    self.page = unpatched;
                }
                self.patcher.keep(&self.page, patches)?;
                Ok(JsValue::NULL)
            }
        }
    }

    pub fn element(&self, node: NodeId) -> Option<Element> {
        self.page.element(node).ok().cloned()
    }
}

impl Probe {
    /// Takes a snapshot, and returns the page that it replaces.
    fn read(&mut self) -> Result<(Page, Snapshot)> {
        let (page, snapshot) = walk::read(&self.shadow_root_of)?;
        if !self.patcher.is_patching() {
            self.cascade = Cascade::default();
        }
        Ok((std::mem::replace(&mut self.page, page), snapshot))
    }

    fn measure(&mut self, patches: &[Patch], redraw: &[u32]) -> Result<Reflow> {
        self.patcher.briefly(&self.page, patches, || reflow::read(&self.page, patches, redraw))
    }
}

fn answer(value: &impl Serialize) -> Result<JsValue> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}
