//! How an element is named, and where its styles come from.

use crate::{NodeId, Patch};

boundary! {
    #[derive(Default)]
    pub struct Identity {
        /// Matches this element alone in its root: `#id` where it has a unique one.
        pub selector: String,
        /// Inside a shadow root or frame: one selector per step, the last being `selector`.
        pub path: Option<Vec<String>>,
        pub xpath: String,
        /// A short name for people, such as `button.primary`.
        pub label: String,
        /// The start of its text.
        pub text: String,
    }

    /// An element, or one of its generated boxes.
    #[derive(Copy, Eq, Hash)]
    pub struct Subject {
        pub node: NodeId,
        pub pseudo: Option<Pseudo>,
    }

    #[derive(Copy, Eq, Hash)]
    pub enum Pseudo {
        Before,
        After,
    }

    pub struct Inspection {
        pub subject: Subject,
        pub selector: String,
        pub properties: Vec<PropertyState>,
        /// The rules that match it and other elements too, the strongest first.
        pub shared_rules: Vec<u32>,
    }

    pub struct PropertyState {
        pub name: String,
        pub computed: String,
        /// The authored declaration that wins, if any.
        pub declaration: Option<Declaration>,
        /// The authored value that the winner overrides.
        pub overridden: Option<String>,
        /// The computed value on other elements of the same tag and classes, where most share another one.
        pub peers: Option<String>,
    }

    pub struct Declaration {
        /// As authored; a longhand of a shorthand that uses `var()` has none of its own.
        pub value: Option<String>,
        /// The rule's index in the probe; none for a `style` attribute.
        pub rule: Option<u32>,
        /// Whether the rule matches other elements too.
        pub shared: bool,
    }

    /// A declaration that holds for one element alone.
    pub struct Override {
        /// The patch that takes it back.
        pub reversal: Patch,
        /// The computed value with the declaration, and without it.
        pub actual: String,
        pub otherwise: String,
        /// It beats another authored declaration.
        pub overrules: bool,
        pub unlike_peers: bool,
    }

    /// The elements that take a property from one rule, or would if it declared it.
    #[derive(Default)]
    pub struct Scope {
        /// The rule's selector, less the elements on which something else wins.
        pub selector: String,
        pub nodes: Vec<NodeId>,
        pub source: Source,
    }

    #[derive(Default)]
    pub struct Source {
        /// The rule's selector as authored.
        pub rule: String,
        /// The stylesheet's URL; none for a `<style>` element or a constructed sheet.
        pub stylesheet: Option<String>,
        /// The custom property that the value comes from.
        pub variable: Option<String>,
    }
}

impl From<NodeId> for Subject {
    fn from(node: NodeId) -> Self {
        Self { node, pseudo: None }
    }
}

impl Pseudo {
    pub fn selector(self) -> &'static str {
        match self {
            Self::Before => "::before",
            Self::After => "::after",
        }
    }
}

impl Inspection {
    pub fn property(&self, name: &str) -> Option<&PropertyState> {
        self.properties.iter().find(|state| state.name == name)
    }
}
