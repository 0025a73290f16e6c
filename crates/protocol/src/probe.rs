use crate::{NodeId, Patch, Subject};

boundary! {
    /// A question for the probe. Hosts carry these and their answers without looking inside.
    pub enum ProbeRequest {
        /// Answered by a `Snapshot`.
        Snapshot,
        /// A snapshot of the patched page, which the other requests then speak of until the next
        /// `SetPatches`.
        Resnapshot,
        /// Answered by the `NodeId`s that a CSS selector or an XPath names. In a selector,
        /// ` >>> ` steps into a shadow root or a frame.
        Select { query: String },
        /// Answered by one `Identity` per node.
        Identify { nodes: Vec<NodeId> },
        /// Answered by one `Inspection` per subject that has a box.
        Inspect { subjects: Vec<Subject>, properties: Vec<String> },
        /// Answered by the nodes' `Override`s of these properties.
        Overrides { nodes: Vec<NodeId>, properties: Vec<String> },
        /// Answered by a `Scope`.
        Scope { subject: Subject, rule: u32, property: String },
        /// Adds the patches, reads the layout and takes them off again before anything is painted.
        /// Answered by a `Reflow`, with a sprite for each word in `redraw`.
        Measure { patches: Vec<Patch>, redraw: Vec<u32> },
        /// Replaces the patches that stay on the page, so an empty list undoes everything.
        SetPatches { patches: Vec<Patch> },
    }
}
